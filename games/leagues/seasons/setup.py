"""Setting a season up, starting it, and carrying it into the next."""

from collections.abc import Mapping, Sequence
from datetime import datetime
from typing import Any

from django.utils import timezone

from games.leagues.clubs.log import locked, log
from games.leagues.formats import divisions, pairings, schedules
from games.leagues.formats.stages import Entrant, Event, Format, LeagueError
from games.leagues.models import Club, Entry, Member, Plan, Season, Stage, StageKind
from games.leagues.seasons.ledger import Ledger
from games.leagues.seasons.progress import amending
from games.players.limits import Limit

NEW_SEASONS = Limit(10, "new seasons")
MOST_DIVISIONS = 16

Place = tuple[Member, str, int | None]
"""Someone, the name of their division, and their seed."""


def opening_places(club: Club, previous: Season | None = None) -> tuple[list[str], list[Place]]:
    """A new season's divisions and players: from the roster, or as the last season left them."""
    if previous is None:
        # The founder is the oldest member, and would otherwise put their own division on top.
        members = club.members.filter(left=False).order_by("role", "pk")
        places = [(member, member.division, member.seed) for member in members]
        named = {name.casefold(): name for _, name, _ in places if name}
        return list(named.values())[:MOST_DIVISIONS] or ["League"], places
    ledger = Ledger(previous)
    play_offs = [ledger.events[stage.pk] for stage in ledger.stages_of(StageKind.PROMOTION)]
    line_ups = divisions.next_season(ledger.division_events, previous.movement, play_offs)
    return [stage.name for stage in ledger.divisions], [
        (member, stage.name, entrant.seed)
        for stage, entrants in zip(ledger.divisions, line_ups, strict=True)
        for entrant in entrants
        if not (member := ledger.entries[entrant.id].member).left
    ]


def shared_out(places: Sequence[Place], was: Sequence[str], names: Sequence[str]) -> list[list[Place]]:
    """By division. One that was renamed keeps its players, and those with none go in the lowest."""
    index = {name.casefold(): number for number, name in enumerate(names)}
    kept = {name.casefold() for name in was} & set(index)
    for number, (old, new) in enumerate(zip(was, names, strict=False)):
        if new.casefold() not in kept:
            index.setdefault(old.casefold(), number)
    shares: list[list[Place]] = [[] for _ in names]
    for place in places:
        shares[index.get(place[1].casefold(), -1)].append(place)
    return shares


def present_places(season: Season) -> tuple[list[str], list[Place]]:
    entries = season.entries.select_related("member", "division")
    return [stage.name for stage in season.stages.all()], [
        (e.member, e.division.name, e.seed) for e in entries
    ]


def _arrange(season: Season, names: Sequence[str], was: Sequence[str], places: Sequence[Place]) -> None:
    season.stages.all().delete()
    for name, share in zip(names, shared_out(places, was, names), strict=True):
        stage = Stage.objects.create(season=season, name=name)
        Entry.objects.bulk_create(Entry(season=season, division=stage, member=m, seed=s) for m, _, s in share)


def create(season: Season, division_names: Sequence[str], by: Member | None) -> None:
    NEW_SEASONS.spend(season.club_id)
    with locked(season.club_id) as club:
        if season.previous and Season.objects.filter(previous=season.previous).exists():
            raise LeagueError(f"The season after {season.previous} has been set up already.")
        was, places = opening_places(club, season.previous)
        season.save()
        _arrange(season, division_names, was, places)
        log(season, by, f"Set up, with {len(places)} players.")


def _require_unstarted(season: Season) -> None:
    if Season.objects.filter(pk=season.pk, started=True).exists():
        raise LeagueError("The season has started, so its rules are fixed.")


def revise(season: Season, division_names: Sequence[str], by: Member) -> None:
    with locked(season.club_id):
        _require_unstarted(season)
        season.save()
        was, places = present_places(season)
        if list(division_names) != was:
            _arrange(season, division_names, was, places)
        log(season, by, "Changed the settings.")


def delete(season: Season, by: Member) -> None:
    with locked(season.club_id):
        _require_unstarted(season)
        log(season, by, "Deleted before it started.")
        season.delete()


def plan_round(season: Season, number: int, terms: Mapping[str, Any], by: Member | None) -> None:
    """It holds in every division that has yet to open that round."""
    with amending(season) as ledger:
        if number and all(event.rounds_paired >= number for event in ledger.division_events):
            raise LeagueError(f"Round {number} has opened, so it cannot be changed.")
        plan, _ = Plan.objects.update_or_create(season=season, number=number, defaults=terms)
        log(season, by, f"Set {f'round {number}' if number else 'the play-offs'} to {plan.terms_text}.")


def obstacle(ledger: Ledger) -> str:
    """Why the season cannot start."""
    for stage in ledger.divisions:
        event = ledger.events[stage.pk]
        if not 2 <= len(event.active) <= event.format.most_entrants:
            return (
                f"{stage} has {len(event.active)}, and needs from 2 to {event.format.most_entrants} players. "
                "Change the line-up or the divisions."
            )
    return ""


def start(season: Season, by: Member | None, at_once: bool = False) -> None:
    """A start that has already passed becomes now, so that rounds do not all fall due together."""
    with amending(season) as ledger:
        if season.started:
            return
        if reason := obstacle(ledger):
            raise LeagueError(reason)
        if at_once or season.opens < timezone.now():
            local = timezone.now().astimezone(season.schedule.zone).replace(second=0, microsecond=0)
            season.start_day, season.start_time = local.date(), local.time()
        season.started = True
        season.save()
        log(season, by, "Started.")


def estimated_finish(season: Season, events: Sequence[Event], now: datetime) -> datetime:
    """At the latest, short of extensions. Play-offs are included."""
    finish = max(schedules.estimated_finish(season.schedule, event, now) for event in events)
    title_rounds = max(0, min(season.title_play_off, len(events[0].active)) - 1).bit_length()
    for _ in range(max(title_rounds, season.promotion_play_off and len(events) > 1)):
        finish = season.schedule.deadline(finish)
    return finish


def forecast(season: Season, shares: Sequence[Sequence[Place]], now: datetime) -> dict[str, Any]:
    """For a season that is not stored yet, with its players by division."""
    events = [
        Event(
            Format(season.format),
            [Entrant(member.pk, member.name) for member, _, _ in share],
            swiss_rounds=season.swiss_rounds,
        )
        for share in shares
    ]
    return {
        "players": sum(map(len, shares)),
        "rounds": max(map(pairings.rounds_left, events)),
        "finish": estimated_finish(season, events, now),
    }
