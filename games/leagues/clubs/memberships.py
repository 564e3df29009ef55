"""Joining, claiming, editing and leaving a place in a club. A refusal is a LeagueError and stores nothing."""

from itertools import count

from django.db.models import Q
from django.utils import timezone

from games.leagues.clubs.log import locked, log
from games.leagues.clubs.rosters import MOST_PEOPLE, folded
from games.leagues.formats.stages import LeagueError
from games.leagues.models import Club, Member, Role, Season
from games.leagues.seasons import entries
from games.leagues.seasons.progress import SEASONS, advance
from games.play.models import new_token
from games.players.locks import LEFT, stays
from games.players.models import NAME_LENGTH, Player

CLOSED = "This club has closed."


def membership(club: Club, player: Player | None) -> Member | None:
    """Return the player's membership. Someone who joined twice, once as a guest, has the higher role."""
    return club.members.filter(player=player, left=False).order_by("-role", "pk").first() if player else None


def members_by_name(club: Club) -> dict[str, Member]:
    return {folded(member.name): member for member in club.members.all()}


def is_closed(club: Club) -> bool:
    """Return whether everyone has left the club, so that only its finished seasons remain."""
    return not club.members.filter(left=False).exists()


def require_staying(player: Player) -> None:
    if not stays(player.pk):
        raise LeagueError(LEFT)


def join(club: Club, player: Player) -> Member:
    with locked(club.pk):
        require_staying(player)
        if is_closed(club):
            raise LeagueError(CLOSED)
        if member := club.members.filter(player=player).order_by("left").first():
            if member.left and member.barred:
                raise LeagueError("An organiser removed you from this club, and only one can bring you back.")
            member.left = False
            member.save(update_fields=["left"])
            return member
        taken = members_by_name(club)
        if len(taken) >= MOST_PEOPLE:
            raise LeagueError(f"This club is full: the limit is {MOST_PEOPLE:,} members.")
        if (namesake := taken.get(folded(player.name))) and not namesake.can_fly and not namesake.left:
            raise LeagueError(
                f"A place is being kept for {namesake}. If that is you, ask an organiser for your own link. "
                "If not, join under another name."
            )
        numbered = (f"{player.name[: NAME_LENGTH - 5]} {number}" for number in count(2))
        name = next(each for each in numbered if folded(each) not in taken) if namesake else player.name
        return club.members.create(player=player, name=name, claimed=timezone.now())


def claim(member: Member, player: Player, same_person: bool = False) -> None:
    """Give the player the place that was kept for them. Any game that was waiting for them starts.

    A player who is in the club already keeps that membership, with its name and role. The kept place is
    merged into it, but only if they have said that both are the `same_person`.
    """
    with locked(member.club_id) as club:
        require_staying(player)
        member.refresh_from_db()
        if member.player_id == player.pk:
            return
        if member.can_fly or member.left:
            raise LeagueError("This link has been used. Ask an organiser for a new one.")
        if own := membership(club, player):
            if not same_person:
                raise LeagueError(f"You are already in this club as {own}, and this link is for {member}.")
            seasons = merge(member, own)
        else:
            for former in club.members.filter(player=player):
                if former.entries.filter(season__finished=None).exists() or former.barred:
                    raise LeagueError(
                        f"You were in this club as {former}. Ask an organiser to bring you back."
                    )
            member.player, member.claimed = player, timezone.now()
            member.save()
            log(club, member, "Claimed their place.")
            seasons = _wake_seasons(member)
    for season in seasons:
        advance(season.pk)


def merge(place: Member, own: Member) -> list[Season]:
    """Merge an unclaimed place into the same person's `own` membership. The caller holds the club's lock.

    Returns the seasons in which a game may now be able to start. Nobody can have two places in a season, so
    the unclaimed place is withdrawn from any started season that has both.
    """
    log(own.club, own, f"Merged {place} into {own}.")
    own.entries.filter(season__started=False, season__entries__member=place).delete()
    shared = Season.objects.filter(Q(entries__member=own) | Q(entries__replaced=own))
    moving = list(place.entries.exclude(season__in=shared).values_list("season", flat=True))
    place.entries.filter(season__in=moving).update(member=own)
    place.titles.filter(pk__in=moving).update(champion=own)
    place.tallies.update(member=own)
    own.former_entries.add(*place.former_entries.all())
    own.club.log.filter(actor=place).update(actor=own)
    own.email, own.division, own.seed = (
        place.email or own.email,
        place.division or own.division,
        place.seed or own.seed,
    )
    own.save()
    if place.entries.exists():
        drop(place, own)
        # The name is freed for the next import. The place keeps a player, so that their departure erases it.
        place.name, place.email = f"{place.name[: NAME_LENGTH - 9]} (merged)", ""
        place.player = own.player
        place.save()
    else:
        place.delete()
    return _wake_seasons(own)


def _wake_seasons(member: Member) -> list[Season]:
    seasons = list(Season.objects.filter(entries__member=member, started=True, finished=None))
    for season in seasons:
        entries.seat(season, member)
        SEASONS.schedule(season.pk)
    return seasons


def release(member: Member, by: Member) -> None:
    """Take a place from its holder and give it a new link, as when the old one reached the wrong person."""
    with locked(member.club_id) as club:
        member.refresh_from_db()
        if member.organises:
            raise LeagueError("An organiser’s place cannot be reissued. Make them a member first.")
        member.player, member.claimed, member.token = None, None, new_token()
        member.save()
        log(club, by, f"Issued a new link for {member}’s place.")
        _wake_seasons(member)


def edit(member: Member, by: Member, name: str, email: str, role: int) -> None:
    with locked(member.club_id) as club:
        member.refresh_from_db()
        if members_by_name(club).get(folded(name), member) != member:
            raise LeagueError(f"The club already has someone called {name}.")
        rename(member, name, by)
        if email != member.email:
            log(club, by, f"Changed {name}’s email address.")
        if role != member.role:
            if not by.owns:
                raise LeagueError("Only an owner can change someone’s role.")
            if not member.player_id or member.left:
                raise LeagueError(f"{member} must be in the club, with their place claimed, to have a role.")
            _keep_an_owner(member)
            log(club, by, f"Changed {name}’s role to {Role(role).label.lower()}.")
        member.email, member.role = email, role
        member.save()


def rename(member: Member, name: str, by: Member) -> None:
    """Change the member's name without saving it. `former_names` reads the line that this logs."""
    if name != member.name:
        log(member.club, by, f"Renamed {member} to {name}.")
        member.name = name


def former_names(member: Member) -> set[str]:
    """Return the names that the club's log shows the member to have had before."""
    names = {member.name}
    changes = member.club.log.filter(Q(text__startswith="Renamed ") | Q(text__startswith="Merged "))
    for text in changes.values_list("text", flat=True):
        verb, _, change = text.partition(" ")
        endings = (f" {'to' if verb == 'Renamed' else 'into'} {name}." for name in names)
        names |= {change.removesuffix(ending) for ending in endings if change.endswith(ending)}
    return names - {member.name}


def _keep_an_owner(member: Member) -> None:
    if member.owns and not member.club.members.filter(role=Role.OWNER).exclude(pk=member.pk).exists():
        raise LeagueError("A club needs an owner. Make someone else one first, or close the club.")


def remove(member: Member, by: Member) -> None:
    """Take a member out of the club and its unfinished seasons, and bar them unless they chose to leave."""
    with locked(member.club_id) as club:
        member.refresh_from_db()
        if member != by and member.organises and not by.owns:
            raise LeagueError("Only an owner can remove an organiser.")
        _keep_an_owner(member)
        log(club, by, "Left the club." if member == by else f"Removed {member} from the club.")
        drop(member, by)
        member.barred = member != by
        member.save()


def drop(member: Member, by: Member | None) -> None:
    for entry in member.entries.filter(withdrawn=False, season__finished=None):
        entries.withdraw(entry, by)
    member.left, member.role = True, Role.MEMBER
    member.save()


def restore(member: Member, by: Member) -> None:
    with locked(member.club_id) as club:
        club.members.filter(pk=member.pk).update(left=False, barred=False)
        log(club, by, f"Brought {member} back into the club.")
