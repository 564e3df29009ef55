"""The pages on which a player's scenario is seen, changed and played."""

from collections.abc import Callable
from typing import Any

from django import forms
from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.text import slugify
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from games.boards.forms.checked import CheckedForm
from games.boards.registry import presenter_for
from games.play.lobby.links import shareable
from games.play.lobby.pages import choose_seats, ruleset_or_404, setup_form, setup_page
from games.play.refusals import Illegal
from games.players.guests import enlist, player_of
from games.workshop.balance.runs import latest_report
from games.workshop.models import OwnScenario
from games.workshop.scenarios.files import read_text, write_file
from games.workshop.scenarios.forms import DetailsForm, FileForm
from games.workshop.scenarios.ownership import create, owned, revise, visible
from rules.core.contract import InvalidData, Json
from rules.core.faults import in_words

PAGES_AFTER_SAVING = ("forces", "places", "file", "play", "download")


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
        raise Illegal(in_words(error)) from error
    raise Illegal("That set-up cannot be flown. Go back and change it.")


@never_cache
def scenario(request: HttpRequest, scenario_id: str) -> HttpResponse:
    """Show a scenario, or save its details and go on to the page that `then` names."""
    viewer = player_of(request)
    own = (owned if request.method == "POST" else visible)(scenario_id, viewer)
    form = DetailsForm(own, request.POST or None) if own.owner == viewer else None
    if form and saved(request, own, form, form.apply):
        then = request.POST.get("then")
        if then == "copy":
            return copy(request, scenario_id)
        return redirect(f"workshop:{then}", own.pk) if then in PAGES_AFTER_SAVING else redirect(own)
    return scenario_page(request, own, form)


@never_cache
def forces(request: HttpRequest, scenario_id: str) -> HttpResponse:
    """Edit a scenario in the game's own set-up form, which posts back here."""
    own = owned(scenario_id, player_of(request))
    form = setup_form(request, own.ruleset_slug, editing=own.scenario)
    if request.method == "POST" and saved(
        request, own, form, lambda: own.ruleset.dump_scenario(form.scenario())
    ):
        return redirect(own)
    return setup_page(request, own.ruleset, form, saving=own.title)


@never_cache
def places(request: HttpRequest, scenario_id: str) -> HttpResponse:
    own = owned(scenario_id, player_of(request))
    presenter = presenter_for(own.ruleset_slug)
    if (places_form := presenter.workshop.places_form) is None:
        raise Http404
    form = places_form(own.scenario, request.POST or None)
    if saved(request, own, form, lambda: form.applied_to(own.data)):
        return redirect(own)
    return form_page(request, f"{presenter.folder}/places.html", form, own=own)


@never_cache
def edit_file(request: HttpRequest, scenario_id: str) -> HttpResponse:
    own = owned(scenario_id, player_of(request))
    form = FileForm(request.POST or None, initial={"toml": write_file(own.ruleset, own.data)})
    if saved(request, own, form, lambda: read_text(own.ruleset, form.cleaned_data["toml"])):
        return redirect(own)
    return form_page(request, "workshop/file.html", form, own=own)


@require_safe
@never_cache
def download(request: HttpRequest, scenario_id: str) -> HttpResponse:
    own = visible(scenario_id, player_of(request))
    headers = {"Content-Disposition": f'attachment; filename="{slugify(own.title) or "scenario"}.toml"'}
    return HttpResponse(write_file(own.ruleset, own.data), content_type="application/toml", headers=headers)


@never_cache
def play(request: HttpRequest, scenario_id: str) -> HttpResponse:
    own = visible(scenario_id, player_of(request))
    return choose_seats(request, own.ruleset, own.scenario, audience="unlisted" if own.shared else "private")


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


def saved(request: HttpRequest, own: OwnScenario, form: CheckedForm, new: Callable[[], Json]) -> bool:
    """Save the data that `new` returns as the scenario's, if the form is valid. Say whether it was saved.

    If the rules refuse the data, their reason is added to the form's errors.
    """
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
        **latest_report(own, player_of(request)),
    )
