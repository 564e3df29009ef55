"""Shot and risk, against playing every reply through `apply`. The fight rolls no die."""

from collections import Counter
from itertools import product
from random import Random

from msgspec.structs import replace

from rules.core.dice import ScriptedDice
from rules.fighter_duel_lite.actions import Confirm, Fly
from rules.fighter_duel_lite.chances import forecast
from rules.fighter_duel_lite.events import Damaged, Engaged
from rules.fighter_duel_lite.state import Fate
from tests.rules.fighter_duel_lite.positions import RULES, play, position


def apply(state, action):
    return RULES.apply(state, action, ScriptedDice())


def without(state, fighters):
    for fighter in fighters:
        state = state.with_fighter(replace(fighter, fate=Fate.LEFT))
    return state


def points_against(events, name):
    hits = [event for event in events if isinstance(event, Damaged | Engaged) and event.target == name]
    return max([getattr(hit, "points", 1) for hit in hits], default=0)


def counted(state, action):
    """The points of the move's shot and of its risk."""
    moved = apply(state, action)
    waiting = moved.state.to_fly
    # Friends yet to fly might still score, which would keep the game going.
    closed = apply(
        replace(without(moved.state, waiting), gained=moved.state.gained or bool(waiting)), Confirm()
    )
    shot = sum(event.points for event in moved.events if isinstance(event, Damaged))
    shot += sum(isinstance(event, Engaged) and event.firers == (action.fighter,) for event in closed.events)
    risk, enemies = points_against(closed.events, action.fighter), closed.state.to_fly
    for enemy in [] if closed.state.ending or closed.state.active == state.active else enemies:
        alone = without(closed.state, [each for each in enemies if each is not enemy])
        for reply in RULES.options(alone):
            flown = apply(alone, reply)
            events = flown.events + apply(flown.state, Confirm()).events
            risk = max(risk, points_against(events, action.fighter))
    return shot, risk


def close_positions():
    """Positions from seeded play, which starts with six fighters jumbled together, some near the edge."""
    for seed in range(10):
        random, row = Random(seed), (0, -6)[seed % 2]
        places = random.sample(list(product(range(-2, 3), range(row - 1, row + 2), range(3))), 6)
        flying = list(product(["NE", "E", "SE"], range(1, 10), ["", "*"]))
        fighters = ["{},{} {} {} {}{}".format(*place, *random.choice(flying)) for place in places]
        state = position(fighters[:3], fighters[3:], round=random.choice([1, 30]))
        for _ in range(7):
            yield state
            options = RULES.options(state)
            moves = [each for each in options if isinstance(each, Fly)] or options
            if moves:
                state = apply(state, random.choice(moves)).state


def test_shot_and_risk_equal_a_count_over_every_reply():
    random, seen = Random(0), Counter()
    for state in close_positions():
        chances = RULES.chances(state)
        assert [each.action for each in chances] == RULES.options(state)
        moves = [each for each in chances if isinstance(each.action, Fly)]
        random.shuffle(moves)
        scoring, risky = [it for it in moves if it.shot], [it for it in moves if it.risk]
        for each in moves[:2] + scoring[:2] + risky[:2]:
            shot, risk = counted(state, each.action)
            assert (each.shot, each.risk) == (shot > 0, risk > 0), (state, each)
            found = forecast(state, state.fighter(each.action.fighter), each.action.manoeuvre)
            assert [hit.points if hit else 0 for hit in (found.shot, found.risk)] == [shot, risk]
            seen.update([f"shot {shot}", f"risk {risk}"])
    assert all(seen[f"{figure} {points}"] >= 3 for figure in ("shot", "risk") for points in range(4)), seen


def figures(state, text):
    return next((it.shot, it.risk) for it in RULES.chances(state) if RULES.format_action(it.action) == text)


def test_an_enemy_with_no_move_left_in_the_game_is_no_risk():
    state = position("0,0 1 E 3", "0,0 2 E 3", round=30)
    assert figures(state, "B1 level AA") == (0, 1)
    assert figures(replace(state, first=1), "B1 level AA") == (0, 0)


def test_a_friend_who_has_flown_blocks_the_hex_behind():
    red = "-1,0 1 E 3"
    assert figures(position("0,0 1 E 3", red), "B1 level AA") == (0, 1)
    state = play(position(("0,0 1 E 3", "3,0 1 W 3"), red), "B2 level AA")
    assert figures(state, "B1 level AA") == (0, 0)


def test_an_enemy_whom_a_friend_already_engages_is_no_new_shot():
    state = position(("0,0 1 E 3", "0,3 1 NE 3"), "3,0 1 E 3")
    assert figures(state, "B2 level AA")[0] == 1
    assert figures(play(state, "B1 level AA"), "B2 level AA")[0] == 0


def test_ending_the_turn_has_the_whole_flights_shot_and_risk():
    assert figures(play(position("0,0 1 E 3", "3,0 1 E 3"), "B1 level AA"), "confirm") == (1, 0)
    assert figures(play(position("0,0 1 E 3", "1,0 1 E 3"), "B1 level AA"), "confirm") == (0, 1)
