"""When a fixture's deadline falls, and when its next moves are due."""

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import datetime, timedelta

from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils import timezone

from games.leagues import conduct
from games.leagues.models import Entry, Leg, Match, Season
from games.play.lobby.my_games import seconds_to_move
from games.play.models import Game, Uptime
from games.players.models import Player

Games = Mapping[str | None, Game]


def games_by_id(games: QuerySet[Game]) -> Games:
    """Read these games with their seats, and with one reading of the uptime for all their clocks."""
    found = list(games.defer("dictionary", "scenario_data").prefetch_related("seats"))
    now = Uptime.read()
    for game in found:
        game.now = now
    return {game.pk: game for game in found}


def deadline(match: Match, games: Games) -> datetime:
    """Return the fixture's deadline, with its extensions and the pauses that its players have agreed."""
    own = (games.get(leg.game_id) for leg in match.leg_list)
    paused = max((conduct.time_paused(game) for game in own if game), default=timedelta())
    days = match.round.extension_days + match.extension_days
    return match.round.stage.season.schedule.deadline(match.opened, days, paused)


@dataclass(frozen=True)
class MoveDue:
    leg: Leg
    entry: Entry
    time: datetime


@dataclass(frozen=True)
class OpenFixture:
    match: Match
    deadline: datetime
    moves: list[MoveDue]
    """One for each game that is waiting for a person to move."""


def open_fixture(match: Match, games: Games) -> OpenFixture:
    """Say when a fixture's next moves are due: when the clock runs out, or else at the deadline."""
    last, moves = deadline(match, games), []
    for leg in match.leg_list:
        if (game := games.get(leg.game_id)) and (seat := game.deciding_seat) and seat.player_id:
            seconds = seconds_to_move(game)
            # The extra second keeps a move that is due at 19:00 from being shown as due at 18:59.
            due = last if seconds is None else min(last, timezone.now() + timedelta(seconds=seconds + 1))
            moves.append(MoveDue(leg, leg.sides[seat.side], due))
    return OpenFixture(match, last, moves)


def fixtures_of(player: Player | None, season: Season | None = None) -> list[OpenFixture]:
    """List a player's unfinished fixtures, in one season or in all, by a fixed number of queries."""
    if player is None:
        return []
    entries = (season.entries if season else Entry.objects).filter(member__player=player)
    matches = Match.objects.filter(
        Q(first__in=entries) | Q(second__in=entries), Exists(Leg.objects.filter(match=OuterRef("pk"), how=""))
    )
    games = games_by_id(Game.objects.filter(league_leg__match__in=matches))
    whole = (
        matches.select_related("round__stage__season", "first__member", "second__member", "proposer__member")
        .defer("round__scenario_data", "round__stage__season__scenario_data")
        .prefetch_related("legs")
    )
    return [open_fixture(match, games) for match in whole.order_by("opened", "round", "board")]
