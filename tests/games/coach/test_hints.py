import re

import pytest

from games.boards.registry import PRESENTERS
from games.coach.hints import HINTS
from games.planning.picks import picks_for
from games.play.actions.moves import act
from games.play.actions.transaction import find_game
from games.play.lobby.new_games import Computer, start_game
from games.play.models import Game
from games.play.store.rows import state_of
from rules.core.dice import SeededDice
from rules.registry import RULESETS
from tests.games.coach.reviewing import AWAY
from tests.games.play.sitting import stored

ROOKIE = Computer("rookie")


def ask(client, game, seq=0, **fields):
    return client.post(f"/games/{game.id}/hint/{seq}", fields)


def test_a_hint_picks_a_legal_move_and_changes_nothing(on_his_tail, player, client_of):
    game, client = on_his_tail(ROOKIE), client_of(player)
    assert 'id="ask-for-hint"' in client.get(game.get_absolute_url()).text
    words = ask(client, game).json()["words"]
    assert (find_game(game.id).seq, find_game(game.id).rolled) == (0, 0)
    assert act(game.id, player.pk, 0, " ".join(words)).seq == 1


def test_a_hint_says_what_it_has_over_the_move_that_the_player_has_picked(on_his_tail, player, client_of):
    game = on_his_tail(ROOKIE)
    before = stored(game)
    hint = ask(client_of(player), game, picked=AWAY).json()
    assert re.search(r"\d", hint["why"])
    assert [line["title"] for line in hint["lines"]] == ["The ace’s move", "You had selected"]
    assert hint["lines"][1]["label"].startswith("Climb")
    assert "Blue lead</b> climbs" in " ".join(hint["lines"][1]["steps"][0]["words"].split())
    assert stored(game) == before


def test_a_hint_tells_nothing_of_the_dice_to_come(on_his_tail, player, client_of):
    one, other = on_his_tail(ROOKIE), on_his_tail(ROOKIE)
    assert one.secret != other.secret
    assert ask(client_of(player), one).json() == ask(client_of(player), other).json()


@pytest.mark.parametrize("picked", ["nonsense", "level LLLLLL", "level LRR;coast;coast"])
def test_a_pick_that_is_no_move_is_left_out_of_the_comparison(on_his_tail, player, client_of, picked):
    assert ask(client_of(player), on_his_tail(ROOKIE), picked=picked).json()["why"]


@pytest.mark.parametrize("slug", PRESENTERS)
def test_every_game_has_a_reason_and_a_line_with_its_hint(slug, player, client_of, monkeypatch):
    # A worker process would not know a game that only the tests register.
    monkeypatch.setattr("games.due.pool.run", lambda function, *args: function(*args))
    ruleset = RULESETS[slug]
    scenario = ruleset.scenarios()[PRESENTERS[slug].quick_scenario]
    game = start_game(player, ruleset, scenario, {seat.key: player for seat in ruleset.seats(scenario)})
    hint = ask(client_of(player), game, game.seq).json()
    assert hint["why"].endswith(".")
    assert all('id="pieces"' in step["html"] for step in hint["lines"][0]["steps"])
    assert hint["lines"][0]["steps"][0]["html"] != hint["start"]


@pytest.mark.parametrize("terms", [{"rated": True}, {"arranged": True}])
def test_no_hint_in_a_rated_or_arranged_game(on_his_tail, player, client_of, terms):
    game, client = on_his_tail(ROOKIE), client_of(player)
    Game.objects.update(**terms)
    assert ask(client, game).status_code == 403
    assert 'id="ask-for-hint"' not in client.get(game.get_absolute_url()).text


def test_no_hint_against_a_person(on_his_tail, player, opponent, client_of):
    answer = ask(client_of(player), on_his_tail(opponent))
    assert (answer.status_code, answer.json()["detail"]) == (
        403,
        "Hints are for casual games against the computer.",
    )


def test_no_hint_for_a_spectator_or_for_another_moment(on_his_tail, player, outsider, client, client_of):
    game = on_his_tail(ROOKIE)
    assert [ask(each, game).status_code for each in (client, client_of(outsider))] == [403, 403]
    assert ask(client_of(player), game, 7).status_code == 409


def test_hints_are_rationed(on_his_tail, player, client_of, settings, monkeypatch):
    settings.RATE_LIMITS = True
    monkeypatch.setattr("games.players.limits.WINDOW", 10**9)
    game = on_his_tail(ROOKIE)
    for _ in range(HINTS.a_minute):
        HINTS.spend(player.pk)
    answer = ask(client_of(player), game)
    assert (answer.status_code, "30 hints a minute" in answer.json()["detail"]) == (429, True)


@pytest.mark.parametrize("slug", PRESENTERS)
def test_a_pilots_moves_can_be_shown_in_every_games_choices(slug):
    ruleset, presenter, dice = RULESETS[slug], PRESENTERS[slug], SeededDice(3)
    state = ruleset.setup(ruleset.scenarios()[presenter.quick_scenario], dice).state
    for turn in range(8):
        choices, moves = presenter.choices(state), ruleset.moves(state)
        move = moves[turn % len(moves) // 2]
        picked = picks_for(ruleset, state, choices, [ruleset.format_action(action) for action in move])
        assert picked.words or any(picked.label.startswith(each.label) for each in choices.exits)
        for action in move:
            state = ruleset.apply(state, action, dice).state


def test_a_path_in_another_order_is_shown_as_the_offer_with_the_same_effect(on_his_tail):
    game = on_his_tail(ROOKIE)
    state = state_of(game)
    choices = PRESENTERS["jet-duel"].choices(state)
    one, other = (picks_for(game.ruleset, state, choices, [f"level {path}"]) for path in ("LRR", "RRL"))
    assert one == other
    assert sorted(one.words[1]) == ["L", "R", "R"]
