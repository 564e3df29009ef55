"""Right play passes and wrong play fails, on any dice. tests/games/school follows each lesson's advice."""

import pytest

from rules.core.dice import ScriptedDice
from rules.jet_duel import sequence
from rules.jet_duel.actions import parse_action
from rules.jet_duel.awareness import awareness_modifiers, sees
from rules.jet_duel.events import Attacked, Outcome
from tests.games.school.learners import LESSONS, obedient, scripted, take

SEEDS = range(20)


def verdicts(slug, actions):
    return [take("jet-duel", slug, scripted(*actions.split(", ")), seed).verdict for seed in SEEDS]


def start(slug):
    return LESSONS["jet-duel", slug].start()[1]


@pytest.mark.parametrize(
    ("slug", "actions"),
    [
        ("turning", "level LLL left"),
        ("turning", "level LRL, coast"),
        # The spare move covers one gamble, lost or won.
        ("turning", "level LRR gentle-right"),
        ("energy", "steep-dive RR right, coast"),
        ("energy", "level RRR right, burner"),
        ("seeing", "level LLR left"),
        ("seeing", "level LLL left"),
        ("seeing", "steep-dive LL"),
        ("seeing", "steep-dive RR"),
        ("guns", "dive LLL, coast guns 821"),
        ("guns", "dive LLR, brake-2 guns 821"),
        ("missiles", "level LLR, coast radar 821"),
        ("missiles", "climb LLL, burner radar-pair 821"),
        ("pair", "level LRR, coast, level RRR, coast heat 821"),
        ("pair", "level LLL left, burner, level LRR, coast radar-pair 821"),
    ],
)
def test_other_sound_ways_pass_too(slug, actions):
    assert [verdict.why for verdict in verdicts(slug, actions) if not verdict.passed] == []


@pytest.mark.parametrize(
    ("slug", "actions", "cause"),
    [
        ("turning", "level LRL, coast, level RLR, coast", "three turns the same way"),
        ("turning", "level RRR right, coast, level LRL, coast, level LRL, coast", "Too few moves"),
        # 14, less 4.5 doubled for the turn, plus 2.5 of thrust.
        ("energy", "level RRR right, coast", "from 14 to 7½"),
        ("energy", "level RRR right, burner, level RRR right, burner", "from 10 to 6"),
        ("energy", ", ".join(["level LRL, brake-3"] * 5), "without making two turns"),
        ("seeing", "level LRR", "your own nose hides him"),
        ("seeing", "steep-climb LL", "your own nose hides him"),
        ("seeing", "level RRR right", "You lost sight"),
        ("guns", "level LLR", "outside the gun zone"),
        ("guns", "dive LLL left", "hard turn rules out guns"),
        # From 2 hexes back, the hexes ahead of the MiG are out of the gun zone. At +3, a hit takes 7 to 10.
        ("guns", "steep-dive LL", "only 40% to hit"),
        ("guns", "dive LLR, coast", "held your fire"),
        ("missiles", "level LRR", "No lock"),
        ("missiles", "level LLL left", "level wings"),
        ("missiles", "level LLL, coast", "did not launch"),
        ("missiles", "level LLL, coast radar-pair 821, level LLL, coast", "unguided"),
        ("pair", "level RRR, coast", "wherever his wingman flies"),
        ("pair", "level LRR, coast, level LRR", "Phantom lead is in the line of fire"),
        ("pair", "level LLL, coast, level LRR, coast", "did not launch"),
    ],
)
def test_wrong_play_fails_and_is_told_why(slug, actions, cause):
    assert [v for v in verdicts(slug, actions) if v.passed or cause not in v.why] == []


def test_flying_away_after_a_launch_fails_unless_he_stays_on_the_radar():
    found = verdicts("missiles", "level LLR, coast radar-pair 821, level RRR right")
    failures = [verdict.why for verdict in found if not verdict.passed]
    assert len(failures) > len(found) / 2
    assert all("outside your radar arc" in why for why in failures)


@pytest.mark.parametrize("slug", ["guns", "missiles"])
def test_a_good_attack_passes_whether_it_hits_or_misses(slug):
    marks = [take("jet-duel", slug, obedient, seed) for seed in range(40)]
    outcomes = {e.outcome for each in marks for e in each.attempt.events if isinstance(e, Attacked)}
    assert {Outcome.MISS, Outcome.DOWNED} <= outcomes
    assert all(each.verdict.passed for each in marks)


def test_a_move_lost_to_the_awareness_roll_is_explained_and_forgiven():
    said, turns_away = [], scripted("dive LLL left")

    def listener(ruleset, lesson, attempt, random):
        said.append(lesson.advise(attempt).text)
        return turns_away(ruleset, lesson, attempt, random)

    assert all(take("jet-duel", "seeing", listener, seed).verdict.passed for seed in range(60))
    assert any("lost a move to the awareness roll" in text for text in said)


def test_the_mig_is_in_sight_when_the_lesson_on_seeing_starts():
    state = start("seeing")
    assert sees(state, state.jet(141), state.jet(821))


def test_no_flight_of_the_leader_lets_the_wingman_lose_awareness():
    state = start("pair")
    for fly in sequence.options(state):
        for die in (1, 10):
            flown = sequence.apply(state, fly, ScriptedDice(die)).state
            assert awareness_modifiers(flown, flown.jet(143)).total >= 0


def test_the_first_turn_of_all_succeeds_on_the_worst_die():
    flown = sequence.apply(start("turning"), parse_action("level RRR right"), ScriptedDice(1)).state
    assert flown.jet(141).heading == 2


@pytest.mark.parametrize("slug", [slug for game, slug in LESSONS if game == "jet-duel"])
def test_the_computers_jets_are_unarmed_as_the_briefing_says(slug):
    computers = [jet for jet in start(slug).jets if str(jet.id) not in LESSONS["jet-duel", slug].seats]
    assert {(jet.bursts, jet.heat_seekers, jet.radar_missiles) for jet in computers} == {(0, 0, 0)}
