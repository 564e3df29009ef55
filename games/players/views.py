from django.contrib import messages
from django.contrib.auth import logout
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache

from games.players.guests import SESSION_KEY, player_of
from games.players.recovery import guest_with_key


@never_cache
def resume(request: HttpRequest, player_id: int, secret: str) -> HttpResponse:
    """Sign a guest in by their link, on a post. A GET changes nothing, since chat programs open links."""
    guest = guest_with_key(player_id, secret)
    if guest is None:
        detail = (
            "A newer link has replaced it, or its guest has signed up. The site's host can issue another."
        )
        return render(
            request, "problem.html", {"title": "That link does not work", "detail": detail}, status=404
        )
    if request.method != "POST":
        return render(request, "players/resume.html", {"guest": guest, "present": player_of(request)})
    logout(request)
    request.session[SESSION_KEY] = guest.pk
    messages.success(request, f"This browser now flies as {guest.name}.")
    return redirect("play:mine")
