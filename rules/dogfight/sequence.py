"""The sequence of play."""

from msgspec.structs import replace

from rules.core.contract import Event, IllegalAction, Step
from rules.core.dice import Dice
from rules.dogfight import events
from rules.dogfight.actions import Action, BreakOff, Deploy, Forfeit, Move, ReturnFire
from rules.dogfight.board import BACK, FORWARDS, Block
from rules.dogfight.combat import Combat, after_combat, obvious_answer
from rules.dogfight.deployment import bar_on_deploying, deployed_at, roll_approach
from rules.dogfight.encounters import as_answered, attack_by, is_fire_asked, overrun, pending_combat
from rules.dogfight.movement import Bar
from rules.dogfight.scenario import ESCORTS, INTERCEPTORS, Scenario, Weather
from rules.dogfight.stacking import Surroundings
from rules.dogfight.state import TURNS, Attack, Counter, Departure, Phase, State, with_counter
from rules.dogfight.weather import is_out_of_the_sun, roll_weather


def setup(scenario: Scenario, dice: Dice) -> Step[State]:
    die, weather = roll_weather(scenario, dice)
    counters = tuple(Counter(unit.station) for unit in scenario.units)
    first = scenario.flights[ESCORTS].start
    play = Play(
        State(scenario=scenario, weather=weather, phase=Phase.SET_UP, active=first, counters=counters), dice
    )
    if weather is not Weather.NONE:
        play.events.append(events.WeatherSet(die, weather))
    if not scenario.escorts.flights:
        play.approach()
    return Step(play.state, tuple(play.events))


def apply(state: State, action: Action, dice: Dice) -> Step[State]:
    play = Play(state, dice)
    if state.over:
        raise IllegalAction("The game is over.", "victory")
    if state.phase is Phase.SET_UP:
        if not isinstance(action, Deploy):
            raise IllegalAction("Every flight must be set up first.", "set-up")
        play.deploy(action.block)
    elif is_fire_asked(state):
        if not isinstance(action, ReturnFire):
            raise IllegalAction("First say whether to fire or hold.", "return-fire")
        play.answer(action.fires)
    elif isinstance(action, Move):
        play.move(action)
    elif isinstance(action, BreakOff):
        play.remove(state.active, Departure.CHOSE)
        play.go_on_from(state.active + 1)
    elif isinstance(action, Forfeit):
        play.forfeit()
    else:
        raise IllegalAction(f"It is {state.scenario.units[state.active].name}’s turn to move.", "sequence")
    return Step(play.state, tuple(play.events))


class Play:
    """The working copy of a game from one decision to the next. Each method refuses before it rolls."""

    __slots__ = ("dice", "events", "state")

    def __init__(self, state: State, dice: Dice) -> None:
        self.state, self.dice = state, dice
        self.events: list[Event] = []

    def deploy(self, block: Block) -> None:
        state = self.state
        if bar := bar_on_deploying(state, block):
            raise IllegalAction(*bar)
        pose, (interceptors, escorts) = deployed_at(state, block), state.scenario.flights
        self.state = replace(state, counters=with_counter(state.counters, state.active, Counter(pose)))
        self.events.append(events.Deployed(state.active, pose))
        if state.active == interceptors[-1]:
            self.state = replace(self.state, phase=Phase.INTERCEPTOR)
            self.events.append(events.TurnBegan(1))
            self.go_on_from(0)
        elif state.active + 1 == escorts.stop:
            self.approach()
        else:
            self.state = replace(self.state, active=state.active + 1)

    def approach(self) -> None:
        approached = roll_approach(self.state.scenario, self.dice)
        self.events.append(approached)
        self.state = replace(self.state, approach=BACK if approached.head_on else FORWARDS, active=0)

    def move(self, move: Move) -> None:
        state, end = self.state, move.end
        around = Surroundings.of(state)
        way, enemy = around.way_to(end), around.enemies.get(end.block)
        if isinstance(way, Bar):
            raise IllegalAction(*way)
        if enemy is None and move.hold_fire:
            raise IllegalAction("There is no enemy in that block, so no fire to hold.", "combat")
        moved = Counter(end, state.counters[state.active].hits)
        self.state = replace(state, counters=with_counter(state.counters, state.active, moved))
        self.events.append(events.Flew(state.active, around.start, way.rows, end))
        if enemy is not None:
            declared = attack_by(state, end, enemy)
            combat = as_answered(state, declared.holding_fire() if move.hold_fire else declared)
            if combat is None:
                sun = is_out_of_the_sun(state.weather, around.start, end)
                self.state = replace(self.state, attack=Attack(not move.hold_fire, sun))
                return
            self.fight(combat)
        self.go_on_from(state.active + 1)

    def answer(self, fires: bool) -> None:
        state, combat = self.state, pending_combat(self.state)
        self.state = replace(state, attack=None)
        self.fight(combat if fires else combat.without_reply() if state.attack else combat.holding_fire())
        self.go_on_from(state.active + 1)

    def forfeit(self) -> None:
        if self.state.phase is not Phase.ESCORT:
            raise IllegalAction("Only the escorts can turn the bombers round.", "forfeit")
        self.state = replace(self.state, phase=Phase.FORFEITED)
        self.events.append(events.Forfeited())

    def fight(self, combat: Combat) -> None:
        die = self.dice.roll(6) if combat.fire or combat.reply else None
        self.events.append(events.Fought(combat, die))
        if die:
            self.state = replace(self.state, counters=after_combat(self.state.counters, combat, die))

    def remove(self, flight: int, why: Departure) -> None:
        state = self.state
        self.events.append(events.Departed(flight, state.pose_of(flight), why))
        gone = state.counters[flight].departed(why)
        self.state = replace(state, counters=with_counter(state.counters, flight, gone))

    def go_on_from(self, flight: int) -> None:
        """Run on to the next decision, beginning with this flight in the current Phase."""
        interceptors, escorts = self.state.scenario.flights
        while not self.state.over:
            phase = self.state.phase
            if phase is Phase.INTERCEPTOR:
                if self._finds_mover(interceptors[flight:]):
                    return
                self._begin_bomber_phase()
                flight = 0
            elif phase is Phase.BOMBER:
                if self._finds_question(interceptors[flight:]):
                    return
                self.state, flight = replace(self.state, phase=Phase.ESCORT), escorts.start
            else:
                if self._finds_mover(range(flight, escorts.stop)):
                    return
                self._end_turn()
                flight = 0

    def _finds_mover(self, flights: range) -> bool:
        for flight in flights:
            counter = self.state.counters[flight]
            if counter.flipped:
                self.remove(flight, Departure.FLIPPED)
            elif counter.pose:
                self.state = replace(self.state, active=flight)
                if any(Surroundings.of(self.state).moves()):
                    return True
                self.remove(flight, Departure.NO_MOVE)
        return False

    def _begin_bomber_phase(self) -> None:
        state, scenario = self.state, self.state.scenario
        if not any(state.counters[flight].pose for flight in scenario.flights[INTERCEPTORS]):
            self.state = replace(state, phase=Phase.OVER)
            return
        columns, counters = scenario.shift(state.marker), list(state.counters)
        self.events.append(events.Shifted(columns))
        for flight, counter in enumerate(counters[: scenario.flights[ESCORTS].stop]):
            if counter.pose and (pose := counter.pose.shifted(columns)):
                counters[flight] = Counter(pose, counter.hits, counter.flipped)
            elif counter.pose:
                self.events.append(events.Departed(flight, counter.pose, Departure.LEFT_BEHIND))
                counters[flight] = counter.departed(Departure.LEFT_BEHIND)
        self.state = replace(state, phase=Phase.BOMBER, counters=tuple(counters))

    def _finds_question(self, interceptors: range) -> bool:
        poses = self.state.poses
        for flight in interceptors:
            if combat := overrun(self.state, poses, flight):
                fires = obvious_answer(combat.fire, combat.reply, self.state.counters[flight].flipped)
                if fires is None:
                    self.state = replace(self.state, active=flight)
                    return True
                self.fight(combat if fires else combat.holding_fire())
        return False

    def _end_turn(self) -> None:
        marker = self.state.marker + 1
        self.state = replace(
            self.state, marker=marker, phase=Phase.OVER if marker == TURNS else Phase.INTERCEPTOR
        )
        if marker < TURNS:
            self.events.append(events.TurnBegan(marker + 1))
