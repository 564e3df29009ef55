"""Saving a scenario's forms, and drawing its page."""

from collections.abc import Callable
from typing import Any

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from games.boards.forms.checked import CheckedForm
from games.boards.registry import presenter_for
from games.play.lobby.links import shareable
from games.players.guests import player_of
from games.players.models import Player
from games.workshop.balance import reports, runs
from games.workshop.models import OwnScenario
from games.workshop.scenarios.ownership import revise
from rules.core.contract import InvalidData, Json


def saved(request: HttpRequest, own: OwnScenario, form: CheckedForm, new: Callable[[], Json]) -> bool:
    """Save the data that a valid form makes. If the rules refuse it, mark the field that the form blames."""
    if form.is_valid():
        try:
            revise(own, new())
        except InvalidData as error:
            form.blame(error)
            own.refresh_from_db()
        else:
            messages.success(request, "The scenario is saved.")
    return form.is_bound and not form.errors


def form_page(request: HttpRequest, template: str, form: forms.Form | None, **context: Any) -> HttpResponse:
    return render(request, template, {"form": form, **context}, status=422 if form and form.errors else 200)


def scenario_page(request: HttpRequest, own: OwnScenario, form: forms.Form | None) -> HttpResponse:
    presenter = presenter_for(own.ruleset_slug)
    return form_page(
        request,
        "workshop/scenario.html",
        form,
        own=own,
        folder=presenter.folder,
        card=presenter.card(own.scenario),
        link=shareable(request, own.get_absolute_url()),
        has_setup=bool(presenter.setup_form),
        placeable=bool(presenter.workshop.places_form),
        **balance_context(own, player_of(request)),
    )


def balance_context(own: OwnScenario, viewer: Player | None) -> dict[str, object]:
    run = own.runs.order_by("-id").first()
    context: dict[str, object] = {
        "run": run,
        "may_balance": own.owner == viewer,
        "pilots": runs.quick_pilots(own.ruleset),
        "quota": runs.GAMES_A_DAY,
    }
    if run and run.played:
        tally = run.tally
        context |= {
            "outdated": run.data != own.data,
            "verdict": reports.verdict(tally),
            "rates": reports.rates(tally),
            "charts": [
                ("Margins", reports.margin_bars(tally)),
                ("Kills by weapon", reports.kill_bars(tally)),
            ],
        }
    return context
