"""A season's files: its standings and results as CSV, and its records as a ZIP for `jetduel verify`."""

from collections.abc import Iterator
from io import BytesIO
from math import ceil
from zipfile import ZIP_DEFLATED, ZipFile

from django.utils.text import slugify

from games.leagues.fixtures.results import result_text
from games.leagues.formats.standings import standings
from games.leagues.models import Leg
from games.leagues.seasons.ledger import Ledger
from games.leagues.seasons.tables import score_text
from games.play.models import Game
from games.play.store.records import record_of
from games.spreadsheets import Cell
from rules.core.record_files import write_record

GAMES_IN_A_PART = 1000
"""A server holds a whole download in memory, so a season with more games comes in several files."""


def games_of(ledger: Ledger) -> list[tuple[str, Leg]]:
    """List each game's ID and leg, round by round, including games that a withdrawal stopped."""
    links = Leg.stopped_games.through.objects.filter(leg__match__round__stage__season=ledger.season)
    stopped: dict[int, list[str]] = {}
    for leg_id, game_id in links.order_by("pk").values_list("leg", "game"):
        stopped.setdefault(leg_id, []).append(game_id)
    return [
        (game_id, leg)
        for fixture in ledger.fixtures_in_order
        for leg in fixture.leg_list
        for game_id in (*stopped.get(leg.pk, ()), leg.game_id)
        if game_id
    ]


def parts(ledger: Ledger) -> range:
    """Return the numbers, from 1, of the season's ZIP files of records. With no games there are none."""
    return range(1, ceil(len(games_of(ledger)) / GAMES_IN_A_PART) + 1)


def zipped(ledger: Ledger, part: int) -> bytes:
    """Pack one part's records, reading one game at a time. Only finished games have their dice secrets."""
    legs = dict(games_of(ledger)[(part - 1) * GAMES_IN_A_PART : part * GAMES_IN_A_PART])
    games = Game.objects.filter(pk__in=legs).order_by("created").prefetch_related("seats__player")
    with ZipFile(file := BytesIO(), "w", ZIP_DEFLATED) as archive:
        for game in games.iterator(chunk_size=100):
            archive.writestr(_name(legs[game.pk], game.pk), write_record(record_of(game)))
    return file.getvalue()


def _name(leg: Leg, game_id: str) -> str:
    round, name = leg.match.round, slugify(f"{leg.sides[0]} v {leg.sides[1]} {game_id}")
    return f"{slugify(round.stage.name) or 'stage'}/round-{round.number:02}/{name}.json"


def standings_rows(ledger: Ledger) -> Iterator[list[Cell]]:
    yield [
        *("Division", "Place", "Player", "Played", "Won", "Drawn", "Lost", "Byes", "Points", "Head to head"),
        *("Sonneborn-Berger", "Buchholz", "Victory-point difference (%)", "Withdrawn"),
    ]
    for stage in ledger.divisions:
        for row in standings(ledger.states[stage.pk]):
            yield [
                *(stage.name, row.place, row.entry.name),
                *(row.played, row.won, row.drawn, row.lost, row.byes),
                *(row.points, row.head_to_head, row.sonneborn_berger, row.buchholz, row.margin),
                "yes" * row.entry.withdrawn,
            ]


def results_rows(ledger: Ledger) -> Iterator[list[Cell]]:
    """Yield the headings of the results file, and then a row for each leg and each bye."""
    yield [
        *("Stage", "Round", "Board", "Game", "Scenario", "Blue", "Red", "Winner", "Ending", "Blue's score"),
        *("Red's score", "Blue's margin (%)", "Red's margin (%)", "Result", "Note"),
    ]
    for fixture in ledger.fixtures_in_order:
        where: list[Cell] = [fixture.round.stage.name, fixture.round.number, fixture.board]
        if fixture.second is None:
            yield [
                *where,
                "",
                "",
                str(fixture.first),
                "",
                "",
                "bye",
                *[""] * 4,
                score_text(ledger, fixture),
                "",
            ]
        for leg in fixture.leg_list:
            outcome, blanks = leg.outcome, (None, None)
            yield [
                *(*where, leg.number + 1, fixture.round.scenario_title, *map(str, leg.sides)),
                *("" if leg.winner is None else str(leg.sides[leg.winner]), leg.how),
                *(leg.scores or blanks),
                *(outcome.margins if outcome else blanks),
                *(result_text(leg), leg.note),
            ]
