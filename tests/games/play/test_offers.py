from types import SimpleNamespace

import pytest

from games.play.actions.offers import ask
from games.play.actions.transaction import find_game
from games.play.clocks.time_controls import DAY, MINUTE, Correspondence, Live
from games.play.lobby.new_games import Computer
from games.play.refusals import Conflict, Forbidden, Illegal
from games.play.store.records import record_of
from rules.core.verification import verify
from tests.games.play.passing_time import finish_turn, left
from tests.games.play.sitting import let_computers_play, move, start_mirror, stored


def refused(kind, game, person, *request):
    before = stored(game)
    with pytest.raises(kind) as error:
        ask(game.id, person.pk, *request)
    assert stored(game) == before
    return str(error.value)


def pause(game, player, opponent, seconds):
    ask(game.id, player.pk, "offer-pause", seconds)
    ask(game.id, opponent.pk, "accept-pause", seconds)


def test_a_draw_needs_an_offer_and_the_other_side(duel, player, opponent, outsider):
    refused(Conflict, duel, opponent, "accept-draw")
    ask(duel.id, player.pk, "offer-draw")
    refused(Forbidden, duel, player, "accept-draw")
    refused(Forbidden, duel, outsider, "accept-draw")
    game = ask(duel.id, opponent.pk, "accept-draw")
    assert (game.ending.winner, game.ending.reason, game.offers) == (None, "agreed", {})
    verify(record_of(game), game.ruleset)
    refused(Conflict, duel, player, "offer-draw")


def test_a_draw_offer_outlives_its_own_sides_moves_and_lapses_with_the_others(duel, player, opponent):
    ask(duel.id, player.pk, "offer-draw")
    game = finish_turn(duel)
    assert "draw" in game.offers
    move(game)
    refused(Conflict, duel, opponent, "accept-draw")


def test_nobody_makes_offers_to_themselves_or_to_the_computer(player):
    for other in (player, Computer("random")):
        refused(Forbidden, start_mirror(player, player, other), player, "offer-draw")


def test_an_aborted_game_has_no_winner_and_is_unrated(timed, opponent, client):
    game = find_game(ask(timed(Live(60), rated=True).id, opponent.pk, "abort").id)
    assert (game.ending.winner, game.ending.reason, game.rated) == (None, "abandoned", False)
    assert "Aborted" in client.get(game.get_absolute_url()).text


def test_a_persons_first_move_ends_the_right_to_abort_and_a_computers_does_not(duel, player, opponent):
    refused(Conflict, move(duel), opponent, "abort")
    game = start_mirror(player, player, player)
    game.seats.filter(side=game.deciding_seat.side).update(player=None, pilot="random")
    game = let_computers_play(find_game(game.id))
    assert game.seq > 0
    assert ask(game.id, player.pk, "abort").status == "finished"


def test_an_arranged_game_cannot_be_aborted(timed, player):
    refused(Forbidden, timed(None, arranged=True), player, "abort")


def test_an_agreed_pause_stops_the_clocks_and_runs_out_by_itself(timed, time, player, opponent):
    game = timed(Live(60))
    ask(game.id, player.pk, "offer-pause", 300)
    time.passes(10)
    assert "5 minutes" in refused(Conflict, game, opponent, "accept-pause", 60)
    ask(game.id, opponent.pk, "accept-pause", 300)
    time.passes(300 + 49)
    assert left(game, player) == (1, 60)
    time.passes(1)
    assert find_game(game.id).ending.reason == "time"


def test_pauses_of_an_arranged_game_are_capped_and_only_what_was_used_counts(timed, time, player, opponent):
    game = timed(Live(60), arranged=True)
    pause(game, player, opponent, 15 * MINUTE)
    time.passes(10 * MINUTE)
    ask(game.id, opponent.pk, "offer-resume")
    ask(game.id, player.pk, "accept-resume")
    time.passes(5)
    assert left(game, player) == (55, 60)
    assert "5 minutes" in refused(Illegal, game, player, "offer-pause", 5 * MINUTE + 1)
    pause(game, player, opponent, 5 * MINUTE)
    time.passes(5 * MINUTE)
    refused(Illegal, game, player, "offer-pause", MINUTE)


def test_a_holiday_stops_only_that_sides_clock(timed, time, player, opponent):
    game = timed(Correspondence(3))
    ask(game.id, opponent.pk, "holiday", 5 * DAY)
    time.passes(DAY)
    assert left(game, player) == (2 * DAY, 3 * DAY)
    finish_turn(game)
    time.passes(6 * DAY)
    assert left(game, player) == (3 * DAY, DAY)


@pytest.mark.parametrize(("arranged", "days"), [(False, 21), (True, 5)])
def test_holidays_are_capped_and_unused_days_come_back(timed, time, player, arranged, days):
    game = timed(Correspondence(1), arranged=arranged)
    ask(game.id, player.pk, "holiday", days * DAY)
    time.passes(2 * DAY)
    ask(game.id, player.pk, "end-holiday")
    refused(Illegal, game, player, "holiday", (days - 2) * DAY + 1)
    ask(game.id, player.pk, "holiday", (days - 2) * DAY)
    time.passes((days - 1) * DAY)
    assert find_game(game.id).ending.reason == "time"


@pytest.mark.parametrize(
    ("control", "kind", "asked"),
    [
        (None, Conflict, ("offer-pause", 300)),
        (Live(60), Conflict, ("holiday", DAY)),
        (Live(60), Conflict, ("offer-resume",)),
        (Live(60), Illegal, ("offer-pause", -300)),
        (Correspondence(1), Illegal, ("holiday", -DAY)),
        (Correspondence(1), Conflict, ("end-holiday",)),
    ],
)
def test_a_request_that_does_not_fit_the_clock_is_refused(timed, player, control, kind, asked):
    refused(kind, timed(control), player, *asked)


@pytest.mark.parametrize(("control", "quiet", "notice"), [(None, 3 * DAY, 4 * DAY), (Live(3600), 300, 120)])
def test_an_unanswered_claim_wins(timed, time, player, opponent, control, quiet, notice):
    game = finish_turn(timed(control, rated=True))
    time.passes(quiet - 1)
    refused(Conflict, game, player, "claim")
    time.passes(1)
    refused(Conflict, game, opponent, "claim")
    ask(game.id, player.pk, "claim")
    time.passes(notice - 1)
    time.passes_in_an_outage(DAY)
    time.do_due_work()
    assert find_game(game.id).status == "playing"
    time.passes(1 + 5)
    game = find_game(game.id)
    assert (game.ending.winner, game.ending.reason, game.rated) == (
        game.seats_of(player.pk)[0].side,
        "abandoned",
        True,
    )


@pytest.mark.parametrize("by_moving", [True, False])
def test_an_answered_claim_fails_and_cannot_be_repeated_at_once(timed, time, player, opponent, by_moving):
    game = timed(None)
    time.passes(3 * DAY)
    ask(game.id, opponent.pk, "claim")
    move(game) if by_moving else ask(game.id, player.pk, "decline-claim")
    refused(Conflict, game, opponent, "claim")
    time.passes(5 * DAY)
    assert find_game(game.id).status == "playing"


@pytest.mark.parametrize(("control", "arranged"), [(Correspondence(14), False), (Live(3600), True)])
def test_only_the_clock_ends_a_correspondence_or_arranged_game(timed, time, opponent, control, arranged):
    game = timed(control, arranged=arranged)
    time.passes(3000 if arranged else 13 * DAY)
    assert "only the clock" in refused(Conflict, game, opponent, "claim")


def test_the_table_shows_an_offer_to_the_players_alone(duel, player, opponent, client_of, client):
    path = f"/games/{duel.id}"
    assert (
        "Withdraw" in client_of(player).post(f"{path}/request", {"request": "offer-draw 0"}).json()["offers"]
    )
    assert "accept-draw" in client_of(opponent).get(f"{path}/clocks").json()["offers"]
    assert client.get(f"{path}/clocks").json() | {"version": 0} == {
        "version": 0,
        "clock": None,
        "offers": "",
        "requests": "",
    }
    assert client.post(f"{path}/request", {"request": "accept-draw 0"}).status_code == 403
    assert client_of(player).post(f"{path}/request", {"request": "holiday soon"}).status_code == 422


def test_too_many_requests_from_the_table_are_told_when_to_try_again(duel, player, client_of, monkeypatch):
    monkeypatch.setattr("games.players.limits.time", SimpleNamespace(time=lambda: 6010))
    client = client_of(player)
    answers = [client.post(f"/games/{duel.id}/request", {"request": "decline-draw"}) for _ in range(31)]
    assert [answer.status_code for answer in answers] == [409] * 30 + [429]
    assert answers[-1]["Retry-After"] == "50"
