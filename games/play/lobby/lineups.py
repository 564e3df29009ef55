"""Who gets each seat of a new game: chosen seat by seat, or by one of the usual line-ups."""

import secrets
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from django import forms
from django.utils.functional import cached_property

from games.play import models
from games.play.clocks.form_field import ClockField
from games.play.lobby.bids import bid_choices
from games.play.lobby.ladder import ACE, ROOKIE, VETERAN, Rung, ladder_of
from games.play.lobby.new_games import Computer, Guest, Holder
from games.players.models import Player, account_named
from games.players.names import NameField
from games.players.relations import blocks
from rules.core.abilities import abilities_of
from rules.core.contract import AnyRuleset, InvalidData, Seat
from rules.pilots import pilots_for

ME, FRIEND, ANOTHER, ANYONE, BEST_PILOT = "me", "friend", "another", "open", "computer"
PEOPLE = {ME: "Me", FRIEND: "A friend", ANOTHER: "Another friend", ANYONE: "Anyone in the lobby"}


@dataclass(frozen=True)
class Lineup:
    title: str
    note: str
    leader: str
    wingmen: str
    enemies: str


LINEUPS = {
    "computer": Lineup("Play the computer", "You fly the whole side.", ME, ME, BEST_PILOT),
    **{rung.pilot: Lineup(rung.title, rung.note, ME, ME, rung.pilot) for rung in (ROOKIE, VETERAN, ACE)},
    "wingman": Lineup(
        "One jet, with an AI wingman", "You lead; the computer flies the rest.", ME, BEST_PILOT, BEST_PILOT
    ),
    "friend": Lineup("Invite a friend", "You get a link to send them.", ME, ME, FRIEND),
    "together": Lineup("Two friends against the AI", "A friend flies on your side.", ME, FRIEND, BEST_PILOT),
    "anyone": Lineup("Challenge anyone", "The lobby offers your game.", ME, ME, ANYONE),
    "both": Lineup("Fly both sides", "Alone, or two at one screen.", ME, ME, ME),
    "watch": Lineup("Watch the computer", "It flies both sides.", BEST_PILOT, BEST_PILOT, BEST_PILOT),
}
AGAINST_THE_COMPUTER = ("computer", ROOKIE.pilot, VETERAN.pilot, ACE.pilot)
AGAINST_A_PERSON = ("friend", "anyone")


def roles_in(lineup: Lineup, seats: Sequence[Seat], side: int) -> dict[str, str]:
    """Return each seat's role, by key, for a host who takes this side.

    If the line-up has `BEST_PILOT`, any of the host's seats that the rulebook gives to its own computer pilot
    go to that pilot, unless the host would then have no seat.
    """
    ours = [seat.key for seat in seats if seat.side == side]
    # The host keeps the first half of a side that is shared with a friend.
    leaders = ours[: max(1, len(ours) // 2) if lineup.wingmen == FRIEND else 1]
    roles = {
        seat.key: lineup.leader
        if seat.key in leaders
        else lineup.wingmen
        if seat.key in ours
        else lineup.enemies
        for seat in seats
    }
    mine = [seat for seat in seats if roles[seat.key] == ME]
    if BEST_PILOT in roles.values() and not all(seat.rulebook_pilot for seat in mine):
        roles |= {seat.key: seat.rulebook_pilot for seat in mine if seat.rulebook_pilot}
    return roles


def warnings_for(game: models.Game, seats: Iterable[models.Seat]) -> dict[str, str]:
    """Return a warning, by seat key, for each of these seats that is meant for the game's rulebook pilot."""
    keys, pilots = {seat.key for seat in seats}, {seat.pilot for seat in game.seating if seat.pilot}
    places = game.ruleset.seats(game.scenario) if keys and pilots else ()
    return {
        place.key: place.warning for place in places if place.key in keys and place.rulebook_pilot in pilots
    }


def holders_for(
    ruleset: AnyRuleset,
    seats: Sequence[Seat],
    roles: Mapping[str, str],
    me: Player,
    challenged: Player | None = None,
    bid: float | None = None,
) -> dict[str, Holder]:
    """Return each seat's holder, given its role: a key of `PEOPLE`, `BEST_PILOT` or a pilot's name."""

    def holder(seat: Seat) -> Holder:
        role = roles[seat.key]
        if role in PEOPLE:
            party = f"{role} {seat.key if role == ANOTHER else seat.side}"
            return me if role == ME else Guest(party, role == ANYONE, challenged, bid)
        return Computer(_pilot(ruleset, role))

    return {seat.key: holder(seat) for seat in seats}


def _pilot(ruleset: AnyRuleset, role: str) -> str:
    return next(iter(pilots_for(ruleset))) if role == BEST_PILOT else role


def bar_on(ruleset: AnyRuleset, scenario: Any, roles: Mapping[str, str]) -> str:
    """Return why the scenario cannot be flown with these roles, or "" if it can."""
    pilots = {key: _pilot(ruleset, role) for key, role in roles.items() if role not in PEOPLE}
    try:
        ruleset.seated(scenario, pilots)
    except InvalidData as error:
        return str(error)
    return ""


def with_levelling(
    ruleset: AnyRuleset, scenario: Any, roles: Mapping[str, str], handicap: float | None
) -> Any:
    """Return the scenario with the handicap that makes it fairer, if the host chose one.

    The rulebook's own handicap replaces it, if the rulebook's AI flies just one whole side.
    """
    own = ruleset.own_pilots()
    thinking = {seat.side for seat in ruleset.seats(scenario) if _pilot(ruleset, roles[seat.key]) not in own}
    if handicap is None or len(thinking) == 1:
        return scenario
    return abilities_of(ruleset).with_handicap(scenario, handicap)


CHALLENGE, FURBALL, FIRST, DEFAULT = "challenge", "furball", "first", "default"
"""The values of `lineup` that are not in `LINEUPS`.

The Enter key submits `FIRST`, which challenges the player whose name is typed, or else plays the first
opponent on the page. Release 0.1.0's pages submit `DEFAULT`, which plays the game's default pilot instead.
"""
EITHER_SIDE, BY_BID = 2, 3
MOST_MATES = 3
AUDIENCES = {"public": "Anyone", "unlisted": "Only with the link", "private": "Only the players"}


def people_a_seat(seats: Sequence[Seat]) -> int:
    """Return how many people each of a scenario's seats holds. Only a whole side's seat can be shared."""
    return 1 + MOST_MATES if len(seats) == 2 else 1


def most_people(seats: Sequence[Seat]) -> int:
    """Return how many people can fly in one game with these seats."""
    return sum(seat.decides for seat in seats) * people_a_seat(seats)


class LineupForm(forms.Form):
    name = NameField(required=False)
    side = forms.IntegerField(min_value=0, max_value=BY_BID, required=False, initial=0)
    lineup = forms.ChoiceField(
        choices=[(slug, slug) for slug in (*LINEUPS, CHALLENGE, FURBALL, FIRST, DEFAULT)], required=False
    )
    opponent = NameField(required=False, existing=True)
    clock = ClockField()
    audience = forms.ChoiceField(choices=list(AUDIENCES.items()), required=False)
    rated = forms.BooleanField(required=False)
    without_aids = forms.BooleanField(required=False)

    def __init__(
        self, ruleset: AnyRuleset, scenario: Any, host: Player | None, *args: Any, **kwargs: Any
    ) -> None:
        super().__init__(*args, **kwargs)
        self.ruleset, self.scenario, self.host = ruleset, scenario, host
        self.bar_on_people = bar_on(ruleset, scenario, {})
        """Why people cannot hold every seat, if they cannot."""
        self.challenged: Player | None = None
        self.seats = ruleset.seats(scenario)
        self.sides = sorted({seat.side for seat in self.seats if seat.decides})
        """The sides that have decisions, and so can be played."""
        self.is_solitaire = len(self.sides) == 1
        self.bids = [] if self.is_solitaire or self.bar_on_people else bid_choices(ruleset, scenario)
        for handicap in ("bid", "levelled"):
            self.fields[handicap] = forms.TypedChoiceField(
                choices=self.bids, coerce=float, required=False, empty_value=None
            )
        self.seats_are_sides = len(self.seats) == 2
        pilots = {name: models.pilot_label(name) for name in pilots_for(ruleset)}
        for seat in self.seats:
            self.fields[f"seat_{seat.key}"] = forms.ChoiceField(
                choices=list((PEOPLE | pilots if seat.decides else pilots).items()),
                label=seat.label,
                initial=FRIEND if seat.side != self.sides[0] else ME,
                required=not self.data.get("lineup"),
                error_messages={"required": f"Choose who flies {seat.key}."},
            )
            if self.seats_are_sides and seat.decides:
                self.fields[f"mates_{seat.key}"] = forms.TypedChoiceField(
                    choices=[
                        (n, f"{n} team-mate{'s' * (n > 1)}" if n else "No team-mates")
                        for n in range(MOST_MATES + 1)
                    ],
                    coerce=int,
                    required=False,
                    widget=forms.Select({"aria-label": f"Who shares {seat.key}"}),
                )

    def clean(self) -> None:
        chosen = self.cleaned_data
        if chosen.get("lineup") in (FIRST, DEFAULT):
            first = next(iter(self.ladder), BEST_PILOT) if chosen["lineup"] == FIRST else BEST_PILOT
            chosen["lineup"] = CHALLENGE if chosen.get("opponent") else first
        if chosen.get("lineup") == CHALLENGE and "opponent" in chosen:
            chosen["lineup"], self.challenged = FRIEND, self._find(chosen["opponent"])
        if chosen.get("side") != BY_BID or not chosen.get("lineup"):
            chosen["bid"] = None
        elif chosen.get("bid") is None or chosen["lineup"] not in (FRIEND, "anyone"):
            raise forms.ValidationError("To bid for sides, choose a bid and play one other person.")
        if chosen.get("lineup") == FURBALL:
            if self.bar_on_people:
                raise forms.ValidationError(self.bar_on_people)
        elif self.is_solitaire and chosen.get("lineup") and not self.errors:
            idle_side = chosen["side"] == 1 - self.sides[0] and chosen["lineup"] not in ("both", "watch")
            if idle_side or LINEUPS[chosen["lineup"]].enemies in (FRIEND, ANYONE):
                raise forms.ValidationError(
                    "Only one side has decisions in this scenario. Take that side, against the computer."
                )

    def _find(self, name: str) -> Player:
        if not name:
            raise forms.ValidationError({"opponent": "Type the name of the player whom you challenge."})
        player = account_named(name)
        if player is None:
            why = f"Nobody has an account called “{name}”. To play a guest, invite a friend by link."
        elif player == self.host:
            why = "That is you. To play yourself, fly both sides."
        elif player.banned or (self.host and blocks(self.host.pk, player.pk)):
            why = f"{player} cannot be challenged."
        else:
            return player
        raise forms.ValidationError({"opponent": why})

    def seat_fields(self) -> list[tuple[Seat, list[forms.BoundField]]]:
        names = ((seat, (f"seat_{seat.key}", f"mates_{seat.key}")) for seat in self.seats)
        return [(seat, [self[name] for name in pair if name in self.fields]) for seat, pair in names]

    @cached_property
    def ladder(self) -> dict[str, Rung]:
        """The computer opponents on offer, weakest first, by line-up. A solitaire scenario has none."""
        default = _pilot(self.ruleset, BEST_PILOT)
        rungs = {
            BEST_PILOT if each.pilot == default else each.pilot: each for each in ladder_of(self.ruleset)
        }
        return {slug: rung for slug, rung in rungs.items() if slug in self.lineups and not self.is_solitaire}

    @cached_property
    def chief_lineups(self) -> dict[str, Lineup]:
        """The line-ups that the page shows at once beside the ladder. If it would show none, it shows all."""
        chief = (BEST_PILOT,) if self.is_solitaire else AGAINST_A_PERSON
        shown = {slug: each for slug, each in self.lineups.items() if slug in chief}
        return shown if shown or self.ladder else self.lineups

    @property
    def other_lineups(self) -> dict[str, Lineup]:
        shown = (*AGAINST_THE_COMPUTER, *self.chief_lineups)
        return {slug: each for slug, each in self.lineups.items() if slug not in shown}

    @cached_property
    def lineups(self) -> dict[str, Lineup]:
        left_out = ["wingman"] if self.seats_are_sides else []
        if self.is_solitaire:
            left_out += [*AGAINST_A_PERSON, "both"]
        return {
            slug: each
            for slug, each in LINEUPS.items()
            if slug not in left_out
            and not bar_on(self.ruleset, self.scenario, roles_in(each, self.seats, self.sides[0]))
        }

    def mates(self, roles: Mapping[str, str]) -> list[tuple[str, Guest]]:
        """Return (seat key, guest) for each invited team-mate. Only a whole-side seat can be shared."""
        chosen = self.cleaned_data
        if not self.seats_are_sides:
            return []
        if chosen["lineup"]:
            counts = {key: int(role == ME and chosen["lineup"] == "together") for key, role in roles.items()}
        else:
            counts = {key: chosen.get(f"mates_{key}") or 0 for key in roles}
        return [
            (key, Guest(f"mate {key} {number}")) for key, count in counts.items() for number in range(count)
        ]

    def scenario_for(self, roles: Mapping[str, str]) -> Any:
        """Return the scenario with the handicap that the host ticked, unless a bid replaces it."""
        handicap = self.cleaned_data["levelled"] if self.cleaned_data["bid"] is None else None
        return with_levelling(self.ruleset, self.scenario, roles, handicap)

    @property
    def most_people(self) -> int:
        return most_people(self.seats)

    def roles(self) -> dict[str, str]:
        chosen = self.cleaned_data
        if chosen["lineup"]:
            by_lot = chosen["side"] == EITHER_SIDE or self.is_solitaire
            side = secrets.choice(self.sides) if by_lot else int(chosen["side"] == 1)
            return roles_in(LINEUPS[chosen["lineup"]], self.seats, side)
        return {seat.key: chosen[f"seat_{seat.key}"] for seat in self.seats}
