"""The play-offs that follow a season's divisions, and its champion."""

from games.leagues.clubs.log import log
from games.leagues.fixtures import results
from games.leagues.formats import divisions, standings
from games.leagues.formats.stages import Event, Format
from games.leagues.models import Member, Season, Stage, StageKind
from games.leagues.seasons.ledger import Ledger


def _title_field(ledger: Ledger) -> list[int]:
    top, players = ledger.division_events[0], ledger.season.title_play_off
    if min(players, len(top.active)) < 2 or top.format is Format.KNOCKOUT:
        return []
    return divisions.title_play_off(top, players).active


def _promotion_events(ledger: Ledger) -> list[Event]:
    return divisions.promotion_play_offs(ledger.division_events, ledger.season.movement)


def draw(ledger: Ledger) -> bool:
    """Adds any play-off that is due, and says whether it did."""
    season = ledger.season
    if not all(map(ledger.is_done, ledger.divisions)) or Season.objects.filter(previous=season).exists():
        return False
    due = []
    if not ledger.stages_of(StageKind.TITLE) and (field := _title_field(ledger)):
        due.append(Stage(season=season, kind=StageKind.TITLE, name="Title play-off", field=field))
    drawn = [set(stage.field) for stage in ledger.stages_of(StageKind.PROMOTION)]
    for event in _promotion_events(ledger):
        if set(event.active) not in drawn:
            name = f"Play-off for {ledger.entries[event.active[0]].division}"
            due.append(Stage(season=season, kind=StageKind.PROMOTION, name=name, field=event.active))
    for stage in due:
        stage.save()
        players = ", ".join(str(ledger.entries[pk]) for pk in stage.field)
        log(season, None, f"{stage} drawn: {players}.")
    return bool(due)


def upset(ledger: Ledger) -> list[Stage]:
    """Return the play-offs whose players are not those that the tables now give."""
    if not all(map(ledger.is_done, ledger.divisions)):
        return []
    due = [set(event.active) for event in _promotion_events(ledger)]
    return [stage for stage in ledger.stages_of(StageKind.PROMOTION) if set(stage.field) not in due] + [
        stage for stage in ledger.stages_of(StageKind.TITLE) if _has_the_wrong_field(ledger, stage)
    ]


def _has_the_wrong_field(ledger: Ledger, title: Stage) -> bool:
    """Return whether a player in it has not qualified, or more have qualified than it has places.

    Nobody takes the place of a player who withdraws after the draw.
    """
    qualified = _title_field(ledger)
    return len(qualified) > len(title.field) or not set(ledger.events[title.pk].active) <= set(qualified)


def discard(ledger: Ledger, stage: Stage) -> None:
    for match in ledger.matches_of(stage):
        results.discard(match)
    stage.delete()


def champion_of(ledger: Ledger) -> Member | None:
    deciding = ledger.stages_of(StageKind.TITLE) + ledger.divisions
    winner = next(filter(None, (standings.champion(ledger.events[stage.pk]) for stage in deciding)), None)
    return ledger.entries[winner.id].member if winner else None
