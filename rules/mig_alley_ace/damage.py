"""6.2 and 6.3: damage, critical hits and ejecting."""

from msgspec.structs import replace

from rules.core.modifiers import Modifiers
from rules.mig_alley_ace.events import Cause, Critical, CriticalHit, Destroyed
from rules.mig_alley_ace.play import Play
from rules.mig_alley_ace.state import HARD, Fate, Plane

CRITICAL_HITS = (
    *[Critical.MINOR] * 3,
    Critical.PILOT,
    *[Critical.STRUCTURE] * 2,
    *[Critical.ENGINE] * 2,
    Critical.FIRE,
    Critical.MAJOR,
)
"""The result of each roll, from 1 to 10."""
POINTS_PER_CRITICAL = 3
EJECTS_ON = 3


def critical_rolls(plane: Plane, damage: int) -> int:
    excess = max(0, plane.damage + damage - max(plane.damage, plane.card.capacity))
    return damage // POINTS_PER_CRITICAL + excess


def after_critical(plane: Plane, result: Critical) -> Plane | Cause:
    """Return the aircraft with a critical hit marked, or else the cause that destroys it."""
    circles = plane.card.circles
    match result:
        case Critical.MINOR:
            return plane
        case Critical.PILOT if plane.pilot_hits < circles.pilot:
            return replace(plane, pilot_hits=plane.pilot_hits + 1)
        case Critical.PILOT:
            return Cause.PILOT_KILLED
        case Critical.STRUCTURE if plane.marker and plane.marker.manoeuvre in HARD:
            return Cause.BREAK_UP
        case Critical.STRUCTURE if plane.structure_hits < circles.structure:
            return replace(plane, structure_hits=plane.structure_hits + 1)
        case Critical.ENGINE if plane.engine_hits < circles.engine:
            return replace(plane, engine_hits=plane.engine_hits + 1)
        case Critical.FIRE:
            return Cause.FIRE if plane.burning else replace(plane, burning=True)
    return Cause.MAJOR_DAMAGE


def kill_chances(plane: Plane, rolls: int) -> list[float]:
    """List the chances that 0, 1, and so on up to `rolls` critical rolls destroy the aircraft."""
    alive, chances = {(0, 0, 0, False): (plane, 1.0)}, [0.0]
    for _ in range(rolls):
        before, alive = alive, {}
        for each, chance in before.values():
            for result in Critical:
                hit = after_critical(each, result)
                if isinstance(hit, Plane):
                    key = hit.pilot_hits, hit.structure_hits, hit.engine_hits, hit.burning
                    share = chance * CRITICAL_HITS.count(result) / len(CRITICAL_HITS)
                    alive[key] = hit, share + alive.get(key, (hit, 0.0))[1]
        chances.append(1 - sum(chance for _, chance in alive.values()))
    return chances


def take_damage(play: Play, plane: Plane, damage: int) -> None:
    rolls = critical_rolls(plane, damage)
    plane = replace(plane, damage=plane.damage + damage)
    play.put(replace(plane, speed=min(plane.speed, plane.top_speed)))
    for _ in range(rolls):
        if not play.state.plane(plane.number).fate:
            roll_critical(play, play.state.plane(plane.number))


def roll_critical(play: Play, plane: Plane) -> None:
    die = play.roll()
    result = CRITICAL_HITS[die - 1]
    play.events.append(CriticalHit(plane.number, die, result))
    hit = after_critical(plane, result)
    if isinstance(hit, Plane):
        play.put(hit)
    else:
        destroy(play, plane, hit)


def destroy(play: Play, plane: Plane, cause: Cause) -> None:
    play.change(plane.number, fate=Fate.DESTROYED)
    if cause is Cause.PILOT_KILLED:
        play.events.append(Destroyed(plane.number, cause, plane.hex, None, Modifiers(), ejected=False))
        return
    modifiers = Modifiers.that_apply(
        (-2, "wounded", plane.pilot_hits),
        (-3, "on fire", plane.burning),
        (-2, "major damage", cause is Cause.MAJOR_DAMAGE),
        (-4, "broke up in a hard manoeuvre", cause is Cause.BREAK_UP),
    )
    die = play.roll()
    ejected = die + modifiers.total >= EJECTS_ON
    play.events.append(Destroyed(plane.number, cause, plane.hex, die, modifiers, ejected))
