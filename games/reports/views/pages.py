"""The pages on which a report is read, listed, saved and unfolded, and the board that those pages fetch."""

from collections.abc import Callable
from functools import partial, wraps
from textwrap import shorten
from typing import Any

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.urls import reverse
from django.utils.http import content_disposition_header
from django.utils.text import slugify
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from games.boards.registry import presenter_for
from games.leagues.models import Club
from games.play.access import may_see
from games.play.live import updates
from games.play.lobby.links import shareable
from games.play.refusals import Missing, refuses_in_json
from games.play.store.recent_rows import history
from games.play.views.previews import Unfolding, png
from games.players.guests import name_of, player_of
from games.players.limits import Limit, address_of
from games.players.models import Player
from games.reports import audiences, variations
from games.reports.models import Audience, Report
from games.reports.prose import plain
from games.reports.reading import Reading, Stop, for_the_page
from games.reports.replies import bar_on_replying
from games.reports.saved_page import saved_page

PAGE = 20
OPENINGS = Limit(90, "openings of a report")
DOWNLOADS = Limit(6, "downloads of a report from one address")


def id_of(request: HttpRequest) -> int | None:
    player = player_of(request)
    return player.pk if player else None


def table_of(reading: Reading, seq: int) -> dict[str, object]:
    """Return the context of the table on which a report is read or written, with this row in view."""
    report, game = reading.report, reading.report.game
    presenter = presenter_for(game.ruleset_slug)
    return {
        "report": report,
        "game": game,
        "verdict": updates.verdict(game),
        "sees_game": may_see(game, reading.reader_id),
        "folder": presenter.folder,
        "ground": presenter.ground(reading.start.state),
        "overlay_names": presenter.overlay_names,
        "parts": updates.frame_parts(game, history(game, seq)),
        "shown": seq,
    }


def thread_of(reading: Reading, stops: list[Stop]) -> dict[str, object]:
    """Return the context of templates/reports/stops.html."""
    report, reader_id = reading.report, reading.reader_id
    is_author = bool(reader_id) and reader_id == report.author_id
    organises = audiences.organises(report, reader_id)
    return {
        "report": report,
        "author": reading.author,
        "stops": stops,
        "reader_id": reader_id,
        "is_author": is_author,
        "organises": organises,
        "moderates": is_author or organises,
    }


def _unfolding(request: HttpRequest, report: Report, opening: str = "") -> Unfolding:
    game = report.game
    sentence = f"An after-action report by {report.byline} on {game.title} ({game.ruleset.title}). {opening}"
    picture = shareable(request, reverse("reports:preview", args=[report.pk]))
    return Unfolding(report.title, shorten(sentence, 280, placeholder="…"), picture)


def _posted_to_a_club(report_id: str) -> Report:
    """Return a report whose title and picture anyone with its link may see, although they cannot read it."""
    reports = Report.objects.filter(audiences.shared(), audience=Audience.CLUB, club__isnull=False)
    if not (report := reports.filter(pk=report_id, game__private=False).first()):
        raise Missing(audiences.NO_REPORT)
    return report


@require_safe
@never_cache
def report(request: HttpRequest, report_id: str) -> HttpResponse:
    OPENINGS.spend((reader_id := id_of(request)) or address_of(request))
    try:
        found = audiences.find_report(report_id, reader_id)
    except Missing:
        # A chat app unfolds only a page that answers with 200.
        found = _posted_to_a_club(report_id)
        return render(
            request, "reports/members_only.html", {"report": found, "unfolding": _unfolding(request, found)}
        )
    reading = Reading(found, reader_id)
    stops, consents = reading.stops(), list(found.consents.select_related("player"))
    is_shared = (
        found.audience != Audience.PRIVATE and all(each.given for each in consents) and not found.taken_down
    )
    context = table_of(reading, stops[0].note.seq) | thread_of(reading, stops)
    context |= {
        "notes": [for_the_page(stop.note) | {"text": ""} for stop in stops],
        "unfolding": _unfolding(request, found, plain(stops[0].note.text)) if is_shared else None,
        "link": shareable(request, found.get_absolute_url()),
        "bar": bar_on_replying(found, reader_id),
        "name": name_of(request),
        "is_shared": is_shared,
        "consent": next((each for each in consents if each.player_id == reader_id), None),
        "audience_key": audiences.audience_key(found),
    }
    page = render(request, "reports/report.html", context)
    if context["is_author"] and request.method == "GET":
        latest = max((said.reply.pk for stop in stops for said in stop.replies), default=0)
        found.replies.filter(seen=False, pk__lte=latest).update(seen=True)
        Report.objects.filter(pk=found.pk, told=True).update(told=False)
    return page


@require_safe
@never_cache
def download(request: HttpRequest, report_id: str) -> HttpResponse:
    found = audiences.find_report(report_id, id_of(request))
    DOWNLOADS.spend(address_of(request))
    page = saved_page(Reading(found, id_of(request)), shareable(request, found.get_absolute_url()))
    disposition = content_disposition_header(True, f"{slugify(found.title) or 'report'}.html")
    return HttpResponse(page, headers={"Content-Disposition": disposition})


@require_safe
@never_cache
def preview(request: HttpRequest, report_id: str) -> HttpResponse:
    found = audiences.readable_by(id_of(request)).filter(pk=report_id).first() or _posted_to_a_club(report_id)
    return png(request, found.game, None)


@require_safe
@never_cache
def listing(request: HttpRequest) -> HttpResponse:
    """List the reports that the visitor may read, or only those of one club, or by one player."""
    reader_id = id_of(request)
    asked = {name: int(it) for name in ("club", "by") if (it := request.GET.get(name, "")[:15]).isdecimal()}
    reports, club, author = audiences.listed_for(reader_id), None, None
    if "club" in asked:
        reports = reports.filter(club=(club := get_object_or_404(Club, pk=asked["club"])))
    elif "by" in asked:
        author = get_object_or_404(Player, pk=asked["by"])
        own = audiences.for_a_list(author.written.order_by("-created"))
        reports = own if author.pk == reader_id else reports.filter(author=author)
    page = Paginator(reports, PAGE).get_page(request.GET.get("page"))
    context = {"page": page, "club": club, "author": author, "is_own": author and author.pk == reader_id}
    return render(request, "reports/listing.html", context)


def through_a_report(view: Callable[..., HttpResponse], lends: bool = False) -> Callable[..., HttpResponse]:
    """Serve one of a game's views to a report's readers, who may not be able to open the game itself."""

    @never_cache
    @refuses_in_json
    @wraps(view)
    def answer(request: HttpRequest, report_id: str, **route: Any) -> HttpResponse:
        found = audiences.find_report(report_id, id_of(request))
        lender = {"lender": partial(variations.lent, found)} if lends else {}
        return view(request, found.game_id, **route, **lender)

    return answer
