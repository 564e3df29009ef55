"""Starting, following and stopping a balance run."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from games.players.guests import player_of
from games.players.limits import address_of
from games.workshop.balance import runs
from games.workshop.scenarios.forms import DetailsForm
from games.workshop.scenarios.ownership import owned, visible
from games.workshop.views.scenarios import saved, scenario_page


@require_http_methods(["GET", "POST"])
@never_cache
def balance(request: HttpRequest, scenario_id: str) -> HttpResponse:
    """Show a scenario's latest run, or start or stop a run. Edits posted with it are saved first."""
    viewer = player_of(request)
    if request.method == "GET":
        own = visible(scenario_id, viewer)
        return render(request, "workshop/balance.html", {"own": own, **runs.latest_report(own, viewer)})
    own, games = owned(scenario_id, viewer), request.POST.get("games", "")
    if "stop" in request.POST:
        own.runs.update(running=False)
    form = DetailsForm(own, request.POST)
    if "title" in request.POST and form.has_changed() and not saved(request, own, form, form.apply):
        return scenario_page(request, own, form)
    if "stop" not in request.POST:
        runs.start(
            own,
            own.owner,
            request.POST.get("pilot", ""),
            int(games) if games.isdecimal() and len(games) < 9 else 0,
            address_of(request),
        )
    return redirect(f"{own.get_absolute_url()}#balance")
