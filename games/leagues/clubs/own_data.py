"""What leagues add to the export of a player's data, and what they erase when the player departs."""

import re
from typing import Any

from games.leagues.clubs import administration, memberships
from games.leagues.clubs.log import locked, log
from games.leagues.models import Announcement, Club, Member, Role
from games.play.models import new_token
from games.players.models import Player


def export(player: Player, **signal: object) -> dict[str, Any]:
    return {
        "clubs": [
            {
                "club": member.club.name,
                "name": member.name,
                "email": member.email,
                "role": member.get_role_display(),
                "left": member.left,
                "seasons": list(member.entries.values("season__name", "division__name", "withdrawn")),
                "announcements": list(Announcement.objects.filter(author=member).values("text", "created")),
            }
            for member in player.memberships.select_related("club")
        ],
        "ratings": [
            {
                "game": change.result.game_id,
                "ruleset": change.result.ruleset_slug,
                "rating": change.rating.shown,
            }
            for change in player.rating_changes.select_related("result")
        ],
    }


def forget(player: Player, **signal: object) -> None:
    """Erase a player's name and address from their clubs. Their results stay, as standings rest on them."""
    for member in player.memberships.order_by("club"):
        with locked(member.club_id) as club:
            memberships.drop(member, None)
            others = set(club.members.exclude(player=player).values_list("name", flat=True))
            names = {member.name} | (memberships.former_names(member) - others)
            member.name, member.email = f"Departed member {member.pk}", ""
            member.player, member.token = None, new_token()
            member.save()
            Announcement.objects.filter(author=member).delete()
            for name in sorted(names, key=len, reverse=True):
                _rename_in_log(club, name, member.name)
            _find_an_owner(club)


def _rename_in_log(club: Club, old: str, new: str) -> None:
    """Replace a name in the log. Longer names are tried first, so that "Ann" leaves "Ann Lee" alone."""
    names = sorted({old, *club.members.filter(name__contains=old).values_list("name", flat=True)}, key=len)
    pattern = re.compile(rf"(?<!\w)({'|'.join(map(re.escape, reversed(names)))})(?!\w)")
    for entry in club.log.filter(text__contains=old):
        entry.text = pattern.sub(lambda found: new if found[0] == old else found[0], entry.text)
        entry.save(update_fields=["text"])


def _find_an_owner(club: Club) -> None:
    """Make the most senior member the owner if the club has none, or close a club that has nobody left."""
    heir: Member | None = (
        club.members.filter(left=False).exclude(player=None).order_by("-role", "claimed").first()
    )
    if heir is None:
        administration.cancel_seasons(club)
        administration.dismiss_everyone(club)
    elif not heir.owns:
        heir.role = Role.OWNER
        heir.save(update_fields=["role"])
        log(club, None, f"{heir} became owner, as the club had none.")
