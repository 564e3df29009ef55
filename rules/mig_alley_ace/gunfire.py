"""6.0 and 6.1: who may fire at whom with fixed guns or turrets, and what comes of it."""

from msgspec import Struct

from rules.core.contract import IllegalAction
from rules.core.modifiers import Modifiers
from rules.mig_alley_ace.cards import Guns, Turrets
from rules.mig_alley_ace.damage import critical_rolls, kill_chances, take_damage
from rules.mig_alley_ace.events import Fired, TurretsFired
from rules.mig_alley_ace.odds import beats, margin_chance
from rules.mig_alley_ace.play import Play
from rules.mig_alley_ace.scenario import Quality, Scenario
from rules.mig_alley_ace.spotting import fixate
from rules.mig_alley_ace.state import HARD, Manoeuvre, Plane, State


class Shot(Struct, frozen=True, gc=False):
    firer: Plane
    target: Plane
    guns: Guns
    tail_gun: bool
    attack: Modifiers
    defence: Modifiers

    @property
    def net(self) -> int:
        return self.attack.total - self.defence.total

    @property
    def chance(self) -> float:
        """The chance of a hit."""
        return beats(self.net)

    def damage_chances(self) -> dict[int, float]:
        chances: dict[int, float] = {}
        for margin in range(self.net - 9, self.net + 10):
            damage = damage_for(self.guns, margin)
            chances[damage] = chances.get(damage, 0) + margin_chance(self.net, margin)
        return chances

    def kill_chance(self) -> float:
        """Return the chance that the shot destroys its target at once. A fire may do so later."""
        rolls = [(critical_rolls(self.target, damage), p) for damage, p in self.damage_chances().items()]
        kills = kill_chances(self.target, max(rolls)[0])
        return sum(chance * kills[count] for count, chance in rolls)


def damage_for(guns: Guns, margin: int) -> int:
    return guns.damage[min(margin, 10) - 1] if margin > 0 else 0


def why_out_of_sights(scenario: Scenario, firer: Plane, target: Plane) -> str | None:
    """Say why neither fixed guns nor turrets can fire at a target, if they cannot."""
    above = target.altitude - firer.altitude
    if abs(above) > 1:
        return "is more than one level away"
    if above * firer.climbed < 0:
        return "is below a climbing aircraft" if above < 0 else "is above a diving aircraft"
    if scenario.spotting and target.number not in firer.spots:
        return "has not been spotted"
    return None


def aim(scenario: Scenario, firer: Plane, target: Plane) -> Shot | str:
    """Return an aircraft's shot after moving, or why it has none, in words that follow the target's name."""
    guns, chart = firer.card.guns, scenario.gun_chart
    if guns is None:
        return "cannot be aimed at without guns"
    mounts = [(guns.attack, False), *([] if guns.tail_attack is None else [(guns.tail_attack, True)])]
    bearing = [
        (value + position, value, position, tail)
        for value, tail in mounts
        if (position := chart.number(firer.hex, (firer.facing + 3 * tail) % 6, target.hex, target.facing))
        is not None
    ]
    if not bearing:
        return "is not in the line of fire"
    if why := why_out_of_sights(scenario, firer, target):
        return why
    if (firer.hex, firer.altitude) == (target.hex, target.altitude):
        if firer.facing != target.facing:
            return "shares the hex and level, but faces another way"
        if (firer.entered_at, -firer.speed) <= (target.entered_at, -target.speed):
            return "shares the hex and level, but is not ahead"
    _, value, position, tail = max(bearing)
    attack = _attack_modifiers(scenario, firer, target, value, position)
    shot = Shot(firer, target, guns, tail, attack, defence_modifiers(target))
    return shot if shot.net > -9 else "cannot be hit on any roll"


def _attack_modifiers(
    scenario: Scenario, firer: Plane, target: Plane, value: int, position: int
) -> Modifiers:
    marked = firer.marker.manoeuvre if firer.marker else Manoeuvre.STRAIGHT
    return Modifiers.that_apply(
        (value, "guns", True),
        (position, "position (reconstructed)" if scenario.gun_chart.reconstructed else "position", True),
        (+4, "ace", firer.pilot is Quality.ACE),
        (+2, "experienced", firer.pilot is Quality.EXPERIENCED),
        (+2, "large target", target.card.large),
        (-1, "wounded", firer.pilot_hits),
        (-2, "green", firer.pilot is Quality.GREEN),
        (-2, "turn or roll marker out", marked is not Manoeuvre.STRAIGHT and marked not in HARD),
        (-3, "tight turn or loop marker out", marked in HARD),
        (-2, "different altitude", firer.altitude != target.altitude),
        (+4, "unseen", scenario.spotting and firer.number not in target.spots),
    )


def defence_modifiers(target: Plane) -> Modifiers:
    card = target.card
    return Modifiers.that_apply(
        (card.defence, "defence (reconstructed)" if "defence" in card.reconstructed else "defence", True),
        (+2, "ace", target.pilot is Quality.ACE),
        (+1, "experienced", target.pilot is Quality.EXPERIENCED),
    )


def can_attack(plane: Plane, clock: int) -> bool:
    return plane.moved_at == clock and plane.ammunition > 0 and plane.in_control


def shots(state: State, firer: Plane) -> list[Shot]:
    if not can_attack(firer, state.clock):
        return []
    scenario = state.scenario
    near = [
        enemy for enemy in state.enemies(firer) if enemy.hex.distance(firer.hex) <= scenario.gun_chart.reach
    ]
    return [shot for enemy in near if isinstance(shot := aim(scenario, firer, enemy), Shot)]


def ready_to_fire(state: State) -> list[Plane]:
    """Return the deciding side's aircraft that have a shot still to take or hold. They go in any order."""
    waiting = (plane for plane in map(state.plane, state.queue) if plane.side == state.actor.side)
    return [plane for plane in waiting if shots(state, plane)]


def shot_at(state: State, firer: Plane, number: int) -> Shot:
    for shot in shots(state, firer):
        if shot.target.number == number:
            return shot
    for enemy in state.enemies(firer):
        if enemy.number == number and isinstance(why := aim(state.scenario, firer, enemy), str):
            raise IllegalAction(f"{enemy.name} {why}.", "firing")
    raise IllegalAction(f"{firer.name} has no enemy {number} to fire at.", "firing")


def fire(play: Play, shot: Shot) -> None:
    firer, target = shot.firer, shot.target
    if shot.guns.ammunition:
        play.change(firer.number, ammunition=firer.ammunition - 1)
    dice = play.roll(), play.roll()
    damage = damage_for(shot.guns, dice[0] + shot.net - dice[1])
    play.events.append(
        Fired(
            firer.number,
            target.number,
            shot.tail_gun,
            firer.hex,
            target.hex,
            dice,
            shot.attack,
            shot.defence,
            damage,
        )
    )
    take_damage(play, target, damage)
    fixate(play, firer.number, [target.number])


def under_turrets(scenario: Scenario, bomber: Plane, enemy: Plane) -> bool:
    turrets = bomber.card.turrets
    return (
        turrets is not None
        and bomber.hex.distance(enemy.hex) <= turrets.reach
        and not why_out_of_sights(scenario, bomber, enemy)
    )


def _turret_modifiers(target: Plane) -> Modifiers:
    return Modifiers.that_apply(
        (-1, "target at speed 5 to 7", 5 <= target.speed <= 7),
        (-2, "target at speed 8 or more", target.speed >= 8),
    )


def _turret_damage(turrets: Turrets, total: int) -> int:
    return turrets.damage[total - 1] if total > 0 else 0


def turret_chance(turrets: Turrets, target: Plane) -> float:
    """Return the chance that gunners damage a target that is in their reach."""
    modifier = _turret_modifiers(target).total
    return turrets.hits_on * sum(_turret_damage(turrets, die + modifier) > 0 for die in range(1, 11)) / 100


def fire_turrets(play: Play, bomber: Plane, turrets: Turrets) -> None:
    """Fire the B-29's turrets at every enemy in reach. The gunners need no orders."""
    targets = [
        each for each in play.state.enemies(bomber) if under_turrets(play.state.scenario, bomber, each)
    ]
    for target in targets:
        modifiers = _turret_modifiers(target)
        die = play.roll()
        damage_die = play.roll() if die <= turrets.hits_on else None
        damage = _turret_damage(turrets, damage_die + modifiers.total) if damage_die else 0
        play.events.append(
            TurretsFired(
                bomber.number, target.number, bomber.hex, target.hex, die, damage_die, modifiers, damage
            )
        )
        take_damage(play, target, damage)
    if targets:
        fixate(play, bomber.number, [target.number for target in targets])
