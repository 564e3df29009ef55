from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("play", "0007_keep_no_decliners_name")]

    operations = [
        migrations.AddField(
            model_name="game",
            name="aids",
            field=models.BooleanField(default=True, help_text="Its choices show their shot and risk."),
        )
    ]
