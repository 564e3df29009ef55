"""Jet Duel's sky, and the events of a row as happenings in it."""

from collections.abc import Iterator

from games.boards.contract import Moment
from games.boards.contract.film import Fire, Happening, Launch, Loss, Move, Remark, Stage, counted_by
from games.boards.jet_duel.geometry import HEXES, STEP, bearing, end_of, place
from games.boards.jet_duel.table.shots import HITS, RESULTS
from games.boards.jet_duel.wording import weapon_name
from games.boards.phrases import counted
from rules.jet_duel import events
from rules.jet_duel.scenario import Scenario
from rules.jet_duel.state import State

SECONDS = 3.4
"""The length of a turn, from the rulebook's "Sequence of Play"."""
CLOUD_TOP = 2000


def stage(state: State) -> Stage:
    sky = state.sky
    return Stage(
        cell=HEXES.across,
        step=STEP,
        seconds=SECONDS,
        sun=None if sky.sun is None else (bearing(sky.sun) + 180) % 360,
        clouds=[HEXES.place(each, CLOUD_TOP) for each in sorted(sky.clouds)],
        haze=sky.haze,
    )


def happenings(moment: Moment[Scenario, State]) -> Iterator[Happening]:
    state = moment.state
    for turn, event in counted_by(events.TurnBegan, moment.events, state.turn):
        match event:
            case events.Flew(jet, start):
                end = end_of(event)
                yield Move(turn, str(jet), [place(start, event.start_altitude), place(end, event.altitude)])
            case events.AwarenessChecked(jet, kept=False):
                yield Remark(turn, str(jet), "Loses awareness", lapse=True)
            case events.LeftBoard(jet):
                yield Loss(turn, str(jet), downed=False)
            case events.Launched(jet, target, seeker, paired):
                name = weapon_name(state.jet(jet), seeker)
                yield Launch(turn, str(jet), str(target), seeker, name, 1 + paired)
            case events.MissileFailed(jet, target, seeker, _, cause):
                yield Fire(turn, str(jet), str(target), seeker, "miss", cause.capitalize())
            case events.Attacked():
                yield from _attack(turn, event)


def _attack(turn: int, attack: events.Attacked) -> Iterator[Happening]:
    shot, outcome = (turn, str(attack.jet), str(attack.target), attack.weapon), attack.outcome
    if outcome is None:
        yield Fire(*shot, "hit" if attack.hit_points else "miss", counted(attack.hit_points, "hit point"))
    elif outcome in HITS:
        yield Fire(*shot, "hit", RESULTS[outcome].capitalize())
        yield Loss(turn, str(attack.target), downed=True)
    else:
        is_near = outcome is events.Outcome.NEAR_MISS
        yield Fire(*shot, "near miss" if is_near else "miss", RESULTS[outcome].capitalize())
