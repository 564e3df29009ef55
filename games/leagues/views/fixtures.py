"""One fixture: its players arrange it, and organisers rule on it."""

from typing import Any

from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.views.decorators.http import require_POST, require_safe

from games.leagues.fixtures import appointments, deadlines
from games.leagues.fixtures.thumbnails import boards_of
from games.leagues.forms.fixtures import ExtensionForm, ResultForm, TimeForm
from games.leagues.models import Entry, Match, Role
from games.leagues.seasons import interventions, tables
from games.leagues.seasons.ledger import Ledger
from games.leagues.views.desk import desk_url
from games.leagues.views.pages import Visit, club_view, download, found
from games.leagues.views.seasons import upsets
from games.play.clocks.time_controls import Correspondence
from games.play.models import Game
from games.play.refusals import Forbidden


def _ledger_of(visit: Visit, match_id: int) -> Ledger:
    """Read the stage that holds this fixture."""
    return Ledger(visit.season, get_object_or_404(visit.season.stages, rounds__matches=match_id).pk)


def _match(visit: Visit, match_id: int) -> Match:
    return found(_ledger_of(visit, match_id).matches, match_id)


def _own_entry(visit: Visit, match: Match) -> Entry | None:
    player_id = visit.member.player_id if visit.member else None
    return next((entry for entry in match.entries if player_id and entry.member.player_id == player_id), None)


def _as_player(visit: Visit, match_id: int) -> tuple[Match, Entry]:
    match = _match(visit, match_id)
    if (entry := _own_entry(visit, match)) is None:
        raise Forbidden("Only this fixture’s players can do that.")
    return match, entry


@require_safe
@club_view()
def fixture(visit: Visit, match_id: int) -> HttpResponse:
    # A correction can upset a play-off, which only the whole season shows.
    ledger = Ledger(visit.season) if visit.organises else _ledger_of(visit, match_id)
    match = found(ledger.matches, match_id)
    boards = boards_of([match], visit.member)
    return visit.page(
        "fixture",
        match=match,
        round_name=ledger.round_name(match.round.stage, match.round.number),
        score=tables.score_text(ledger, match),
        due=deadlines.open_fixture(match, ledger.open_games),
        legs=[(leg, boards.get(leg.game_id)) for leg in match.leg_list],
        entry=_own_entry(visit, match),
        unclaimed=[entry for entry in match.entries if not entry.member.can_fly],
        **upsets(visit, ledger),
    )


@club_view(Role.MEMBER)
def propose(visit: Visit, match_id: int) -> HttpResponse:
    match, entry = _as_player(visit, match_id)

    def change(data: dict[str, Any]) -> Match:
        appointments.propose(match, entry, data["time"])
        return match

    intro = "Your opponent sees it in their own time zone."
    if isinstance(match.round.clock, Correspondence):
        intro += " Once they accept it, no clock runs before that time."
    return visit.form_page(
        TimeForm(visit.data), change, title="Propose a time", intro=intro, button="Propose"
    )


@require_POST
@club_view(Role.MEMBER)
def accept(visit: Visit, match_id: int, proposal: int) -> HttpResponse:
    match, entry = _as_player(visit, match_id)
    appointments.accept(match, entry, proposal)
    return redirect(match)


@require_POST
@club_view(Role.MEMBER)
def ready(visit: Visit, match_id: int) -> HttpResponse:
    match, entry = _as_player(visit, match_id)
    (appointments.stand_down if "stop" in visit.data else appointments.check_in)(match, entry)
    playing = Game.objects.filter(league_leg__match=match, league_leg__how="").first()
    return redirect(playing or match)


@require_safe
@club_view()
def calendar(visit: Visit, match_id: int) -> HttpResponse:
    match = _match(visit, match_id)
    if not (match.time and match.agreed):
        raise Http404
    event = appointments.calendar_file(match, match.time, visit.link(match.get_absolute_url()))
    return download(event, "text/calendar", str(match), "ics")


@club_view(Role.ORGANISER)
def result(visit: Visit, match_id: int, number: int) -> HttpResponse:
    match = _match(visit, match_id)
    leg = found(dict(enumerate(match.leg_list, 1)), number)

    def change(data: dict[str, Any]) -> Match:
        interventions.set_result(
            leg, data["outcome"], visit.by, data["note"], (data["kills_0"], data["kills_1"])
        )
        return match

    title = f"{'Correct' if leg.how else 'Enter'} the result"
    return visit.form_page(
        ResultForm(visit.data, leg), change, "result", leg=leg, title=title, button="Save the result"
    )


@club_view(Role.ORGANISER)
def extend(visit: Visit, match_id: int) -> HttpResponse:
    match = _match(visit, match_id)

    def change(data: dict[str, Any]) -> Match:
        interventions.extend_match(match, by=visit.by, **data)
        return match

    return visit.form_page(
        ExtensionForm(visit.data, match.round), change, title=f"Extend {match}", button="Extend"
    )


@require_POST
@club_view(Role.ORGANISER)
def redraw(visit: Visit, match_id: int) -> HttpResponse:
    interventions.redraw_match(_match(visit, match_id), visit.by)
    return redirect(desk_url(visit.season))
