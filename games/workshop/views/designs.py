"""Editing an aircraft or a missile."""

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render

from games.play.refusals import Conflict
from games.players.guests import enlist, player_of
from games.workshop.designs import keep, missiles_for
from games.workshop.kinds import KINDS, Kind
from games.workshop.models import Design
from games.workshop.ownership import SAVES
from games.workshop.rating_forms import RatingsForm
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
    form = RatingsForm(kind, before, missiles_for(before, player_of(request)), request.POST or None)
    if form.is_valid():
        player = enlist(request)
        SAVES.spend(player.pk)
        try:
            messages.success(
                request,
                f"{keep(player, kind, form.ratings, design)} is saved. Choose it in a scenario to fly it.",
            )
            return redirect("workshop:front")
        except Conflict as refusal:
            form.add_error("name", refusal.detail)
    context = {"form": form, "kind": kind, "name": before["name"], "design": design}
    return render(request, "workshop/design.html", context, status=422 if form.errors else 200)
