from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("leagues", "0002_sides_rated_by_their_mean")]

    operations = [
        migrations.AddField(
            model_name="leg",
            name="stopped_games",
            field=models.ManyToManyField(
                help_text="Its earlier games, whose forfeits were taken back.",
                related_name="resumed_legs",
                to="play.game",
            ),
        ),
        migrations.AddField(
            model_name="match",
            name="holds",
            field=models.JSONField(
                default=list, help_text="The start and end of each span in which no clock runs."
            ),
        ),
    ]
