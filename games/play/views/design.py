"""Setting up one's own fight. The whole set-up is in the query string, so its address can be shared."""

from typing import Any

from django.forms import BooleanField
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.template import TemplateDoesNotExist
from django.template.loader import get_template

from games.boards.contract import SetupForm
from games.boards.registry import PRESENTERS, presenter_for
from games.play.views.new import choose_seats, ruleset_or_404
from rules.core.contract import AnyRuleset
from rules.registry import RULESETS


def setup_form(request: HttpRequest, ruleset: str, editing: Any = None) -> SetupForm:
    """Fill the form in from what was posted, or else from the query.

    A field that is left out has its default, or its value in the scenario that the form is `editing`.
    """
    form_class = presenter_for(ruleset).setup_form
    fields, values = form_class.base_fields, request.POST if "posted" in request.POST else request.GET
    given = {name: value for name, value in values.items() if name in fields}
    stored = form_class.query_for(editing) if editing else {}
    if given:
        # A browser leaves out the boxes that are not ticked.
        stored = {name: value for name, value in stored.items() if not isinstance(fields[name], BooleanField)}
    return form_class(
        {name: field.initial for name, field in fields.items()} | {**stored, **given}, editing=editing
    )


def design(request: HttpRequest, ruleset: str) -> HttpResponse:
    """A valid set-up leads to its seats, unless the query has `edit` or `preview`."""
    rules, form = ruleset_or_404(ruleset), setup_form(request, ruleset)
    if request.GET.keys() & form.fields and not request.GET.keys() & {"edit", "preview"} and form.is_valid():
        change_url = f"{request.get_full_path()}&edit"
        more: dict[str, object] = {"change_url": change_url, "setup_query": request.GET.urlencode()}
        return choose_seats(request, rules, form.scenario(), more_context=more)
    return page_for(request, rules, form)


def page_for(request: HttpRequest, ruleset: AnyRuleset, form: SetupForm, saving: str = "") -> HttpResponse:
    """With the title of a scenario that it is `saving` to, the form is posted."""
    folder = presenter_for(ruleset.slug).folder
    previews = f"{folder}/setup_previews.html"
    context = {
        "form": form,
        "ruleset": ruleset,
        "rulesets": () if saving else [RULESETS[slug] for slug in PRESENTERS],
        "folder": folder,
        "previewed": _exists(previews),
        "saving": saving,
    }
    if "preview" in request.GET and context["previewed"]:
        return render(request, previews, context)
    return render(request, "play/design.html", context, status=422 if form.errors else 200)


def _exists(template: str) -> bool:
    try:
        get_template(template)
    except TemplateDoesNotExist:
        return False
    return True
