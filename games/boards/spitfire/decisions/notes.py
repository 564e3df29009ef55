"""What the panel says of a move or a shot before it is made."""

from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import islice

from games.boards.contract.choices import Odds
from games.boards.phrases import counted, percent
from games.boards.previews import Attack, Note
from games.boards.spitfire import wording
from rules.spitfire import victory
from rules.spitfire.board import MAP
from rules.spitfire.charts import Gun
from rules.spitfire.combat import Shot
from rules.spitfire.forecast import Prospect
from rules.spitfire.preview import strength
from rules.spitfire.state import Attitude, Fate, State
from rules.spitfire.steering import REVERSALS, ROLLS

MOST_NOTES = 2
"""How many notes fit on a phone, since one of ours can take 95 letters."""
NEAR_EDGE = 7
"""The panel warns of an edge that is fewer than this many hexes ahead. The figure is our own choice."""


def odds(prospect: Prospect) -> Odds | None:
    """Return a move's shot and risk, or None if the move ends the aircraft's fight."""
    return None if prospect.ends_fight else Odds.of(prospect.shot.chance, prospect.risk.chance)


def is_quiet(prospects: Iterable[Prospect | None]) -> bool:
    """Say whether none of these moves has any shot or risk, so that their odds would all be zeros."""
    return not any(each and (each.shot.chance or each.risk.chance) for each in prospects)


def kill_chance(state: State, shot: Shot) -> float:
    left = state.chart(shot.target).hits_to_destroy - shot.target.hits
    return sum(damage >= left for damage in state.chart(shot.firer).damage(shot.gun, shot.range)) / 6


def attack(state: State, shot: Shot) -> Attack:
    chart, target = state.chart(shot.firer), wording.name(state.scenario, shot.target.id)
    faces = Counter(chart.damage(shot.gun, shot.range))
    left = state.chart(shot.target).hits_to_destroy - shot.target.hits
    chances = [(percent(faces[n] / 6), f"for {wording.hits(n)}" if n else "to miss") for n in sorted(faces)]
    if kill := kill_chance(state, shot):
        chances = [each for each, n in zip(chances, sorted(faces), strict=True) if n < left]
        chances.append((percent(kill), "to kill"))
    return Attack(
        f"{_guns(shot)} on {target} at {counted(shot.range, 'hex')}",
        tuple(chances),
        f"He falls after {counted(left, 'more hit')}.",
        "" if "guns" in chart.stated else "The gun table is our reconstruction.",
    )


def question(prospect: Prospect) -> str:
    """Return the warning that a player must accept before this move, if there is one."""
    return f"{peril.lead} {peril.text}" if (peril := _peril(prospect)) else ""


def notes(prospect: Prospect) -> tuple[Note, ...]:
    return tuple(islice(_notes(prospect), MOST_NOTES))


def danger_note(state: State, shot: Shot, at_once: bool) -> Note:
    enemy = wording.name(state.scenario, shot.firer.id)
    lead = f"{enemy} can fire at you {'at once' if at_once else 'after his move'}:"
    return Note(_effect(state, shot), "danger", lead, aid=True)


def _guns(shot: Shot) -> str:
    return "Rear gun" if shot.gun is Gun.REAR else "Guns"


def _effect(state: State, shot: Shot) -> str:
    chance, hits = strength(state, shot)
    if kill := kill_chance(state, shot):
        return f"{percent(chance)} to hit, {percent(kill)} to kill."
    return f"{percent(chance)} to hit, {counted(round(hits, 1), 'hit')} on average."


def _peril(prospect: Prospect) -> Note | None:
    plane, scenario = prospect.outcome.plane, prospect.outcome.flight.state.scenario
    name = wording.name(scenario, plane.id)
    how = "leaves the map" if plane.level else "dives out of the fight"
    if plane.fate is Fate.LOST:
        return Note("It will count as shot down.", "danger", f"{name} {how}.")
    if plane.fate and scenario.bombs(plane.side):
        return Note(
            f"It scores {victory.HOME_POINTS} points and leaves for good.", "good", f"{name} gets home."
        )
    if plane.fate:
        return Note("It will be safe, but cannot come back.", "warn", f"{name} {how}.")
    if prospect.ends_fight:
        return Note("That loses the game.", "danger", f"{name} will be out of formation.")
    if prospect.stranded:
        wingman = wording.name(scenario, prospect.stranded.id)
        return Note("Breaking formation loses the game.", "danger", f"{wingman} cannot follow you there.")
    return None


def _notes(prospect: Prospect) -> Iterator[Note]:
    """Yield the notes on a move, with the weightiest first."""
    flight, plane, state = prospect.outcome.flight, prospect.outcome.plane, prospect.outcome.flight.state
    if peril := _peril(prospect):
        yield peril
    if passes := plane.passes - flight.plane.passes:
        points = passes * victory.PASS_POINTS
        yield Note(f"That scores {points} points.", "good", f"You bomb {counted(passes, 'target')}.")
    if prospect.ends_fight:
        return
    if shot := prospect.attack:
        tilt = "" if plane.attitude is Attitude.LEVEL else f", {plane.attitude}"
        lead = f"{_guns(shot)} on {wording.name(state.scenario, shot.target.id)}{tilt}:"
        yield Note(_effect(state, shot), "good", lead, aid=True)
    if prospect.danger:
        yield danger_note(state, prospect.danger, prospect.danger in prospect.outcome.replies)
    if plane.hex.toward(plane.facing, min(plane.speed, NEAR_EDGE)) not in MAP and not _is_homeward(prospect):
        room = next(n for n in range(plane.speed) if plane.hex.toward(plane.facing, n + 1) not in MAP)
        lead = f"The edge is {counted(room, 'hex') if room else 'just'} ahead."
        yield Note("Your next move must turn or climb to stay on the map.", "warn", lead)
    if any(step in flight.plan.path for step in ROLLS):
        yield Note(f"This path has a snap roll, which spends {flight.chart.roll_cost} points on a sidestep.")
    if flight.plan.path[:1] in REVERSALS:
        yield Note(f"This path opens with a {flight.plane.reversal}, which turns you on the spot.")
    if plane.reversal:
        yield Note(f"Your next move can open with a {plane.reversal}, which turns you on the spot.")
    if not prospect.attack and not prospect.danger:
        yield Note("You have no shot, and no enemy can get one at you.", aid=True)


def _is_homeward(prospect: Prospect) -> bool:
    plane = prospect.outcome.plane
    return bool(plane.passes) and plane.facing in (1, 2)
