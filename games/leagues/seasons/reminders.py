"""Whom an organiser may need to chase, each with a reminder to copy."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from datetime import datetime, timedelta

from games.leagues.models import Entry, Match
from games.leagues.seasons.ledger import Ledger
from games.notices.mail import reachable
from games.play.clocks.time_controls import in_words
from games.play.models import Status
from games.players.zones import local_time

QUIET = timedelta(days=3)


@dataclass(frozen=True)
class Chase:
    entry: Entry
    why: str
    reminder: str


def to_chase(ledger: Ledger, now: datetime, link: Callable[[str], str]) -> dict[str, list[Chase]]:
    """By heading. `link` makes a path into an address that can be sent."""
    season = ledger.season
    playing = [entry for entry in ledger.entries.values() if not entry.withdrawn and not season.finished]
    reached = reachable(player for entry in playing if (player := entry.member.player))
    return {
        "Overdue": [chase for match in ledger.open_matches for chase in _overdue(ledger, match, now, link)],
        "Unclaimed": [
            Chase(
                entry,
                "Their games wait until they claim their place.",
                f"{entry}, you have a place in {season} at {season.club}. "
                f"This link is yours alone, and claims it: {link(entry.member.claim_path)}",
            )
            for entry in playing
            if not entry.member.can_fly
        ],
        "Unreachable": [
            Chase(
                entry,
                "The site cannot mail them.",
                f"{entry}, the site cannot mail you about {season}, "
                f"so please look for your fixtures here: {link(season.get_absolute_url())}",
            )
            for entry in playing
            if (player := entry.member.player) and not (player.mail_league and player.pk in reached)
        ],
    }


def _overdue(ledger: Ledger, match: Match, now: datetime, link: Callable[[str], str]) -> Iterator[Chase]:
    """Whoever is holding a fixture up: for days on end, or at all once its deadline is near."""
    if match.held_until:
        return
    since: dict[Entry, datetime] = {}
    for leg in match.leg_list:
        game = ledger.open_games.get(leg.game_id)
        if game and game.status == Status.PLAYING and (seat := game.deciding_seat):
            entry = leg.sides[seat.side]
            since[entry] = min(game.waiting_since, since.get(entry, now))
    if match.leg_to_begin and not (match.agreed and match.time and match.time > now):
        most = max(map(match.effort_of, match.entries))
        idle = [entry for entry in match.entries if match.effort_of(entry) < most]
        since = dict.fromkeys(idle or match.entries, match.opened)
    for entry, moment in since.items():
        waited = match.time_unheld(moment, now)
        if entry.member.player and (match.warned or waited >= QUIET):
            deadline = local_time(ledger.deadline(match), entry.member.player.zone)
            yield Chase(
                entry,
                f"{match} has waited for them for {in_words(waited.total_seconds())}.",
                f"{entry}, {match} in {ledger.season} is waiting for you. "
                f"The deadline is {deadline}: {link(match.get_absolute_url())}",
            )
