"""A game that is set up without aids shows nobody its shot and risk."""

from dataclasses import dataclass

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from msgspec import Struct

from games.boards.aids import without_aids
from games.boards.contract import Choices, Group, Odds, Pick
from games.boards.previews import AREAS, ATTACK, COMMIT, NOTES, Area, Attack, Note
from games.boards.registry import presenter_for
from games.play.actions.transaction import find_game
from games.play.lobby.new_games import Computer, Guest
from games.play.lobby.rematches import rematch
from games.play.models import Game
from tests.games.play.sitting import let_computers_play, move, start_mirror

ODDS = Odds("37%", "41%", danger=True)
AIDS = ("37%", "41%", "43%", "He can hit you")
THE_REST = ("Roll 5+", "Far right", "You would leave the board", "Guns at MiG lead", "Fly on")


def aided_choices():
    choices = Choices("jet-duel", groups=[Group("Path", [Pick("R", "Right")])])
    choices.offer((), "R", "Roll 5+", odds=ODDS)
    choices.show(("R",), AREAS, (Area("0:R", "0 0", "Far right", ODDS),))
    choices.show(("R",), ATTACK, Attack("Guns at MiG lead", (("43%", "hit"),), "No modifiers."))
    choices.show(
        ("R",), NOTES, (Note("He can hit you", "danger", aid=True), Note("You would leave the board"))
    )
    choices.show(("R",), COMMIT, "Fly on")
    return choices


@pytest.fixture
def purist(duel):
    Game.objects.update(aids=False)
    return find_game(duel.id)


@pytest.mark.parametrize("aids", [True, False])
def test_the_panel_of_players_and_spectators_lacks_only_the_aids(
    duel, player, opponent, outsider, client_of, monkeypatch, aids
):
    Game.objects.update(aids=aids)
    monkeypatch.setattr(presenter_for("jet-duel"), "choices", lambda state: aided_choices())
    for who, path in (
        (player, ""),
        (player, "/panel"),
        (opponent, "/panel?study"),
        (outsider, "/panel?study"),
    ):
        page = client_of(who).get(f"/games/{duel.id}{path}").text
        assert [text in page for text in AIDS] == [aids] * len(AIDS)
        assert [text for text in THE_REST if text not in page] == []


def test_odds_are_found_in_a_games_own_views():
    class Arrow(Struct, frozen=True):
        name: str
        odds: Odds | None

    @dataclass(frozen=True)
    class Fan:
        arrows: tuple
        best: Odds | None

    choices = Choices("jet-duel")
    for word in "LR":
        choices.show(("level", word), "fan.html", Fan((Arrow("left", ODDS),), ODDS))
    assert without_aids(choices).previews == [
        ("fan.html", Fan((Arrow("left", None),), None), "level/L|level/R")
    ]


@pytest.mark.parametrize(("ticked", "aids"), [({}, True), ({"without_aids": "on"}, False)])
def test_the_form_sets_it_and_the_invitation_and_the_table_say_so(player, opponent, client_of, ticked, aids):
    host = client_of(player)
    assert 'name="without_aids"' in host.get("/new/jet-duel/mirror").text
    host.post("/new/jet-duel/mirror", {"lineup": "friend", **ticked})
    game = Game.objects.get()
    assert game.aids is aids
    for path in (game.invitations.get().get_absolute_url(), game.get_absolute_url()):
        assert ("nobody is shown shot and risk" in client_of(opponent).get(path).text) is not aids


def test_a_challenge_says_so_beside_its_buttons(player, opponent, client_of):
    game = start_mirror(player, player, Guest("friend", reserved_for=opponent), aids=False)
    assert "nobody is shown shot and risk" in client_of(opponent).get(f"/games/{game.id}/panel").text


def test_a_rematch_keeps_it(purist, player):
    move(purist, "resign")
    assert rematch(purist.id, player).aids is False


def test_nobody_plays_on_from_the_game_or_its_record_until_it_is_over(purist, outsider, client_of):
    client, game = client_of(outsider), move(purist)
    record = SimpleUploadedFile("game.json", client.get(f"/games/{game.id}/record").content)
    copy = client.post("/open", {"record": record}).url.partition("?")[0]
    forks = [f"{each}/fork/{game.seq}" for each in (game.get_absolute_url(), copy)]
    for fork in forks:
        answer = client.post(fork, {"lineup": "both"})
        assert (answer.status_code, "without aids" in answer.text) == (403, True)
    move(game, "resign")
    assert [client.post(fork, {"lineup": "both"}).status_code for fork in forks] == [302, 302]


def test_the_ace_gives_no_hint(player, client_of):
    game = let_computers_play(start_mirror(player, player, Computer("book"), aids=False))
    answer = client_of(player).post(f"/games/{game.id}/hint/{game.seq}")
    assert (answer.status_code, "without aids" in answer.json()["detail"]) == (403, True)


def test_the_plain_pick_is_preselected_in_place_of_the_one_with_the_best_odds():
    choices = Choices(
        "jet-duel", groups=[Group("Turn", [Pick("left", "Left"), Pick("on", "On", plain=True)])]
    )
    choices.offer((), "left", preferred=True, odds=Odds.of(0.5, 0))
    choices.offer((), "on", odds=Odds.of(0, 0.5))
    assert without_aids(choices).tree == {"": {"left": {}, "on": {"preferred": True}}}
