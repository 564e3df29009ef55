"""Makes a form act once, however often a double click or a reload sends it.

`{% csrf_token %}` is replaced by a tag that also writes a random key, so every form has one without asking.
The middleware remembers the answer to a form with its key, and gives that answer again to the same form.
A post that has no key, as from a program, is handled each time.
"""

import hashlib
import secrets
import time
from collections.abc import Callable
from http.cookies import SimpleCookie
from typing import NamedTuple, TypeVar

from django import template
from django.conf import settings
from django.core.cache import cache
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.template.defaulttags import CsrfTokenNode
from django.utils.html import format_html

FIELD = "once"
"""The hidden field that holds a form's key. static/js/site.js renews the key when a visitor comes back."""
REMEMBERED_SECONDS = 600
PATIENCE_SECONDS = 60
"""How long a repeated form waits for the first one's answer."""
POLL_SECONDS = 0.05
UNDER_WAY = "under way"

register = template.Library()
R = TypeVar("R", bound=HttpResponse)


@register.simple_tag(takes_context=True)
def csrf_token(context: template.Context) -> str:
    """Write Django's own hidden field, and the form's key after it."""
    token = CsrfTokenNode().render(context)
    key = secrets.token_urlsafe(12)
    return token and format_html('{}<input type="hidden" name="{}" value="{}">', token, FIELD, key)


def final(response: R) -> R:
    """Mark a small response, which is not a redirect, to be given again if its form is sent twice.

    Use it when the form added something. A script that sends such a form must give it a new key afterwards.
    """
    response.is_final = True  # type: ignore[attr-defined]
    return response


class _Answer(NamedTuple):
    content: bytes
    status: int
    headers: dict[str, str]
    cookies: str
    """The cookies that the first answer set. On a double click, the browser sees only the second answer."""

    def again(self) -> HttpResponse:
        response = HttpResponse(self.content, status=self.status, headers=self.headers)
        response.cookies = SimpleCookie(self.cookies)
        return response


class ActOnceMiddleware:
    """Gives a repeated form its first answer. It must come before any middleware that sets cookies."""

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        if request.method != "POST" or not (key := _key_of(request)):
            return self.get_response(request)
        give_up = time.monotonic() + PATIENCE_SECONDS
        while not cache.add(key, UNDER_WAY, 2 * PATIENCE_SECONDS):
            if isinstance(answer := cache.get(key), _Answer):
                return answer.again()
            if time.monotonic() > give_up:
                detail = "You have sent this form already, and the site is still working on it."
                return render(request, "problem.html", {"title": "Sent twice", "detail": detail}, status=409)
            time.sleep(POLL_SECONDS)
        response = self.get_response(request)
        # Any other answer is a refusal, a preview or a script's reply, which the same form may ask for again.
        if response.status_code in (302, 303) or getattr(response, "is_final", False):
            cookies = response.cookies.output(header="", sep=";")
            answer = _Answer(response.content, response.status_code, dict(response.headers), cookies)
            cache.set(key, answer, REMEMBERED_SECONDS)
        else:
            cache.delete(key)
        return response


def _key_of(request: HttpRequest) -> str:
    """Return a digest of the browser, the address and all that the form holds, or "" if it has no key.

    The CSRF cookie stands for the browser. Another site cannot know it, and so cannot plant cookies here.
    """
    browser = request.COOKIES.get(settings.CSRF_COOKIE_NAME)
    if not browser or not request.POST.get(FIELD):
        return ""
    # The secret key keeps a password from being guessed by someone who can read the cache.
    sent = (settings.SECRET_KEY, browser, request.get_full_path(), sorted(request.POST.lists()))
    digest = hashlib.sha256(ascii(sent).encode())
    for _, files in sorted(request.FILES.lists()):
        for file in files:
            for chunk in file.chunks():
                digest.update(chunk)
            file.seek(0)
    return f"form:{digest.hexdigest()}"
