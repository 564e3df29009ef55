"""The opponent priorities: which enemy shapes the pilot's move."""

from collections.abc import Callable

from rules.core.hexes import hexsides_between
from rules.jet_duel.aircraft import Guns
from rules.jet_duel.arcs import front_hexes, in_forward_hemisphere, in_frontal_arc
from rules.jet_duel.book.sifting import Opponent, Sieve, Verdict, keeping, least, sift
from rules.jet_duel.state import Jet, State


def opponents(state: State, would_attack: Callable[[Jet], bool]) -> Verdict[Opponent]:
    jet = state.mover
    if missiles := state.launches_at(jet):
        return Verdict([launch for _, launch in missiles], ("OP1",))
    chased = jet.launch.target if jet.launch and jet.launch.seeker == "radar" else None
    priorities: dict[str, Sieve[Jet]] = {
        "OP2": keeping(lambda enemy: enemy.id == chased),
        "OP3": keeping(lambda enemy: is_guns_threat(enemy, jet)),
        "OP4": keeping(would_attack),
        "OP5": keeping(lambda enemy: is_missile_threat(enemy, jet)),
        "OP6": lambda enemies: _not_clearly_farther(jet, enemies, state.awareness_roll),
        "OP7": least(lambda enemy: hexsides_between(jet.heading, enemy.heading)),
    }
    verdict = sift(state.enemies(jet), priorities)
    return Verdict([*verdict.best] or [None], verdict.codes)


def is_guns_threat(enemy: Jet, jet: Jet) -> bool:
    """Say whether an enemy threatens guns. An AI pilot never counts the enemy's bursts or missiles."""
    difference = hexsides_between(enemy.heading, jet.heading)
    if enemy.aircraft.guns is Guns.NONE or difference == 3 or abs(enemy.altitude - jet.altitude) > 3:
        return False
    covers = in_frontal_arc if difference == 2 else in_forward_hemisphere
    return any(
        enemy.hex.distance(ahead) <= 3 and covers(enemy.hex, enemy.heading, ahead)
        for ahead in front_hexes(jet.hex, jet.heading)
    )


def is_missile_threat(enemy: Jet, jet: Jet) -> bool:
    return (
        bool(enemy.aircraft.heat_seekers or enemy.aircraft.radar_missiles)
        and enemy.hex.distance(jet.hex) <= 10
        and in_frontal_arc(enemy.hex, enemy.heading, jet.hex)
        and not in_forward_hemisphere(jet.hex, jet.heading, enemy.hex)
    )


def _not_clearly_farther(jet: Jet, enemies: list[Jet], roll: int) -> list[Jet]:
    gaps = [jet.hex.distance(enemy.hex) + abs(jet.altitude - enemy.altitude) for enemy in enemies]
    return [enemy for enemy, gap in zip(enemies, gaps, strict=True) if gap - min(gaps) < roll / 2]
