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
from games.leagues.formats.stages import EntryState, LeagueError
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
    """Refuse a member who has left or has had an entry this season, as a second could collect free byes."""
    if member.left:
        raise LeagueError(f"{member} has left the club.")
    elsewhere = member.former_entries.filter(season=season).exclude(pk=entry.pk if entry else 0)
    if elsewhere.exists() or member.entries.filter(season=season).exists():
        raise LeagueError(f"{member} has already had a place in this season, and cannot have a second.")


def obstacle(ledger: Ledger, division: Stage) -> str:
    """Return the reason why a division can take no new player, or "" if it can."""
    state = ledger.states[division.pk]
    if len(state.entries) >= state.format.most_entries:
        return f"{division} is full: the limit is {state.format.most_entries} players."
    if state.format.is_knockout and state.fixtures:
        return f"The draw for {division} has been made, so only a substitute can come in."
    if not pairings.can_join(state) or len(ledger.stages) > len(ledger.divisions):
        return f"{division} is over."
    joined = replace(state, entries=[*state.entries, EntryState(0, "")])
    if state.fixtures and not joined.rounds_left:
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
        late = " late" if ledger.states[division.pk].fixtures else ""
        log(season, by, f"{member} entered {division}{late}.")


def line_up(season: Season, places: Mapping[Member, tuple[Stage | None, int | None]], by: Member) -> None:
    """Set these members' divisions and seeds before the start. A division of None leaves a member out."""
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
    """Withdraw an entry. Its results so far stand, and its open legs are forfeited."""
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
            if entry.pk in ledger.states[stage.pk].by_id:
                _forfeit(ledger, stage, entry)


def _forfeit(ledger: Ledger, stage: Stage, entry: Entry) -> None:
    for forfeited in pairings.forfeits(ledger.states[stage.pk], entry.pk):
        fixture = ledger.stored(stage, forfeited)
        for leg, outcome in zip(fixture.leg_list, forfeited.outcomes, strict=True):
            if outcome and not leg.how and not results.collect(leg):
                results.impose(leg, outcome, results.WITHDRAWN)
                notices.result_imposed(leg, f"{entry} has withdrawn.")


def replayable(ledger: Ledger, entry: Entry) -> list[Leg]:
    """List the games that this player forfeited by withdrawing, and that could still be played.

    The opponent must still be there. In a Swiss or a knockout, no later round may have been paired.
    """
    fixtures = [
        ledger.stored(ledger.stages[pk], paired)
        for pk, state in ledger.states.items()
        for paired in state.history.get(entry.pk, ())
        if state.format.is_round_robin or paired.round == state.rounds_paired
    ]
    return [
        leg
        for fixture in fixtures
        if not any(each.withdrawn or each.member.left for each in fixture.entries if each != entry)
        for leg in fixture.leg_list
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
    if season.is_followed:
        raise LeagueError("The next season has been set up from this one’s standings, so it cannot reopen.")
    entry.withdrawn = False
    entry.save(update_fields=["withdrawn"])
    legs = replayable(ledger, entry) if replay or season.finished else []
    for leg in legs:
        results.take_back(leg)
    for fixture in dict.fromkeys(leg.match for leg in legs):
        fixture.opened, fixture.extension_days, fixture.warned, fixture.holds = timezone.now(), 0, False, []
        fixture.time, fixture.agreed, fixture.ready, fixture.efforts = None, False, None, {}
        fixture.save()
        # The cached state still holds the forfeits.
        del fixture.state
        notices.paired(fixture, ledger.deadline(fixture))
    again = f"{len(legs)} forfeited game{pluralize(legs)} will be played after all."
    log(season, by, f"{entry} rejoined. {again if legs else 'Forfeits stand.'}")


def substitute(entry: Entry, member: Member, by: Member) -> None:
    """Give a member this entry, with its results and its games in progress.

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
        for fixture in ledger.open_fixtures:
            if entry in fixture.entries:
                fixture.time, fixture.agreed, fixture.ready = None, False, None
                fixture.save(update_fields=["time", "agreed", "ready"])
                notices.paired(fixture, ledger.deadline(fixture))


def seat(season: Season, member: Member) -> None:
    """Seat whoever now holds a member's place in its open games, or empty the seats if nobody holds it.

    Call it under the club's lock. A new holder who is to move gets a whole move's time. A game is unrated if
    it is taken over midway or by a guest, or if it ends with an empty seat.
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
