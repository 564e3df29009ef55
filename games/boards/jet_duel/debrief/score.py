"""The result in words: each side's points, and what brought the fight to its end."""

from collections.abc import Iterator, Sequence
from functools import partial

from games.boards.contract import SIDE_COLOURS, Moment
from games.boards.contract.debrief import ScoreSheet
from games.boards.jet_duel.debrief.history import History
from games.boards.jet_duel.wording import with_names
from games.boards.phrases import counted
from rules.jet_duel import events, victory
from rules.jet_duel.combat import HIT_POINTS_TO_WIN, near_miss_points, uses_machine_guns
from rules.jet_duel.events import Outcome
from rules.jet_duel.state import LAST_TURN, Fate, State

FATES = {Fate.LEFT: "left the fight", Fate.DAMAGED: "was damaged", Fate.DOWNED: "was shot down"}


def sheet(history: History, side: int) -> ScoreSheet:
    named = partial(with_names, history.end.scenario)
    lines = [
        (points, named(why[0].upper() + why[1:])) for points, why in victory.score_sheet(history.end, side)
    ]
    notes = [*map(named, _wiped_near_misses(history, side)), *_deducted_hit_points(history, side)]
    return ScoreSheet(lines, victory.scores(history.end)[side], notes)


def _attacks(history: History, side: int) -> Iterator[tuple[int, events.Attacked]]:
    for turn, event in history.events:
        if isinstance(event, events.Attacked) and history.end.jet(event.jet).side == side:
            yield turn, event


def _wiped_near_misses(history: History, side: int) -> Iterator[str]:
    state, held = history.end, history.start.tallies[side].near_misses
    for turn, attack in _attacks(history, side):
        if attack.outcome is Outcome.NEAR_MISS:
            machine_guns = uses_machine_guns(state.jet(attack.jet), attack.weapon)
            held += near_miss_points(machine_guns, state.jet(attack.target).pilot)
        elif held and attack.outcome in (Outcome.DAMAGED, Outcome.DOWNED):
            yield (
                f"The hit on {attack.target} in turn {turn} wiped out {counted(held, 'point')} "
                "for earlier near misses."
            )
            held = 0


def _deducted_hit_points(history: History, side: int) -> Iterator[str]:
    scored = history.start.tallies[side].hit_points + sum(a.hit_points for _, a in _attacks(history, side))
    if (deducted := scored - history.end.tallies[side].hit_points) > 0:
        yield f"Of {scored} hit points, {deducted} were given up on passing {HIT_POINTS_TO_WIN}."


def story(history: History, moments: Sequence[Moment]) -> list[str]:
    end = history.end
    beaten = [side for side in (0, 1) if not victory.is_effective(end, side)]
    losses = sorted(_loss(history, moments, side) for side in beaten)
    told = [sentence for _, sentence in losses]
    if end.over and end.breaking_off:
        told.append(f"{SIDE_COLOURS[end.mover.side]} broke off in turn {end.turn}, which ended the fight.")
    elif end.over:
        told.append(f"The fight ran its full {LAST_TURN} turns.")
    return told


def _loss(history: History, moments: Sequence[Moment], side: int) -> tuple[int, str]:
    """Return the index of the moment at which a side lost combat effectiveness, and a sentence on why."""
    # Search from the end: effectiveness never comes back, and it is usually lost late in the game.
    index = len(moments) - 1
    while index and not victory.is_effective(moments[index - 1].state, side):
        index -= 1
    turns = (t for t, e in history.events if isinstance(e, events.EffectivenessLost) and e.side == side)
    when = f"in turn {turn}" if (turn := next(turns, None)) else "before this game began"
    cause = with_names(history.end.scenario, _cause(moments[index].state, side))
    return index, f"{SIDE_COLOURS[side]} lost combat effectiveness {when}: {cause}."


def _cause(state: State, side: int) -> str:
    if state.tallies[side].outfought:
        return f"{SIDE_COLOURS[1 - side]} passed {HIT_POINTS_TO_WIN} hit points"
    leader, *others = [jet for jet in state.jets if jet.side == side]
    if leader.fate:
        return f"its leader, {leader.id}, {FATES[leader.fate]}"
    downed = [jet for jet in others if jet.fate is Fate.DOWNED]
    return " and ".join(f"{jet.id} {FATES[jet.fate]}" for jet in downed or others if jet.fate)
