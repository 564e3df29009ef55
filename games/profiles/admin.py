"""The host's admin pages. A game's fields are read-only, because games change only through `games.play`."""

from typing import TYPE_CHECKING, Any

from allauth.account.decorators import secure_admin_login
from django.contrib import admin
from django.contrib.auth import admin as auth_admin
from django.contrib.auth.models import User
from django.db.models import QuerySet
from django.http import HttpRequest

from games.play.actions.rulings import rule_on
from games.play.lobby.links import shareable
from games.play.models import Game
from games.players.models import Player
from games.players.recovery import recovery_path
from games.players.signals import reachable
from games.profiles.departures import forget
from games.profiles.models import Report
from rules.core.records import Winner

if TYPE_CHECKING:
    ModelAdmin = admin.ModelAdmin[Any]
    UserAdmin = auth_admin.UserAdmin[User]
else:
    ModelAdmin, UserAdmin = admin.ModelAdmin, auth_admin.UserAdmin

admin.site.site_header = admin.site.site_title = "Jet Duel"
# Use allauth's sign-in form, because the admin's own has no rate limit.
admin.site.login = secure_admin_login(admin.site.login)  # type: ignore[method-assign]


class Kept(ModelAdmin):
    """A base for the admin of rows that the host can neither add nor delete."""

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: object = None) -> bool:
        return False


@admin.register(Player)
class PlayerAdmin(Kept):
    list_display = ["name", "id", "user", "banned", "created"]
    list_filter = ["banned", ("user", admin.EmptyFieldListFilter)]
    list_select_related = ["user"]
    search_fields = ["name", "user__email"]
    fields = ["name", "user", "banned", "created"]
    readonly_fields = ["name", "user", "created"]
    actions = ["ban", "lift_ban", "issue_recovery_link"]

    @admin.action(description="Ban", permissions=["change"])
    def ban(self, request: HttpRequest, players: QuerySet[Player]) -> None:
        banned = players.exclude(user__is_staff=True).update(banned=True)
        self.message_user(request, f"Banned: {banned}. Staff cannot be banned.")

    @admin.action(description="Lift the ban", permissions=["change"])
    def lift_ban(self, request: HttpRequest, players: QuerySet[Player]) -> None:
        lifted = list(players.filter(banned=True))
        players.update(banned=False)
        for player in lifted:
            player.banned = False
            reachable.send(Player, player=player)
        self.message_user(request, f"No longer banned: {len(lifted)}.")

    def save_model(self, request: HttpRequest, obj: Player, form: object, change: bool) -> None:
        """Save only the ban. Saving the whole row could bring back a player who has just departed."""
        (self.ban if obj.banned else self.lift_ban)(request, Player.objects.filter(pk=obj.pk))

    @admin.action(description="Issue a recovery link", permissions=["recover"])
    def issue_recovery_link(self, request: HttpRequest, players: QuerySet[Player]) -> None:
        for player in players.filter(departed=False)[:10]:
            self.message_user(
                request, f"Give this to {player} alone: {shareable(request, recovery_path(player))}"
            )

    def has_recover_permission(self, request: HttpRequest) -> bool:
        """Let only superusers issue recovery links, since a link can take over any account, even theirs."""
        return bool(getattr(request.user, "is_superuser", False))


admin.site.unregister(User)


@admin.register(User)
class AccountAdmin(UserAdmin):
    """The admin of accounts. Deleting one also deletes its player's data, as if the owner had asked."""

    def delete_model(self, request: HttpRequest, obj: User) -> None:
        self.delete_queryset(request, User.objects.filter(pk=obj.pk))

    def delete_queryset(self, request: HttpRequest, queryset: QuerySet[User]) -> None:
        for player in Player.objects.filter(user__in=queryset):
            forget(player)
        queryset.delete()


@admin.register(Game)
class GameAdmin(Kept):
    list_display = ["id", "title", "ruleset_slug", "status", "host", "updated"]
    list_filter = ["status", "ruleset_slug"]
    list_select_related = ["host"]
    search_fields = ["id__exact", "title", "seats__player__name"]
    readonly_fields = ["id", "title", "ruleset_slug", "status", "host", "rated", "private", "updated"]
    fields = [*readonly_fields]
    actions = ["end_drawn", "end_for_blue", "end_for_red"]
    show_full_result_count = False

    def _end(self, request: HttpRequest, games: QuerySet[Game], winner: Winner) -> None:
        for game_id in games.values_list("id", flat=True):
            rule_on(game_id, winner)
        self.message_user(request, "Those games are over. Any that had finished already keep their result.")

    @admin.action(description="End as a draw", permissions=["change"])
    def end_drawn(self, request: HttpRequest, games: QuerySet[Game]) -> None:
        self._end(request, games, None)

    @admin.action(description="End as a win for Blue", permissions=["change"])
    def end_for_blue(self, request: HttpRequest, games: QuerySet[Game]) -> None:
        self._end(request, games, 0)

    @admin.action(description="End as a win for Red", permissions=["change"])
    def end_for_red(self, request: HttpRequest, games: QuerySet[Game]) -> None:
        self._end(request, games, 1)

    def save_model(self, request: HttpRequest, obj: Game, form: object, change: bool) -> None:
        """Save nothing, because writing back the row that the page read would undo any move made since."""


@admin.register(Report)
class ReportAdmin(Kept):
    list_display = ["created", "accused", "reporter", "complaint", "handled"]
    list_editable = ["handled"]
    list_filter = ["handled"]
    list_select_related = ["accused", "reporter"]
    readonly_fields = ["reporter", "accused", "complaint", "created"]
