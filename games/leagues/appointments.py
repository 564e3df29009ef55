"""Opponents agree when to play, put it in their calendars, and begin a live game when both are there."""

from datetime import UTC, datetime, timedelta
from urllib.parse import urlsplit

from django.utils import timezone
from icalendar import Calendar, Event

from games.leagues import holds, notices
from games.leagues.formats.events import LeagueError
from games.leagues.models import Effort, Entry, Match
from games.leagues.running import amending, start_leg
from games.players.limits import Limit

PROPOSALS = Limit(5, "proposed times")
LENGTH = timedelta(hours=2)
READY_FOR = timedelta(minutes=15)


def propose(match: Match, entry: Entry, time: datetime) -> None:
    with amending(match.round.stage.season) as ledger:
        match = ledger.match(match.pk)
        if match.fixture.is_finished:
            raise LeagueError("This fixture is over.")
        if time < timezone.now():
            raise LeagueError("That time has passed.")
        if time >= ledger.deadline(match):
            raise LeagueError("That is after the deadline. Choose an earlier time, or ask for an extension.")
        PROPOSALS.spend(entry.member_id)
        match.time, match.proposer, match.agreed = time, entry, False
        match.proposals += 1
        match.credit(entry, Effort.TRIED)
        match.save()
        notices.time_offered(match, entry, time)


def accept(match: Match, entry: Entry, proposal: int) -> None:
    """Agree the proposed time, before which no clock then runs.

    The caller names the proposal, so that nobody accepts a time that they have not seen.
    """
    with amending(match.round.stage.season) as ledger:
        match = ledger.match(match.pk)
        if match.time is None or match.proposals != proposal:
            raise LeagueError("Another time has been proposed since you looked.")
        if match.proposer_id == entry.pk:
            raise LeagueError("It is for your opponent to accept the time.")
        if match.agreed:
            return
        if match.fixture.is_finished:
            raise LeagueError("This fixture is over.")
        if not match.has_time_to_accept:
            raise LeagueError("That time has passed. Propose another.")
        match.agreed = True
        match.credit(entry, Effort.TRIED)
        match.save()
        holds.hold(match, match.time)
        notices.time_offered(match, entry, match.time)


def check_in(match: Match, entry: Entry) -> None:
    """The second player to do so starts the game, and with it the clocks."""
    with amending(match.round.stage.season) as ledger:
        match, now = ledger.match(match.pk), timezone.now()
        if (leg := match.leg_to_begin) is None:
            return
        if match.waiting not in (None, entry):
            start_leg(ledger, leg)
            match.ready, match.ready_until, match.efforts = None, None, {}
        else:
            on_time = match.agreed and match.time and abs(now - match.time) <= READY_FOR
            match.ready, match.ready_until = entry, now + READY_FOR
            match.credit(entry, Effort.CAME if on_time else Effort.TRIED)
        match.save()


def stand_down(match: Match, entry: Entry) -> None:
    Match.objects.filter(pk=match.pk, ready=entry).update(ready=None, ready_until=None)


def calendar_file(match: Match, time: datetime, link: str) -> bytes:
    season, event = match.round.stage.season, Event()
    event.add("uid", f"fixture-{match.pk}@{urlsplit(link).hostname}")
    event.add("sequence", match.proposals)
    event.add("dtstamp", timezone.now())
    event.add("dtstart", time.astimezone(UTC))
    event.add("dtend", time.astimezone(UTC) + LENGTH)
    event.add("summary", f"{match}: {season}, round {match.round.number}")
    event.add("description", f"{match.round.terms_text}\n{link}")
    event.add("url", link)
    calendar = Calendar()
    calendar.add("prodid", "-//Jet Duel//Leagues//EN")
    calendar.add("version", "2.0")
    calendar.add_component(event)
    return bytes(calendar.to_ical())
