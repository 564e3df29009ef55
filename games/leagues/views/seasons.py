"""What anyone can see of a season, and a member's own entry in it."""

from threading import Lock
from typing import Any

from django.http import Http404, HttpResponse
from django.shortcuts import redirect
from django.utils import timezone

from games.leagues.fixtures import deadlines
from games.leagues.fixtures.thumbnails import boards_of
from games.leagues.formats.knockout import DRAWN_FIXTURES
from games.leagues.formats.margins import EXPLAINED
from games.leagues.formats.stages import LeagueError
from games.leagues.models import Role, Stage, Tally
from games.leagues.seasons import aces, brackets, downloads, entries, interventions, play_offs, setup, tables
from games.leagues.seasons.ledger import Ledger
from games.leagues.seasons.progress import next_opening
from games.leagues.views.pages import Visit, club_button, club_page, download, found, spreadsheet
from games.players.guests import player_of
from games.players.limits import Limit, TooOften, address_of

ARCHIVES = Limit(6, "downloads of season records from one address")
_packing = Lock()
"""Each process packs one archive at a time, however many addresses ask."""


def upsets(visit: Visit, ledger: Ledger) -> dict[str, Any]:
    """Return the context for leagues/upsets.html: the fixtures and play-offs that a correction made wrong."""
    if not visit.organises:
        return {}
    return {
        "upset_fixtures": interventions.upset_fixtures(ledger),
        "upset_play_offs": play_offs.upset(ledger),
    }


def section_of(ledger: Ledger, stage: Stage) -> dict[str, Any]:
    state, opening = ledger.states[stage.pk], next_opening(ledger, stage)
    return {
        "stage": stage,
        "state": state,
        "rounds": [
            (each, state.round_name(each.number), each.number in state.open_rounds)
            for each in ledger.rounds_of(stage)
        ],
        "round_count": state.round_count,
        "opening": opening if opening and opening > timezone.now() else None,
    }


@club_page()
def standings(visit: Visit) -> HttpResponse:
    ledger, sections = Ledger(visit.season), []
    for stage in sorted(ledger.stages.values(), key=lambda stage: stage.is_division):
        section = section_of(ledger, stage)
        if section["state"].format.is_knockout:
            sections.append(section | {"bracket": brackets.drawing_of(ledger, stage)})
        else:
            sections.append(section | {"lines": tables.lines_of(ledger, stage)})
    return visit.page(
        "standings",
        sections=sections,
        entry=ledger.entry_of(visit.member),
        can_enter=not visit.season.started and not entries.obstacle(ledger, ledger.divisions[-1]),
        fixtures=deadlines.fixtures_of(player_of(visit.request), visit.season),
        record_parts=downloads.parts(ledger),
        **upsets(visit, ledger),
    )


@club_page()
def cross_table(visit: Visit, stage_id: int) -> HttpResponse:
    ledger = Ledger(visit.season, stage_id)
    stage = found(ledger.stages, stage_id)
    return visit.page("cross_table", grid=tables.grid_of(ledger, stage), **section_of(ledger, stage))


@club_page()
def round_page(visit: Visit, stage_id: int, number: int) -> HttpResponse:
    ledger = Ledger(visit.season, stage_id)
    stage = found(ledger.stages, stage_id)
    round = found({each.number: each for each in ledger.rounds_of(stage)}, number)
    fixtures = [fixture for fixture in ledger.fixtures_of(stage) if fixture.round == round]
    state = ledger.states[stage.pk]
    paired = {entry.pk for fixture in fixtures for entry in fixture.entries}
    return visit.page(
        "round",
        round=round,
        name=state.round_name(number),
        deadline=visit.season.schedule.deadline(round.opened, round.extension_days),
        is_open=number in state.open_rounds,
        fixtures=[
            (fixture, tables.score_text(ledger, fixture), deadlines.open_fixture(fixture, ledger.open_games))
            for fixture in fixtures
        ],
        resting=[ledger.entries[pk] for pk in state.active if pk not in paired],
        boards=boards_of(fixtures, visit.member).values(),
        **section_of(ledger, stage),
    )


@club_page()
def aces_board(visit: Visit) -> HttpResponse:
    tallies = Tally.objects.filter(leg__match__round__stage__season=visit.season)
    return visit.page("aces", aces=aces.board(tallies), for_an_ace=aces.KILLS_FOR_AN_ACE)


@club_page()
def rules(visit: Visit) -> HttpResponse:
    season = visit.season
    ledger = Ledger(season)
    return visit.page(
        "rules",
        divisions=ledger.divisions,
        plans=season.plans.order_by("number"),
        tie_breaks=season.format_rules.tie_breaks,
        endings=EXPLAINED.values(),
        together=season.schedule.together(season.format_rules),
        drawn_fixtures=DRAWN_FIXTURES,
        finish=setup.estimated_finish(season, ledger.division_states, timezone.now()),
    )


@club_page()
def standings_file(visit: Visit) -> HttpResponse:
    return spreadsheet(downloads.standings_rows(Ledger(visit.season)), f"{visit.season} standings")


@club_page()
def results_file(visit: Visit) -> HttpResponse:
    return spreadsheet(downloads.results_rows(Ledger(visit.season)), f"{visit.season} results")


@club_page()
def records_file(visit: Visit, part: int = 1) -> HttpResponse:
    ARCHIVES.spend(address_of(visit.request))
    ledger = Ledger(visit.season)
    if part != 1 and part not in downloads.parts(ledger):
        raise Http404
    if not _packing.acquire(blocking=False):
        raise TooOften("The site is packing another season’s records. Try again in 10 seconds.", 10)
    try:
        content = downloads.zipped(ledger, part)
    finally:
        _packing.release()
    return download(content, "application/zip", f"{visit.season} records {part if part > 1 else ''}", "zip")


@club_button(Role.MEMBER)
def sign_up(visit: Visit) -> HttpResponse:
    if visit.season.started:
        raise LeagueError("The season has started. Ask an organiser to let you in late.")
    entries.enter(Ledger(visit.season).divisions[-1], visit.by, visit.by)
    return redirect(visit.season)


@club_button(Role.MEMBER)
def drop_out(visit: Visit) -> HttpResponse:
    if entry := visit.season.entries.filter(member=visit.by).first():
        entries.withdraw(entry, visit.by)
    return redirect(visit.season)
