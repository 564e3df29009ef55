"""Building and playing stages."""

from dataclasses import replace

from games.leagues.formats import pairings
from games.leagues.formats.margins import How, Outcome
from games.leagues.formats.stages import EntryState, FixtureState, StageState

NAMES = ["Ann", "Bob", "Cy", "Di", "Ed", "Flo", "Gus", "Hal"]
SCALE = 10


def entry(number):
    return EntryState(number, NAMES[number - 1] if number <= len(NAMES) else f"Pilot {number}", seed=number)


def new_stage(format, players, first_id=1, **options):
    return StageState(format, [entry(n) for n in range(first_id, first_id + players)], **options)


def scored(first, second, scale=SCALE):
    return Outcome(How.RULES, None if first == second else int(second > first), (first, second), scale)


def with_results(stage, *results):
    """Each result is (first, second, first's victory points, second's), in a round of its own."""
    fixtures = [FixtureState(n, 1, a, b, (scored(x, y),)) for n, (a, b, x, y) in enumerate(results, 1)]
    return replace(stage, fixtures=fixtures)


def store(stage, fixtures):
    kept = {(f.round, f.board): f for f in [*stage.fixtures, *fixtures]}
    return replace(stage, fixtures=list(kept.values()))


def open_round(stage):
    return store(stage, pairings.next_round(stage))


def lower_id_wins(sides):
    return scored(5, 0) if sides[0] < sides[1] else scored(0, 5)


def higher_id_wins(sides):
    return lower_id_wins(sides[::-1])


def at_random(rng, hows=tuple(How)):
    return lambda sides: Outcome(
        rng.choice(hows), rng.choice([0, 0, 1, 1, None]), (rng.randrange(15), rng.randrange(15)), SCALE
    )


def finish(stage, decide=lower_id_wins):
    return store(
        stage,
        [
            replace(f, outcomes=tuple(o or decide(f.sides(leg)) for leg, o in enumerate(f.outcomes)))
            for f in stage.fixtures
            if not f.is_finished
        ],
    )


def play_out(stage, decide=lower_id_wins):
    stage = finish(stage, decide)
    while not pairings.is_over(stage):
        stage = finish(open_round(stage), decide)
    return stage


def withdraw(stage, player, withdrawn=True):
    entries = [replace(e, withdrawn=withdrawn) if e.id == player else e for e in stage.entries]
    return store(replace(stage, entries=entries), pairings.forfeits(stage, player) if withdrawn else [])


def rejoin(stage, player):
    return withdraw(stage, player, withdrawn=False)


def join(stage):
    return replace(stage, entries=[*stage.entries, entry(len(stage.entries) + 1)])
