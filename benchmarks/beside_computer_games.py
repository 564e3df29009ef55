"""How long a player waits for the computer's reply: `python -m benchmarks.beside_computer_games`.

A visitor plays each pilot over the socket of a real `serve`: on an idle server, and then while one guest
keeps 28 games going with a computer in every seat.
"""

import json
import statistics
import sys
import tempfile
import time
from collections.abc import Callable
from random import Random

from rules.registry import ruleset_named
from tests.services.visitors import Visitor, heard
from tests.serving import PlainServer

GAMES = 28
PILOTS = ("book", "ace")
REPLIES = 100
PAUSE = 0.05
MOST_RATIO = 2
RULES = ruleset_named("jet-duel")
MIRROR = RULES.scenarios()["mirror"]


def waits(server: PlainServer, pilot: str, between_games: Callable[[], None] = lambda: None) -> list[float]:
    """Return the milliseconds from each move that passes play to the computer until play comes back."""
    visitor, random, found = Visitor(server.url), Random(0), []
    seats = {f"seat_{seat.key}": pilot if seat.side else "me" for seat in RULES.seats(MIRROR)}
    mine = {name.removeprefix("seat_") for name, holder in seats.items() if holder == "me"}
    scenario = RULES.seated(MIRROR, {seat.key: pilot for seat in RULES.seats(MIRROR) if seat.side})
    while len(found) < REPLIES:
        between_games()
        address = visitor.submit("/new/jet-duel/mirror", **seats).headers["Location"]
        with visitor.socket(f"/ws{address}", max_queue=None) as socket:
            while len(found) < REPLIES and (game := visitor.api(address).json())["status"] == "playing":
                time.sleep(PAUSE)
                if game["seat"] not in mine:
                    continue
                action = random.choice(RULES.options(RULES.load_state(game["state"], scenario)))
                began, has_handed_over = time.perf_counter(), False
                socket.send(
                    json.dumps({"type": "act", "seq": game["seq"], "action": RULES.format_action(action)})
                )
                while update := heard(socket, "update", "refusal"):
                    assert update["type"] == "update", update
                    if update["frame"]["seq"] > game["seq"]:
                        if update["deciding"] in (None, *mine):
                            break
                        has_handed_over = True
                if has_handed_over:
                    found.append(1000 * (time.perf_counter() - began))
    return found


class Crowd:
    """One guest's games between computers. `top_up` replaces the games that have ended."""

    def __init__(self, server: PlainServer, pilot: str) -> None:
        self.guest, self.pilot = Visitor(server.url).with_token(), pilot
        self.games: list[dict] = []
        self.decisions_in_ended_games = 0

    def top_up(self) -> None:
        latest = [self.guest.api(f"/games/{game['id']}").json() for game in self.games]
        self.decisions_in_ended_games += sum(game["seq"] for game in latest if game["result"])
        self.games = [game for game in latest if not game["result"]]
        self.games += [self.guest.create(self.pilot, self.pilot) for _ in range(GAMES - len(self.games))]

    def decisions(self) -> int:
        self.top_up()
        return self.decisions_in_ended_games + sum(game["seq"] for game in self.games)


def figures(found: list[float]) -> tuple[float, float]:
    return statistics.median(found), statistics.quantiles(found, n=20)[-1]


def main() -> None:
    met = True
    for crowd_pilot in PILOTS:
        with tempfile.TemporaryDirectory() as data, PlainServer(data) as server:
            alone = {pilot: figures(waits(server, pilot)) for pilot in PILOTS}
            crowd = Crowd(server, crowd_pilot)
            before, began = crowd.decisions(), time.perf_counter()
            for pilot in PILOTS:
                (median, slow), (usual, usual_slow) = (
                    figures(waits(server, pilot, crowd.top_up)),
                    alone[pilot],
                )
                met &= median <= MOST_RATIO * usual
                print(
                    f"A reply by {pilot}, beside {GAMES} games of {crowd_pilot}: median {median:.0f} ms "
                    f"against {usual:.0f} ms alone ({median / usual:.2f} times); 95th percentile "
                    f"{slow:.0f} ms against {usual_slow:.0f} ms ({slow / usual_slow:.2f} times)",
                    flush=True,
                )
            pace = (crowd.decisions() - before) / (time.perf_counter() - began)
            print(f"Those games made {pace:.1f} decisions a second meanwhile.")
    print(f"{'met' if met else 'MISSED'}: each median is at most {MOST_RATIO} times the one alone.")
    sys.exit(not met)


if __name__ == "__main__":
    main()
