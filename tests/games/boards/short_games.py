"""A few scripted moves of each game, from positions whose figures are easy to work out by hand."""

from games.boards.contract import Moment
from rules.core.contract import Choice, Step
from rules.core.dice import NotedDice, ScriptedDice
from rules.registry import RULESETS
from rules.simulation import Played, record_of
from tests.rules.dogfight import positions as dogfight
from tests.rules.fighter_duel_lite import positions as lite
from tests.rules.jet_duel.positions import jet, plane, position
from tests.rules.mig_alley_ace import positions as mig_alley
from tests.rules.spitfire import positions as spitfire


class Dice(ScriptedDice):
    """The given faces, and then the middle face of each die."""

    def roll(self, sides):
        return super().roll(sides) if self.remaining else sides // 2


def scripted(slug, state, *actions):
    """The record of these actions. Each is notation, or a tuple of notation and the faces that it rolls."""
    ruleset, game = RULESETS[slug], [Played(None, None, (), Step(state, ()))]
    for each in actions:
        text, *faces = [each] if isinstance(each, str) else each
        before, action, dice = game[-1].step.state, ruleset.parse_action(text), NotedDice(Dice(*faces))
        step = ruleset.apply(before, action, dice)
        game.append(Played(ruleset.decision(before).seat, Choice(action), tuple(dice.rolls), step))
    return record_of(ruleset, state.scenario, {}, game)


def moments_in(record):
    ruleset = RULESETS[record.ruleset]
    scenario = ruleset.load_scenario(record.scenario)
    return [Moment(ruleset, scenario, row) for row in record.rows]


def jet_dives():
    """A jet at altitude 3.1 with 15 points dives one step, flies three hexes, and brakes by 2 points."""
    return scripted("jet-duel", position(jet(141, "R18")), "dive LRL", "brake-2")


def missile_chase(*faces, shot="heat", rows=None):
    """Jet 141 launches at 821 in turn 1, and the missile attacks in turn 2, before 821 has moved again."""
    armed = plane(heat="aim-9b", radar_missile="aim-7f", radar=5)
    jets = jet(141, "R18", airspeed=4, aircraft=armed), jet(821, "BB18", airspeed=4)
    actions = [
        *("level LRLR", f"coast {shot} 821", "level LRL", "coast"),
        *("level LRLR", "coast", "level LRL", "coast"),
        *("level LRLR", ("coast" if shot == "heat" else "coast guide", *faces)),
    ]
    return scripted("jet-duel", position(*jets), *actions[:rows])


def lite_climbs():
    """A fighter on the middle step with energy 5 climbs a step, and flies two hexes east."""
    return scripted("fighter-duel-lite", lite.position("0,0 1 E 5"), "B1 climb AA")


def lite_leaves():
    return scripted("fighter-duel-lite", lite.position("0,0 1 E 5"), "B1 leave")


def spitfire_bends():
    """A Spitfire at level 10 and speed 8 drops a level, flies six hexes north, turns right and flies on."""
    moves = "speed 8 dive 1", "forward 6", "right", "forward", "confirm"
    return scripted("spitfire", spitfire.position(spitfire.plane("B1")), *moves)


def sabre_climbs():
    """A Sabre at altitude 3 and speed 8, facing north, climbs one level in its first move."""
    return scripted("mig-alley-ace", mig_alley.position(mig_alley.sabre()), "1 climb 1 straight")


def flights_fly():
    """Two interceptor flights move. The first flies two blocks on, level, in row 5. The bombers then move."""
    state = dogfight.position(["3,5,M F", "10,8,R F"])
    moves = (dogfight.Move(dogfight.at(end)) for end in ("5,5,M F", "12,8,R F"))
    return scripted("dogfight", state, *map(RULESETS["dogfight"].format_action, moves))
