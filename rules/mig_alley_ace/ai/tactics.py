"""A burst's exact chances, for the search. It looks two rounds ahead, because the sides alternate fast."""

from msgspec.structs import replace

from rules.core.abilities import Tactics
from rules.mig_alley_ace.actions import Action, Fire, Hold
from rules.mig_alley_ace.gunfire import shot_at
from rules.mig_alley_ace.state import Fate, State


def reckon(state: State, action: Action) -> list[tuple[float, State, Action]]:
    """List a burst's results: a miss, a kill, and a hit that does average damage with no critical hit."""
    if not isinstance(action, Fire):
        return []
    shot = shot_at(state, state.plane(action.plane), action.target)
    firer, target, chances, kill = shot.firer, shot.target, shot.damage_chances(), shot.kill_chance()
    fired = state.with_plane(replace(firer, ammunition=firer.ammunition - bool(shot.guns.ammunition)))
    # The firer goes to the front, so that it can still end its decision when no target is left.
    fired = replace(fired, queue=(firer.number, *(each for each in state.queue if each != firer.number)))
    hit = sum([chance for damage, chance in chances.items() if damage])
    damage = round(sum([damage * chance for damage, chance in chances.items()]) / hit) if hit else 0
    results = (
        (1 - hit, fired),
        (hit - kill, fired.with_plane(replace(target, damage=target.damage + damage))),
        (kill, fired.with_plane(replace(target, fate=Fate.DESTROYED))),
    )
    return [(chance, after, Hold(firer.number)) for chance, after in results if chance > 0]


TACTICS = Tactics(reckon=reckon, rounds=2)
