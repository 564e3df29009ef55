"""The host's pages for moderating reports and replies. The host can remove words, but never change them."""

from typing import TYPE_CHECKING, Any

from django.contrib import admin
from django.http import HttpRequest
from django.utils.html import format_html_join

from games.reports.models import Reply, Report

if TYPE_CHECKING:
    ModelAdmin = admin.ModelAdmin[Any]
else:
    ModelAdmin = admin.ModelAdmin


@admin.register(Report)
class ReportAdmin(ModelAdmin):
    list_display = ["title", "author", "audience", "taken_down", "posted"]
    list_filter = ["audience", "taken_down"]
    list_select_related = ["author"]
    search_fields = ["title", "author__name", "id__exact", "game__id__exact"]
    readonly_fields = ["title", "author", "game", "audience", "club", "words"]
    fields = ["taken_down", *readonly_fields]

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def words(self, report: Report) -> str:
        return format_html_join("", "<p><b>{}</b> {}</p>", report.notes.values_list("heading", "text"))


@admin.register(Reply)
class ReplyAdmin(ModelAdmin):
    list_display = ["text", "author", "report", "created"]
    list_select_related = ["author", "report"]
    search_fields = ["text", "author__name", "report__id__exact"]
    fields = ["text", "author", "report"]

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Reply | None = None) -> bool:
        return False
