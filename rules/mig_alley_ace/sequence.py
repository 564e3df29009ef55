"""3.0: the sequence of play. It runs on by itself until a side has a choice to make."""

from msgspec.structs import replace

from rules.core.contract import IllegalAction, Step
from rules.core.dice import Dice
from rules.core.hexes import COMPASS
from rules.mig_alley_ace import break_off, gunfire, initiative, loads, manoeuvres, spotting
from rules.mig_alley_ace.actions import Action, Fire, Hold, Jettison, Look, Mark, Pass, SetSpeed
from rules.mig_alley_ace.events import Declared, ImpulseBegan, Marked, SpeedSet
from rules.mig_alley_ace.fires import check_fires
from rules.mig_alley_ace.gunfire import fire_turrets
from rules.mig_alley_ace.movement import move_all
from rules.mig_alley_ace.play import NO_ORDERS, Play, SideOrders
from rules.mig_alley_ace.scenario import Scenario, hex_at
from rules.mig_alley_ace.speed import settable_speeds, speed_refusal
from rules.mig_alley_ace.state import IMPULSES, Phase, Plane, State
from rules.mig_alley_ace.tailing import marking_order, pursued_by
from rules.mig_alley_ace.victory import is_decided

_DUE = {Phase.SPEED: "set its speed", Phase.ATTACK: "fire or hold its fire", Phase.MARK: "place a marker"}


def deployed(scenario: Scenario) -> State:
    """Return the position with every aircraft in its place, before any die is rolled."""
    planes = tuple(
        Plane(
            number=number,
            side=side,
            card=entry.card,
            pilot=entry.pilot,
            hex=hex_at(*entry.at),
            facing=COMPASS.index(entry.facing),
            altitude=entry.altitude,
            speed=entry.speed,
            throttle=entry.speed,
            ammunition=entry.card.ammunition,
            load=entry.load,
        )
        for number, (side, entry) in enumerate(scenario.roster, 1)
    )
    return State(
        scenario=scenario, planes=planes, turn=1, impulse=0, phase=Phase.SPEED, queue=(1,), initiative=0
    )


def setup(scenario: Scenario, dice: Dice) -> Step[State]:
    play = Play(deployed(scenario), dice)
    initiative.roll_initiative(play)
    _begin_turn(play, 1)
    return _run_on(play)


def options(state: State) -> list[Action]:
    if state.phase is Phase.OVER:
        return []
    plane = state.actor
    found: list[Action] = []
    if state.phase is Phase.SPEED:
        leaving = (False,) if break_off.break_off_refusal(state, plane) else (False, True)
        found += [SetSpeed(plane.number, speed, each) for each in leaving for speed in settable_speeds(plane)]
    elif state.phase is Phase.ATTACK:
        for firer in gunfire.ready_to_fire(state):
            found += [Fire(firer.number, shot.target.number) for shot in gunfire.shots(state, firer)]
            found.append(Hold(firer.number))
    else:
        found += manoeuvres.marks(plane)
    found += [Jettison(each.number) for each in loads.may_jettison(state)]
    found += [Look(plane.number, enemy.number) for enemy in spotting.may_look_for(state)]
    return [*found, Pass()] if initiative.may_pass(state) else found


def apply(state: State, action: Action, dice: Dice, orders: SideOrders = NO_ORDERS) -> Step[State]:
    if state.phase is Phase.OVER:
        raise IllegalAction("The game is over.", "victory")
    play, plane = Play(state, dice, orders), _acting(state, action)
    match state.phase, action:
        case Phase.MARK, Mark(plane.number):
            _mark(play, plane, action)
        case Phase.SPEED, SetSpeed(plane.number):
            _set_speed(play, plane, action)
        case Phase.ATTACK, Fire(plane.number, target):
            gunfire.fire(play, gunfire.shot_at(state, plane, target))
        case Phase.ATTACK, Hold(plane.number):
            play.events.append(Declared(plane.number))
        case _:
            _aside(play, action)
            return play.step()
    queue = tuple(number for number in state.queue if number != plane.number)
    play.state = replace(play.state, queue=queue, renamed=False)
    return _run_on(play)


def _acting(state: State, action: Action) -> Plane:
    """Return the aircraft that plays this action. A side may fire its aircraft in any order (6.0)."""
    if state.phase is Phase.ATTACK and isinstance(action, Fire | Hold) and action.plane != state.queue[0]:
        return next(
            (each for each in gunfire.ready_to_fire(state) if each.number == action.plane), state.actor
        )
    return state.actor


def _aside(play: Play, action: Action) -> None:
    """Play a pass, a jettison or a look. None of them uses up the deciding aircraft's decision."""
    plane = play.state.actor
    match action:
        case Pass():
            initiative.announce_pass(play)
        case Jettison(number):
            loads.jettison(play, number)
        case Look(plane.number, target):
            spotting.look_for(play, plane, target)
        case _:
            raise IllegalAction(f"It is for {plane.name} to {_DUE[play.state.phase]}.", "sequence")


def _set_speed(play: Play, plane: Plane, action: SetSpeed) -> None:
    if refusal := speed_refusal(plane, action.speed):
        raise refusal
    if action.break_off and (refusal := break_off.break_off_refusal(play.state, plane)):
        raise refusal
    play.change(plane.number, speed=action.speed, throttle=action.speed, breaking_off=action.break_off)
    play.events.append(SpeedSet(plane.number, plane.speed, action.speed, action.break_off))


def _mark(play: Play, plane: Plane, action: Mark) -> None:
    if refusal := manoeuvres.mark_refusal(plane, action.manoeuvre, action.levels):
        raise refusal
    marker = manoeuvres.marker_for(plane, action.manoeuvre, action.levels)
    play.change(plane.number, marker=marker)
    play.events.append(Marked(plane.number, marker, bool(pursued_by(play.state, plane))))


def _run_on(play: Play) -> Step[State]:
    while (state := play.state).phase is not Phase.OVER:
        if is_decided(state):
            _open(play, Phase.OVER)
        elif not state.queue:
            _next_step(play)
        elif state.phase is not Phase.ATTACK or gunfire.shots(state, state.actor):
            break
        else:
            plane = state.actor
            if plane.card.turrets and plane.in_control:
                fire_turrets(play, plane, plane.card.turrets)
            play.state = replace(play.state, queue=state.queue[1:])
    return play.step()


def _next_step(play: Play) -> None:
    state = play.state
    if state.phase is Phase.SPEED:
        initiative.hand_over(play)
        break_off.roll_break_offs(play)
        # Only at the start of the game does anybody lack a marker here.
        _open(play, Phase.MARK, marking_order(play.state))
    elif state.phase is Phase.ATTACK:
        if state.clock >= state.scenario.victory.turns * IMPULSES:
            _open(play, Phase.OVER)
        else:
            _open(play, Phase.MARK, marking_order(state))
    else:
        loads.jettison_by_order(play)
        initiative.hand_over(play)
        if state.impulse < IMPULSES:
            _begin_impulse(play)
        else:
            _begin_turn(play, state.turn + 1)


def _open(play: Play, phase: Phase, queue: tuple[int, ...] = ()) -> None:
    play.state = replace(play.state, phase=phase, queue=queue)


def _begin_turn(play: Play, turn: int) -> None:
    planes = tuple(replace(plane, looking_for=None) for plane in play.state.planes)
    play.state = state = replace(play.state, turn=turn, impulse=0, planes=planes)
    play.events.append(ImpulseBegan(turn, 0))
    _open(play, Phase.SPEED, tuple(p.number for p in initiative.in_initiative_order(state) if not p.spinning))


def _begin_impulse(play: Play) -> None:
    play.state = state = replace(play.state, impulse=play.state.impulse + 1)
    play.events.append(ImpulseBegan(state.turn, state.impulse))
    move_all(play)
    check_fires(play)
    if state.scenario.spotting:
        spotting.spot(play)
    order, clock = initiative.in_initiative_order(play.state), state.clock
    _open(play, Phase.ATTACK, tuple(plane.number for plane in order if gunfire.can_attack(plane, clock)))
