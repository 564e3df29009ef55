"""The visitor's own settings, links, tokens and data."""

from tempfile import TemporaryFile

from django.contrib import messages
from django.contrib.auth import logout
from django.http import FileResponse, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from games.notices.mail import can_reach
from games.play.lobby.links import shareable
from games.play.refusals import Conflict, Forbidden
from games.players.guests import enlist, name_of, player_of
from games.players.limits import Limit
from games.players.models import Player, issue_token
from games.players.names import one_line
from games.players.recovery import recovery_path
from games.profiles import own_data
from games.profiles.departures import forget
from games.profiles.forms import SettingsForm
from games.resubmission import final

MOST_TOKENS = 10
EXPORTS = Limit(2, "exports")
DELETIONS = Limit(5, "tries at the password")


def _me(request: HttpRequest) -> Player:
    if player := player_of(request):
        return player
    raise Forbidden("This browser is not signed in, and has not played as a guest.")


def _page(request: HttpRequest, form: SettingsForm | None = None, **shown_once: str) -> HttpResponse:
    player = player_of(request)
    context = {
        "form": form or SettingsForm(player or Player(name=name_of(request)), None),
        "reachable": player and can_reach(player),
        "relations": player.relations.select_related("other") if player else (),
        **shown_once,
    }
    return render(request, "profiles/settings.html", context, status=422 if form and form.errors else 200)


@never_cache
def settings(request: HttpRequest) -> HttpResponse:
    if request.method != "POST":
        return _page(request)
    form = SettingsForm(player_of(request) or Player(), request.POST)
    if not form.is_valid():
        return _page(request, form)
    form.save(enlist(request))
    messages.success(request, "Your settings are saved.")
    return redirect("profiles:settings")


@require_POST
@never_cache
def device_link(request: HttpRequest) -> HttpResponse:
    player = _me(request)
    if not player.is_guest:
        raise Conflict("You have an account: sign in to it on the other device.")
    return final(_page(request, device_link=shareable(request, recovery_path(player))))


@require_POST
@never_cache
def new_token(request: HttpRequest) -> HttpResponse:
    player = _me(request)
    if player.tokens.count() >= MOST_TOKENS:
        raise Conflict(f"You can have at most {MOST_TOKENS} tokens. Revoke one first.")
    return final(_page(request, token=issue_token(player, one_line(request.POST.get("label", ""))[:40])))


@require_POST
def revoke_token(request: HttpRequest, token_id: int) -> HttpResponse:
    _me(request).tokens.filter(pk=token_id).delete()
    messages.success(request, "That token no longer works.")
    return redirect("profiles:settings")


@require_safe
@never_cache
def export(request: HttpRequest) -> FileResponse:
    player = _me(request)
    EXPORTS.spend(player.pk)
    file = TemporaryFile()  # noqa: SIM115 - the response closes it
    own_data.export(player, file)
    file.seek(0)
    return FileResponse(file, as_attachment=True, filename="jet-duel-data.zip")


@never_cache
def delete(request: HttpRequest) -> HttpResponse:
    player, wrong = _me(request), False
    if request.method == "POST":
        DELETIONS.spend(player.pk)
        wrong = bool(player.user and not player.user.check_password(request.POST.get("password", "")))
        if not wrong:
            forget(player)
            logout(request)
            messages.success(request, "Your data is deleted.")
            return redirect("play:home")
    return render(request, "profiles/delete.html", {"wrong": wrong}, status=422 if wrong else 200)
