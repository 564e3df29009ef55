"""Starting a game, from a scenario or from a copied position."""

import secrets
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from django.db import transaction
from django.db.models import Exists, OuterRef

from games.play.actions.moves import follow
from games.play.clocks.time_controls import TimeControl
from games.play.live import pushes
from games.play.models import Game, Invitation, Seat, Status, pilot_label
from games.play.refusals import Conflict, Illegal
from games.play.signals import game_changed
from games.play.store.rows import dictionary_for, row_from, store
from games.players.limits import NEW_GAMES
from games.players.locks import LEFT, stays
from games.players.models import Player
from rules.core.contract import AnyRuleset, InvalidData, Json, Step
from rules.core.contract import Seat as Place
from rules.core.data import dump
from rules.core.dice import CommittedDice, NotedDice, commitment
from rules.core.records import START
from rules.pilots import pilot_named

MOST_UNATTENDED = 30
"""The most unfinished games between computers that one host can have."""


@dataclass(frozen=True)
class Computer:
    pilot: str


@dataclass(frozen=True)
class Guest:
    """A person who has yet to join. Seats that are given to equal guests share one invitation."""

    party: str
    public: bool = False
    reserved_for: Player | None = None
    bid: float | None = None
    """The host's bid, if the sides go by bid."""


Holder = Player | Computer | Guest
Seating = Sequence[tuple[str, Holder]]


def start_game(
    host: Player | None,
    ruleset: AnyRuleset,
    scenario: Any,
    holders: Mapping[str, Holder],
    *,
    mates: Sequence[tuple[str, Player | Guest]] = (),
    position: Json | None = None,
    listed: bool = True,
    private: bool = False,
    rated: bool = False,
    aids: bool = True,
    arranged: bool = False,
    clock: TimeControl | None = None,
    lesson: str = "",
) -> Game:
    """Store a new game and return it, or raise a `Refusal`.

    `holders` has an entry for every seat, and `mates` has one for each further person who shares a seat. With
    a `position`, play goes on from there with new dice.
    """
    if host:
        NEW_GAMES.spend(host.pk)
    seating = [*holders.items(), *mates]
    if any(isinstance(holders[key], Computer) for key, _ in mates):
        raise Illegal("A seat cannot be shared with the computer.", "setup")
    _check_terms(host, seating, ruleset.seats(scenario), private, rated and not arranged)
    if host and all(isinstance(holder, Computer) for _, holder in seating):
        _check_unattended(host)
    if rated and position:
        raise Illegal("A game that goes on from a copied position cannot be rated.", "setup")
    secret = secrets.token_hex(32)
    dice = NotedDice(CommittedDice(secret))
    pilots = {key: holder.pilot for key, holder in holders.items() if isinstance(holder, Computer)}
    try:
        for name in pilots.values():
            pilot_named(ruleset, name)
        if position:
            _check_takeovers(ruleset, scenario, position, pilots)
        scenario = ruleset.seated(scenario, pilots)
        step = Step(ruleset.load_state(position, scenario), ()) if position else ruleset.setup(scenario, dice)
    except InvalidData as error:
        raise Illegal(str(error), "setup") from error
    if position and ruleset.result(step.state):
        raise Illegal("The game is over at that point. Go back to an earlier moment.", "setup")

    game = Game(
        ruleset_slug=ruleset.slug,
        scenario_data=ruleset.dump_scenario(scenario),
        title=ruleset.scenario_title(scenario),
        host=host,
        listed=listed and not private,
        private=private,
        rated=rated,
        aids=aids,
        arranged=arranged,
        clock_data=dump(clock) if clock else None,
        lesson=lesson,
        forked=position is not None,
        status=Status.OPEN if any(isinstance(h, Guest) for _, h in seating) else Status.PLAYING,
        secret=secret,
        commitment=commitment(secret),
        rolled=len(dice.rolls),
    )
    start = row_from(game, step, dice, seq=0, action=START)
    game.dictionary = dictionary_for(start)
    follow(game, step.state)
    with transaction.atomic():
        people = {host, *(each.reserved_for if isinstance(each, Guest) else each for _, each in seating)}
        if not all(stays(each.pk) for each in people if isinstance(each, Player)):
            raise Conflict(LEFT)
        game.save(force_insert=True)
        store(game, [start])
        _seat(game, seating)
        game_changed.send(Game, game=game, before=None)
        transaction.on_commit(pushes.to_lobby, robust=True)
    return game


def _check_terms(
    host: Player | None, seating: Seating, places: Sequence[Place], private: bool, rated: bool
) -> None:
    side_of = {place.key: place.side for place in places}
    sides = [{holder for key, holder in seating if side_of[key] == side} for side in (0, 1)]
    everyone = sides[0] | sides[1]
    if private and any(isinstance(each, Guest) and each.public for each in everyone):
        raise Illegal("A private game cannot be offered in the lobby. Invite a friend instead.", "setup")
    if not rated:
        return
    if any(isinstance(each, Computer) for each in everyone) or sides[0] & sides[1]:
        raise Illegal("A rated game needs different people on the two sides, and no computer.", "setup")
    if host is None or host.user_id is None:
        raise Illegal("A rated game needs an account. Sign up first, or leave the game unrated.", "setup")


def _check_unattended(host: Player) -> None:
    people = Seat.objects.filter(game=OuterRef("pk"), pilot="")
    if host.hosted_games.filter(~Exists(people), status=Status.PLAYING).count() >= MOST_UNATTENDED:
        raise Conflict(
            f"You have {MOST_UNATTENDED} games between computers going, which is the limit. "
            "Start another when one of them has ended."
        )


def _check_takeovers(ruleset: AnyRuleset, scenario: Any, position: Json, pilots: Mapping[str, str]) -> None:
    """Raise `InvalidData` if a rulebook's pilot would take over in a position that its own rules forbid."""
    for key, name in pilots.items():
        try:
            seated = ruleset.seated(scenario, {key: name})
        except InvalidData:
            # Only the whole line-up has to be valid, and the caller checks that.
            continue
        try:
            ruleset.load_state(position, seated)
        except InvalidData as error:
            raise InvalidData(
                f"{pilot_label(name)} cannot take over {key} here, since its own rules never let it be where "
                f"{key} is. Give that seat to another pilot, or play on from another moment."
            ) from error


def _seat(game: Game, seating: Seating) -> None:
    invitations: dict[Guest, Invitation] = {}
    for place in game.ruleset.seats(game.scenario):
        for mate, holder in enumerate(holder for key, holder in seating if key == place.key):
            seat = Seat(game=game, key=place.key, mate=mate, side=place.side)
            if isinstance(holder, Guest):
                if holder not in invitations:
                    invitations[holder] = game.invitations.create(
                        public=holder.public, reserved_for=holder.reserved_for, bid=holder.bid
                    )
                seat.invitation = invitations[holder]
            elif isinstance(holder, Computer):
                seat.pilot = holder.pilot
            else:
                seat.player = holder
            seat.save()
