"""A corrected result shows everywhere, while the game's record stays as it was played."""

from games.leagues.formats.margins import How, Outcome
from games.leagues.seasons import interventions
from games.profiles.history import finished_games, records
from rules.core.record_files import read_record
from rules.core.verification import verify
from rules.registry import ruleset_named
from tests.games.leagues.organising import award, match_of, new_season, only_leg, play_round, resign


def tally(member):
    return [dict(each.against_people) for each in records(member.player, finished_games(member.player, None))]


def test_every_page_shows_the_corrected_winner_and_the_record_still_verifies(owner, client_of):
    leg = only_leg(new_season(owner, 2))
    loser, winner = leg.sides
    resign(leg, str(loser))
    visitor, game = client_of(loser.member.player), leg.game.get_absolute_url()
    record = visitor.get(f"/api{game}/record").content
    award(leg, str(loser), owner, "A misclick.")
    pages = [each.get_absolute_url() for each in (loser.member.player, leg.match, leg.match.round)]
    for page in (*pages, "/mine"):
        assert "Blue wins by a ruling" in visitor.get(page).text
        assert "Red wins" not in visitor.get(page).text
    for page in ("panel", "debrief"):
        assert "Blue wins by a ruling" in visitor.get(f"{game}/{page}").text
    assert visitor.get(f"/api{game}").json()["result"]["winner"] == 0
    assert (tally(loser.member), tally(winner.member)) == ([{"Won": 1}], [{"Lost": 1}])
    assert visitor.get(f"/api{game}/record").content == record
    verify(read_record(record, ruleset_named), leg.game.ruleset)


def test_a_double_forfeit_is_a_loss_for_both_and_no_draw(owner, client):
    leg = only_leg(new_season(owner, 2))
    interventions.set_result(leg, Outcome(How.FORFEIT, None), owner)
    assert [tally(each.member) for each in leg.sides] == [[{"Lost": 1}]] * 2
    assert "Drawn" not in client.get(leg.match.get_absolute_url()).text


def test_a_corrected_semi_final_offers_the_redraw_where_the_organiser_is(owner, client_of):
    season, organiser = new_season(owner, format="knockout"), client_of(owner.player)
    play_round(season, owner)
    final, semi = match_of(season, "Ann", "Bob"), match_of(season, "Ann", "Dev")
    form = {"how": "ruling", "winner": list(map(str, semi.entries)).index("Dev"), "note": "A slip."}
    redraw = f"{final.get_absolute_url()}/redraw"
    assert redraw in organiser.post(f"{semi.get_absolute_url()}/games/1", form, follow=True).text
    for page in (final.get_absolute_url(), season.get_absolute_url()):
        assert redraw in organiser.get(page).text
        assert redraw not in client_of(final.first.member.player).get(page).text


def test_the_game_of_a_tie_that_is_redrawn_counts_for_nobody(owner):
    season = new_season(owner, format="knockout")
    play_round(season, owner)
    final = match_of(season, "Ann", "Bob")
    award(match_of(season, "Ann", "Dev").leg_list[0], "Dev", owner, "A slip.")
    interventions.redraw_match(final, owner)
    assert tally(owner.club.members.get(name="Bob")) == [{"Won": 1}]
