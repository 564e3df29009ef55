from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("players", "0003_own_link"),
    ]

    operations = [
        migrations.AddField(
            model_name="player",
            name="failed_address",
            field=models.EmailField(
                blank=True,
                default="",
                help_text="Mail to it could not be delivered, and every page says so.",
                max_length=254,
            ),
        ),
    ]
