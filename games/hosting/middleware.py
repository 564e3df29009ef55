import logging
import time
from collections.abc import Callable

from django.conf import settings
from django.http import HttpRequest, HttpResponse

from games.api.refusals import in_json

SLOW_SECONDS = 2

logger = logging.getLogger(__name__)

Handler = Callable[[HttpRequest], HttpResponse]


def front_door(get_response: Handler) -> Handler:
    """Log each request, and see that the API's errors are JSON, whichever layer gave them.

    The log names the route, since a path can hold an invitation's or a password reset's secret.
    """

    def handle(request: HttpRequest) -> HttpResponse:
        if settings.SECURE_PROXY_SSL_HEADER:
            # A tunnel that does not say how it was reached would otherwise be redirected for ever.
            request.META.setdefault(*settings.SECURE_PROXY_SSL_HEADER)
        began = time.monotonic()
        response = get_response(request)
        seconds, match = time.monotonic() - began, request.resolver_match
        level = logging.WARNING if seconds > SLOW_SECONDS else logging.DEBUG
        logger.log(
            level,
            "%s /%s: %s in %.0f ms",
            request.method,
            match.route if match else "…",
            response.status_code,
            1000 * seconds,
        )
        return in_json(response) if request.path.startswith("/api/") else response

    return handle
