"""Downloading a game as a record or as a file for Tacview, and opening a record."""

from threading import Lock

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from games.boards.contract import Moment
from games.boards.film.acmi import Credits, acmi_of
from games.boards.film.takes import has_film
from games.boards.registry import presenter_for
from games.play.actions.transaction import find_game
from games.play.live.updates import verdict
from games.play.refusals import Conflict, Missing
from games.play.store.records import import_record, record_of
from games.play.store.rehearsals import rehearse, unrehearsed
from games.players.guests import enlist
from games.players.limits import UPLOADS, Limit, address_of
from rules.core.contract import InvalidData
from rules.core.record_files import MAX_BYTES, read_record, write_record
from rules.core.records import Record
from rules.registry import ruleset_named

PATIENCE = 30
"""The seconds that an upload waits for its turn."""
TACVIEW_FILES = Limit(20, "Tacview files from one address")

_reading = Lock()


@require_safe
def download(request: HttpRequest, game_id: str) -> HttpResponse:
    game = find_game(game_id)
    headers = {"Content-Disposition": f'attachment; filename="{game.ruleset_slug}-{game.id}.json"'}
    return HttpResponse(write_record(record_of(game)), content_type="application/json", headers=headers)


@require_safe
@never_cache
def acmi(request: HttpRequest, game_id: str) -> HttpResponse:
    game = find_game(game_id)
    TACVIEW_FILES.spend(address_of(request))
    presenter, record = presenter_for(game.ruleset_slug), record_of(game)
    moments = [Moment(game.ruleset, game.scenario, row) for row in record.rows]
    if not has_film(presenter, moments[0]):
        raise Missing("This game cannot be saved for Tacview.")
    with unrehearsed(game, "This record cannot be saved for Tacview"):
        text = acmi_of(presenter, moments, Credits(game.title, record.players, verdict(game), game.created))
    headers = {"Content-Disposition": f'attachment; filename="{game.ruleset_slug}-{game.id}.txt.acmi"'}
    return HttpResponse(text, content_type="text/plain; charset=utf-8", headers=headers)


def _read(data: bytes) -> Record:
    """Read an upload and check that it can be drawn. Uploads queue, as one can take seconds and 200 MB."""
    if not _reading.acquire(timeout=PATIENCE):
        raise Conflict("The site is busy with other records. Go back, and try again in a minute.")
    try:
        rehearse(record := read_record(data, ruleset_named))
    finally:
        _reading.release()
    return record


def upload(request: HttpRequest) -> HttpResponse:
    error = ""
    if request.method == "POST":
        UPLOADS.spend(address_of(request))
        if file := request.FILES.get("record"):
            try:
                record = _read(file.read(MAX_BYTES + 1))
                return redirect(import_record(record, enlist(request)).get_absolute_url() + "?at=0")
            except InvalidData as fault:
                error = f"{file.name} could not be opened. {fault}"
        else:
            error = "Choose a record's file first. An empty file will not do."
    context = {"error": error, "megabytes": MAX_BYTES // 1_000_000}
    return render(request, "play/upload.html", context, status=422 if error else 200)
