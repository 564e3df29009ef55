"""The play-offs that follow a season's divisions, and its champion."""

from games.leagues.clubs.log import log
from games.leagues.fixtures import results
from games.leagues.formats import divisions, standings
from games.leagues.formats.pairings import is_done
from games.leagues.formats.stages import StageState
from games.leagues.models import Member, Stage, StageKind
from games.leagues.seasons.ledger import Ledger


def _title_field(ledger: Ledger) -> list[int]:
    top, players = ledger.division_states[0], ledger.season.title_play_off
    if min(players, len(top.active)) < 2 or top.format.is_knockout:
        return []
    return divisions.title_play_off(top, players).active


def _promotion_states(ledger: Ledger) -> list[StageState]:
    return divisions.promotion_play_offs(ledger.division_states, ledger.season.movement)


def draw(ledger: Ledger) -> bool:
    """Add any play-off that is due, and return whether there was one."""
    season = ledger.season
    if not all(map(is_done, ledger.division_states)) or season.is_followed:
        return False
    due = []
    if not ledger.stages_of(StageKind.TITLE) and (field := _title_field(ledger)):
        due.append(Stage(season=season, kind=StageKind.TITLE, name="Title play-off", field=field))
    drawn = [set(stage.field) for stage in ledger.stages_of(StageKind.PROMOTION)]
    for state in _promotion_states(ledger):
        if set(state.active) not in drawn:
            name = f"Play-off for {ledger.entries[state.active[0]].division}"
            due.append(Stage(season=season, kind=StageKind.PROMOTION, name=name, field=state.active))
    for stage in due:
        stage.save()
        players = ", ".join(str(ledger.entries[pk]) for pk in stage.field)
        log(season, None, f"{stage} drawn: {players}.")
    return bool(due)


def upset(ledger: Ledger) -> list[Stage]:
    """Return the play-offs whose players are not those that the standings now give."""
    if not all(map(is_done, ledger.division_states)):
        return []
    due = [set(state.active) for state in _promotion_states(ledger)]
    return [stage for stage in ledger.stages_of(StageKind.PROMOTION) if set(stage.field) not in due] + [
        stage for stage in ledger.stages_of(StageKind.TITLE) if _has_the_wrong_field(ledger, stage)
    ]


def _has_the_wrong_field(ledger: Ledger, title: Stage) -> bool:
    """Return whether the play-off has a player who has not qualified, or too few places for those who have.

    Nobody takes the place of a player who withdraws after the draw.
    """
    qualified = _title_field(ledger)
    return len(qualified) > len(title.field) or not set(ledger.states[title.pk].active) <= set(qualified)


def discard(ledger: Ledger, stage: Stage) -> None:
    for fixture in ledger.fixtures_of(stage):
        results.discard(fixture)
    stage.delete()


def champion_of(ledger: Ledger) -> Member | None:
    deciding = ledger.stages_of(StageKind.TITLE) + ledger.divisions
    winner = next(filter(None, (standings.champion(ledger.states[stage.pk]) for stage in deciding)), None)
    return ledger.entries[winner.id].member if winner else None
