"""Mail to a club's members. Call these in the transaction that causes it."""

from collections.abc import Iterable
from datetime import datetime

from games.leagues.models import Announcement, Entry, Leg, Match
from games.leagues.results import result_text
from games.notices.mail import send_later, signed_in_link
from games.players.zones import local_time


def _tell(
    match: Match, subject: str, news: str, when: datetime | None = None, to: Iterable[Entry] | None = None
) -> None:
    """`when` ends the news, in each reader's own time zone."""
    season, naming = match.round.stage.season, [entry.member.player_id for entry in match.entries]
    for entry in match.entries if to is None else to:
        if (player := entry.member.player) and not entry.withdrawn:
            ending = f" {local_time(when, player.zone)}." if when else ""
            if match.held_until and match.round.clock and not match.fixture.is_finished:
                ending += f" No clock runs before {local_time(match.held_until, player.zone)}."
            body = (
                f"{season}, round {match.round.number}: {match}.\n\n{news}{ending}\n\n"
                f"{signed_in_link(match.get_absolute_url())}\n"
            )
            send_later(player, "league", f"{subject}: {match}", body, naming)


def paired(match: Match, deadline: datetime) -> None:
    if match.second is None:
        _tell(match, "A bye", "You have no opponent in this round.")
    elif not match.fixture.is_finished:
        live = " Agree a time: the game begins when both of you are ready." * match.round.is_live
        _tell(match, "Your next fixture", f"{match.round.terms_text}.{live} The deadline is", deadline)


def deadline_near(match: Match, deadline: datetime) -> None:
    policy = match.round.stage.season.deadline_policy.explained
    _tell(match, "The deadline is near", f"{policy} The deadline is", deadline)


def extended(match: Match, deadline: datetime) -> None:
    _tell(match, "More time", "The deadline is now", deadline)


def result_imposed(leg: Leg, why: str) -> None:
    _tell(leg.match, "Result", f"{result_text(leg)}. {why}")


def time_offered(match: Match, by: Entry, time: datetime) -> None:
    subject, verb = ("Time agreed", "agrees") if match.agreed else ("Time proposed", "proposes")
    _tell(match, subject, f"{by} {verb} to play on", time, [each for each in match.entries if each != by])


def announced(announcement: Announcement) -> None:
    club, author = announcement.club, announcement.author
    body = f"{author} writes:\n\n{announcement.text}\n\n{signed_in_link(club.get_absolute_url())}\n"
    for member in club.members.filter(left=False).select_related("player"):
        if member.player and member != author:
            send_later(
                member.player, "league", f"News from {club}", body, [author.player_id] if author else []
            )
