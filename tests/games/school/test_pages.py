import pytest
from django.test import Client

from games.play.actions.moves import act
from games.play.computer.turns import play_on
from games.play.models import Game
from games.school.models import Pass

pytestmark = pytest.mark.django_db


def begin(client, slug):
    response = client.post(f"/school/jet-duel/{slug}")
    return Game.objects.get(pk=response.url.rpartition("/")[2])


def play(game, *actions):
    for action in actions:
        game.refresh_from_db()
        act(game.id, game.host_id, game.seq, action)
        play_on(game.id)


def coach(client, game):
    return client.get(f"/games/{game.id}/coach").text


def pass_guns(client):
    game = begin(client, "guns")
    play(game, "dive LLR", "coast guns 821")
    return game, coach(client, game)


def test_a_newcomer_is_pointed_at_the_first_lesson(client):
    page = client.get("/school").text
    assert "Start with lesson 1: Fly and turn" in page
    assert "0 of 6 passed" in page
    assert not Game.objects.exists()


def test_a_lesson_is_an_unlisted_game_in_which_the_computer_has_the_other_seats(client):
    game = begin(client, "pair")
    assert (game.lesson, game.listed) == ("pair", False)
    assert {seat.key: seat.pilot for seat in game.seating} == {
        "141": "",
        "143": "",
        "821": "book",
        "823": "book",
    }
    assert game.id not in client.get("/").text


def test_a_double_click_begins_one_game_but_another_try_begins_afresh(client):
    game = begin(client, "guns")
    assert begin(client, "guns") == game
    assert begin(Client(), "guns") != game
    play(game, "level LLR")
    assert begin(client, "guns") != game


@pytest.mark.parametrize("path", ["/school/jet-duel/landing", "/school/chess/guns"])
def test_an_unknown_lesson_is_not_found(client, path):
    response = client.post(path)
    assert response.status_code == 404
    assert "no such lesson" in response.text


def test_an_ordinary_game_has_no_coach(client):
    assert client.get(client.post("/quick/wingman").url + "/coach").status_code == 404


def test_a_pass_is_kept_for_the_learner_alone(client):
    game, said = pass_guns(client)
    assert "Lesson passed" in said
    assert "Next: Missiles" in said
    assert "Lesson passed" in coach(Client(), game)
    assert Pass.objects.count() == 1
    page = client.get("/school").text
    assert "1 of 6 passed" in page
    assert "Continue with lesson 1" in page
    assert "0 of 6 passed" in Client().get("/school").text


def test_a_failure_offers_another_try_and_is_no_pass(client):
    game = begin(client, "guns")
    play(game, "level LLR")
    said = coach(client, game)
    assert "Not this time" in said
    assert "Try again" in said
    assert not Pass.objects.exists()


def test_a_verdict_stands_when_the_learner_flies_on(client):
    game = begin(client, "turning")
    play(game, "level LRL", "coast", "level LRL", "coast")
    assert 'id="fly-on" type="checkbox">' in coach(client, game)
    play(game, *["level RRR right", "coast"] * 3)
    said = coach(client, game)
    assert "Not this time" in said
    assert 'id="fly-on" type="checkbox" checked>' in said


def test_a_mistake_that_is_taken_back_is_forgotten(client):
    game = begin(client, "guns")
    play(game, "level LLR", "undo")
    assert "Guns reach 2 hexes" in coach(client, game)
    play(game, "dive LLR", "coast guns 821")
    assert "Lesson passed" in coach(client, game)


def test_undo_is_offered_only_for_a_mistake_that_it_would_take_back(client):
    game = begin(client, "guns")
    play(game, "level LLR")
    said = coach(client, game)
    assert "Undo that move" in said
    assert "Show me" not in said
    # The first mistake ended the lesson, so to take back a later flight would not help.
    play(game, "coast", "level LLR")
    assert "Undo that move" not in coach(client, game)
    # A turn rolls the die.
    game = begin(client, "guns")
    play(game, "dive LLL left")
    said = coach(client, game)
    assert "Try again" in said
    assert "Undo that move" not in said


@pytest.mark.parametrize(
    ("lesson", "mistake", "why"),
    [
        ("fighter-duel-lite/bounce", "B1 level AL", "cannot reach 4 points"),
        ("mig-alley-ace/marker", "1 level left", "gives you no shot"),
        ("spitfire/bounce", "speed 11", "No path from here gives a shot"),
    ],
)
def test_the_coach_stops_at_the_first_hopeless_move(client, lesson, mistake, why):
    game = Game.objects.get(pk=client.post(f"/school/{lesson}").url.rpartition("/")[2])
    play(game, mistake)
    said = coach(client, game)
    assert why in said
    assert "Show me" not in said


def test_a_lessons_header_has_its_number_and_goal_in_place_of_how_to_win(client):
    page = client.get(begin(client, "energy").get_absolute_url()).text
    assert "Lesson 2 of 6" in page
    assert "<b>Goal:</b> Turn twice" in page
    assert "To win:" not in page


def test_resigning_fails_the_lesson(client):
    game = begin(client, "energy")
    play(game, "resign")
    assert "The game ended before you met the goal" in coach(client, game)


def test_an_onlooker_gets_the_goal_and_an_offer_but_no_advice(client):
    game = begin(client, "guns")
    said = coach(Client(), game)
    assert "Fire your guns at MiG lead" in Client().get(game.get_absolute_url()).text
    assert "Try it yourself" in said
    assert "Show me" not in said


def test_the_last_lesson_leads_back_to_one_that_was_skipped_and_then_to_a_real_fight(client):
    game = begin(client, "pair")
    play(game, "level LLL", "coast", "level LRR", "coast heat 821")
    assert "Next: Fly and turn" in coach(client, game)
    for slug in ("turning", "energy", "seeing", "guns", "missiles"):
        Pass.objects.create(game=begin(client, slug))
    assert 'href="/new/jet-duel/' in coach(client, game)
    assert "6 of 6 passed" in client.get("/school").text
