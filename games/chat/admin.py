from typing import TYPE_CHECKING

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest

from games.chat.messages import remove
from games.chat.models import Message

if TYPE_CHECKING:
    MessagesAdmin = admin.ModelAdmin[Message]
else:
    MessagesAdmin = admin.ModelAdmin


@admin.register(Message)
class MessageAdmin(MessagesAdmin):
    list_display = ["text", "author", "room", "game", "created"]
    list_filter = ["room"]
    list_select_related = ["author", "game"]
    search_fields = ["text", "author__name", "game__id__exact"]

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Message | None = None) -> bool:
        return False

    def delete_model(self, request: HttpRequest, obj: Message) -> None:
        remove([obj])

    def delete_queryset(self, request: HttpRequest, queryset: QuerySet[Message]) -> None:
        remove(queryset)
