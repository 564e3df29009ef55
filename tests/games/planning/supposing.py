"""Using the planning board's routes as its page does."""

from random import Random

from games.play.lobby.new_games import start_game
from games.play.store.rows import row_at
from rules.core.dice import SeededDice
from rules.pilots.rookie import rookie
from rules.registry import ruleset_named
from tests.games.play.sitting import RULES
from tests.rules.jet_duel.positions import jet, position

TURNING = "level LLL left"
"""A hard left turn by jet 141 in `chase`."""
CLOSING = "level LRL"
"""This flight takes 141 to the hex behind 821 in `chase`."""


class Planner:
    def __init__(self, client, game, url=None):
        self.client, self.game, self.url = client, game, f"{url or game.get_absolute_url()}/plans"

    def get(self, route="", **query):
        return self.client.get(f"{self.url}/{route}".rstrip("/"), query)

    def post(self, route, **data):
        return self.client.post(f"{self.url}/{route}", data, content_type="application/json")

    def lines(self):
        return self.get().json()["lines"]

    def play(self, action, after=None, **fields):
        """Make a move after an earlier answer, or else at the game's latest row, and return the answer."""
        spot = {"line": after["line"]["id"], "after": after["key"]} if after else {"start": self.game.seq}
        answer = self.post("move", **spot | {"action": action} | fields)
        assert answer.status_code == 200, answer.json()
        return answer.json()


def rolls_in(answer):
    """Return the chosen outcome of each roll of a move, with its chance, by the roll's name."""
    rolls = answer["line"]["moves"][answer["key"]]["rolls"]
    return {each["what"]: tuple(each["outcomes"][each["chosen"]]) for each in rolls}


def chase(blue, red, **options):
    """Start a game in which 141 is to move, four hexes behind 821."""
    state = position(jet(141, "Z18"), jet(821, "DD18"))
    holders = {seat.key: (blue, red)[seat.side] for seat in RULES.seats(state.scenario)}
    return start_game(blue, RULES, state.scenario, holders, position=RULES.dump_state(state), **options)


def under_way(slug, blue, red, actions=12, **options):
    """Start a game of the first scenario, from where some moves by rookies lead."""
    ruleset, dice, random = ruleset_named(slug), SeededDice(3), Random(3)
    scenario = next(iter(ruleset.scenarios().values()))
    state = ruleset.setup(scenario, dice).state
    for _ in range(actions):
        after = ruleset.apply(state, rookie(ruleset, state, random).action, dice).state
        state = after if ruleset.decision(after) else state
    holders = {seat.key: (blue, red)[seat.side] for seat in ruleset.seats(scenario)}
    return start_game(blue, ruleset, scenario, holders, position=ruleset.dump_state(state), **options)


def first_option(game, seq=None):
    state = game.ruleset.load_state(row_at(game, game.seq if seq is None else seq).state, game.scenario)
    return game.ruleset.format_action(game.ruleset.options(state)[0])
