"""Closing a club for good."""

from games.leagues import conduct, results
from games.leagues.formats.events import LeagueError
from games.leagues.formats.margins import Outcome
from games.leagues.journal import locked, log
from games.leagues.models import Club, Leg, Member, Role
from games.notices.mail import send_later
from games.play.actions.transaction import find_game
from games.play.models import Game, new_token


def require_owner(member: Member) -> None:
    if not member.owns:
        raise LeagueError("Only an owner can close the club.")


def close(club: Club, by: Member) -> None:
    """Delete the club's unfinished seasons and send everyone away. Games and ratings stay with their players.

    Finished seasons are their players' history too, so a club that has any is kept for people to read.
    """
    with locked(club.pk):
        by.refresh_from_db()
        require_owner(by)
        cancel_seasons(club)
        _tell_members(club, by)
        if club.seasons.exists():
            dismiss_everyone(club)
            log(club, by, "Closed the club.")
        else:
            club.delete()


def cancel_seasons(club: Club) -> None:
    """Delete the club's unfinished seasons, under its lock."""
    unfinished = club.seasons.filter(finished=None)
    for leg in Leg.objects.filter(match__round__stage__season__in=unfinished, how="").exclude(game=None):
        _let_go(leg)
    unfinished.delete()


def _let_go(leg: Leg) -> None:
    """Make a game that is under way an ordinary one, so that closing a club saves nobody from a rated loss.

    Any other game ends unrated, so that nobody loses on time in a season that no longer exists.
    """
    if leg.game_id is None or results.collect(leg):
        return
    game = find_game(leg.game_id)
    if all(conduct.sides_moved(game)) and all(entry.member.can_fly for entry in leg.sides):
        Game.objects.filter(pk=game.pk).update(arranged=False)
    else:
        results.impose(leg, Outcome.forfeited(True, True))


def _tell_members(club: Club, by: Member) -> None:
    body = (
        f"{by} has closed {club}, and its unfinished seasons are cancelled. You keep your games and your "
        "ratings. A game in which both players have moved goes on as an ordinary game.\n"
    )
    for member in club.members.filter(left=False).exclude(pk=by.pk).select_related("player"):
        if member.player:
            send_later(member.player, "league", f"{club} has closed", body)


def dismiss_everyone(club: Club) -> None:
    """Leave the club with no members, no addresses, no working links and no scenarios."""
    club.open, club.token = False, new_token()
    club.save(update_fields=["open", "token"])
    club.members.update(left=True, role=Role.MEMBER, email="")
    club.scenarios.clear()
