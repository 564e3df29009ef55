"""A move that comes with the next action for each outcome of its dice."""

from itertools import count

import pytest

from games.play.actions.moves import act
from games.play.actions.transaction import find_game
from games.play.lobby.new_games import start_game
from games.play.models import Game
from games.play.refusals import Conflict, Illegal
from games.play.store.records import record_of
from games.play.store.rows import rows_of, state_of
from rules.core.dice import CommittedDice, commitment
from rules.core.records import PLANNED
from rules.core.verification import verify
from tests.games.play.sitting import RULES, stored
from tests.games.players.test_identities import heard_at_table
from tests.rules.jet_duel.positions import jet, position

TURN = "level RRR gentle-right"
"""At level 3 with wings level this needs 1 + 2 + 1, so a 1 fails and a 10 makes it."""
PLANS = {"turned": "coast", "failed": "brake-1"}


@pytest.fixture
def start(player, opponent):
    def start(die, *others, **fields):
        """A game in which `player` is to fly, and whose first die will show this face."""
        state = position(jet(141, "DD18", **fields), *others)
        holders = {seat.key: (player, opponent)[seat.side] for seat in RULES.seats(state.scenario)}
        game = start_game(player, RULES, state.scenario, holders, position=RULES.dump_state(state))
        secrets = (f"{number:064x}" for number in count())
        secret = next(each for each in secrets if CommittedDice(each, 0).roll(10) == die)
        Game.objects.filter(pk=game.pk).update(secret=secret, commitment=commitment(secret))
        return find_game(game.id)

    return start


def played(game):
    return [(row.action, *row.reasons) for row in rows_of(find_game(game.id), 1)]


@pytest.mark.parametrize(("die", "throttle"), [(10, "coast"), (1, "brake-1")])
def test_the_plan_for_the_result_is_played_as_an_ordinary_row_in_the_same_change(
    start, player, die, throttle
):
    game = act(start(die).id, player.pk, 0, TURN, then=PLANS)
    assert played(game) == [(TURN,), (throttle, PLANNED)]
    assert (game.version, game.deciding == "141") == (1, False)
    verify(record_of(act(game.id, player.pk, None, "resign")), RULES)


def test_a_result_without_a_plan_leaves_the_player_to_decide(start, player):
    game = act(start(10).id, player.pk, 0, TURN, then={"turned": "", "failed": "coast"})
    assert (played(game), game.deciding, state_of(game).move.turned) == ([(TURN,)], "141", True)


def test_a_result_that_leaves_a_shot_is_put_to_the_player(start, player):
    game = act(start(10, jet(821, "GG21", heading=2)).id, player.pk, 0, TURN, then={"failed": "coast"})
    assert (played(game), game.deciding) == ([(TURN,)], "141")
    assert played(act(game.id, player.pk, 1, "coast guns 821"))[1] == ("coast guns 821",)


@pytest.mark.parametrize("die", [1, 10])
@pytest.mark.parametrize(
    ("then", "said"),
    [
        ({"failed": "burner"}, "The plan for 'failed' is not allowed: This jet has no afterburner"),
        ({"failed": "sideways"}, "The plan for 'failed' cannot be read"),
        ({"failed": "coast; coast"}, "cannot be read"),
        ({"failed": "level LLR"}, "has flown"),
        ({"failed": "coast" + " " * 200 + "guide"}, "at most 200 characters"),
        ({"turned": "coast"}, "only for 'failed', but has one for 'turned'"),
        ({"exploded": "coast"}, "has one for 'exploded'"),
    ],
)
def test_a_bad_plan_is_refused_whatever_the_die_would_show_and_changes_nothing(
    start, player, die, then, said
):
    game = start(die, jet(821, "GG21", heading=2))
    before = stored(game)
    with pytest.raises(Illegal, match=said):
        act(game.id, player.pk, 0, TURN, then=then)
    assert stored(game) == before


def test_a_planned_move_that_is_sent_twice_is_played_once(start, player):
    game = act(start(10).id, player.pk, 0, TURN, then=PLANS)
    with pytest.raises(Conflict, match="moved on"):
        act(game.id, player.pk, 0, TURN, then=PLANS)
    assert len(played(game)) == 2


def test_a_planned_throttle_cannot_be_taken_back_since_the_next_pilot_has_rolled(start, player):
    game = act(start(10).id, player.pk, 0, "level LLR", then={"straight": "coast"})
    assert (played(game), game.deciding) == ([("level LLR",), ("coast", PLANNED)], "143")
    with pytest.raises(Illegal, match="only your own last choice"):
        act(game.id, player.pk, game.seq, "undo")


def test_a_plain_form_carries_plans(start, player, client_of):
    game = start(1)
    form = {"seq": 0, "whole": TURN, "then-turned": "coast", "then-failed": "brake-1"}
    assert client_of(player).post(f"/games/{game.id}/play", form).status_code == 302
    assert played(game) == [(TURN,), ("brake-1", PLANNED)]


@pytest.mark.django_db(transaction=True)
def test_a_socket_carries_plans_and_refuses_those_of_the_wrong_shape(start, player, client_of):
    game = start(1)
    moves = [
        {"type": "act", "seq": 0, "action": TURN, "then": then} for then in (["coast"], {"failed": 1}, PLANS)
    ]
    heard = heard_at_table(client_of(player), game, *moves)
    assert [kind for kind in heard if kind != "update"] == ["refusal", "refusal", "accepted"]
    assert played(game) == [(TURN,), ("brake-1", PLANNED)]
