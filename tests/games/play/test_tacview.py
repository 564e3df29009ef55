"""The Tacview export, as pyacmi reads it. Expected values come from each rulebook's scale."""

import json
from collections import Counter
from math import dist, sqrt

import pytest
from msgspec.structs import replace

from games.boards.contract.film import Loss, Move
from games.boards.registry import PRESENTERS
from games.play.models import Game
from games.play.store.records import import_record
from rules.core.record_files import read_record, write_record
from rules.registry import RULESETS, ruleset_named
from tests.games.boards import short_games
from tests.games.boards.short_games import missile_chase, moments_in, scripted
from tests.games.play.long_games import dithering, played, with_last_row
from tests.games.play.sitting import move, options_in
from tests.games.play.tacview import Recording, attitude, place, shift, times
from tests.games.play.test_edited_records import upload
from tests.rules.jet_duel.positions import jet, launch, plane, position
from tests.rules.playouts import SEATINGS, playout_of
from tests.serving import ROOT
from tests.toy.presenter import TailChasePresenter
from tests.toy.ruleset import TailChase

COS_30 = sqrt(3) / 2
SECONDS = {"jet-duel": 3.4, "fighter-duel-lite": 4, "dogfight": 12.5, "mig-alley-ace": 6, "spitfire": 3.3}
KILL, MISS = (10, 6), (1,)


def metres(*figures):
    return pytest.approx(figures, abs=0.02)


@pytest.fixture
def export(player, client_of, tmp_path, settings):
    """Gives the recording of a game, or of a record."""
    settings.RATE_LIMITS = False

    def export(game):
        game = game if isinstance(game, Game) else import_record(game, player)
        answer = client_of(player).get(f"/games/{game.id}/record.acmi")
        assert answer.status_code == 200
        (tmp_path / "game.acmi").write_bytes(answer.content)
        return Recording(tmp_path / "game.acmi")

    return export


@pytest.mark.parametrize(("page", "links"), [("", 2), ("/debrief", 1)])
def test_the_game_tab_the_3d_views_menu_and_the_debrief_link_to_the_file(duel, client, page, links):
    assert client.get(f"/games/{duel.id}{page}").text.count(f'href="/games/{duel.id}/record.acmi"') == links


def test_the_file_names_its_format_and_its_estimates(duel, client, export):
    url = f"/games/{duel.id}/record.acmi"
    answer, recording = client.get(url), export(duel)
    assert answer.content.startswith(b"FileType=text/acmi/tacview\nFileVersion=2.2\n")
    assert answer["Content-Disposition"] == f'attachment; filename="jet-duel-{duel.id}.txt.acmi"'
    assert json.loads(str(recording))["Title"] == duel.title
    assert "angles of our own" in recording.comments
    assert "The place on Earth and the date are arbitrary" in recording.comments


def test_each_aircraft_has_its_type_its_side_and_its_pilot(duel, export):
    fields = "Color", "Coalition", "Pilot"
    aircraft, flights = export(duel).aircraft, duel.scenario.flights
    names = {seat.side: seat.player.name for seat in duel.seating}
    assert [(each.name, *map(each.get_value, fields)) for each in aircraft] == [
        (flights[side].aircraft.name, colour, colour, names[side])
        for side, colour in enumerate(("Blue", "Red"))
        for _ in range(2)
    ]


def test_a_seat_that_flies_a_whole_side_names_the_pilot_of_all_its_aircraft(export):
    record = replace(short_games.lite_climbs(), players={"Blue": "Amber Kite", "Red": "Iron Heron"})
    pilots = [each.get_value("Pilot") for each in export(record).aircraft]
    assert pilots == ["Amber Kite", "Amber Kite", "Iron Heron", "Iron Heron"]


def test_jet_duel_has_hexes_and_steps_of_250_metres_and_turns_of_3_4_seconds(export):
    lead = export(short_games.jet_dives()).aircraft[0]
    assert times(lead) == [0, 3.4]
    # It faces east, so it flies two hexes north-east and one south-east, from 3 levels of 4 steps and 1 more.
    assert shift(lead, 0, 3.4) == metres(750 * COS_30, 125, -250)
    assert (place(lead, 0)[2], attitude(lead, 3.4)) == (3250, (90, 0, 0))
    # A degree of a sphere with a radius of 6,371 km is 111,195 m.
    globe = [lead.data[field][3.4] * 111_195 for field in ("Longitude", "Latitude")]
    assert globe == metres(*place(lead, 3.4)[:2])


def test_a_steep_climb_and_a_left_turn_have_the_signs_that_tacview_expects(export):
    record = scripted("jet-duel", position(jet(141, "R18", airspeed=4)), ("steep-climb LRL left", 6))
    assert attitude(export(record).aircraft[0], 3.4) == (30, 45, -60)


def test_fighter_duel_lite_has_hexes_of_200_yards_steps_of_500_feet_and_rounds_of_4_seconds(export):
    [lead] = [each for each in export(short_games.lite_climbs()).aircraft if len(times(each)) > 1]
    assert place(lead, 0) == metres(0, 0, 10_500 * 0.3048)
    assert place(lead, 4) == metres(400 * 0.9144, 0, 11_000 * 0.3048)


def test_a_spitfire_passes_through_each_bend_at_a_steady_speed(export):
    lead = export(short_games.spitfire_bends()).aircraft[0]
    start, bend, end = times(lead)
    assert (start, end, place(lead, 0)[2]) == (0, 3.3, 550)
    # A hex is 46 m and a level 55 m, of which each of the two legs drops half.
    assert shift(lead, 0, bend) == metres(0, 6 * 46, -27.5)
    assert shift(lead, bend, 3.3) == metres(46 * COS_30, 23, -27.5)
    first, second = dist((0, 0), (276, 27.5)), dist((0, 0), (46, 27.5))
    assert bend == pytest.approx(3.3 * first / (first + second), abs=0.001)
    assert (attitude(lead, bend)[0], attitude(lead, bend)[2], attitude(lead, 3.3)[0]) == (30, 45, 60)


def test_mig_alley_ace_moves_a_hex_in_each_of_its_impulses(export):
    recording = export(short_games.sabre_climbs())
    sabre = recording.aircraft[0]
    # Speed 8 moves in the first of 10 impulses. Our estimates are 6 s a turn, 200 m a hex and 300 m a level.
    assert (place(sabre, 0)[2], shift(sabre, 0, 0.6)) == (1050, metres(0, 200, 300))
    assert "The rulebook gives no scale" in recording.comments


def test_dogfight_has_blocks_of_1000_yards_and_its_bombers_fly_on(export):
    first, *_, bombers = export(short_games.flights_fly()).aircraft
    assert place(first, 0) == metres(3500 * 0.9144, 0, 15_500 * 0.3048)
    assert shift(first, 0, 12.5) == metres(2000 * 0.9144, 0, 0)
    assert shift(bombers, 0, 12.5) == metres(1000 * 0.9144, 0, 0)


def test_dogfights_flights_are_all_in_the_sky_from_the_start(export):
    record = played("dogfight")
    aircraft = export(record).aircraft
    assert len(aircraft) == len(moments_in(record)[0].scenario.units)
    assert {times(each)[0] for each in aircraft} == {0}


def test_the_toy_game_is_exported_by_the_presenters_defaults(export, monkeypatch):
    monkeypatch.setitem(RULESETS, "tail-chase", rules := TailChase())
    monkeypatch.setitem(PRESENTERS, "tail-chase", TailChasePresenter())
    start = rules.setup(rules.scenarios()["merge"], None).state
    blue, red = export(scripted("tail-chase", start, "ahead", "ahead")).aircraft
    flown = [dist(place(each, 0), place(each, time)) for each in (blue, red) for time in (4, 8)]
    assert flown == metres(250, 250, 0, 250)
    assert (blue.name, place(blue, 0)[2]) == ("phantom", 3000)


def test_a_missile_flies_from_its_parent_to_the_jet_that_it_destroys(export):
    recording = export(missile_chase(*KILL))
    (firer, _, target, _), [missile] = recording.aircraft, recording.missiles
    assert (missile.get_value("Parent"), missile.get_value("Color")) == (firer.id, "Blue")
    assert (place(missile, 3.4), place(missile, 6.8)) == (place(firer, 3.4), place(target, 6.8))
    assert (times(missile)[0], missile.removed_at, target.removed_at) == (3.4, 6.8, 6.8)
    assert [event[:2] for event in recording.of_kind("Destroyed")] == [(6.8, target.id)]
    ammunition = f"AmmoType:{missile.name}", "AmmoCount:1"
    assert recording.of_kind("Timeout") == [
        (6.8, f"SourceId:{firer.id}", *ammunition, f"TargetId:{target.id}", "Outcome:Kill")
    ]


def test_a_jet_that_is_destroyed_before_its_move_flies_straight_on_until_then(export):
    target = export(missile_chase(*KILL)).aircraft[2]
    assert shift(target, 0, 3.4) == metres(1000 * COS_30, 0, 0)
    assert shift(target, 3.4, 6.8) == metres(1000 * COS_30, 0, 0)


def test_a_pair_of_missiles_that_miss_go_wide_and_are_gone(export):
    recording = export(missile_chase(*MISS, shot="radar-pair"))
    target = recording.aircraft[2]
    assert [(times(each)[0], each.removed_at) for each in recording.missiles] == [(3.4, 6.8), (3.74, 6.8)]
    assert [dist(place(each, 6.8), place(target, 3.4)) for each in recording.missiles] == metres(125, 125)
    assert (target.removed_at, recording.of_kind("Timeout")[0][-1]) == (None, "Outcome:Miss")


def test_a_missile_is_still_in_flight_when_an_unfinished_game_stops(export):
    recording = export(missile_chase(rows=2))
    assert [(times(each), each.removed_at) for each in recording.missiles] == [([3.4], None)]


def test_a_copied_game_begins_at_its_own_turn_with_the_missile_that_was_in_flight(export):
    firer = jet(141, "R18", airspeed=4, aircraft=plane(heat="aim-9b"), launch=launch("heat", 821, "R18"))
    state = position(firer, jet(821, "BB18"), turn=11)
    recording = export(scripted("jet-duel", state, "level LRLR", ("coast", *MISS)))
    [missile] = recording.missiles
    assert (recording.timeframes[0], times(missile)[0], missile.removed_at) == (34, 34, 37.4)


def test_gunfire_is_an_event_that_names_both_aircraft(export):
    state = position(jet(141, "R18", airspeed=4), jet(821, "V18"))
    recording = export(scripted("jet-duel", state, "level LRLR", ("coast guns 821", 1)))
    firer, _, target, _ = recording.aircraft
    [(time, *ids, text)] = [event for event in recording.of_kind("Message") if "Gunfire" in event[-1]]
    assert (time, ids, text.rpartition(": ")[2]) == (3.4, [firer.id, target.id], "Missed")


def test_an_aircraft_that_leaves_is_removed_and_not_destroyed(export):
    recording = export(short_games.lite_leaves())
    [gone] = recording.removed_objects()
    assert [event[:3] for event in recording.events] == [(4, "LeftArea", gone.id)]


def test_a_move_that_was_undone_is_left_out(duel, export):
    before = export(duel).text
    straight = next(option for option in options_in(duel) if len(option.split()) == 2)
    game = move(duel, straight)
    assert export(game).text != before
    assert export(move(game, "undo")).text == before


def compare(recording, record):
    """Assert that the recording is the game that was played, and return the number of moves compared."""
    presenter, turn_length, ends, losses = PRESENTERS[record.ruleset], SECONDS[record.ruleset], {}, {}
    named = {(it.get_value("Color") == "Red", it.get_value("CallSign")): it for it in recording.aircraft}
    for moment in moments_in(record):
        happenings = list(presenter.happenings(moment))
        losses |= {each.piece: each.downed for each in happenings if isinstance(each, Loss)}
        turns = {each.piece: each.time for each in happenings if isinstance(each, Move)}
        for piece in presenter.frame([moment]).pieces:
            if piece.id in turns:
                ends[named[piece.side, piece.name], round(turn_length * turns[piece.id], 3)] = piece.place
    for (flyer, seconds), played_place in ends.items():
        assert place(flyer, seconds) == metres(*played_place)
    assert recording.timeframes == sorted(set(recording.timeframes))
    assert len(named) == len(recording.aircraft)
    assert sum(each.removed_at is not None for each in recording.aircraft) == len(losses)
    assert len(recording.of_kind("Destroyed")) == sum(losses.values())
    assert all(times(each)[-1] == each.removed_at for each in recording.removed_objects())
    return len(ends)


@pytest.mark.parametrize("slug", SECONDS)
def test_every_aircraft_is_where_it_was_played_at_the_end_of_every_move(export, slug):
    record = read_record(
        (ROOT / f"tests/rules/playthroughs/{slug}/explorer.json").read_bytes(), ruleset_named
    )
    assert compare(export(record), record) >= 3


def test_spitfire_is_exported_as_it_was_played_over_many_turns(export):
    """Its golden playthrough ends in the first turn."""
    record = played("spitfire", rows=150)
    recording = export(record)
    assert recording.timeframes[-1] > 2 * SECONDS["spitfire"]
    compare(recording, record)


@pytest.mark.slow
@pytest.mark.sqlite
@pytest.mark.parametrize(
    "seating", [each for each in SEATINGS if each.ruleset in SECONDS and each.label == "explorer"], ids=str
)
def test_a_game_of_every_scenario_is_exported_as_it_was_played(export, seating):
    record = playout_of(seating).record()
    compare(export(record), record)


@pytest.mark.parametrize(
    ("name", "written"),
    [
        ("Kite, Amber,Color=Red", "Kite\\, Amber\\,Color=Red"),
        ("Amber\r\n-101\n#99\u2028Kite\x85", "Amber -101 #99 Kite"),
        ("Amber\\,Color=Red\\", "Amber\u29f5\\,Color=Red\u29f5"),
        ("Amber|Kite 翼", "Amber|Kite 翼"),
    ],
)
def test_a_name_stays_one_name(export, name, written):
    """pyacmi leaves the backslash before an escaped comma in the value that it returns."""
    record = missile_chase(*KILL)
    plain, named = export(record), export(replace(record, players={"141": name}))
    lead = named.aircraft[0]
    assert (lead.get_value("Pilot"), lead.get_value("Color"), lead.removed_at) == (written, "Blue", None)
    assert len(named.text.splitlines()) == len(plain.text.splitlines())


def test_the_name_of_a_missile_stays_one_part_of_an_event(export):
    record = missile_chase(*KILL)
    scenario = json.loads(json.dumps(record.scenario))
    scenario["flights"][0]["aircraft"]["heat_seekers"]["missile"]["name"] = "A|102,b\\"
    [event] = export(replace(record, scenario=scenario)).of_kind("Timeout")
    assert (len(event), event[2]) == (6, "AmmoType:A¦102\\,b\u29f5")


def test_a_private_game_is_exported_only_to_its_players(duel, opponent, outsider, client_of):
    Game.objects.filter(pk=duel.id).update(private=True)
    answers = [client_of(each).get(f"/games/{duel.id}/record.acmi") for each in (opponent, outsider)]
    assert [answer.status_code for answer in answers] == [200, 404]
    assert "private" in answers[0]["Cache-Control"]


def test_an_upload_in_which_a_fighter_flies_after_leaving_is_refused_with_the_cause(db, client):
    leaves, climbs = short_games.lite_leaves(), short_games.lite_climbs()
    record = with_last_row(leaves, events=(*leaves.rows[1].events, *climbs.rows[1].events))
    table = upload(client, write_record(replace(record, forked=True))).url.partition("?")[0]
    answer = client.get(f"{table}/record.acmi")
    assert answer.status_code == 422
    assert "cannot be saved for Tacview, because the record holds something that cannot" in answer.text


def test_each_row_is_worked_on_once_however_long_the_game_is(export, monkeypatch):
    presenter, given = PRESENTERS["fighter-duel-lite"], Counter()

    def frame(moments, draw=presenter.frame):
        given.update(moment.seq for moment in moments)
        return draw(moments)

    monkeypatch.setattr(presenter, "frame", frame)
    record = played("fighter-duel-lite")
    export(record)
    # Row 0 also shows whether the presenter gives typed frames.
    assert given == Counter([0, *range(len(record.rows))])
    given.clear()
    export(dithering(1001))
    assert given == Counter([0, 0, 1001])


def test_the_twenty_first_file_in_a_minute_is_refused(duel, client, settings, time_machine):
    settings.RATE_LIMITS = True
    time_machine.move_to(duel.created, tick=False)
    answers = [client.get(f"/games/{duel.id}/record.acmi", REMOTE_ADDR="192.0.2.16") for _ in range(21)]
    assert [answer.status_code for answer in answers] == [200] * 20 + [429]
    assert "20 Tacview files" in answers[-1].text
