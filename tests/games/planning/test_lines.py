import pytest

from games.planning import shelf, views
from games.planning.models import SavedLine
from games.play.actions.moves import act
from games.play.actions.transaction import find_game
from games.play.lobby.new_games import Guest
from games.play.store.records import import_record
from games.players.limits import Limit
from games.players.relations import relate
from rules.core.dice import ScriptedDice
from tests.games.coach.reviewing import AWAY
from tests.games.coach.test_fair_play import upload
from tests.games.planning.supposing import CLOSING, TURNING, Planner, chase, first_option, rolls_in, under_way
from tests.games.play.long_games import played
from tests.games.play.sitting import RULES, start_mirror

TURN, GUNS = "Blue lead’s turn", "Blue lead’s guns"


@pytest.fixture
def planner(player, opponent, client_of):
    return Planner(client_of(player), chase(player, opponent))


@pytest.fixture
def really(planner, monkeypatch):
    """Plays an action in the real game, with these dice."""

    def really(action, *faces):
        monkeypatch.setattr("games.play.actions.moves.CommittedDice", lambda *secret: ScriptedDice(*faces))
        game = find_game(planner.game.id)
        planner.game = act(game.id, game.deciding_seat.player_id, game.seq, action)

    return really


def test_the_likeliest_outcome_is_chosen_and_another_can_be_wished_for(planner):
    # A type B jet at speed 3 and level 3 needs a 1, and has -1 for starting with its wings level.
    made = planner.play(TURNING)
    assert rolls_in(made) == {TURN: ("Made", "90%")}
    failed = planner.play(TURNING, line=made["line"]["id"], wishes=[(TURN, "Failed")], replaces=made["key"])
    assert rolls_in(failed) == {TURN: ("Failed", "10%")}
    [line] = planner.lines()
    assert (line["chance"], line["title"]) == ("10% likely", "Blue lead fails to turn left")


def test_an_attack_is_one_roll_of_two_dice(planner):
    answer = planner.play("coast guns 821", planner.play(CLOSING))
    attack = answer["line"]["moves"][answer["key"]]["rolls"][0]
    # The same heading and a covered path give +2, so a 6 or a 7 is a near miss, and an 8 or more hits.
    # Four faces of the D6 then shoot the target down.
    expected = [["Miss", "50%"], ["Near miss", "20%"], ["Damaged", "10%"], ["Downed", "20%"]]
    assert (attack["what"], attack["outcomes"]) == (GUNS, expected)


def test_the_throttle_that_was_set_for_each_outcome_follows_the_roll(planner):
    then = {"turned": "brake-2", "failed": "coast"}
    for outcome, throttle in (("Made", "brake-2"), ("Failed", "coast")):
        answer = planner.play(TURNING, then=then, wishes=[(TURN, outcome)])
        course = views.unpacked(planner.game, SavedLine.objects.get(pk=answer["line"]["id"]).course)
        assert [each.row.action for each in course.acts] == [TURNING, throttle]


def test_another_move_branches_and_the_same_move_only_steps_forward(planner):
    first = planner.play(CLOSING)
    held, fired = planner.play("coast", first), planner.play("coast guns 821", first)
    assert [(each["name"], each["keys"]) for each in planner.lines()] == [
        ("Line A", [first["key"], held["key"]]),
        ("Line B", [first["key"], fired["key"]]),
    ]
    assert planner.lines()[1]["title"].startswith("Move 2: Blue lead fires guns")
    assert planner.play("coast", fired | {"key": first["key"]})["key"] == held["key"]
    assert SavedLine.objects.count() == 2


def test_other_dice_in_the_middle_of_a_line_lose_none_of_it(planner):
    made = planner.play(TURNING)
    planner.play("coast", made)
    planner.play(TURNING, line=made["line"]["id"], wishes=[(TURN, "Failed")], replaces=made["key"])
    assert [len(each["keys"]) for each in planner.lines()] == [2, 1]


def test_a_line_follows_the_game_through_another_face_with_the_same_outcome(planner, really):
    second = planner.play("coast", planner.play(TURNING))
    really(TURNING, 10)
    [line] = planner.lines()
    assert (line["standing"], line["start"], line["keys"]) == ("ahead", 1, [second["key"]])
    assert planner.get("first-move", line=line["id"]).json()["seq"] == 1
    really("coast", 10)
    assert planner.lines()[0]["standing"] == "played"
    third = planner.play(first_option(planner.game), second)
    assert [(each["start"], each["keys"]) for each in planner.lines()] == [(2, [third["key"]])]


def test_a_line_follows_half_of_a_move_and_goes_back_with_an_undo(planner, really):
    key = planner.play(AWAY, then={"straight": "coast"})["key"]
    really(AWAY)
    [line] = planner.lines()
    assert (line["start"], planner.get("line", line=line["id"]).json()["moves"][key]["text"]) == (1, "coast")
    really("undo")
    assert planner.lines()[0]["start"] == 2
    assert planner.get("line", line=line["id"]).json()["moves"][key]["text"] == AWAY


@pytest.mark.parametrize("real", [(TURNING, 1), (CLOSING,)])
def test_a_line_stays_where_it_began_if_the_dice_or_the_move_differ(planner, really, real):
    planner.play("coast", planner.play(TURNING))
    really(*real)
    [line] = planner.lines()
    assert (line["standing"], line["start"], len(line["keys"])) == ("left", 0, 2)
    assert planner.get("first-move", line=line["id"]).status_code == 409


def test_the_first_move_comes_back_as_picks_and_settings(planner):
    line = planner.play(TURNING, then={"turned": "brake-2"})["line"]["id"]
    carried = planner.get("first-move", line=line).json()
    assert (" ".join(carried["words"]), carried["then"]) == (TURNING, {"turned": "brake-2"})


def test_the_boards_panel_has_no_address_by_which_it_could_play(planner):
    assert 'action=""' in planner.get("position", start=0).json()["panel"]
    assert "/play" not in planner.get("position", start=0).json()["panel"]


def test_a_line_is_private_until_it_is_shared_and_then_only_the_team_sees_it(
    player, opponent, outsider, client_of
):
    game = start_mirror(player, player, opponent)
    game.seats.filter(pk=game.seats.filter(side=0).last().pk).update(player=outsider)
    own, mate, enemy = (Planner(client_of(each), game) for each in (player, outsider, opponent))
    answer = own.play(first_option(game))
    spot = {"line": answer["line"]["id"], "after": answer["key"]}
    assert (mate.lines(), mate.get("position", **spot).status_code) == ([], 409)
    own.post("change", line=spot["line"], shared=True)
    assert [(each["owner"], each["own"]) for each in mate.lines()] == [("Amber Kite (guest)", False)]
    assert (enemy.lines(), enemy.get("line", **spot).status_code) == ([], 409)
    assert mate.post("change", line=spot["line"], last=spot["after"]).status_code == 422
    mate.play("coast", answer)
    assert [len(each["keys"]) for each in own.lines()] == [1]
    relate(outsider.pk, player.pk, "mute")
    assert [each["own"] for each in mate.lines()] == [True]


def test_whoever_also_holds_an_enemy_seat_is_in_no_team(player, opponent, client_of):
    game = start_mirror(player, player, opponent)
    game.seats.filter(pk=game.seats.filter(side=0).last().pk).update(player=opponent)
    own = Planner(client_of(player), game)
    own.post("change", line=own.play(first_option(game))["line"]["id"], shared=True)
    assert Planner(client_of(opponent), game).lines() == []


@pytest.mark.parametrize("terms", [{}, {"rated": True}, {"arranged": True}, {"aids": False}])
def test_the_computer_estimates_nothing_in_a_contest_or_in_a_copy_of_one(planner, client, terms):
    game = planner.game
    type(game).objects.filter(pk=game.pk).update(**terms)
    for each in (
        planner,
        Planner(client, game),
        Planner(planner.client, find_game(upload(planner.client, game).rpartition("/")[2])),
    ):
        answer = each.play(CLOSING)
        assert (answer["line"]["winning"] is None) == bool(terms)
        assert ("%" in str(rolls_in(each.play("coast guns 821", answer)))) == ("aids" not in terms)
    assert ('"odds"' in planner.get("position", start=0).json()["panel"]) == ("aids" not in terms)


def test_a_stale_page_cannot_delete_moves_that_it_has_not_seen(planner):
    first = planner.play(CLOSING)
    line, second = first["line"]["id"], planner.play("coast", first)
    assert planner.post("change", line=line, last=first["key"]).status_code == 409
    cut = planner.post("change", line=line, after=first["key"], last=second["key"]).json()
    assert cut["lines"][0]["keys"] == [first["key"]]
    assert planner.post("move", line=line, after=second["key"], action="level LRL").status_code == 409
    assert planner.post("change", line=line, last=first["key"]).json() == {"lines": []}


@pytest.mark.parametrize(
    ("fields", "status", "said"),
    [
        ({"action": "loop the loop"}, 422, "loop"),
        ({"action": ""}, 422, ""),
        ({"action": "resign"}, 422, "resign"),
        ({"action": "coast"}, 422, "must fly"),
        ({"action": CLOSING, "start": 9}, 404, "not reached"),
        ({"action": CLOSING, "start": "x"}, 422, "start"),
        ({"action": CLOSING, "line": "9" * 30, "after": "x"}, 409, "changed or deleted"),
        ({"action": CLOSING, "then": {"tails": "coast"}}, 422, "tails"),
    ],
)
def test_a_bad_move_is_refused_with_its_cause(planner, fields, status, said):
    answer = planner.post("move", **fields)
    assert (answer.status_code, said in answer.json()["detail"], planner.lines()) == (status, True, [])


def test_lines_actions_and_moves_have_limits(planner, monkeypatch):
    monkeypatch.setattr(shelf, "MOST_LINES", 2)
    monkeypatch.setattr("games.planning.supposing.MOST_ACTIONS", 1)
    monkeypatch.setattr(views, "MOVES", Limit(4, "supposed moves", minutes=1))
    monkeypatch.setattr("games.players.limits.time.time", lambda: 30)
    first, _ = planner.play(CLOSING), planner.play(TURNING)
    assert "2 lines" in planner.post("move", action="level LLL").json()["detail"]
    assert (
        "at most 1 actions"
        in planner.post("move", action="coast", line=first["line"]["id"], after=first["key"]).text
    )
    assert planner.post("move", action=CLOSING).status_code == 429


def test_a_line_can_end_the_game(player, client_of):
    record = played("fighter-duel-lite")
    game, text = import_record(record, player), record.rows[-1].action
    planner = Planner(client_of(player), game)
    answer = planner.play(text, start=game.seq - 1)
    assert "The game would end here" in answer["position"]["panel"]
    refusal = planner.post("move", line=answer["line"]["id"], after=answer["key"], action=text)
    assert "over" in refusal.json()["detail"]


def test_a_saved_line_opens_after_the_rules_have_stopped_allowing_it(planner, monkeypatch):
    answer = planner.play("coast", planner.play(TURNING))
    monkeypatch.setattr(type(RULES), "apply", lambda *_: pytest.fail("The line was played again"))
    spot = {"line": answer["line"]["id"], "after": answer["key"]}
    assert planner.get("position", **spot).json()["html"] == answer["position"]["html"]
    assert len(planner.get("line", **spot).json()["moves"]) == 2


def test_the_board_waits_for_every_seat(player, client_of):
    assert Planner(client_of(player), start_mirror(player, player, Guest("red"))).get().status_code == 409


def test_an_enemys_standing_orders_play_no_part(player, opponent, client_of):
    game = under_way("mig-alley-ace", player, opponent, 0)
    planner = Planner(client_of(player), game)
    plain = planner.play(first_option(game))["position"]["html"]
    SavedLine.objects.all().delete()
    game.seats.update(orders={f"{kind}-{n}": "keep" for kind in ("speed", "fly") for n in range(1, 7)})
    assert planner.play(first_option(game))["position"]["html"] == plain


def test_a_line_that_retraces_the_planners_own_rated_game_gets_no_estimate(planner, really, player):
    solo = Planner(planner.client, chase(player, player))
    really(CLOSING)
    type(planner.game).objects.filter(pk=planner.game.pk).update(rated=True)
    assert solo.play("coast guns 821", solo.play(CLOSING))["line"]["winning"] is None
    assert solo.play(TURNING)["line"]["winning"]
