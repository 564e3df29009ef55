"""Building and playing events."""

from dataclasses import replace

from games.leagues.formats import pairings
from games.leagues.formats.margins import How, Outcome
from games.leagues.formats.stages import Entrant, Event, Fixture

NAMES = ["Ann", "Bob", "Cy", "Di", "Ed", "Flo", "Gus", "Hal"]
SCALE = 10


def entrant(number):
    return Entrant(number, NAMES[number - 1] if number <= len(NAMES) else f"Pilot {number}", seed=number)


def new_event(format, players, first_id=1, **options):
    return Event(format, [entrant(n) for n in range(first_id, first_id + players)], **options)


def scored(first, second, scale=SCALE):
    return Outcome(How.RULES, None if first == second else int(second > first), (first, second), scale)


def with_results(event, *results):
    """Each result is (first, second, first's victory points, second's), in a round of its own."""
    fixtures = [Fixture(n, 1, a, b, (scored(x, y),)) for n, (a, b, x, y) in enumerate(results, 1)]
    return replace(event, fixtures=fixtures)


def store(event, fixtures):
    kept = {(f.round, f.board): f for f in [*event.fixtures, *fixtures]}
    return replace(event, fixtures=list(kept.values()))


def open_round(event):
    return store(event, pairings.next_round(event))


def lower_id_wins(sides):
    return scored(5, 0) if sides[0] < sides[1] else scored(0, 5)


def higher_id_wins(sides):
    return lower_id_wins(sides[::-1])


def at_random(rng, hows=tuple(How)):
    return lambda sides: Outcome(
        rng.choice(hows), rng.choice([0, 0, 1, 1, None]), (rng.randrange(15), rng.randrange(15)), SCALE
    )


def finish(event, decide=lower_id_wins):
    return store(
        event,
        [
            replace(f, outcomes=tuple(o or decide(f.sides(leg)) for leg, o in enumerate(f.outcomes)))
            for f in event.fixtures
            if not f.is_finished
        ],
    )


def play_out(event, decide=lower_id_wins):
    event = finish(event, decide)
    while not pairings.is_over(event):
        event = finish(open_round(event), decide)
    return event


def withdraw(event, player, withdrawn=True):
    entrants = [replace(e, withdrawn=withdrawn) if e.id == player else e for e in event.entrants]
    return store(replace(event, entrants=entrants), pairings.forfeits(event, player) if withdrawn else [])


def rejoin(event, player):
    return withdraw(event, player, withdrawn=False)


def join(event):
    return replace(event, entrants=[*event.entrants, entrant(len(event.entrants) + 1)])
