"""The page on which a player rates an aircraft or a missile."""

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render

from games.boards.contract.workshop import Kind
from games.boards.forms.ratings import RatingsForm
from games.play.refusals import Conflict
from games.players.guests import enlist, player_of
from games.workshop.designs import KINDS, keep, parts_for
from games.workshop.models import Design
from games.workshop.scenarios.ownership import SAVES
from rules.core.contract import Json


def copy(request: HttpRequest, kind: str) -> HttpResponse:
    slug = request.GET.get("of", "")
    if kind not in KINDS or slug not in KINDS[kind].stock():
        raise Http404
    return _edit(request, KINDS[kind], KINDS[kind].original(slug), None)


def design(request: HttpRequest, design_id: int) -> HttpResponse:
    player = player_of(request)
    found = get_object_or_404(Design, pk=design_id, owner=player.pk if player else 0)
    if "delete" in request.POST:
        found.delete()
        return redirect("workshop:front")
    return _edit(request, KINDS[found.kind], found.data, None if "copy" in request.POST else found)


def _edit(request: HttpRequest, kind: Kind, before: Json, design: Design | None) -> HttpResponse:
    form = RatingsForm(kind, before, parts_for(kind, before, player_of(request)), request.POST or None)
    if form.is_valid():
        player = enlist(request)
        SAVES.spend(player.pk)
        try:
            kept = keep(player, kind, form.ratings, design)
            messages.success(request, f"{kept} is saved. Choose it in a scenario to fly it.")
            return redirect("workshop:front")
        except Conflict as refusal:
            form.add_error("name", refusal.detail)
    context = {"form": form, "kind": kind, "name": before["name"], "design": design}
    return render(request, "workshop/design.html", context, status=422 if form.errors else 200)
