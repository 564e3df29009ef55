"""A forecast in sentences, for the panel."""

from collections.abc import Iterator

from games.boards.contract import SIDE_COLOURS
from games.boards.fighter_duel_lite import wording
from games.boards.fighter_duel_lite.decisions.forecast import Forecast, gunfire_so_far, threats
from games.boards.previews import Note
from rules.fighter_duel_lite import flight, reach, victory
from rules.fighter_duel_lite.actions import Manoeuvre
from rules.fighter_duel_lite.board import FAST
from rules.fighter_duel_lite.events import Damaged, Departure, Left
from rules.fighter_duel_lite.state import Fighter, State


def leaving(state: State, left: Left) -> str:
    enemy = SIDE_COLOURS[1 - state.active]
    return (
        f"{left.fighter} {wording.DEPARTURES[left.cause]}, which gives {enemy} {wording.points(left.points)}."
    )


def combat_notes(state: State, plan: Forecast) -> Iterator[Note]:
    match plan.outcome:
        case Left() as left:
            yield Note(leaving(state, left), "danger")
            in_the_way = [other.id for other in state.to_fly if other.pose.meets(plan.flew.end)]
            if left.cause is Departure.FRIEND and in_the_way:
                yield Note(f"Fly {in_the_way[0]} first to clear that hex.")
            return
        case Damaged(_, target, deflection, points):
            how = wording.ATTACKS[deflection]
            yield Note(f"Damages {target} {how} and removes him: {wording.points(points)}.", "good")
    yield from gunfire_notes(plan.after, plan.mover.id)
    yield from threat_notes(plan.after, plan.mover)


def gunfire_notes(state: State, involving: str = "") -> Iterator[Note]:
    engaged, held = gunfire_so_far(state)
    for each in engaged:
        if involving in ("", each.target, *each.firers):
            scorer = 1 - state.fighter(each.target).side
            verb = "engages" if len(each.firers) == 1 else "engage"
            text = f"{wording.listed(each.firers)} {verb} {each.target}: 1 point to {SIDE_COLOURS[scorer]}."
            yield Note(text, "good" if scorer == state.active else "danger")
    for hold in held:
        if involving in ("", hold.fighter):
            yield Note(f"{hold.fighter} cannot engage {hold.target}: {wording.BANS[hold.ban]}.", "warn")


def threat_notes(state: State, fighter: Fighter) -> Iterator[Note]:
    found = threats(state, fighter)
    if attackers := [enemy.id for enemy, points in found if points > victory.ENGAGEMENT_POINTS]:
        most = wording.points(max(points for _, points in found))
        yield Note(f"{wording.listed(attackers)} could then damage {fighter.id}, for {most}.", "danger")
    elif found:
        yield Note(
            f"{wording.listed([enemy.id for enemy, _ in found])} could then engage {fighter.id}.", "warn"
        )


def energy_notes(fighter: Fighter, manoeuvre: Manoeuvre) -> Iterator[Note]:
    start, end = fighter.pose, flight.pose_after(fighter.pose, manoeuvre)
    changes = wording.itemised(flight.energy_changes(start.energy, manoeuvre))
    fast = f" From {FAST} up it flies an extra hex unless it climbs." if end.is_fast else ""
    yield Note(f"Energy {start.energy} → {end.energy}: {changes}.{fast}")
    moves = reach.moves_left(end, fighter.skilled)
    if not moves:
        yield Note("Every move from there leaves the board.", "danger")
    elif moves < reach.LOOKAHEAD:
        yield Note(f"It is likely to run out of board within {moves + 1} more moves.", "danger")
