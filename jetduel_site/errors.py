"""Error pages that need more than a template."""

import sys

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.template.loader import render_to_string
from django.views import defaults

from games.hosting.health import RETRY_AFTER
from jetduel_site.database import outage_behind


def server_error(request: HttpRequest) -> HttpResponse:
    """Answer for an exception that nothing caught: with 503 in an outage, and otherwise with 500."""
    return _unavailable() if outage_behind(sys.exception()) else defaults.server_error(request)


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    """Answer with 400, or with 503 in an outage: Django blames the visitor if it cannot save a session."""
    return _unavailable() if outage_behind(exception) else defaults.bad_request(request, exception)


def _unavailable() -> HttpResponse:
    # Given the request, the page would look up its visitor in the database.
    return HttpResponse(render_to_string("503.html"), status=503, headers=RETRY_AFTER)


def csrf_failure(request: HttpRequest, reason: str = "") -> HttpResponse:
    context = {
        "title": "That form could not be accepted",
        "detail": "Go back, reload the page and try again. This site needs cookies to keep your seat. "
        "If you are the host and people reach you through a tunnel, set JETDUEL_URL to its address.",
    }
    return render(request, "problem.html", context, status=403)
