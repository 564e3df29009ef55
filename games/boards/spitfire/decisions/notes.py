"""What the panel says of a move or a shot before it is made."""

from collections import Counter
from collections.abc import Iterator

from games.boards.phrases import counted, percent
from games.boards.previews import Attack, Note
from games.boards.spitfire import wording
from rules.spitfire import formation, victory
from rules.spitfire.combat import Shot
from rules.spitfire.preview import Outcome, mean_damage
from rules.spitfire.state import Attitude, Fate, State


def damage_odds(state: State, shot: Shot) -> dict[int, float]:
    faces = Counter(state.chart(shot.firer).damage(shot.gun, shot.range))
    return {damage: faces[damage] / 6 for damage in sorted(faces)}


def kill_chance(state: State, shot: Shot) -> float:
    left = state.chart(shot.target).hits_to_destroy - shot.target.hits
    return sum(chance for damage, chance in damage_odds(state, shot).items() if damage >= left)


def attack(state: State, shot: Shot) -> Attack:
    odds = [(percent(p), wording.hits(n)) for n, p in damage_odds(state, shot).items()]
    left = state.chart(shot.target).hits_to_destroy - shot.target.hits
    return Attack(
        f"{shot.firer.id}’s {shot.gun} guns at {shot.target.id}, range {shot.range}",
        tuple(odds),
        f"{shot.target.id} falls after {left} more: {percent(kill_chance(state, shot))} from this shot.",
        "" if "guns" in state.chart(shot.firer).stated else "The table is our reconstruction.",
    )


def warning(result: Outcome) -> str:
    """Return the warning that a player must accept before this move, if there is one."""
    plane = result.plane
    if plane.fate is Fate.LOST:
        return f"{plane.id} will leave the fight and count as shot down."
    if plane.fate:
        return f"{plane.id} will leave the fight for good."
    if formation.is_astray(result.flight.state, plane):
        return f"{plane.id} will be out of formation, which loses the game."
    return ""


def notes(result: Outcome) -> tuple[Note, ...]:
    return tuple(_notes(result))


def _notes(result: Outcome) -> Iterator[Note]:
    flight, plane, state = result.flight, result.plane, result.flight.state
    if passes := plane.passes - flight.plane.passes:
        yield Note(f"Bombs {counted(passes, 'target')}: {passes * victory.PASS_POINTS} points.", "good")
    if plane.fate is Fate.WITHDRAWN:
        home = f" It scores {victory.HOME_POINTS}." if state.scenario.bombs(plane.side) else ""
        yield Note(f"Leaves the fight safely.{home}", "warn")
    elif text := warning(result):
        yield Note(text, "danger")
    if plane.fate:
        return
    for shot in result.shots:
        odds, ours = damage_odds(state, shot), shot.firer.id == plane.id
        kill = f", {percent(chance)} to kill" if (chance := kill_chance(state, shot)) else ""
        tilt = f", {plane.attitude}," if ours and plane.attitude is not Attitude.LEVEL else ""
        yield Note(
            f"{shot.firer.id}{tilt} can fire at {shot.target.id} from range {shot.range}: "
            f"{percent(1 - odds.get(0, 0))} to hit, {mean_damage(state, shot):.1f} hits on average{kill}.",
            "good" if ours else "danger",
        )
    if not result.shots:
        yield Note("No shot for either side.")
    if flight.climb_points:
        yield Note(
            f"Spends {counted(flight.climb_points, 'point')} climbing, "
            f"to level {plane.level}, step {plane.climb} of {flight.chart.climb_steps}."
        )
    if plane.reversal:
        yield Note(f"Its next move can open with a {plane.reversal}.")
