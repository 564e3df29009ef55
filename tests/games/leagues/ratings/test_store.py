from games.leagues.formats.margins import How, Outcome
from games.leagues.models import RatedResult, RatingChange
from games.leagues.ratings import store
from games.leagues.ratings.formula import RatedGame, rate
from games.leagues.seasons.ledger import Ledger
from games.play.actions.moves import act
from games.players.models import Player
from tests.games.leagues.organising import award, do_due_work, new_season, resign
from tests.games.play.passing_time import finish_turn
from tests.games.play.sitting import start_mirror
from tests.people import give_account


def stored():
    return {change.player_id: change.rating for change in store.latest(store.changes_in("jet-duel"))}


def folded(*results):
    """From pairs of a winner and a loser."""
    return rate(RatedGame("", ([winner], [loser]), Outcome(How.RULES, 0)) for winner, loser in results)[0]


def shown(by_player):
    return {player: (rating.shown, rating.games) for player, rating in by_player.items()}


def test_a_corrected_result_corrects_its_ratings_and_all_later_ones(owner):
    season = new_season(owner, 2, format="double-round-robin", at_once=2, member={"account": True})
    ann, bob = (entry.member.player_id for entry in season.entries.all())
    legs = Ledger(season).open_legs
    for leg in legs:
        finish_turn(finish_turn(leg.game))
        resign(leg, "Bob")
    assert shown(stored()) == shown(folded((ann, bob), (ann, bob)))
    award(legs[0], "Bob", owner, "Ann had agreed to concede.")
    do_due_work()
    assert shown(stored()) == shown(folded((bob, ann), (ann, bob)))
    assert RatingChange.objects.count() == 4


def test_a_walkover_is_not_rated(owner):
    season = new_season(owner, 2, member={"account": True})
    resign(Ledger(season).open_legs[0], "Bob")
    assert stored() == {}


def test_a_league_game_between_guests_is_not_rated(owner):
    assert not Ledger(new_season(owner, 2)).open_legs[0].game.rated


def test_a_rated_game_outside_any_league_reaches_the_leaderboard_and_the_profile(player, opponent, client):
    game = start_mirror(give_account(player), player, give_account(opponent), rated=True)
    finish_turn(finish_turn(game))
    act(game.id, player.pk, None, "resign")
    do_due_work()
    leaders = client.get("/ratings", follow=True).context["leaders"]
    assert [each for each, _ in leaders] == [opponent, player]
    assert leaders[0][1].shown - 1500 == 1500 - leaders[1][1].shown > 0
    assert f"<b>{leaders[0][1].shown}</b>" in client.get(opponent.get_absolute_url()).text


def test_the_leaderboard_puts_the_provisional_last(player, client):
    game = start_mirror(player, player, player)
    result = RatedResult.objects.create(game=game, ruleset_slug="jet-duel", how="rules", begun=True)
    for name, mu, games in (("Ann", 40, 4), ("Bob", 20, 5), ("Cat", 26, 9)):
        result.changes.create(player=Player.objects.create(name=name), mu=mu, sigma=4, games=games)
    leaders = client.get("/ratings/jet-duel").context["leaders"]
    assert [each.name for each, _ in leaders] == ["Cat", "Bob", "Ann"]
