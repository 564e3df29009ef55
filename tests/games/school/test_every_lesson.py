"""What every lesson of every game must do. LESSON_SEEDS tries more dice."""

import os

from games.boards.registry import presenter_for
from games.planning.picks import legal_picks, picks_for
from games.play.actions.moves import JOINER
from games.play.models import Game
from rules.registry import RULESETS
from tests.games.school.learners import LESSONS, button_pusher, careless, every_lesson, obedient, take

SEEDS = range(int(os.environ.get("LESSON_SEEDS", "30")))


@every_lesson
def test_it_starts_at_the_learners_decision(game, slug):
    ruleset, lesson = RULESETS[game], LESSONS[game, slug]
    scenario, state = lesson.start()
    assert set(lesson.seats) <= {seat.key for seat in ruleset.seats(scenario)}
    assert ruleset.decision(state).seat in lesson.seats


@every_lesson
def test_its_slug_is_its_own_and_can_be_stored(game, slug):
    assert [each.slug for each in presenter_for(game).lessons].count(slug) == 1
    assert len(slug) <= Game._meta.get_field("lesson").max_length


@every_lesson
def test_following_the_advice_passes_whatever_the_dice(game, slug):
    verdicts = {seed: take(game, slug, obedient, seed).verdict for seed in SEEDS}
    assert {seed: verdict.why for seed, verdict in verdicts.items() if not verdict.passed} == {}


@every_lesson
def test_careless_play_always_gets_a_verdict_and_can_fail(game, slug):
    verdicts = [take(game, slug, careless, seed).verdict for seed in SEEDS[: len(SEEDS) // 2]]
    assert all(verdict.why for verdict in verdicts)
    assert not all(verdict.passed for verdict in verdicts)


@every_lesson
def test_only_pressing_the_button_does_not_pass(game, slug):
    assert [seed for seed in SEEDS[:3] if take(game, slug, button_pusher(), seed).verdict.passed] == []


@every_lesson
def test_the_advice_can_be_picked_on_the_panel(game, slug):
    def learner(ruleset, lesson, attempt, random):
        state, advice = attempt.state, lesson.advise(attempt)
        assert len(advice.text) <= 200
        choices = presenter_for(game).choices(state)
        move = [ruleset.format_action(action) for action in (advice.action, *advice.then)]
        picked = picks_for(ruleset, state, choices, move)
        assert picked.words, f"the panel does not offer {move}"
        assert ", then " not in picked.label, f"the panel offers only the start of {move}"
        return ruleset.parse_action(dict(legal_picks(choices))[picked.words].split(JOINER)[0].strip())

    assert all(take(game, slug, learner, seed).verdict.passed for seed in range(3))
