"""The pages of one fixture, on which its players arrange it and organisers enter its results."""

from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404, redirect

from games.leagues.fixtures import appointments, deadlines
from games.leagues.fixtures.thumbnails import boards_of
from games.leagues.forms.fixtures import ExtensionForm, ResultForm, TimeForm
from games.leagues.models import Entry, Match, Role
from games.leagues.seasons import interventions, tables
from games.leagues.seasons.ledger import Ledger
from games.leagues.views.desk import desk_url
from games.leagues.views.pages import Visit, applied, club_button, club_page, club_view, download, found
from games.leagues.views.seasons import upsets
from games.play.clocks.time_controls import Correspondence
from games.play.models import Game
from games.play.refusals import Forbidden


def _ledger_of(visit: Visit, match_id: int) -> Ledger:
    """Read the stage that holds this fixture."""
    return Ledger(visit.season, get_object_or_404(visit.season.stages, rounds__matches=match_id).pk)


def _fixture(visit: Visit, match_id: int) -> Match:
    return found(_ledger_of(visit, match_id).fixtures, match_id)


def _own_entry(visit: Visit, fixture: Match) -> Entry | None:
    player_id = visit.member.player_id if visit.member else None
    return next((each for each in fixture.entries if player_id and each.member.player_id == player_id), None)


def _as_player(visit: Visit, match_id: int) -> tuple[Match, Entry]:
    fixture = _fixture(visit, match_id)
    if (entry := _own_entry(visit, fixture)) is None:
        raise Forbidden("Only this fixture’s players can do that.")
    return fixture, entry


@club_page()
def fixture_page(visit: Visit, match_id: int) -> HttpResponse:
    # A correction can upset a play-off, which only the whole season shows.
    ledger = Ledger(visit.season) if visit.organises else _ledger_of(visit, match_id)
    fixture = found(ledger.fixtures, match_id)
    boards = boards_of([fixture], visit.member)
    return visit.page(
        "fixture",
        fixture=fixture,
        round_name=ledger.states[fixture.round.stage_id].round_name(fixture.round.number),
        score=tables.score_text(ledger, fixture),
        due=deadlines.open_fixture(fixture, ledger.open_games),
        legs=[(leg, boards.get(leg.game_id)) for leg in fixture.leg_list],
        entry=_own_entry(visit, fixture),
        unclaimed=[entry for entry in fixture.entries if not entry.member.can_fly],
        **upsets(visit, ledger),
    )


@club_view(Role.MEMBER)
def propose(visit: Visit, match_id: int) -> HttpResponse:
    fixture, entry = _as_player(visit, match_id)
    form = TimeForm(visit.data)
    if applied(form, lambda data: appointments.propose(fixture, entry, data["time"])):
        return redirect(fixture)
    intro = "Your opponent sees it in their own time zone."
    if isinstance(fixture.round.clock, Correspondence):
        intro += " Once they accept it, no clock runs before that time."
    return visit.form_page(form, title="Propose a time", intro=intro, button="Propose")


@club_button(Role.MEMBER)
def accept(visit: Visit, match_id: int, proposal: int) -> HttpResponse:
    fixture, entry = _as_player(visit, match_id)
    appointments.accept(fixture, entry, proposal)
    return redirect(fixture)


@club_button(Role.MEMBER)
def ready(visit: Visit, match_id: int) -> HttpResponse:
    fixture, entry = _as_player(visit, match_id)
    (appointments.stand_down if "stop" in visit.data else appointments.check_in)(fixture, entry)
    playing = Game.objects.filter(league_leg__match=fixture, league_leg__how="").first()
    return redirect(playing or fixture)


@club_page()
def calendar(visit: Visit, match_id: int) -> HttpResponse:
    fixture = _fixture(visit, match_id)
    if not (fixture.time and fixture.agreed):
        raise Http404
    event = appointments.calendar_file(fixture, fixture.time, visit.link(fixture.get_absolute_url()))
    return download(event, "text/calendar", str(fixture), "ics")


@club_view(Role.ORGANISER)
def result(visit: Visit, match_id: int, number: int) -> HttpResponse:
    fixture = _fixture(visit, match_id)
    leg = found(dict(enumerate(fixture.leg_list, 1)), number)
    form = ResultForm(visit.data, leg)
    if applied(form, lambda data: interventions.set_result(leg, by=visit.by, **data)):
        return redirect(fixture)
    title = f"{'Correct' if leg.how else 'Enter'} the result"
    return visit.form_page(form, "result", leg=leg, title=title, button="Save the result")


@club_view(Role.ORGANISER)
def extend(visit: Visit, match_id: int) -> HttpResponse:
    fixture = _fixture(visit, match_id)
    form = ExtensionForm(visit.data, fixture.round)
    if applied(form, lambda data: interventions.extend_fixture(fixture, by=visit.by, **data)):
        return redirect(fixture)
    return visit.form_page(form, title=f"Extend {fixture}", button="Extend")


@club_button(Role.ORGANISER)
def redraw(visit: Visit, match_id: int) -> HttpResponse:
    interventions.redraw_fixture(_fixture(visit, match_id), visit.by)
    return redirect(desk_url(visit.season))
