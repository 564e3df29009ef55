"""A line's positions and chances are those of `apply`, and it leaves the real game and its dice alone."""

import re
from fractions import Fraction
from itertools import count, islice, pairwise
from math import prod
from random import Random

import msgspec
import pytest

from games.boards.contract import Presenter
from games.boards.registry import presenter_for
from games.planning.courses import unpacked
from games.planning.models import SavedLine
from games.play.actions.transaction import find_game
from games.play.models import Game
from games.play.store.rows import state_of
from rules.core.dice import NotedDice, ScriptedDice, SeededDice
from rules.core.rolls import Rolls, chance_of
from rules.pilots.at_random import at_random
from rules.pilots.rookie import rookie
from rules.registry import RULESETS
from rules.simulation import play_out
from tests.games.planning.supposing import Planner, under_way
from tests.games.resubmission.walking import database

FACES = {"die", "dice", "damage_die", "awareness_roll"}
"""The fields in which events and states merely note what a die showed."""


def effect(ruleset, step):
    """Return what a step did. In a game that does not name its rolls, every face is an outcome of its own."""
    faces = FACES if type(presenter_for(ruleset.slug)).rolls is not Presenter.rolls else ()

    def bare(data):
        if isinstance(data, dict):
            return {name: bare(each) for name, each in data.items() if name not in faces}
        return list(map(bare, data)) if isinstance(data, list | tuple) else data

    return bare([ruleset.dump_state(step.state), msgspec.to_builtins(step.events)])


class Short(Exception):
    pass


class Counted(ScriptedDice):
    def roll(self, sides):
        if not self.remaining:
            raise Short(sides)
        return super().roll(sides)


def every_way(ruleset, state, action, faces=(), chance=Fraction(1)):
    """Yield the chance and the step of each whole series of faces that an action can roll."""
    try:
        yield chance, ruleset.apply(state, action, Counted(*faces))
    except Short as short:
        [sides] = short.args
        if chance / sides < Fraction(1, 1000):
            raise
        for face in range(1, sides + 1):
            yield from every_way(ruleset, state, action, (*faces, face), chance / sides)


def rolling_actions(ruleset, seed):
    """Yield states and actions from games between rookies in every scenario, with their steps and dice."""
    for scenario in ruleset.scenarios().values():
        dice, random = SeededDice(seed), Random(seed)
        state = ruleset.setup(scenario, dice).state
        for _ in range(70):
            if not ruleset.decision(state):
                break
            action, noted = rookie(ruleset, state, random).action, NotedDice(dice)
            step = ruleset.apply(state, action, noted)
            yield state, action, step, noted.rolls
            state = step.state


@pytest.mark.slow
@pytest.mark.parametrize("slug", RULESETS)
def test_the_chance_of_an_actions_outcomes_is_the_share_of_all_dice_that_have_the_same_effect(slug):
    ruleset, read, random, counted, rolled = RULESETS[slug], presenter_for(slug).rolls, Random(1), {}, 0
    for state, action, step, dice in rolling_actions(ruleset, 1):
        named = list(read(state, step, dice))
        assert sum(each.dice for each in named) == len(dice)
        rolled += bool(dice)
        kind = tuple(re.sub(r".*?(’s| fires| looks| meets)( \w+).*", r"\1", each.what) for each in named)
        if not dice or counted.setdefault(kind, 0) >= 4:
            continue
        try:
            ways = [(chance, effect(ruleset, each)) for chance, each in every_way(ruleset, state, action)]
        except Short:
            continue
        counted[kind] += 1
        rolls = Rolls(ruleset, state, action, read)
        real = rolls.weigh(tuple(face for _, face in dice))
        wishes = {each.what: random.choice(each.outcomes).label for each in real}
        faces, wished = rolls.choose(wishes.get)
        supposed = ruleset.apply(state, action, ScriptedDice(*faces))
        for weighed, result in ((real, step), (wished, supposed)):
            share = sum(chance for chance, each in ways if each == effect(ruleset, result))
            assert chance_of(weighed) == pytest.approx(float(share))
    assert bool(sum(counted.values())) == bool(rolled)


@pytest.mark.parametrize("slug", RULESETS)
def test_every_die_of_a_random_game_belongs_to_one_named_roll(slug):
    ruleset, read, steps = RULESETS[slug], presenter_for(slug).rolls, 0
    for seed, scenario in enumerate([*ruleset.scenarios().values()] * 3):
        pilots = {seat.key: at_random for seat in ruleset.seats(scenario)}
        game = islice(play_out(ruleset, scenario, pilots, SeededDice(seed), Random(seed)), 150)
        for before, played in pairwise(game):
            named = read(before.step.state, played.step, played.rolls)
            assert sum(each.dice for each in named) == len(played.rolls), played.step.events
            steps += 1
    assert steps


def plan(planner, seed, moves=10):
    """Play random moves with random outcomes, and return every answer without its random names."""
    game, random, answer, answers = planner.game, Random(seed), None, []
    ruleset, state = game.ruleset, state_of(game)
    while ruleset.decision(state) and len(answers) < moves:
        text = ";".join(map(ruleset.format_action, random.choice(ruleset.moves(state))))
        first = planner.play(text, answer)
        rolls = first["line"]["moves"][first["key"]]["rolls"]
        wishes = [(each["what"], random.choice(each["outcomes"])[0]) for each in rolls]
        again = {"line": first["line"]["id"], "wishes": wishes, "replaces": first["key"]}
        answers.append(answer := planner.play(text, answer, **again))
        course = unpacked(game, SavedLine.objects.get(pk=answer["line"]["id"]).course)
        state = ruleset.load_state(course.acts[-1].row.state, game.scenario)
    spot = {"line": answer["line"]["id"], "after": answer["key"]}
    answers += [planner.get(route, **spot).json() for route in ("line", "position", "first-move")]
    answers.append(planner.get("overlays", **spot).text)
    text, names = msgspec.json.encode(answers).decode(), count()
    for key in dict.fromkeys(re.findall(r'"([0-9a-f]{10})"', text)):
        text = text.replace(key, f"key{next(names)}")
    return course, re.sub(r'"(id|updated)":"?[\d.]+"?|(token|once)\\" value=\\"[\w-]+', "", text)


@pytest.mark.parametrize("seed", range(2))
@pytest.mark.parametrize("slug", RULESETS)
def test_a_line_is_apply_with_its_dice_whatever_the_secret_and_changes_no_game(
    player, opponent, client_of, slug, seed
):
    game = under_way(slug, player, opponent, 10 + 25 * seed)
    planner = Planner(client_of(player), game)
    before = database()
    course, answers = plan(planner, seed)
    assert [table for table, rows in database().items() if rows != before[table]] == ["planning_savedline"]

    ruleset, state = game.ruleset, state_of(game)
    for act in course.acts:
        dice = ScriptedDice(*(face for _, face in act.row.dice))
        state = ruleset.apply(state, ruleset.parse_action(act.row.action), dice).state
        assert (ruleset.load_state(act.row.state, game.scenario), dice.remaining) == (state, [])
    assert course.chance == pytest.approx(
        prod(roll.outcome.chance for act in course.acts for roll in act.rolls)
    )

    SavedLine.objects.all().delete()
    Game.objects.update(secret="another secret", rolled=77, pilot_seed="another seed")
    assert plan(Planner(client_of(player), find_game(game.id)), seed)[1] == answers
    assert game.secret not in answers
