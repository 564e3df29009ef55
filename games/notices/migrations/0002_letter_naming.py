from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("notices", "0001_initial"),
        ("players", "0004_failed_address"),
    ]

    operations = [
        migrations.AddField(
            model_name="letter",
            name="naming",
            field=models.ManyToManyField(
                help_text="Others whom it names.", related_name="letters_naming", to="players.player"
            ),
        ),
    ]
