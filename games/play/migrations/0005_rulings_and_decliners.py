import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("play", "0004_bids_and_team_mates"),
        ("players", "0003_own_link"),
    ]

    operations = [
        migrations.AddField(
            model_name="game",
            name="ruling_data",
            field=models.JSONField(blank=True, help_text="An organiser's result, if it has one.", null=True),
        ),
        migrations.AddField(
            model_name="invitation",
            name="declined",
            field=models.BooleanField(default=False, help_text="Whoever it was kept for has turned it down."),
        ),
        migrations.AddField(
            model_name="invitation",
            name="decliner",
            field=models.ForeignKey(
                blank=True,
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="+",
                to="players.player",
            ),
        ),
        migrations.AddField(
            model_name="seat",
            name="from_lobby",
            field=models.BooleanField(default=False, help_text="Its player took it from the lobby."),
        ),
    ]
