"""Stores a small site as this release keeps it: `python -m tests.releases.make NAME`.

Run it when a release changes a format or adds a migration. Never change or remove an earlier folder.
"""

import gzip
import os
import sys
import tempfile
from pathlib import Path
from random import Random

import django

TOKEN = "the-fixtures-token"
PASSWORD = "six o'clock high"
MOVES_SO_FAR = 12


def fill(folder):
    from django.contrib.auth.models import User
    from django.core.management import call_command

    from games.chat.messages import say
    from games.leagues.models import Club, Role
    from games.play.actions.moves import JOINER, act
    from games.play.clocks.time_controls import Correspondence
    from games.play.lobby.new_games import start_game
    from games.play.store.records import record_of
    from games.play.store.rows import state_of
    from games.players.models import Player, digest_of
    from games.workshop.designs import KINDS, keep
    from games.workshop.scenarios.ownership import create
    from rules.core.record_files import write_record
    from rules.pilots.at_random import at_random
    from rules.pilots.rookie import rookie
    from rules.registry import RULESETS

    call_command("migrate", verbosity=0)
    player = Player.objects.create(
        name="Amber Kite", user=User.objects.create_user("Amber Kite", password=PASSWORD)
    )
    player.tokens.create(digest=digest_of(TOKEN))
    Club.objects.create(name="Test Squadron").members.create(player=player, name=player.name, role=Role.OWNER)
    for kind in KINDS.values():
        keep(player, kind, kind.original(next(iter(kind.stock()))))
    for ruleset in RULESETS.values():
        scenario = next(iter(ruleset.scenarios().values()))
        create(player, ruleset, ruleset.dump_scenario(scenario))
        for stage in ("playing", "finished"):
            seats = {seat.key: player for seat in ruleset.seats(scenario)}
            game = start_game(player, ruleset, scenario, seats, clock=Correspondence(3))
            while game.status == "playing" and (stage == "finished" or game.seq < MOVES_SO_FAR):
                choice = (rookie if game.seq < MOVES_SO_FAR else at_random)(
                    ruleset, state_of(game), Random(game.seq)
                )
                move = JOINER.join(map(ruleset.format_action, (choice.action, *choice.then)))
                game = act(game.id, player.pk, game.seq, move)
            assert game.status == stage
            (folder / f"{ruleset.slug}.{stage}.{game.id}.json.gz").write_bytes(
                gzip.compress(write_record(record_of(game)))
            )
    say(game, Player.objects.create(name="Iron Heron"), "spectators", "Well flown")
    call_command("backup", folder / "site.backup")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as data:
        os.environ |= {
            "DJANGO_SETTINGS_MODULE": "jetduel_site.settings",
            "JETDUEL_DATA": data,
            "DATABASE_URL": "",
        }
        os.environ["JETDUEL_RATE_LIMITS"] = "off"
        django.setup()
        target = Path(__file__).with_name(sys.argv[1])
        target.mkdir()
        fill(target)
