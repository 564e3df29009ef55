"""What readers do: reply, remove a reply, consent to a report, or take it off their club's page."""

from django.contrib import messages
from django.core.exceptions import ValidationError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.template.loader import render_to_string
from django.views.decorators.http import require_POST
from msgspec import Struct

from games.play.messages import in_json, posted
from games.play.refusals import Illegal, refuses_in_json
from games.players.guests import enlist, player_of
from games.players.limits import address_of
from games.players.names import NameField
from games.reports import audiences, replies
from games.reports.models import Report
from games.reports.reading import Reading, for_the_page
from games.reports.views.pages import OPENINGS, id_of, thread_of
from games.reports.writing import Key


class Removal(Struct):
    key: Key


def _thread(request: HttpRequest, report: Report) -> HttpResponse:
    stops = (reading := Reading(report, id_of(request))).stops()
    html = render_to_string("reports/stops.html", thread_of(reading, stops))
    return in_json({"html": html, "notes": [for_the_page(stop.note) | {"text": ""} for stop in stops]})


@require_POST
@refuses_in_json
def reply(request: HttpRequest, report_id: str) -> HttpResponse:
    report, posting = audiences.find_report(report_id, id_of(request)), posted(request, replies.Posting)
    try:
        name = NameField().clean(posting.name) if posting.name.strip() else ""
    except ValidationError as error:
        raise Illegal(f"Your name: {' '.join(error.messages)}") from error
    replies.reply_to(report, enlist(request, name), posting)
    return _thread(request, report)


@require_POST
@refuses_in_json
def remove_reply(request: HttpRequest, report_id: str) -> HttpResponse:
    report = audiences.find_report(report_id, id_of(request))
    OPENINGS.spend(id_of(request) or address_of(request))
    replies.remove(report, id_of(request), posted(request, Removal).key)
    return _thread(request, report)


@require_POST
def consent(request: HttpRequest, report_id: str) -> HttpResponse:
    report = audiences.find_report(report_id, id_of(request))
    audiences.answer(
        report, id_of(request), request.POST.get("given") == "yes", request.POST.get("asked", "")
    )
    return redirect(report)


@require_POST
def take_off_club(request: HttpRequest, report_id: str) -> HttpResponse:
    report = audiences.find_report(report_id, id_of(request))
    club_id = report.club_id
    audiences.take_off_club(report, player_of(request))
    messages.success(request, "The report is off the club’s page. Its author still has it.")
    return redirect("leagues:club", club_id)
