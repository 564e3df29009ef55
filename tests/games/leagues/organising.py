"""Clubs and seasons without a browser."""

from datetime import timedelta

from django.utils import timezone

from games.due.models import Job
from games.due.work import KINDS
from games.leagues.fixtures import appointments
from games.leagues.formats.margins import How, Outcome
from games.leagues.formats.standings import standings
from games.leagues.models import Season
from games.leagues.seasons import interventions, setup
from games.leagues.seasons.ledger import Ledger
from games.leagues.seasons.scenarios import scenarios_of
from games.play.actions.moves import act
from games.players.models import Player
from tests.people import give_account

DAY = 86_400
NAMES = ("Ann", "Bob", "Cat", "Dev", "Eve", "Fay", "Gus", "Hal")


def enrol(club, name, claimed=True, account=False, **fields):
    person = Player.objects.create(name=name) if claimed else None
    if account:
        give_account(person)
    return club.members.create(
        name=name, player=person, claimed=timezone.now() if claimed else None, **fields
    )


def terms(club, key="jet-duel/mirror", clock=None):
    return next(offer for offer in scenarios_of(club) if offer.key == key).terms(clock)


def new_season(owner, players=4, divisions=("League",), start=True, clock=None, member=None, **settings):
    """Seeded in the order of `NAMES`, and dealt into the divisions from the top. Rounds have ten days."""
    club, now = owner.club, timezone.now()
    for index in range(players):
        name = NAMES[index] if index < len(NAMES) else f"Pilot {index}"
        division = divisions[index * len(divisions) // players]
        enrol(club, name, seed=index + 1, division=division, **(member or {}))
    usual = {"name": "Spring", "format": "round-robin", "round_days": 10, "policy": "forfeit", "zone": "UTC"}
    timing = {"start_day": now.date(), "start_time": now.time()}
    season = Season(club=club, **usual | timing | terms(club, clock=clock) | settings)
    setup.create(season, divisions, owner)
    season.entries.filter(member=owner).delete()
    if start:
        setup.start(season, owner)
    return season


def do_due_work():
    while sum(KINDS[kind].run_due() for kind in ("league-result", "league-season", "league-hold", "rating")):
        assert not Job.objects.filter(attempts__gt=0).exists(), "a job failed"


def wait(time, days):
    time.passes(timedelta(days=days).total_seconds())
    do_due_work()


def entry(season, name):
    return season.entries.get(member__name=name)


def fixture_of(season, *names):
    """The latest fixture with these players in it."""
    fixtures = [m for m in Ledger(season).fixtures.values() if set(names) <= set(map(str, m.entries))]
    return max(fixtures, key=lambda fixture: fixture.pk)


def only_leg(season):
    [fixture] = Ledger(season).fixtures.values()
    return fixture.leg_list[0]


def agree(fixture, days):
    """The players agree a time that many days from now."""
    appointments.propose(fixture, fixture.first, timezone.now() + timedelta(days=days))
    fixture.refresh_from_db()
    appointments.accept(fixture, fixture.second, fixture.proposals)


def award(leg, name, by, note=""):
    interventions.set_result(leg, Outcome(How.BY_HAND, list(map(str, leg.sides)).index(name)), by, note)


def resign(leg, name):
    act(leg.game_id, next(each for each in leg.sides if str(each) == name).member.player_id, None, "resign")
    do_due_work()


def play_round(season, by):
    """The name that comes first in the alphabet wins."""
    for leg in Ledger(season).open_legs:
        award(leg, min(map(str, leg.sides)), by)


def play_out(season, by):
    while Ledger(season).open_legs:
        play_round(season, by)
    season.refresh_from_db()


def table(season, division=0):
    return [(row.entry.name, row.points) for row in standings(Ledger(season).division_states[division])]


def logged(club):
    return "\n".join(club.log.values_list("text", flat=True))
