"""The author's pages: beginning a report, the editor and what it saves, and choosing who may read it."""

from typing import Any

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST, require_safe
from msgspec import Struct

from games.play.actions.transaction import find_game
from games.play.lobby.links import limited_reach, shareable
from games.play.messages import in_json, posted
from games.play.refusals import Illegal, refuses_in_json
from games.players.guests import enlist
from games.players.limits import address_of
from games.reports import audiences, writing
from games.reports.drafts.draft import DRAFTS, draft_of
from games.reports.models import HEADING_LENGTH, TITLE_LENGTH, Audience, Report
from games.reports.reading import Reading, for_the_page
from games.reports.views.pages import id_of, table_of

READERS = {
    Audience.PRIVATE: "Only you can open it.",
    Audience.LINK: "Anyone with the link can read it and reply. No page lists it.",
    Audience.CLUB: "Its members can read it and reply. Others see at most its title and a picture.",
    Audience.PUBLIC: "Anyone can read it and reply. Your profile and the game’s debrief list it.",
}


@require_POST
def begin(request: HttpRequest, game_id: str) -> HttpResponse:
    """Begin a report, which is empty unless the form asks for the computer's `draft`."""
    game, author = find_game(game_id), enlist(request)
    writing.check_room(game, author)
    writing.NEW_REPORTS.spend(author.pk)
    if "draft" in request.POST:
        DRAFTS.spend(address_of(request))
        report = writing.begin(game, author, *draft_of(game))
    else:
        report = writing.begin(game, author)
    return redirect("reports:editor", report.pk)


@require_safe
@never_cache
def editor(request: HttpRequest, report_id: str) -> HttpResponse:
    report = audiences.find_own(report_id, id_of(request))
    notes = list(report.notes.defer("course"))
    context = table_of(Reading(report, report.author_id), notes[0].seq if notes else 0)
    context |= {"notes": list(map(for_the_page, notes)), "most_marks": writing.MOST_MARKS}
    context |= {"title_length": TITLE_LENGTH, "heading_length": HEADING_LENGTH}
    return render(request, "reports/editor.html", context)


def _saving(request: HttpRequest, report_id: str) -> Report:
    report = audiences.find_own(report_id, id_of(request))
    writing.SAVES.spend(report.author_id)
    return report


class Retitling(Struct):
    title: str
    was: str


class Deletion(Struct):
    key: writing.Key
    version: int
    tab: writing.Key


@require_POST
@refuses_in_json
def title(request: HttpRequest, report_id: str) -> HttpResponse:
    report, asked = _saving(request, report_id), posted(request, Retitling)
    is_saved = writing.retitle(report, asked.title, asked.was)
    return in_json({"title": report.title, "saved": is_saved})


@require_POST
@refuses_in_json
def note(request: HttpRequest, report_id: str) -> HttpResponse:
    report = _saving(request, report_id)
    saved, other = writing.save_note(report, enlist(request), posted(request, writing.Edit))
    return in_json({"note": for_the_page(saved), "other": other and for_the_page(other)})


@require_POST
@refuses_in_json
def delete_note(request: HttpRequest, report_id: str) -> HttpResponse:
    report, asked = _saving(request, report_id), posted(request, Deletion)
    kept = writing.delete_note(report, asked.key, asked.version, asked.tab)
    return in_json({"other": kept and for_the_page(kept)})


class SharingForm(forms.Form):
    audience = forms.ChoiceField(choices=Audience.choices)

    def __init__(self, report: Report, data: Any) -> None:
        clubs = audiences.clubs_of(report.author_id).order_by("name")
        usual = report.club or (clubs.first() if report.audience != Audience.PUBLIC else None)
        super().__init__(data, initial={"audience": report.audience, "club": usual})
        self.has_clubs = clubs.exists()
        self.fields["club"] = forms.ModelChoiceField(
            clubs, required=False, empty_label="No club", label="The club whose page lists it"
        )


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def share(request: HttpRequest, report_id: str) -> HttpResponse:
    report = audiences.find_own(report_id, id_of(request))
    form = SharingForm(report, request.POST if request.method == "POST" else None)
    if form.is_valid():
        try:
            audiences.share(report, Audience(form.cleaned_data["audience"]), form.cleaned_data["club"])
            return redirect("reports:share", report.pk)
        except Illegal as refusal:
            form.add_error(None, refusal.detail)
    link = shareable(request, report.get_absolute_url())
    consents = list(report.consents.select_related("player"))
    context = {
        "report": report,
        "form": form,
        "choices": [
            (each, words) for each, words in READERS.items() if form.has_clubs or each != Audience.CLUB
        ],
        "link": link,
        "reach": limited_reach(link),
        "consents": consents,
        "is_waiting": not all(each.given for each in consents),
    }
    return render(request, "reports/share.html", context, status=422 if form.errors else 200)


@require_POST
def delete(request: HttpRequest, report_id: str) -> HttpResponse:
    report = audiences.find_own(report_id, id_of(request))
    audiences.delete(report)
    messages.success(request, "The report is deleted, with its replies.")
    return redirect(reverse("reports:listing", query={"by": report.author_id}))
