"""The workshop's front page, and the import and export of files from it."""

from functools import partial

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from games import spreadsheets
from games.play.lobby.pages import ruleset_or_404
from games.players.guests import enlist, player_of
from games.players.limits import UPLOADS, address_of
from games.text_files import ENCODINGS
from games.workshop.designs import KINDS, SHEETS, keep_all, read_designs
from games.workshop.scenarios import files, ownership
from rules.core.contract import InvalidData
from rules.registry import RULESETS

MOST_FAULTS = 30


def _page(request: HttpRequest, **faults: object) -> HttpResponse:
    player = player_of(request)
    designs = list(player.designs.defer("data")) if player else []
    context = {
        "scenarios": player.scenarios.defer("data").select_related("club") if player else (),
        "rulesets": RULESETS.values(),
        "shipped": [
            (rules, [(slug, rules.scenario_title(each)) for slug, each in rules.scenarios().items()])
            for rules in RULESETS.values()
        ],
        "kinds": [(kind, [each for each in designs if each.kind == kind.slug]) for kind in KINDS.values()],
        "encodings": ENCODINGS,
        **faults,
    }
    return render(request, "workshop/front.html", context, status=422 if faults else 200)


@require_safe
@never_cache
def front(request: HttpRequest) -> HttpResponse:
    return _page(request)


def _upload(request: HttpRequest, most: int) -> bytes:
    UPLOADS.spend(address_of(request))
    file = request.FILES.get("file")
    return file.read(most + 1) if file else b""


def _encoding(request: HttpRequest) -> str:
    chosen = request.POST.get("encoding", "")
    return chosen if chosen in ENCODINGS else ""


@require_POST
def import_scenario(request: HttpRequest) -> HttpResponse:
    ruleset = ruleset_or_404(request.POST.get("ruleset", ""))
    try:
        file = _upload(request, files.MOST_BYTES)
        data = files.read_file(ruleset, file, _encoding(request), partial(messages.info, request))
    except InvalidData as error:
        return _page(request, scenario_fault=f"That is not a scenario of {ruleset.title}. {str(error)[:900]}")
    return redirect(ownership.create(enlist(request), ruleset, data))


@require_POST
def import_designs(request: HttpRequest, kind: str) -> HttpResponse:
    """Import a design from each row of a spreadsheet. If any row has a fault, import nothing."""
    sheet = _upload(request, spreadsheets.MOST_BYTES) or request.POST.get("rows", "")
    reading = read_designs(KINDS[kind], sheet, player_of(request), _encoding(request))
    for note in reading.notes:
        messages.info(request, note)
    if reading.faults:
        return _page(
            request, jet_faults=reading.faults[:MOST_FAULTS], more_faults=len(reading.faults[MOST_FAULTS:])
        )
    keep_all(enlist(request), KINDS[kind], reading.designs)
    messages.success(request, f"{kind.capitalize()}s imported: {len(reading.designs)}.")
    return redirect("workshop:front")


@require_safe
@never_cache
def export_designs(request: HttpRequest, kind: str) -> HttpResponse:
    player = player_of(request)
    own = player.designs.filter(kind=kind).values_list("data", flat=True) if player else ()
    designs = map(KINDS[kind].original, KINDS[kind].stock()) if "stock" in request.GET else own
    headers = {"Content-Disposition": f'attachment; filename="{kind}s.csv"'}
    return HttpResponse(SHEETS[kind].write(designs), content_type="text/csv; charset=utf-8", headers=headers)
