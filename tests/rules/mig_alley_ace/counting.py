"""Shot and risk by brute force. This plays the game out through `apply`, and knows no rule of its own."""

from collections import Counter
from itertools import product

from msgspec.structs import replace

from rules.core.dice import ScriptedDice
from rules.mig_alley_ace.actions import Fire, Hold, Mark, SetSpeed
from rules.mig_alley_ace.events import BreakOffTried, ControlChecked, Fired, LeftMap, Moved, RecoveryTried
from rules.mig_alley_ace.state import Manoeuvre, Phase
from tests.rules.mig_alley_ace.positions import RULES, of_kind

FACES = range(1, 11)
_hits = {}


def rolling(state, action, *faces):
    """Every die after those given shows 1, which keeps control and hits nothing vital."""
    return RULES.apply(state, action, ScriptedDice(*faces, *[1] * 60))


def hits(state, fire):
    """The share of the hundred pairs of faces that do damage. Equal bursts are counted once."""
    first = of_kind(rolling(state, fire), Fired)[0]
    key = first.attack, first.defence, state.plane(fire.plane).card.guns
    if key not in _hits:
        bursts = [of_kind(rolling(state, fire, *pair), Fired)[0] for pair in product(FACES, FACES)]
        _hits[key] = sum(burst.damage > 0 for burst in bursts) / 100
    return _hits[key]


def _step(state, action, me, faces):
    """Play an action so that my next checks of control show these faces, and all other dice show 1."""
    script = []
    while True:
        result, mine = rolling(state, action, *script), iter(faces)
        checks = of_kind(result, ControlChecked)
        wanted = [next(mine, 1) if check.plane == me else 1 for check in checks]
        wrong = [n for n, check in enumerate(checks) if check.die != wanted[n]]
        if not wrong or wrong[0] < len(script):
            return result
        script = wanted[: wrong[0] + 1]


def _routine(state):
    plane = state.actor
    if state.phase is Phase.SPEED:
        speeds = [each for each in RULES.options(state) if isinstance(each, SetSpeed) and not each.break_off]
        return min(speeds, key=lambda each: abs(each.speed - plane.throttle))
    return Hold(plane.number) if state.phase is Phase.ATTACK else Mark(plane.number, Manoeuvre.STRAIGHT)


def _play(state, action, me, faces, free=None, done=False):
    """Return my best burst, the best at me, and whether I passed each check, until I move on from my marker.

    The enemy numbered `free` tries every marker at his next choice. Everyone else flies straight.
    """
    result, kept = _step(state, action, me, faces), []
    for event in result.events:
        if getattr(event, "plane", None) != me:
            continue
        if isinstance(event, LeftMap) or (done and isinstance(event, Moved | RecoveryTried)):
            return 0, 0, kept
        if isinstance(event, ControlChecked):
            kept.append(event.kept)
            done = done or not event.kept
        elif isinstance(event, Moved):
            done = event.completed is not None
    state, faces, shot, risk = result.state, faces[len(kept) :], 0, 0
    if state.phase is Phase.OVER:
        return 0, 0, kept
    actions = [_routine(state)]
    if state.phase is Phase.ATTACK:
        shot, risk = _bursts(state, me)
    elif state.phase is Phase.MARK and state.actor.number == free:
        actions, free = [each for each in RULES.options(state) if isinstance(each, Mark)], None
    later = [_play(state, each, me, faces, free, done) for each in actions]
    return (
        max(shot, *(each[0] for each in later)),
        max(risk, *(each[1] for each in later)),
        kept + later[0][2],
    )


def _bursts(state, me):
    fires = [each for each in RULES.options(state) if isinstance(each, Fire)]
    shot = max((hits(state, each) for each in fires if each.plane == me), default=0)
    return shot, max((hits(state, each) for each in fires if each.target == me), default=0)


def counted(state, action, faces=()):
    """Return the shot and the risk of an action, weighted by every face of each of my checks of control."""
    me = action.plane
    enemies = [enemy.number for enemy in state.enemies(state.plane(me))]
    if isinstance(action, Fire | Hold):
        # Damage on the way is left out of the risk, so the game goes on as if the burst were held.
        risk = max(_play(state, Hold(me), me, (), enemy, done=True)[1] for enemy in enemies)
        return hits(state, action) if isinstance(action, Fire) else 0, risk
    if isinstance(action, SetSpeed) and action.break_off:
        alone = replace(state, queue=(me,))
        stays = sum(
            not of_kind(rolling(alone, action, *pair), BreakOffTried)[0].made
            for pair in product(FACES, FACES)
        )
        return tuple(stays / 100 * each for each in counted(state, replace(action, break_off=False)))
    shot, _, kept = _play(state, action, me, faces)
    if len(kept) == len(faces):
        return shot, max(_play(state, action, me, faces, enemy)[1] for enemy in enemies)
    results = {face: _play(state, action, me, (*faces, face))[2][len(faces)] for face in FACES}
    shares, examples = Counter(results.values()), {passed: face for face, passed in results.items()}
    outcomes = [
        (shares[passed] / 10, counted(state, action, (*faces, face))) for passed, face in examples.items()
    ]
    return tuple(sum(share * figures[n] for share, figures in outcomes) for n in (0, 1))
