import pytest

from games.play.models import Game
from games.players.limits import Limit
from rules.core.abilities import Chances
from rules.registry import RULESETS
from tests.games.play.sitting import RULES, move, options_in

pytestmark = pytest.mark.django_db

MIRROR = {"ruleset": "jet-duel", "scenario": "mirror"}


@pytest.fixture
def known_chances(monkeypatch):
    """Each option's shot is a thousandth of its index, and its risk is a half."""

    def chances(ruleset, state):
        return [Chances(option, index / 1000, 0.5) for index, option in enumerate(ruleset.options(state))]

    monkeypatch.setattr(type(RULES), "chances", chances)


@pytest.mark.parametrize("slug", RULESETS)
def test_there_is_a_preview_for_each_option(call, player, slug):
    terms = {"ruleset": slug, "scenario": next(iter(RULESETS[slug].scenarios())), "sides": ["me", "me"]}
    game = call(player, "/games", terms).json()
    previews = call(player, f"/games/{game['id']}/previews").json()
    assert [each["action"] for each in previews] == game["options"] != []


def test_anyone_who_can_watch_gets_the_rulesets_figures(call, duel, player, opponent, known_chances):
    figures = [{"action": each, "shot": n / 1000, "risk": 0.5} for n, each in enumerate(options_in(duel))]
    for who in (player, opponent, None):
        assert call(who, f"/games/{duel.id}/previews").json() == figures
    assert call("wrong", f"/games/{duel.id}/previews").status_code == 401


def test_a_private_game_looks_like_no_game_to_an_outsider(call, duel, opponent, outsider):
    Game.objects.update(private=True)
    missing = call(outsider, "/games/nosuchgame/previews")
    for who in (outsider, None):
        answer = call(who, f"/games/{duel.id}/previews")
        assert (answer.status_code, answer.json()) == (404, missing.json())
    assert call(opponent, f"/games/{duel.id}/previews").status_code == 200


def test_a_game_that_is_not_being_played_has_no_previews(call, duel, player, known_chances):
    unfilled = call(player, "/games", MIRROR | {"sides": ["me", "open"]}).json()
    move(duel, "resign")
    assert [call(player, f"/games/{each}/previews").json() for each in (unfilled["id"], duel.id)] == [[], []]


def test_a_game_without_aids_refuses_until_it_is_over(call, player, known_chances):
    assert call(player, "/games", MIRROR | {"sides": ["me", "me"]}).json()["aids"] is True
    assert call(player, "/games", MIRROR | {"sides": ["me", "me"], "aids": "no"}).status_code == 422
    game = call(player, "/games", MIRROR | {"sides": ["me", "me"], "aids": False}).json()
    path = f"/games/{game['id']}"
    assert game["aids"] is False
    for who in (player, None):
        answer = call(who, f"{path}/previews")
        assert (answer.status_code, "without aids" in answer.json()["detail"]) == (403, True)
    call(player, f"{path}/actions", {"seq": game["seq"], "action": "resign"})
    assert call(player, f"{path}/previews").json() == []


def test_previews_are_limited_for_each_player_or_address(call, duel, player, monkeypatch, time_machine):
    time_machine.move_to("2030-01-01 12:00:00+00:00", tick=False)
    monkeypatch.setattr("games.api.routes.PREVIEWS", Limit(1, "requests for previews"))
    answers = [call(who, f"/games/{duel.id}/previews") for who in (None, None, player, player)]
    assert [answer.status_code for answer in answers] == [200, 429, 200, 429]
