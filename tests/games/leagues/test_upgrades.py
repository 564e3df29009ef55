"""What the first release stored is brought into line with today's rules."""

from datetime import timedelta

import pytest
from django.core.management import call_command

from games.leagues.models import Leg, Match, RatingChange
from games.leagues.ratings import store
from games.leagues.seasons.ledger import Ledger
from games.play.actions.moves import act
from games.play.actions.rulings import rule_on
from games.play.actions.transaction import find_game
from games.play.clocks.time_controls import Correspondence
from games.play.lobby.new_games import start_game
from games.play.models import Game, Seat
from rules.registry import ruleset_named
from tests.games.leagues.organising import do_due_work, fixture_of, new_season, resign, wait
from tests.games.play.passing_time import finish_turn
from tests.people import give_account

pytestmark = pytest.mark.django_db(transaction=True)


def upgrade():
    call_command("migrate", "leagues", "0001", verbosity=0)
    call_command("migrate", verbosity=0)
    do_due_work()


def test_a_stored_rating_for_a_draw_against_two_is_worked_out_again(time, player, opponent, outsider):
    ruleset = ruleset_named("jet-duel")
    scenario, people = ruleset.scenarios()["mirror"], list(map(give_account, (player, opponent, outsider)))
    seats = ruleset.seats(scenario)
    mates = [(seat.key, outsider) for seat in seats if seat.side]
    game = start_game(
        player, ruleset, scenario, {s.key: people[s.side] for s in seats}, mates=mates, rated=True
    )
    act(finish_turn(finish_turn(game)).id, player.pk, None, "resign")
    do_due_work()
    # The first release gave the lone player 44 points for a draw.
    game.rated_result.winner, game.rated_result.how = None, "agreed"
    game.rated_result.save()
    RatingChange.objects.filter(player=player).update(mu=25 + 44 / 30)
    upgrade()
    assert [change.rating.shown for change in store.changes_in("jet-duel")] == [1500] * 3


def test_a_stored_correction_reaches_its_game_and_a_stored_agreed_time_holds_its_clock(owner, time):
    season = new_season(owner, 6, clock=Correspondence(1))
    corrected, untouched, agreed = (
        fixture_of(season, name) for name in Match.objects.values_list("first__member__name", flat=True)
    )
    for fixture in (corrected, untouched):
        resign(fixture.leg_list[0], str(fixture.first))
    Leg.objects.filter(match=corrected).update(how="by-hand", winner=0, scores=None)
    Match.objects.filter(pk=agreed.pk).update(agreed=True, time=time.now + timedelta(days=3))
    upgrade()
    results = [find_game(fixture.leg_list[0].game_id).result for fixture in (corrected, untouched)]
    assert [(each.winner, each.reason) for each in results] == [(0, "ruling"), (1, "resign")]
    wait(time, 3.99)
    assert Game.objects.get(league_leg__match=agreed).status == "playing"
    wait(time, 0.02)
    assert Leg.objects.get(match=agreed).how == "time"


def test_the_stored_clock_of_an_empty_seat_stops_and_a_discarded_game_is_annulled(owner, time):
    waiting, discarded = Ledger(new_season(owner, clock=Correspondence(1))).open_legs
    Seat.objects.filter(game=waiting.game, side=waiting.game.deciding_seat.side).update(player=None)
    rule_on(discarded.game_id, None)
    discarded.match.delete()
    upgrade()
    wait(time, 2)
    assert find_game(waiting.game_id).status == "playing"
    assert find_game(discarded.game_id).ruling.annulled
