"""The organiser's desk, from which a season is run."""

from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import reverse
from django.utils import timezone

from games.leagues.formats import pairings
from games.leagues.formats.stages import LeagueError
from games.leagues.forms.fixtures import ExtensionForm
from games.leagues.forms.seasons import LateEntryForm, SubstituteForm
from games.leagues.models import Role, Round, Season, Stage
from games.leagues.seasons import entries, interventions, setup
from games.leagues.seasons.ledger import Ledger
from games.leagues.seasons.reminders import reminders_for
from games.leagues.views.pages import Visit, applied, club_button, club_page, club_view
from games.leagues.views.seasons import section_of, upsets


def desk_url(season: Season) -> str:
    return reverse("leagues:desk", args=[season.pk])


@club_page(Role.ORGANISER)
def desk(visit: Visit) -> HttpResponse:
    season, now = visit.season, timezone.now()
    ledger = Ledger(season)
    return visit.page(
        "desk",
        obstacle="" if season.started else setup.obstacle(ledger),
        starts_later=season.opens > now,
        finish=setup.estimated_finish(season, ledger.division_states, now),
        reminders=[each for each in reminders_for(ledger, now, visit.link).items() if each[1]],
        **upsets(visit, ledger),
        closed=_closed_divisions(ledger).values(),
        can_enter=len(_closed_divisions(ledger)) < len(ledger.divisions),
        can_reinstate=not season.is_followed,
        replayable=[
            each for each in ledger.entries.values() if each.withdrawn and entries.replayable(ledger, each)
        ],
        sections=[
            section_of(ledger, stage)
            | {"can_open": season.started and not pairings.obstacle(ledger.states[pk])}
            for pk, stage in ledger.stages.items()
        ],
        plans=season.plans.order_by("number"),
        entries=sorted(ledger.entries.values(), key=lambda e: (e.division_id, e.member.name.casefold())),
    )


def _closed_divisions(ledger: Ledger) -> dict[Stage, str]:
    """Return each division that can take no new player, with the reason."""
    return {stage: reason for stage in ledger.divisions if (reason := entries.obstacle(ledger, stage))}


@club_view(Role.ORGANISER)
def enter_late(visit: Visit) -> HttpResponse:
    ledger = Ledger(visit.season)
    closed = _closed_divisions(ledger)
    reasons = " ".join(closed.values())
    if not (divisions := [stage for stage in ledger.divisions if stage not in closed]):
        raise LeagueError(reasons)
    form = LateEntryForm(visit.data, visit.season, divisions)
    if applied(form, lambda data: entries.enter(data["division"], data["member"], visit.by)):
        return redirect(desk_url(visit.season))
    intro = f"{'Their first game is in the next round that opens.' * visit.season.started} {reasons}".strip()
    return visit.form_page(form, title="Add a player", intro=intro, button="Add")


@club_button(Role.ORGANISER)
def withdraw(visit: Visit, entry_id: int) -> HttpResponse:
    entries.withdraw(get_object_or_404(visit.season.entries, pk=entry_id), visit.by)
    return redirect(desk_url(visit.season))


@club_button(Role.ORGANISER)
def reinstate(visit: Visit, entry_id: int) -> HttpResponse:
    entries.reinstate(get_object_or_404(visit.season.entries, pk=entry_id), visit.by, "replay" in visit.data)
    return redirect(desk_url(visit.season))


@club_view(Role.ORGANISER)
def substitute(visit: Visit, entry_id: int) -> HttpResponse:
    entry = get_object_or_404(visit.season.entries, pk=entry_id)
    form = SubstituteForm(visit.data, visit.season, entry)
    if applied(form, lambda data: entries.substitute(entry, data["member"], visit.by)):
        return redirect(desk_url(visit.season))
    intro = "They take over the place, with its results and its games in progress."
    return visit.form_page(form, title=f"A substitute for {entry}", intro=intro, button="Substitute")


@club_button(Role.ORGANISER)
def open_round(visit: Visit, stage_id: int, number: int) -> HttpResponse:
    interventions.open_early(get_object_or_404(visit.season.stages, pk=stage_id), number, visit.by)
    return redirect(desk_url(visit.season))


@club_view(Role.ORGANISER)
def extend_round(visit: Visit, stage_id: int, number: int) -> HttpResponse:
    round = get_object_or_404(Round, stage__season=visit.season, stage=stage_id, number=number)
    form = ExtensionForm(visit.data, round)
    if applied(form, lambda data: interventions.extend_round(round, by=visit.by, **data)):
        return redirect(round)
    return visit.form_page(form, title=f"Extend round {number}", button="Extend")


@club_button(Role.ORGANISER)
def scrap_play_off(visit: Visit, stage_id: int) -> HttpResponse:
    interventions.scrap_play_off(get_object_or_404(visit.season.stages, pk=stage_id), visit.by)
    return redirect(desk_url(visit.season))
