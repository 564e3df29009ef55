from typing import Any

from django.db import migrations


def link_names_to_players(apps: Any, schema_editor: object) -> None:
    """Find whom each stored name meant: an account, or a player of the game before a rematch.

    A name that now belongs to nobody is dropped, since its owner has deleted or changed it.
    """
    players = apps.get_model("players", "Player").objects.filter(departed=False)
    for invitation in apps.get_model("play", "Invitation").objects.exclude(declined_by=""):
        named = players.filter(name=invitation.declined_by)
        invitation.declined = True
        invitation.decliner = (
            named.filter(seats__game__rematch=invitation.game_id).first() or named.exclude(user=None).first()
        )
        invitation.save()


class Migration(migrations.Migration):
    dependencies = [("play", "0005_rulings_and_decliners")]

    operations = [migrations.RunPython(link_names_to_players, migrations.RunPython.noop)]
