"""Starting and playing games of Jet Duel without a server."""

from random import Random

from django.utils import timezone

from games.play.actions.moves import act
from games.play.actions.transaction import changing, find_game
from games.play.computer.turns import COMPUTER_TURNS, play_on
from games.play.lobby.new_games import start_game
from games.play.store.records import record_of
from games.play.store.rows import state_of
from rules.pilots.rookie import rookie
from rules.registry import ruleset_named

RULES = ruleset_named("jet-duel")


def start_mirror(host, blue, red, **options):
    scenario = RULES.scenarios()["mirror"]
    holders = {seat.key: (blue, red)[seat.side] for seat in RULES.seats(scenario)}
    return start_game(host, RULES, scenario, holders, **options)


def against(person, pilot):
    """A game of `mirror` in which this computer pilot has the first move, and the person the other side."""
    game = start_mirror(person, person, person)
    with changing(game.id) as game:
        game.seats.filter(side=game.deciding_seat.side).update(player=None, pilot=pilot)
        del game.seating
    return game


def options_in(game):
    return [RULES.format_action(option) for option in RULES.options(state_of(game))]


def move(game, action=None):
    """As whoever is deciding: this action, or the one that the rookie would choose."""
    action = action or RULES.format_action(rookie(RULES, state_of(game), Random(0)).action)
    return act(game.id, game.deciding_seat.player_id, game.seq, action)


def let_computers_play(game):
    while game.deciding_seat and game.deciding_seat.pilot:
        play_on(game.id)
        game = find_game(game.id)
    return game


def due_games():
    return [job.key for job in COMPUTER_TURNS.jobs.filter(due__lte=timezone.now())]


def stored(game):
    """All that a refusal must leave as it was."""
    game = find_game(game.id)
    return game.version, game.rolled, game.rows.count(), record_of(game)
