from typing import Any

from django.contrib.admin.helpers import ACTION_CHECKBOX_NAME
from django.core.exceptions import ValidationError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.deprecation import MiddlewareMixin

LONGEST_SEARCH = 300


class AdminInputMiddleware(MiddlewareMixin):
    """Refuses text that Django's admin would pass on unchecked, and that the database cannot take."""

    def process_view(self, request: HttpRequest, view: Any, *arguments: object) -> HttpResponse | None:
        is_admin = request.resolver_match and request.resolver_match.app_name == "admin"
        if is_admin and (fault := _fault_in(request, view)):
            context = {"title": "That cannot be looked up", "detail": fault}
            return render(request, "problem.html", context, status=400)
        return None


def _fault_in(request: HttpRequest, view: Any) -> str:
    asked, posted = (
        [text for _, texts in each.lists() for text in texts] for each in (request.GET, request.POST)
    )
    if any("\0" in text for text in (request.path, *asked, *posted)):
        return "Text cannot hold a NUL character."
    # Links from a list of results carry the search too, in a form that is up to twelve times as long.
    if len(request.GET.get("q", "")) > LONGEST_SEARCH or sum(map(len, asked)) > 13 * LONGEST_SEARCH:
        return f"A search can have at most {LONGEST_SEARCH} characters."
    try:
        for ticked in request.POST.getlist(ACTION_CHECKBOX_NAME) if hasattr(view, "model_admin") else ():
            view.model_admin.opts.pk.clean(ticked, None)
    except ValidationError:
        return "One of the ticked rows has an ID that no row can have."
    return ""
