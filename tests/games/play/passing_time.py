"""Time that passes only when a test says so."""

from datetime import timedelta

import pytest
from django.utils import timezone

from games.due.work import KINDS
from games.play.actions.transaction import find_game
from games.play.clocks.uptime import QUICK, beat
from games.play.models import Game, Uptime
from tests.games.play.sitting import move, start_mirror


class Time:
    def __init__(self):
        self.now = timezone.now() + timedelta(seconds=30)

    def passes(self, seconds, work=True):
        """With the site up throughout."""
        beat((0, seconds + 1))
        self.passes_in_an_outage(seconds)
        beat(QUICK)
        if work:
            self.do_due_work()

    def passes_in_an_outage(self, seconds):
        self.now += timedelta(seconds=seconds)

    def do_due_work(self):
        for kind in ("deadline", "heartbeat", "turn-mail", "clock-warning"):
            if kind in KINDS:
                KINDS[kind].run_due()


@pytest.fixture
def time(db, monkeypatch):
    time = Time()
    monkeypatch.setattr(timezone, "now", lambda: time.now)
    Uptime.objects.create(pk=1, beat=time.now, seconds=1000, patience=3)
    return time


@pytest.fixture
def timed(time, player, opponent):
    """Starts a game of `mirror` in which `player` is to move, and `opponent` holds the other side."""

    def timed(clock, rated=False, **options):
        game = start_mirror(player, player, player, clock=clock, **options)
        game.seats.exclude(side=game.deciding_seat.side).update(player=opponent)
        Game.objects.filter(pk=game.pk).update(rated=rated)
        return find_game(game.id)

    return timed


def finish_turn(game):
    """Moves until another side decides."""
    game = find_game(game.id)
    side = game.deciding_seat.side
    while game.deciding_seat.side == side:
        game = move(game)
    return game


def left(game, first):
    """The seconds of the side that `first` holds, and of the other."""
    game = find_game(game.id)
    banks, side = game.clock.left(game.now), game.seats_of(first.pk)[0].side
    return banks[side], banks[1 - side]
