"""Leagues in the JSON API. A league here is one season of a club."""

from typing import Any

from django.http import HttpRequest
from ninja import Field, Router, Schema

from games.api.schemas import RefusalOut
from games.leagues.formats.standings import standings
from games.leagues.models import Match, Season
from games.leagues.seasons.ledger import Ledger
from games.play.lobby.links import shareable
from games.play.refusals import Missing

router = Router(tags=["leagues"])


class LeagueOut(Schema):
    id: int
    name: str
    club: str
    url: str


class LeagueGameOut(Schema):
    id: str | None = Field(description="The ID for /api/games, or null if the game never began here.")
    sides: list[str]
    ending: str | None = Field(description="How the game ended, or null until it is over.")
    winner: int | None
    scores: list[float] | None


class FixtureOut(Schema):
    stage: str
    round: int
    players: list[str] = Field(description="The two players, or only one for a bye.")
    points: list[float] | None = Field(description="Each player's points, or null until they have played.")
    games: list[LeagueGameOut]


class StandingOut(Schema):
    division: str
    place: int
    player: str
    points: float
    won: int
    drawn: int
    lost: int
    margin: float = Field(description="The victory-point difference, in percent.")
    withdrawn: bool
    explanation: str


class SeasonOut(LeagueOut):
    format: str
    champion: str | None
    fixtures: list[FixtureOut] = Field(description="The fixtures of the rounds that have opened.")
    play_offs: list[FixtureOut] = Field(description="These add nothing to the standings.")
    standings: list[StandingOut]


def _league(request: HttpRequest, season: Season) -> dict[str, Any]:
    url = shareable(request, season.get_absolute_url())
    return {"id": season.pk, "name": season.name, "club": season.club.name, "url": url}


def _fixture(ledger: Ledger, fixture: Match) -> FixtureOut:
    state, paired = ledger.states[fixture.round.stage_id], fixture.state
    return FixtureOut(
        stage=fixture.round.stage.name,
        round=paired.round,
        players=list(map(str, fixture.entries)),
        points=[state.points_from(paired, each) or 0 for each in paired.players]
        if paired.is_finished
        else None,
        games=[
            LeagueGameOut(
                id=leg.game_id,
                sides=list(map(str, leg.sides)),
                ending=leg.how or None,
                winner=leg.winner,
                scores=leg.scores,
            )
            for leg in fixture.leg_list
        ],
    )


# Generated clients name their methods after the operation IDs, which by default follow this module's name.
@router.get("", response=list[LeagueOut], operation_id="games_leagues_api_list_leagues")
def list_leagues(request: HttpRequest) -> list[dict[str, Any]]:
    """List every league, the newest first. A league is one season of a club."""
    return [
        _league(request, season) for season in Season.objects.select_related("club").defer("scenario_data")
    ]


@router.get(
    "/{league_id}", response={200: SeasonOut, 404: RefusalOut}, operation_id="games_leagues_api_get_league"
)
def get_league(request: HttpRequest, league_id: str) -> SeasonOut:
    """Return a league with its fixtures, play-offs, standings and champion."""
    number = int(league_id) if league_id.isdecimal() and len(league_id) < 19 else 0
    if (season := Season.objects.filter(pk=number).select_related("club", "champion").first()) is None:
        raise Missing("There is no such league. /api/leagues lists them.")
    ledger = Ledger(season)
    fixtures = ledger.fixtures_in_order
    return SeasonOut(
        **_league(request, season),
        format=season.format,
        champion=season.champion.name if season.champion else None,
        fixtures=[_fixture(ledger, fixture) for fixture in fixtures if fixture.round.stage.is_division],
        play_offs=[_fixture(ledger, fixture) for fixture in fixtures if not fixture.round.stage.is_division],
        standings=[
            StandingOut(
                division=stage.name,
                place=row.place,
                player=row.entry.name,
                points=row.points,
                won=row.won,
                drawn=row.drawn,
                lost=row.lost,
                margin=float(row.margin),
                withdrawn=row.entry.withdrawn,
                explanation=row.explanation,
            )
            for stage in ledger.divisions
            for row in standings(ledger.states[stage.pk])
        ],
    )
