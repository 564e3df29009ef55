from copy import deepcopy
from datetime import timedelta
from random import Random

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from games.boards.jet_duel.workshop.kinds import JETS
from games.boards.registry import presenter_for
from games.leagues.models import Club
from games.leagues.seasons.scenarios import scenarios_of
from games.play.actions.transaction import find_game
from games.play.refusals import Conflict
from games.workshop.balance import runs, shipped
from games.workshop.models import OwnScenario, Run
from games.workshop.scenarios.files import checked, read_file, write_file
from games.workshop.scenarios.ownership import create
from rules.core.contract import InvalidData
from rules.core.dice import SeededDice
from rules.pilots.at_random import at_random
from rules.registry import RULESETS
from rules.simulation import Match, play_batch, play_out
from tests.games.workshop.filling import every_game, every_game_with_a_form

JET_DUEL = RULESETS["jet-duel"]


def shipped_data(ruleset):
    return [ruleset.dump_scenario(each) for each in ruleset.scenarios().values()]


@pytest.fixture
def own(player):
    return create(player, JET_DUEL, JET_DUEL.dump_scenario(JET_DUEL.scenarios()["mirror"]))


def stored(own):
    return OwnScenario.objects.get(pk=own.pk)


@every_game
def test_every_shipped_scenario_exports_and_imports_unchanged(ruleset):
    for data in shipped_data(ruleset):
        assert read_file(ruleset, write_file(ruleset, data).replace("\n", "\r\n").encode("utf-8-sig")) == data


@every_game
def test_every_shipped_scenario_has_a_measured_balance_note(ruleset):
    unmeasured = [data["title"] for data in shipped_data(ruleset) if not shipped.note(data)]
    assert not unmeasured, "run manage.py balance_shipped"


@every_game_with_a_form
def test_any_games_scenario_can_be_copied_given_other_forces_and_played(ruleset, player, client_of):
    client, (slug, scenario) = client_of(player), next(iter(ruleset.scenarios().items()))
    page = client.post("/workshop/copy/scenario", {"of": f"{ruleset.slug}/{slug}"})["Location"]
    client.post(page, {"title": "<b>Mine</b>", "briefing": "Go", "audience": "private"})
    query = presenter_for(ruleset.slug).setup_form.query_for(scenario)
    assert client.post(f"{page}/forces", {**query, "posted": ""}).status_code == 302
    assert "&lt;b&gt;Mine" in client.get(page).text
    assert "<b>Mine" not in client.post(f"{page}/play", {"lineup": "both"}, follow=True).text
    assert player.hosted_games.get().title == "<b>Mine</b>"


def leaves(data):
    for key, value in data.items() if isinstance(data, dict) else enumerate(data):
        yield data, key
        if isinstance(value, dict | list):
            yield from leaves(value)


def mutated(random, scenarios):
    data = deepcopy(random.choice(scenarios))
    for _ in range(random.randint(1, 4)):
        holder, key = random.choice(list(leaves(data)))
        elsewhere = [other[k] for each in scenarios for other, k in leaves(each) if k == key]
        odd = [0, 1, 2, 9, 20, 60, -1, 10**9, 0.5, float("nan"), "", "\0", True, False, None, [], {}]
        holder[key] = deepcopy(random.choice(random.choice([elsewhere or odd, odd])))
    return data


@every_game
def test_any_scenario_that_the_workshop_accepts_can_be_shown_and_plays_to_its_end(ruleset):
    random, scenarios, accepted = Random(8), shipped_data(ruleset), 0
    while accepted < 12:
        try:
            data = checked(ruleset, mutated(random, scenarios))
        except InvalidData:
            continue
        if data in scenarios:
            continue
        accepted, scenario = accepted + 1, ruleset.load_scenario(data)
        assert read_file(ruleset, write_file(ruleset, data).encode()) == data
        presenter_for(ruleset.slug).card(scenario)
        if form := presenter_for(ruleset.slug).setup_form:
            form.query_for(scenario)
        pilots = {seat.key: at_random for seat in ruleset.seats(scenario)}
        *_, last = play_out(ruleset, scenario, pilots, SeededDice(accepted), random)
        assert ruleset.result(last.step.state)


@pytest.mark.parametrize(
    ("file", "said"),
    [
        (b"#" * 100_001, "too large"),
        (b"a = " + b"[" * 50_000, "nested too deeply"),
        (b"[" + b"a." * 20_000 + b"a]", "nested too deeply"),
        (b"year = " + b"9" * 9_000, "not valid TOML"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0", "not a text file"),
        (b"", "empty"),
        (b"title = 3", "Title: Give text of 1 to 60 characters"),
    ],
    ids=range(7),
)
def test_a_bad_file_is_refused_with_its_cause(db, client, file, said):
    answer = client.post(
        "/workshop/import/scenario", {"ruleset": "jet-duel", "file": SimpleUploadedFile("a.toml", file)}
    )
    assert (answer.status_code, said in answer.text, OwnScenario.objects.count()) == (422, True, 0)


def test_editing_never_changes_a_game_already_started(own, player, client_of):
    client = client_of(player)
    game = find_game(
        client.post(f"{own.get_absolute_url()}/play", {"lineup": "both"})["Location"].rpartition("/")[2]
    )
    client.post(
        own.get_absolute_url(),
        {"title": "Other", "audience": "private", "aircraft_1": JETS.original("f-4e")["name"]},
    )
    assert stored(own).data["flights"][0]["aircraft"] == JETS.original("f-4e")
    assert find_game(game.id).scenario == JET_DUEL.scenarios()["mirror"]


def test_a_scenario_is_private_then_shared_by_link_or_with_a_club(own, player, opponent, outsider, client_of):
    club = Club.objects.create(name="Aces")
    for person in (player, opponent):
        club.members.create(player=person, name=person.name)
    for audience, statuses in (("private", [404, 404]), ("link", [200, 200]), (club.pk, [200, 404])):
        client_of(player).post(own.get_absolute_url(), {"title": "Ours", "audience": audience})
        for page in ("", "/download", "/play", "/balance"):
            assert [
                client_of(each).get(own.get_absolute_url() + page).status_code
                for each in (opponent, outsider)
            ] == statuses
    assert "Ours" in [offer.title for offer in scenarios_of(club)]
    for page in ("", "/forces", "/places", "/file", "/delete", "/balance"):
        assert client_of(opponent).post(own.get_absolute_url() + page).status_code == 403


def test_a_run_gives_what_simulate_gives_and_can_be_stopped(own, player, client_of):
    runs.start(own, player, "book", 30)
    with pytest.raises(Conflict, match="going already"):
        runs.start(own, player, "book", 30)
    runs.RUNS.run_due()
    client_of(player).post(f"{own.get_absolute_url()}/balance", {"stop": ""})
    runs.RUNS.run_due()
    assert Run.objects.get().tally == play_batch(Match("jet-duel", own.data, ("book", "book"), 0), range(10))
    assert not runs.RUNS.jobs.exists()


def test_the_quota_counts_the_last_24_hours_and_outlives_the_scenario(own, player, client_of):
    run = Run.objects.create(owner=player, data={}, wanted=2900, played=2900, running=False)
    balance = f"{own.get_absolute_url()}/balance"
    assert "you have 100 left" in client_of(player).post(balance, {"pilot": "book", "games": 101}).text
    assert "1 to 1000 games" in client_of(player).post(balance, {"pilot": "book", "games": 1001}).text
    Run.objects.update(created=run.created - timedelta(hours=25))
    assert client_of(player).post(balance, {"pilot": "book", "games": 101}).status_code == 302
