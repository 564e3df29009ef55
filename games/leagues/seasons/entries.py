"""Who plays in a season: entering, withdrawing, reinstating and substituting."""

from collections.abc import Mapping
from dataclasses import replace
from functools import partial

from django.db import transaction
from django.template.defaultfilters import pluralize
from django.utils import timezone

from games.leagues.clubs.log import log
from games.leagues.fixtures import conduct, notices, results
from games.leagues.formats import pairings
from games.leagues.formats.stages import Entrant, Format, LeagueError
from games.leagues.models import Entry, Leg, Member, Season, Stage
from games.leagues.seasons.ledger import Ledger
from games.leagues.seasons.progress import amending
from games.play.actions.transaction import changing
from games.play.clocks import running
from games.play.live import pushes
from games.play.models import Status


def _require_unfinished(season: Season) -> None:
    if season.finished:
        raise LeagueError("The season is over.")


def _require_fresh(season: Season, member: Member, entry: Entry | None = None) -> None:
    """One person has one place in a season, since its history is what stops free byes."""
    if member.left:
        raise LeagueError(f"{member} has left the club.")
    elsewhere = member.former_entries.filter(season=season).exclude(pk=entry.pk if entry else 0)
    if elsewhere.exists() or member.entries.filter(season=season).exists():
        raise LeagueError(f"{member} has already had a place in this season, and cannot have a second.")


def obstacle(ledger: Ledger, division: Stage) -> str:
    """Say why a division can take no new player, or return nothing if it can."""
    event = ledger.events[division.pk]
    if len(event.entrants) >= event.format.most_entrants:
        return f"{division} is full: the limit is {event.format.most_entrants} players."
    if event.format is Format.KNOCKOUT and event.fixtures:
        return f"The draw for {division} has been made, so only a substitute can come in."
    if not pairings.can_join(event) or len(ledger.stages) > len(ledger.divisions):
        return f"{division} is over."
    joined = replace(event, entrants=[*event.entrants, Entrant(0, "")])
    if event.fixtures and not pairings.rounds_left(joined):
        return f"{division} is in its last round, so a new player would get no game. Use a substitute."
    return ""


def enter(division: Stage, member: Member, by: Member) -> None:
    """Enter a member before the start or late. Someone who has withdrawn gets the same place back."""
    with amending(division.season) as ledger:
        season = ledger.season
        if entry := ledger.entry_of(member):
            _reinstate(ledger, entry, by, replay=False)
            return
        _require_unfinished(season)
        _require_fresh(season, member)
        if reason := obstacle(ledger, division):
            raise LeagueError(reason)
        season.entries.create(division=division, member=member)
        log(
            season,
            by,
            f"{member} entered {division}{' late' if ledger.events[division.pk].fixtures else ''}.",
        )


def line_up(season: Season, places: Mapping[Member, tuple[Stage | None, int | None]], by: Member) -> None:
    """Before the start: each of these members' division, or None to leave them out, and their seed."""
    with amending(season):
        if season.started:
            raise LeagueError("The season has started. Add and withdraw players from the organiser’s desk.")
        for member, (division, seed) in places.items():
            if division:
                season.entries.update_or_create(member=member, defaults={"division": division, "seed": seed})
            else:
                season.entries.filter(member=member).delete()
        log(season, by, f"Set the line-up, which has {season.entries.count()} players.")


def withdraw(entry: Entry, by: Member | None) -> None:
    """Results so far stand, and open games are forfeited."""
    with amending(entry.season) as ledger:
        season = ledger.season
        _require_unfinished(season)
        if entry.pk not in ledger.entries or ledger.entries[entry.pk].withdrawn:
            return
        log(season, by, f"{entry} withdrew." if by == entry.member else f"{entry} was withdrawn.")
        if not season.started:
            entry.delete()
            return
        season.entries.filter(pk=entry.pk).update(withdrawn=True)
        for stage in ledger.stages.values():
            if entry.pk in ledger.events[stage.pk].by_id:
                _forfeit(ledger, stage, entry)


def _forfeit(ledger: Ledger, stage: Stage, entry: Entry) -> None:
    for fixture in pairings.forfeits(ledger.events[stage.pk], entry.pk):
        match = ledger.match_at(stage, fixture.round, fixture.board)
        for leg, outcome in zip(match.leg_list, fixture.outcomes, strict=True):
            if outcome and not leg.how and not results.collect(leg):
                results.impose(leg, outcome, results.WITHDRAWN)
                notices.result_imposed(leg, f"{entry} has withdrawn.")


def replayable(ledger: Ledger, entry: Entry) -> list[Leg]:
    """List the games that this player forfeited by withdrawing, and that could still be played.

    The opponent must still be there. In a Swiss or a knockout, no later round may have been paired.
    """
    matches = [
        ledger.match_at(ledger.stages[pk], fixture.round, fixture.board)
        for pk, event in ledger.events.items()
        for fixture in event.history.get(entry.pk, ())
        if event.format.is_round_robin or fixture.round == event.rounds_paired
    ]
    return [
        leg
        for match in matches
        if not any(each.withdrawn or each.member.left for each in match.entries if each != entry)
        for leg in match.leg_list
        if leg.note == results.WITHDRAWN and leg.winner != leg.sides.index(entry)
    ]


def reinstate(entry: Entry, by: Member, replay: bool = False) -> None:
    """Give a withdrawn player their place back.

    Their `replayable` games are opened again if `replay` asks for that, or if the season is over.
    """
    with amending(entry.season) as ledger:
        _reinstate(ledger, ledger.entries.get(entry.pk, entry), by, replay)


def _reinstate(ledger: Ledger, entry: Entry, by: Member, replay: bool) -> None:
    season = ledger.season
    if entry.member.left:
        raise LeagueError(f"{entry} has left the club. Bring them back from the members’ page first.")
    if not entry.withdrawn:
        return
    if Season.objects.filter(previous=season).exists():
        raise LeagueError("The next season has been set up from this one’s tables, so it cannot reopen.")
    entry.withdrawn = False
    entry.save(update_fields=["withdrawn"])
    legs = replayable(ledger, entry) if replay or season.finished else []
    for leg in legs:
        results.take_back(leg)
    for match in dict.fromkeys(leg.match for leg in legs):
        match.opened, match.extension_days, match.warned, match.holds = timezone.now(), 0, False, []
        match.time, match.agreed, match.ready, match.efforts = None, False, None, {}
        match.save()
        # The cached fixture still holds the forfeits.
        del match.fixture
        notices.paired(match, ledger.deadline(match))
    again = f"{len(legs)} forfeited game{pluralize(legs)} will be played after all."
    log(season, by, f"{entry} rejoined. {again if legs else 'Forfeits stand.'}")


def substitute(entry: Entry, member: Member, by: Member) -> None:
    """Give a member this place, with its results and its games in progress.

    Any agreed time is dropped, but the clocks still wait for it, since the opponent was told that they would.
    """
    with amending(entry.season) as ledger:
        season, entry = ledger.season, ledger.entries[entry.pk]
        _require_unfinished(season)
        _require_fresh(season, member, entry)
        if not member.player_id and any(leg.game_id and entry in leg.sides for leg in ledger.open_legs):
            raise LeagueError(f"{member} must claim their place before taking over a game in progress.")
        log(season, by, f"{member} took over {entry}’s place.")
        if season.started:
            entry.replaced.add(entry.member)
        entry.member, entry.withdrawn = member, False
        entry.save()
        seat(season, member)
        for match in ledger.open_matches:
            if entry in match.entries:
                match.time, match.agreed, match.ready = None, False, None
                match.save(update_fields=["time", "agreed", "ready"])
                notices.paired(match, ledger.deadline(match))


def seat(season: Season, member: Member) -> None:
    """Give the open games of a member's place to whoever holds it, which may be nobody.

    Call it under the club's lock. A new holder who is to move gets a whole move's time. A game taken over
    midway is unrated, and so is one that ends with an empty seat.
    """
    holder = member.player
    for leg in Ledger(season).open_legs:
        for side, entry in enumerate(leg.sides):
            if entry.member == member and leg.game_id:
                with changing(leg.game_id) as game:
                    others = game.seats.filter(side=side).exclude(player=holder)
                    if game.status != Status.FINISHED and others.update(player=holder, orders={}):
                        if holder and (holder.is_guest or conduct.sides_moved(game)[side]):
                            game.rated = False
                        del game.seating
                        if holder and game.awaits(holder.pk):
                            running.restart_move(game)
                        transaction.on_commit(partial(pushes.to_reload, game.id), robust=True)
