"""A player's public profile, and the views that mute, block or report them."""

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST, require_safe

from games.play.live.updates import sides_of, verdict
from games.play.refusals import Illegal
from games.players.guests import enlist, player_of
from games.players.limits import Limit
from games.players.models import Player, Relation
from games.players.relations import relate
from games.profiles.forms import ReportForm
from games.profiles.history import finished_games, outcome, records
from games.profiles.models import Report
from rules.registry import RULESETS

PAGE = 20
REPORTS = Limit(3, "reports")


@require_safe
def profile(request: HttpRequest, player_id: int) -> HttpResponse:
    player, viewer = get_object_or_404(Player, pk=player_id), player_of(request)
    games = finished_games(player, viewer)
    page = Paginator(games.defer("dictionary").prefetch_related("seats__player"), PAGE).get_page(
        request.GET.get("page")
    )
    relation = viewer.relations.filter(other=player).first() if viewer else None
    context = {
        "player": player,
        "records": records(player, games),
        "page": page,
        "history": [(game, sides_of(game), verdict(game), outcome(game, player)) for game in page],
        "relation": relation.kind if relation else "",
        "challenges": [(each, next(iter(each.scenarios()))) for each in RULESETS.values()],
    }
    return render(request, "profiles/profile.html", context)


@require_POST
def set_relation(request: HttpRequest, player_id: int) -> HttpResponse:
    other, player, kind = (
        get_object_or_404(Player, pk=player_id),
        enlist(request),
        request.POST.get("kind", ""),
    )
    if other == player or kind not in ("", *Relation.Kind.values):
        raise Illegal("You can mute or block another player, or do neither.")
    relate(player.pk, other.pk, kind)
    return redirect(other)


def report(request: HttpRequest, player_id: int) -> HttpResponse:
    accused, quote = get_object_or_404(Player, pk=player_id), request.GET.get("quote", "")
    place = f" at {where}" if (where := request.GET.get("where")) else ""
    form = ReportForm(
        request.POST or None, initial={"complaint": quote and f"They wrote{place}: “{quote}”\n"}
    )
    if form.is_valid():
        reporter = enlist(request)
        REPORTS.spend(reporter.pk)
        Report.objects.create(reporter=reporter, accused=accused, **form.cleaned_data)
        messages.success(request, "The site’s host has your report.")
        return redirect(accused)
    return render(request, "profiles/report.html", {"form": form, "accused": accused})
