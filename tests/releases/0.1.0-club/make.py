"""Made the files in this folder: a club in mid-season, as commit f20a6d7 stores it.

It is written against that commit, and was run from the top of a checkout of it:

    PYTHONPATH=. python THIS_FILE FOLDER

The site stops with work of every kind pending. `site.json` says when, and which game is which.
"""

import gzip
import json
import os
import sys
import tempfile
from datetime import UTC, datetime, timedelta
from pathlib import Path
from random import Random

import django
import time_machine

BEGAN = datetime(2026, 3, 2, 18, tzinfo=UTC)
HOUR = 3600


def fill(folder, clock):
    from django.core.management import call_command
    from django.db import connection
    from django.test import Client
    from django.utils import timezone
    from games.play.changes import find_game
    from games.play.computers import play_on
    from games.play.invitations import decline
    from games.play.offers import ask
    from games.play.records import record_of
    from games.play.rows import state_of
    from games.play.starting import Computer, Guest, start_game
    from games.play.time_controls import Correspondence
    from games.play.uptime import SLOW, beat

    from games.chat.talking import say
    from games.coach.reviews import request_review
    from games.due.models import Job
    from games.due.work import KINDS
    from games.leagues import appointments, clubs
    from games.leagues.ledger import Ledger
    from games.leagues.models import Club
    from games.notices.mail import send_later
    from games.notices.models import Letter
    from games.play.moves import JOINER, act
    from games.players.models import Player, digest_of
    from games.workshop import balancing, designs, kinds, ownership
    from rules.core.record_files import write_record
    from rules.pilots.at_random import at_random
    from rules.pilots.rookie import rookie
    from rules.registry import RULESETS
    from tests.games.leagues import organising
    from tests.people import give_account

    call_command("migrate", verbosity=0)
    jet_duel, games = RULESETS["jet-duel"], {}

    def pass_hours(hours):
        """Move the time on, with the site up throughout."""
        beat((0, hours * HOUR + 1))
        clock.shift(hours * HOUR)
        beat(SLOW)

    def start(name, ruleset, slug, sides, host=None, **terms):
        scenario = ruleset.scenarios()[slug] if slug else next(iter(ruleset.scenarios().values()))
        holders = sides
        if not isinstance(sides, dict):
            holders = {seat.key: sides[seat.side] for seat in ruleset.seats(scenario)}
        games[name] = start_game(host or ann, ruleset, scenario, holders, **terms)
        return games[name]

    def play(game, enough, pilot=rookie):
        while (game := find_game(game.id)).status == "playing" and not enough(game):
            if game.deciding_seat.pilot:
                play_on(game.id)
                continue
            choice = pilot(game.ruleset, state_of(game), Random(game.seq))
            move = JOINER.join(map(game.ruleset.format_action, (choice.action, *choice.then)))
            act(game.id, game.deciding_seat.player_id, game.seq, move)
        return game

    def awaits(player, after):
        return lambda game: game.seq >= after and game.awaits(player.pk)

    def both_have_moved(game):
        moved = set(game.rows.values_list("seat", flat=True))
        return all(seat.key in moved for seat in game.seating)

    club = clubs.found(Club(name="Tangmere Circle"), give_account(Player.objects.create(name="Olive"))).club
    season = organising.new_season(
        club.members.get(), clock=Correspondence(3), member={"account": True}, name="Spring"
    )
    ann, bob, cat, dev = people = [Player.objects.get(name=name) for name in organising.NAMES[:4]]
    for person in people:
        person.tokens.create(digest=digest_of(f"token-of-{person.name}"))

    # Finished games, whose records are kept. The solitaire ones lean hardest on Jet Duel's rules.
    for slug, ruleset in RULESETS.items():
        play(start(f"finished {slug}", ruleset, None, (ann, bob)), lambda game: False, at_random)
    for slug in jet_duel.scenarios():
        game = play(
            start(f"finished solitaire {slug}", jet_duel, slug, (Computer("book"), cat), cat),
            awaits(cat, 60),
        )
        if game.status == "playing":
            act(game.id, cat.pk, None, "resign")

    seats = [seat.key for seat in jet_duel.seats(jet_duel.scenarios()["mirror"])]
    holders = dict(zip(seats, (ann, ann, bob, cat), strict=True))
    game = play(start("one against two", jet_duel, "mirror", holders, rated=True), both_have_moved)
    ask(game.id, ann.pk, "offer-draw")
    ask(game.id, bob.pk, "accept-draw")
    organising.do_due_work()

    # After 19 hours, a clock of one day has less than a quarter left, and its warning is due.
    play(
        start("short of time", jet_duel, "top-gun", (cat, dev), cat, clock=Correspondence(1)), awaits(dev, 6)
    )
    Letter.objects.all().delete()
    for kind in ("mail", "turn-mail"):
        KINDS[kind].jobs.delete()
    pass_hours(19)

    agreed, other = Ledger(season).open_matches
    appointments.propose(agreed, agreed.first, meeting := timezone.now() + timedelta(days=2))
    appointments.accept(agreed, agreed.second, 1)
    games["league agreed"] = agreed.leg_list[0].game
    games["league resigned"] = game = play(other.leg_list[0].game, both_have_moved)
    act(game.id, other.second.member.player_id, None, "resign")

    for slug, ruleset in RULESETS.items():
        game = start(f"playing {slug}", ruleset, None, (ann, bob), clock=Correspondence(3))
        assert play(game, awaits(bob, 12)).status == "playing"
    say(games["playing jet-duel"], Player.objects.create(name="Quiet Skua"), "spectators", "Well flown")
    for slug in ("falklands", "mirror"):
        play(start(f"solitaire {slug}", jet_duel, slug, (Computer("book"), dev), dev), awaits(dev, 4))
    for pilot in ("book", "ace"):
        game = start(f"{pilot} to move", jet_duel, "mirror", (dev, Computer(pilot)), dev)
        play(game, lambda game: game.deciding_seat.pilot)

    start("open challenge", jet_duel, "mirror", (ann, Guest("open", public=True)), clock=Correspondence(3))
    start("challenge to Dev", jet_duel, "mirror", (ann, Guest("friend", reserved_for=dev)))
    decline(start("declined", jet_duel, "mirror", (ann, Guest("friend", reserved_for=cat))).id, cat)

    guest = Client(headers={"host": "localhost"})
    page = guest.post("/new/jet-duel/mirror", {"lineup": "both", "name": "Iron Heron"}).url
    games["a guest's"] = find_game(page.rpartition("/")[2])

    for kind in kinds.KINDS.values():
        designs.keep(ann, kind, kind.original(next(iter(kind.stock()))) | {"name": f"Ann's {kind.slug}"})
    for ruleset in reversed(RULESETS.values()):
        own = ownership.create(ann, ruleset, ruleset.dump_scenario(next(iter(ruleset.scenarios().values()))))
    balancing.start(own, ann, "book", 2)
    game = play(start("under review", jet_duel, "mirror", (cat, cat), cat), awaits(cat, 2))
    request_review(act(game.id, cat.pk, None, "resign"), "127.0.0.1")
    send_later(bob, "league", "Left in the outbox", "This was written before the site stopped.")
    assert set(Job.objects.values_list("kind", flat=True)) == set(KINDS)

    (folder / "records").mkdir()
    games = {name: find_game(game.id) for name, game in games.items()}
    for name, game in games.items():
        if name.startswith(("finished", "playing", "solitaire")):
            file = folder / "records" / f"{name.replace(' ', '.')}.json.gz"
            file.write_bytes(gzip.compress(write_record(record_of(game))))
    # Only the records of these are needed, and the database is half the size without them.
    for slug in jet_duel.scenarios():
        games.pop(f"finished solitaire {slug}").delete()
    connection.cursor().execute("VACUUM")
    facts = {
        "stopped": timezone.now().isoformat(),
        "guest's session": guest.cookies["sessionid"].value,
        "season": season.pk,
        "agreed fixture": agreed.pk,
        "agreed time": meeting.isoformat(),
        "games": {
            name: {"id": game.id, "seq": game.seq, "status": game.status} for name, game in games.items()
        },
    }
    (folder / "site.json").write_text(json.dumps(facts, indent=1) + "\n")
    call_command("backup", folder / "club.backup")
    connection.close()
    database = Path(connection.settings_dict["NAME"])
    (folder / "jetduel.sqlite3.gz").write_bytes(gzip.compress(database.read_bytes()))


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as data, time_machine.travel(BEGAN, tick=False) as clock:
        Path(data, "secret-key").write_text("the-key-of-the-stored-club")
        os.environ |= {
            "DJANGO_SETTINGS_MODULE": "jetduel_site.settings",
            "JETDUEL_DATA": data,
            "DATABASE_URL": "",
            "EMAIL_URL": "smtp://127.0.0.1",
            "JETDUEL_RATE_LIMITS": "off",
            "JETDUEL_LOG": "warning",
        }
        django.setup()
        fill(Path(sys.argv[1]), clock)
