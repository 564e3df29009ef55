from django.urls import URLPattern, URLResolver, include, path

from games.planning.urls import ROUTES
from games.play.views import film, table
from games.reports.views import answering, editing, pages
from games.reports.views.pages import through_a_report

app_name = "reports"

of_its_game = [
    path("frames/<int:seq>", through_a_report(table.frame)),
    path("film/<int:seq>", through_a_report(film.page)),
    path("overlays/<int:seq>", through_a_report(table.overlays)),
    *(path(end, through_a_report(view, lends=True)) for end, view in ROUTES.items()),
]

of_a_report: list[URLPattern | URLResolver] = [
    path("edit", editing.editor, name="editor"),
    path("title", editing.title, name="title"),
    path("note", editing.note, name="note"),
    path("note/delete", editing.delete_note, name="delete_note"),
    path("share", editing.share, name="share"),
    path("delete", editing.delete, name="delete"),
    path("reply", answering.reply, name="reply"),
    path("reply/remove", answering.remove_reply, name="remove_reply"),
    path("consent", answering.consent, name="consent"),
    path("off-club", answering.take_off_club, name="take_off_club"),
    path("download", pages.download, name="download"),
    path("preview.png", pages.preview, name="preview"),
    path("game/", include(of_its_game)),
]

urlpatterns = [
    path("games/<slug:game_id>/reports", editing.begin, name="begin"),
    path("reports", pages.listing, name="listing"),
    path("reports/<slug:report_id>", pages.report, name="report"),
    path("reports/<slug:report_id>/", include(of_a_report)),
]
