"""What the coach explains in the first fight. Each tip is given once, at the first decision that needs it."""

import json
from collections.abc import Callable
from functools import lru_cache
from typing import NamedTuple

from games.boards.jet_duel.decisions.notes import Narrator
from games.boards.jet_duel.lessons.encounter import start
from games.boards.jet_duel.lessons.exercise import Sortie
from rules.jet_duel.actions import Weapon
from rules.jet_duel.arcs import in_radar_arc
from rules.jet_duel.chances import Foresight, chances
from rules.jet_duel.forks import may_attack
from rules.jet_duel.state import State
from rules.jet_duel.storage import dump_state, load_state

SLOW = 16
"""The energy below which the coach explains how to win it back. The fight begins with 18."""


class Situation(NamedTuple):
    """What matters at one of the learner's decisions."""

    flying: bool
    shot: bool
    weapon: Weapon | None
    """The weapon with the best shot, once the jet has flown."""
    threat: bool
    edge: bool
    launched: bool
    """A missile is in flight, and a hit is still possible."""
    other_height: bool
    must_turn: bool
    slow: bool
    lost_a_move: bool = False


class Tip(NamedTuple):
    text: str
    matters: Callable[[Situation], bool]


TIPS = (
    Tip(
        "You fly the jet in the ring, and two MiGs are far ahead. "
        "Pick one of the hexes in front of you, then press the gold button to fly there.",
        lambda now: now.flying,
    ),
    Tip(
        "Your pilot lost track of the fight on an awareness roll, and flew straight on for a turn. "
        "It cannot happen while he has a MiG in sight.",
        lambda now: now.lost_a_move,
    ),
    Tip(
        "The edge of the board is near, and a jet that crosses it is out of the fight. "
        "Pick a hex to one side, and a turn the same way.",
        lambda now: now.flying and now.edge,
    ),
    Tip(
        "You can launch a Sidewinder missile, so press the gold button. "
        "It chases the MiG by itself, and attacks at the end of your next move.",
        lambda now: now.weapon is Weapon.HEAT,
    ),
    Tip(
        "He is in your gun zone, close ahead and flying your way. "
        "Guns roll at once, but you have only a few bursts.",
        lambda now: now.weapon is Weapon.GUNS,
    ),
    Tip(
        "Shot is your chance to hit a MiG from that hex, and Risk is his chance to hit you. "
        "Look for a high Shot, at this height or another.",
        lambda now: now.flying and now.shot and not now.launched,
    ),
    Tip(
        "A MiG could fire at you after some of these moves. "
        "Compare each hex’s Risk, and turn or change height to spoil his aim.",
        lambda now: now.flying and now.threat,
    ),
    Tip(
        "Your missile attacks at the end of this move, wherever you fly. "
        "It may miss, so keep a MiG in front of you for another shot.",
        lambda now: now.flying and now.launched,
    ),
    Tip(
        "To turn, pick a hex to one side and then a turn that way. "
        "A die decides: “Roll 3+” means that it must show 3 or more, out of 10.",
        lambda now: now.flying and now.must_turn,
    ),
    Tip(
        "Turns and climbs spend energy, and with less of it you fly slower. "
        "To win it back, dive, or set the Throttle menu to Afterburner.",
        lambda now: now.flying and now.slow,
    ),
    Tip(
        "One hit on either MiG drives both off, and wins the fight. "
        "Keep them in front of you as you close in, and a shot will come.",
        lambda now: now.flying,
    ),
    Tip(
        "The badge on a jet’s label is its height: −1 is one step below you, and +1 is one above. "
        "Dive or climb to get near the MiGs’ height.",
        lambda now: now.flying and now.other_height,
    ),
)
"""The tips, with the most pressing first."""

THROTTLE = "Set the throttle for your next move. Afterburner adds energy, and braking sheds it."
HOLD = "There is no shot worth taking from here. Hold your fire, and press the gold button."
FIRE = "The best shot is already picked. Press the gold button to take it."
SHOOT = "A shot is open. Look for the highest Shot, at this height or another."
HUNT = "Turn toward a MiG, and get near his height. If in doubt, press “Show me”."
WAIT = "Fly on, and see whether your missile hits."


def _situation(state: State) -> Situation:
    return _stored_situation(json.dumps(dump_state(state)))


@lru_cache(maxsize=1000)
def _stored_situation(stored: str) -> Situation:
    """Size up a position. The result is kept, because each tip depends on all the decisions before it."""
    state = load_state(json.loads(stored), start()[0])
    jet, enemies, options = state.mover, state.enemies(state.mover), chances(state)
    foresight, has_shot = Foresight(state), any(each.shot for each in options)
    taken = state.move and foresight.best_ending(jet, state.move).fire.shot
    return Situation(
        flying=not state.move,
        shot=has_shot,
        weapon=taken.weapon if taken else None,
        threat=any(each.risk for each in options),
        edge=Narrator(foresight).edge(jet) is not None,
        launched=jet.launch is not None and has_shot,
        other_height=any(enemy.altitude != jet.altitude for enemy in enemies),
        must_turn=not any(in_radar_arc(jet, enemy.hex, jet.altitude) for enemy in enemies),
        slow=jet.points < SLOW,
    )


def tip_for(sortie: Sortie) -> str:
    """Return the most pressing tip that has not been given, or else a reminder of what to do."""
    state = sortie.state
    if state.move and not may_attack(state, state.mover, state.move):
        return THROTTLE
    unsaid, tip, turn = list(TIPS), None, 0
    for each in (*(play.before for play in sortie.plays), state):
        # A throttle with nothing to fire is usually set in advance, so the coach has no chance to speak.
        if not each.move or may_attack(each, each.mover, each.move):
            now = _situation(each)._replace(lost_a_move=each.turn > turn + 1)
            turn = each.turn
            if tip := next((tip for tip in unsaid if tip.matters(now)), None):
                unsaid.remove(tip)
    return tip.text if tip else _reminder(_situation(state))


def _reminder(now: Situation) -> str:
    if not now.flying:
        return FIRE if now.weapon else HOLD
    return WAIT if now.launched else SHOOT if now.shot else HUNT
