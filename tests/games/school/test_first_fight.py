"""Who gets the first fight, and what its coach says."""

from collections import Counter

import pytest

from games.boards.jet_duel.lessons.tips import TIPS
from games.play.actions.moves import act
from games.play.models import Game
from games.school.models import Pass
from rules.jet_duel.actions import Fire
from tests.games.school.learners import button_pusher, obedient, take

FIGHT, USUAL = "/school/jet-duel/first-fight", "/quick/wingman"


def button(client):
    """Return the address to which the front page's "Play the computer" posts."""
    return client.get("/").text.partition('">Play the computer')[0].rpartition('"')[2]


def start(client, address):
    return Game.objects.get(pk=client.post(address).url.rpartition("/")[2])


def test_a_newcomer_gets_one_jet_in_a_game_that_they_can_come_back_to(db, client):
    assert button(client) == FIGHT
    game = start(client, FIGHT)
    assert [seat.key for seat in game.seating if not seat.pilot] == ["141"]
    assert "Turn 1 of 40" in client.get(game.get_absolute_url()).text
    assert game.id in client.get("/mine").text
    assert button(client) == FIGHT


@pytest.mark.parametrize("address", [FIGHT, USUAL])
def test_someone_who_has_finished_a_game_is_no_newcomer(db, client, address):
    game = start(client, address)
    act(game.id, game.host_id, None, "resign")
    assert button(client) == USUAL


def test_a_lesson_ends_being_a_newcomer_only_once_it_is_passed(db, client):
    game = start(client, "/school/jet-duel/guns")
    act(game.id, game.host_id, None, "resign")
    assert button(client) == FIGHT
    Pass.objects.create(game=game)
    assert button(client) == USUAL


def test_a_finished_fight_offers_another_and_a_lesson_and_a_full_fight(db, client):
    game = start(client, FIGHT)
    act(game.id, game.host_id, None, "resign")
    said = client.get(f"/games/{game.id}/coach").text
    assert all(step in said for step in ("Play again", "Take a lesson", "Fly a full fight", "Debrief"))


def tips_heard(learner, seed):
    """Return each tip that the coach gave, in order, and the marks."""
    heard, tips = [], [tip.text for tip in TIPS]

    def listener(ruleset, lesson, attempt, random):
        heard.append(lesson.advise(attempt).text)
        return learner(ruleset, lesson, attempt, random)

    marks = take("jet-duel", "first-fight", listener, seed)
    return [text for text in heard if text in tips], marks


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(3))
def test_each_tip_is_given_once_and_shot_is_explained_before_the_first_one(seed):
    heard, marks = tips_heard(obedient, seed)
    assert set(Counter(heard).values()) == {1}
    assert "gold button" in heard[0]
    shot, missile = (
        next(n for n, text in enumerate(heard) if word in text) for word in ("Shot is", "launch")
    )
    assert shot < missile
    assert any(isinstance(play.action, Fire) and play.action.shot for play in marks.attempt.plays)
    assert marks.attempt.state.over


@pytest.mark.slow
def test_a_pilot_who_flies_straight_off_the_board_was_warned_and_is_told_why_he_lost():
    heard, marks = tips_heard(button_pusher(), seed=1)
    assert any("edge of the board" in text for text in heard)
    assert not marks.verdict.passed
    assert "flew off the edge" in marks.verdict.why


def test_every_tip_fits_a_phone():
    assert max(len(tip.text) for tip in TIPS) <= 200
