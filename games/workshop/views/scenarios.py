"""A player's scenario: looking at it, changing it and playing it."""

from collections.abc import Callable
from typing import Any

from django import forms
from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.text import slugify
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from games.boards.registry import presenter_for
from games.play.links import shareable
from games.play.refusals import Illegal
from games.play.views.design import page_for, setup_form
from games.play.views.new import choose_seats, ruleset_or_404
from games.players.guests import enlist, player_of
from games.workshop import placing
from games.workshop.kinds import flown_in
from games.workshop.models import OwnScenario
from games.workshop.ownership import create, owned, revise, visible
from games.workshop.rating_forms import RatingsForm
from games.workshop.scenario_files import read_file, slots, write_file
from games.workshop.scenario_forms import DetailsForm, with_new_forces
from games.workshop.views.balance import balance_context
from rules.core.contract import InvalidData, Json
from rules.core.faults import in_words


class FileForm(forms.Form):
    toml = forms.CharField(
        label="The scenario’s file", widget=forms.Textarea({"rows": 30, "spellcheck": "false"})
    )


def _saved(request: HttpRequest, own: OwnScenario, form: forms.Form, new: Callable[[], Json]) -> bool:
    if form.is_valid():
        try:
            revise(own, new())
        except InvalidData as error:
            form.add_error(None, in_words(error))
        else:
            messages.success(request, "The scenario is saved.")
    return form.is_bound and not form.errors


def _render(request: HttpRequest, template: str, form: forms.Form | None, **context: Any) -> HttpResponse:
    return render(request, template, {"form": form, **context}, status=422 if form and form.errors else 200)


@require_POST
def copy_shipped(request: HttpRequest) -> HttpResponse:
    slug, _, name = request.POST.get("of", "").partition("/")
    ruleset = ruleset_or_404(slug)
    if name not in ruleset.scenarios():
        raise Http404
    return redirect(create(enlist(request), ruleset, ruleset.dump_scenario(ruleset.scenarios()[name])))


@require_POST
def from_setup(request: HttpRequest, ruleset: str) -> HttpResponse:
    rules, form = ruleset_or_404(ruleset), setup_form(request, ruleset)
    try:
        if form.is_valid():
            return redirect(create(enlist(request), rules, rules.dump_scenario(form.scenario())))
    except InvalidData as error:
        raise Illegal(f"{error}.") from error
    raise Illegal("That set-up cannot be flown. Go back and change it.")


@never_cache
def scenario(request: HttpRequest, scenario_id: str) -> HttpResponse:
    viewer = player_of(request)
    own = (owned if request.method == "POST" else visible)(scenario_id, viewer)
    form = DetailsForm(own, request.POST or None) if own.owner == viewer else None
    if form and _saved(request, own, form, form.apply):
        return redirect(own)
    presenter, kind = presenter_for(own.ruleset_slug), flown_in(own.ruleset_slug)
    aircraft = [slot[kind.place] for slot in slots(own.ruleset_slug, own.data)] if kind else []
    altered = [
        each
        for n, each in enumerate(aircraft)
        if kind and each not in (kind.original(each["slug"]), *aircraft[:n])
    ]
    query = {**presenter.setup_form.query_for(own.scenario), "edit": ""}
    return _render(
        request,
        "workshop/scenario.html",
        form,
        own=own,
        folder=presenter.folder,
        card=presenter.card(own.scenario),
        link=shareable(request, own.get_absolute_url()),
        altered=[RatingsForm(kind, each, {}) for each in altered if kind],
        forces_url=reverse("workshop:forces", args=[own.pk], query=query),
        placeable=own.ruleset_slug == placing.RULESET,
        **balance_context(own, viewer),
    )


@never_cache
def forces(request: HttpRequest, scenario_id: str) -> HttpResponse:
    """The game's own set-up form, which posts back here."""
    own = owned(scenario_id, player_of(request))
    form = setup_form(request, own.ruleset_slug)
    if request.method == "POST" and _saved(
        request, own, form, lambda: with_new_forces(own, own.ruleset.dump_scenario(form.scenario()))
    ):
        return redirect(own)
    return page_for(request, own.ruleset, form, saving=own.title)


@never_cache
def places(request: HttpRequest, scenario_id: str) -> HttpResponse:
    own = owned(scenario_id, player_of(request))
    if own.ruleset_slug != placing.RULESET:
        raise Http404
    form = placing.PlacesForm(own.scenario, request.POST or None)
    if _saved(request, own, form, lambda: form.applied_to(own.data)):
        return redirect(own)
    return _render(request, "workshop/places.html", form, own=own, chart=placing.chart())


@never_cache
def edit_file(request: HttpRequest, scenario_id: str) -> HttpResponse:
    own = owned(scenario_id, player_of(request))
    form = FileForm(request.POST or None, initial={"toml": write_file(own.ruleset, own.data)})
    if _saved(
        request, own, form, lambda: read_file(own.ruleset, form.cleaned_data["toml"].encode(errors="replace"))
    ):
        return redirect(own)
    return _render(request, "workshop/file.html", form, own=own)


@require_safe
@never_cache
def download(request: HttpRequest, scenario_id: str) -> HttpResponse:
    own = visible(scenario_id, player_of(request))
    headers = {"Content-Disposition": f'attachment; filename="{slugify(own.title) or "scenario"}.toml"'}
    return HttpResponse(write_file(own.ruleset, own.data), content_type="application/toml", headers=headers)


@never_cache
def play(request: HttpRequest, scenario_id: str) -> HttpResponse:
    own = visible(scenario_id, player_of(request))
    return choose_seats(request, own.ruleset, own.scenario)


@require_POST
def copy(request: HttpRequest, scenario_id: str) -> HttpResponse:
    own = visible(scenario_id, player_of(request))
    return redirect(create(enlist(request), own.ruleset, own.data))


@require_POST
def delete(request: HttpRequest, scenario_id: str) -> HttpResponse:
    own = owned(scenario_id, player_of(request))
    own.runs.update(running=False)
    own.delete()
    return redirect("workshop:front")
