"""How long people wait for a move while the ace is busy: `python -m benchmarks.beside_the_ace`.

One visitor flies both sides of a game over the socket of a real `serve`: on an idle server, and then
beside ten games in which the ace flies both sides, so that it never stops thinking.
"""

import statistics
import tempfile
import time
from random import Random

from rules.registry import ruleset_named
from tests.services.visitors import Visitor, send_action
from tests.serving import PlainServer, wait_until

ACE_GAMES = 10
MOVES = 200
PAUSE = 0.05


def waits(server: PlainServer) -> list[float]:
    """Return the milliseconds from sending each move until the server accepts it."""
    ruleset, visitor, random = ruleset_named("jet-duel"), Visitor(server.url), Random(0)
    found: list[float] = []
    while len(found) < MOVES:
        address = f"/games/{visitor.start('both')}"
        with visitor.socket(f"/ws{address}", max_queue=None) as socket:
            while len(found) < MOVES and (game := visitor.api(address).json())["status"] == "playing":
                state = ruleset.load_state(game["state"], ruleset.scenarios()["mirror"])
                action = ruleset.format_action(random.choice(ruleset.options(state)))
                time.sleep(PAUSE)
                began = time.perf_counter()
                assert send_action(socket, game["seq"], action)["type"] == "accepted"
                found.append(1000 * (time.perf_counter() - began))
    return found


def report(label: str, found: list[float]) -> None:
    slow = statistics.quantiles(found, n=20)[-1]
    print(f"{label}: median {statistics.median(found):.1f} ms, 95th percentile {slow:.1f} ms")


def main() -> None:
    with tempfile.TemporaryDirectory() as data, PlainServer(data) as server:
        report("Alone", waits(server))
        script = Visitor(server.url).with_token()
        games = [f"/games/{script.create('ace', 'ace')['id']}" for _ in range(ACE_GAMES)]

        def ace_moves() -> int:
            return sum(script.api(game).json()["seq"] for game in games)

        before, began = wait_until(ace_moves, 120), time.perf_counter()
        report(f"Beside {ACE_GAMES} games of the ace", waits(server))
        print(f"The ace made {ace_moves() - before} decisions in those {time.perf_counter() - began:.0f} s")


if __name__ == "__main__":
    main()
