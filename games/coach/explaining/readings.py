"""The facts that one line shows, each noted with where in the line it stands."""

from collections import Counter
from dataclasses import dataclass, field
from typing import Any, Generic, Literal, TypeVar

from django.utils.functional import cached_property
from msgspec import Struct

from games.boards.contract.commentary import (
    Attack,
    Commentator,
    Deed,
    Flight,
    Flyer,
    Gamble,
    NewTurn,
    Standing,
)
from games.coach.opinions import Opinion
from rules.core.abilities import abilities_of
from rules.core.contract import AnyRuleset
from rules.core.lines import Supposed, play_line

TAIL = 0.15
"""The merit of getting on an enemy's tail."""
TAILING = {
    (False, True): ("puts {him} on", "does not"),
    (False, False): ("lets {him} onto", "keeps {him} off it"),
    (True, True): ("keeps {him} on", "loses that position"),
    (True, False): ("leaves {him} on", "shakes {him} off"),
}
"""The words for a tail and for its absence, by whether the pursuer began there and whether he is ours."""


class Shots(Struct, frozen=True):
    """All of one aircraft's attacks in a line."""

    best: Attack
    count: int
    from_behind: bool
    """The best attack is made with guns from the target's tail, where the firer was not at the start."""


class Prospect(Struct, frozen=True):
    """A move's shot or risk, as the panel gives it."""

    kind: Literal["shot", "risk"]
    chance: float


class Ending(Struct, frozen=True):
    share: float
    """The result for the side that made the move: 1 for a win, ½ for a draw and 0 for a loss."""


class Hope(Struct, frozen=True):
    """The chance of winning after a move."""

    chance: float


Fact = Attack | Shots | Deed | Gamble | Standing | Prospect | Ending | Hope
FactT = TypeVar("FactT", bound=Fact, covariant=True)


@dataclass(frozen=True)
class Note(Generic[FactT]):
    fact: FactT
    index: int = 0
    """The place in the line of the action that shows the fact."""
    turns: int = 0
    """How many new turns have begun by then."""
    flown: Counter[Flyer] = field(default_factory=Counter)
    """How often each aircraft has flown by then."""
    is_later: bool = False
    """The fact is how an aircraft stands after more play than the move itself."""


class Reading:
    """A move's line, played out and read by its game's commentator."""

    def __init__(
        self, ruleset: AnyRuleset, commentator: Commentator[Any], state: Any, opinion: Opinion
    ) -> None:
        decision = ruleset.decision(state)
        assert decision is not None
        self.ruleset, self.commentator, self.state, self.side = ruleset, commentator, state, decision.side
        self.opinion, self.played = opinion, play_line(ruleset, state, opinion.line)
        self.move = [ruleset.parse_action(each) for each in opinion.move]
        self.actor = commentator.actor(state, self.move[-1])
        self.attacks: list[Note[Attack]] = []
        self.deeds: list[Note[Deed]] = []
        self.gamble: Note[Gamble] | None = None
        """The roll on which the move itself depends."""
        self._flown, self._turns = Counter[Flyer](), 0
        self._flown_by: list[Counter[Flyer]] = []
        """How often each aircraft has flown once each action of the line has been played."""
        self._tails = [commentator.tails(state)]
        """Who is on whose tail when each action of the line has flown. The first entry is for the start."""
        for index, supposed in enumerate(self.played):
            self._read(index, supposed)

    def _read(self, index: int, supposed: Supposed) -> None:
        movers: dict[Flyer, int] = {}
        for fact in self.commentator.happenings(supposed.before, supposed.step):
            match fact:
                case NewTurn():
                    self._turns += 1
                case Flight(flyer):
                    self._flown[flyer] += 1
                    movers[flyer] = self._turns
                case Attack():
                    self.attacks.append(Note(fact, index, self._turns, self._flown.copy()))
                case Deed():
                    self.deeds.append(Note(fact, index, self._turns, self._flown.copy()))
                case Gamble(flyer) if flyer == self.actor and not self.gamble:
                    if index < len(self.move) or not self._flown[flyer]:
                        self.gamble = Note(fact, index)
        self._flown_by.append(self._flown.copy())
        self._tails.append(self.commentator.tails(supposed.step.state if movers else supposed.before))
        for pursuer, target in self._tails[-1]:
            if pursuer in movers:
                self.deeds.append(
                    Note(self._tail(pursuer, target), index, movers[pursuer], self._flown.copy())
                )

    def _tail(self, pursuer: Flyer, target: Flyer) -> Deed:
        was_there, is_ours = (pursuer, target) in self._tails[0], pursuer.side == self.side
        verb, otherwise = TAILING[was_there, is_ours]
        return Deed(pursuer, "tail", f"{verb} {target.name}’s tail{{when}}", TAIL, otherwise, target)

    def reaches(self, note: Note[Fact], *flyers: Flyer | None) -> bool:
        """Say whether this line runs as far as a note from another line, by how often these aircraft fly."""
        return all(self._flown[each] >= note.flown[each] for each in flyers if each)

    def shots(self, firer: Flyer) -> Note[Shots] | None:
        """Sum up an aircraft's attacks. A missile that cannot hit is the best only if it is alone."""
        if not (made := [each for each in self.attacks if each.fact.firer == firer]):
            return None
        best = max(made, key=lambda each: each.fact.merit)
        pair = firer, best.fact.target
        is_new = pair in self._tails[best.index + 1] and pair not in self._tails[0]
        count = sum(each.fact.merit > 0 for each in made)
        return Note(Shots(best.fact, count, is_new and not best.fact.missile), best.index, best.turns)

    def standings(self, flyer: Flyer, at_the_end: bool = False) -> dict[str, Note[Standing]]:
        """Return how an aircraft stands, by topic, as soon as the move is finished or as the line ends."""
        last = len(self.move) - 1
        places = range(last, len(self.played))
        for index in reversed(places) if at_the_end else places:
            if (found := self.commentator.standings(self.played[index].step.state, flyer)) is not None:
                flown = self._flown_by[index]
                is_later = flown != self._flown_by[last]
                return {each.topic: Note(each, index, 0, flown, is_later) for each in found}
        return {}

    @cached_property
    def prospects(self) -> list[Note[Prospect]]:
        """The move's shot and risk, or nothing if the game has no figures for it."""
        index = len(self.move) - 1
        for last in self.played[index : index + 1]:
            for each in abilities_of(self.ruleset).chances(last.before):
                if each.action == last.action:
                    return [
                        Note(Prospect("shot", each.shot), index),
                        Note(Prospect("risk", each.risk), index),
                    ]
        return []

    @property
    def ending(self) -> Note[Ending] | None:
        if not (result := self.played and self.ruleset.result(self.played[-1].step.state)):
            return None
        share = 0.5 if result.winner is None else float(result.winner == self.side)
        return Note(Ending(share), len(self.played) - 1)
