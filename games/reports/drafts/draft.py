"""Puts a game's turning points into words, as notes. They name aircraft and sides, and never a player."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import islice
from typing import Any

from django.utils.text import Truncator, capfirst
from msgspec import to_builtins

from games.boards.contract import SIDE_COLOURS, Moment, Piece
from games.boards.contract.film import Happening, Launch, Loss, Remark
from games.boards.phrases import counted, halves
from games.coach.explaining.readings import Reading
from games.coach.explaining.sentences import Grounds, explain_mistake, name_of, stated
from games.coach.puzzles import read
from games.planning.sandbox import Sandbox
from games.planning.supposing import course_of
from games.play.computer.fair_play import IN_PLAY, shows_chances
from games.play.live.updates import verdict
from games.play.models import Game
from games.play.refusals import Forbidden
from games.play.store.rehearsals import unrehearsed
from games.play.store.rows import moments_of
from games.players.limits import Limit
from games.players.names import many_lines, one_line
from games.reports import variations
from games.reports.drafts.retelling import flown, luck, retold, sentence, shooting
from games.reports.drafts.turning_points import LEAST_COST, Fight, Shot
from games.reports.models import HEADING_LENGTH, Note, Origin
from games.reports.prose import literal
from games.reports.writing import NOTE_LENGTH, Mark, SkyCamera, moment_in_words
from rules.core.contract import InvalidData

DRAFTS = Limit(4, "drafts by the computer from one address")
VERBS = {"hit": "hits", "near miss": "nearly hits", "miss": "misses"}
MOST_MISTAKES = 3
MOST_SWINGS = 2
UPSET = 0.3
CROWDED = 1
"""Notes are too close if their rows differ by no more than this."""
LEAST_CHANGE = 0.04
"""The least rise in the chance of winning that a note mentions."""
UNEVENTFUL = 0.4
"""A mistake that no event explains counts for this share of its cost, since it makes a duller note."""


def draft_of(game: Game) -> tuple[str, list[Note]]:
    """Return a title and notes for a finished game, none of them saved."""
    if not shows_chances(game):
        raise Forbidden(IN_PLAY)
    with unrehearsed(game, "No report can be drafted from this record"):
        return _Drafter(Fight(game)).draft()


class _Drafter:
    def __init__(self, fight: Fight) -> None:
        self.fight, self.game, self.presenter = fight, fight.game, fight.presenter
        self.stakes = self.presenter.stakes(fight.moments[0].state)
        # "Blue" stands alone, but "the Phantoms" need their article.
        self.sides = [name if name in SIDE_COLOURS else f"the {name}" for name in self.stakes.names]

    def draft(self) -> tuple[str, list[Note]]:
        fight, result = self.fight, self.game.result
        notes = list(map(self._shot, fight.telling_shots()))
        notes += islice(_unlike([], self._mistakes()), MOST_MISTAKES)
        notes += islice(_unlike(notes, filter(None, map(self._swing, fight.swings()))), MOST_SWINGS)
        notes = [self._opening(), *sorted(notes, key=lambda each: each.seq), self._ending()]
        for number, note in enumerate(notes, 1):
            note.key = f"draft{number}"
        winner = result.winner if result else None
        story = "how the fight went" if winner is None else f"how {self.sides[winner]} won"
        return f"{self.game.title}: {story}", notes

    def _note(self, seq: int, heading: str, *paragraphs: Iterable[str], **fields: Any) -> Note:
        text = "\n\n".join(filter(None, (" ".join(filter(None, each)) for each in paragraphs)))
        return Note(
            seq=seq,
            when=moment_in_words(self.game, seq),
            heading=Truncator(one_line(capfirst(heading))).chars(HEADING_LENGTH),
            text=Truncator(many_lines(text)).chars(NOTE_LENGTH),
            origin=Origin.COMPUTER,
            **{name: to_builtins(value) for name, value in fields.items()},
        )

    def _before(self, moment: Moment) -> Moment:
        return moments_of(self.game, moment.seq - 1, moment.seq)[0]

    def _cast(self, moment: Moment) -> dict[str, Piece]:
        """Return the pieces of a row by ID, with any that were lost in it."""
        return {
            it.id: it for each in (self._before(moment), moment) for it in self.presenter.frame([each]).pieces
        }

    def _opening(self) -> Note:
        card, blues = self.presenter.card(self.game.scenario), self.fight.chances[0]
        favourite = int(blues < 0.5)
        forces = [
            [f"**{colour}, {literal(force.name)}:**", sentence(force.summary), sentence(f"To win: {goal}")]
            for colour, force, goal in zip(SIDE_COLOURS, card.forces, self.stakes.goals, strict=False)
        ]
        odds = "The computer rated the start about even"
        if abs(blues - 0.5) >= 0.05:
            odds = f"The computer gave {self.sides[favourite]} {stated(abs(favourite - blues))} to win"
        return self._note(0, "The set-up", [literal(card.briefing)], *forces, [sentence(odds)])

    def _mistakes(self) -> Iterator[Note]:
        """Yield a note on each mistake, the most instructive first."""
        weighed = []
        for finding in self.fight.mistakes():
            sandbox = Sandbox(self.game, finding.seq)
            # A review's lines may predate a correction to the rules.
            with suppress(InvalidData):
                played, better = read(self.game, sandbox.state, finding.opinions or ())
                is_eventful = explain_mistake(better, played).grounds is Grounds.EVENT
                weighed.append((finding.cost * (1 if is_eventful else UNEVENTFUL), sandbox, played, better))
        weighed.sort(key=lambda each: -each[0])
        return (self._mistake(*each[1:]) for each in weighed if each[0] >= LEAST_COST)

    def _mistake(self, sandbox: Sandbox, played: Reading, better: Reading) -> Note:
        who = played.actor.name if played.actor else self.presenter.decider(sandbox.state).name
        real, ideal = played.opinion, better.opinion
        deed = name_of(played, better, "").partition(" and ")[0]
        cost = counted(round(100 * (ideal.chance - real.chance)), "point")
        note = self._note(
            min(real.line.start + len(real.move), self.game.seq),
            f"{who} errs by {deed}" if deed else f"A costly move by {who}",
            [literal(explain_mistake(better, played).text.strip())],
            [
                f"{literal(capfirst(who))} chose *{literal(sandbox.label(real.move))}*.",
                f"The ace prefers *{literal(sandbox.label(ideal.move))}*,",
                f"by {cost} of the chance of winning.",
            ],
        )
        variations.attach(
            note, self.game, course_of(self.game, ideal.line), None, (real.chance, ideal.chance)
        )
        return note

    def _shot(self, shot: Shot) -> Note:
        (moment, fire), cast = shot, self._cast(shot.moment)
        firer, target = (
            cast[each].name if each in cast else "an aircraft" for each in (fire.piece, fire.target)
        )
        earlier = [each.fire.result for each in self.fight.shots if each.moment.seq < moment.seq]
        heading = (
            f"{firer} {VERBS[fire.result]} {target}" if earlier or fire.result == "hit" else "The first shot"
        )
        context = ""
        if fire.result == "hit" and "hit" not in earlier:
            context = f"It was the first hit, after {counted(len(earlier), 'shot')} that failed."
            context = context if earlier else "It was the first shot of the fight."
        side = cast[fire.piece].side if fire.piece in cast else 0
        change = self._change(moment, side) if fire.result == "hit" else ""
        words = retold(self.presenter, self._before(moment), moment)
        return self._note(moment.seq, heading, words, [context, change], camera=SkyCamera("director", 1))

    def _swing(self, moment: Moment) -> Note | None:
        """Return a note on a change of fortune, or None if nothing that happened explains it."""
        presenter, before, cast = self.presenter, self._before(moment), self._cast(moment)
        side = int(self.fight.swing_at(moment.seq) < 0)
        causes: list[tuple[str, Piece | None]] = [
            (f"{piece.name} {deed}", piece)
            for each in presenter.happenings(moment)
            if (piece := cast.get(each.piece)) and (deed := _deed(each, is_gainer=piece.side == side))
        ]
        words = retold(presenter, before, moment) or flown(presenter, moment)
        tails, had = (set(presenter.commentator.tails(each.state)) for each in (moment, before))
        for hunter, prey in sorted((each for each in tails - had if each[0].side == side), key=str)[:1]:
            victim = next((each for each in cast.values() if each.name.lower() == prey.name.lower()), None)
            causes.append((f"{hunter.name} gets on {prey.name}’s tail", victim))
            words.append(sentence(f"That puts {hunter.name} behind {prey.name}"))
        if not causes:
            return None
        heading, piece = causes[0]
        marks = [Mark("ring", presenter.frame([moment]).projection.point(piece.place))] if piece else []
        return self._note(moment.seq, heading, words, [self._change(moment, side)], marks=marks)

    def _ending(self) -> Note:
        game, result = self.game, self.game.result
        debrief = self.presenter.debrief(moments_of(game))
        story = list(map(literal, debrief.story)) if not result or result.reason == "rules" else []
        summary = verdict(game)
        if result and result.reason == "rules" and result.winner is not None:
            points = "–".join(halves(result.scores[side]) for side in (result.winner, 1 - result.winner))
            summary = f"{self.sides[result.winner]} won {points}"
        figures = [shooting(debrief, self.sides), *luck(debrief, self.sides)]
        return self._note(game.seq, "The result", [sentence(summary), *story], [self._comeback()], figures)

    def _comeback(self) -> str:
        result, moments = self.game.result, self.fight.moments
        if not result or (side := result.winner) is None:
            return ""
        chance, low = min(
            ((abs(side - self.fight.chances[it.seq]), it) for it in moments), key=lambda it: it[0]
        )
        words = f"At their lowest, in {self.presenter.progress(low.state).lower()}, the winners had only"
        return sentence(f"{words} {stated(chance)} to win") if chance < UPSET and low.seq else ""

    def _change(self, moment: Moment, side: int) -> str:
        """Say how a row raised a side's chance of winning, if it did so by much."""
        before, after = (abs(side - self.fight.chances[each]) for each in (moment.seq - 1, moment.seq))
        name, now = self.sides[side], stated(after).replace(">", "over ")
        if self.game.ruleset.result(moment.state):
            return sentence(
                f"That ended the game. Just before, the computer gave {name} {stated(before)} to win"
            )
        if after - before < LEAST_CHANGE:
            return ""
        return sentence(f"The computer now gave {name} {now} to win, up from {stated(before)}")


def _unlike(told: Sequence[Note], notes: Iterable[Note]) -> Iterator[Note]:
    """Yield each note unless another has its heading or is pinned right beside it."""
    kept = list(told)
    for note in notes:
        if all(each.heading != note.heading and abs(each.seq - note.seq) > CROWDED for each in kept):
            kept.append(note)
            yield note


def _deed(happening: Happening, is_gainer: bool) -> str:
    """Say what an aircraft did that would explain a gain for its own side, or else for the other."""
    match happening:
        case Launch() if is_gainer:
            return "launches"
        case Loss(downed=downed) if not is_gainer:
            return "is lost" if downed else "leaves the fight"
        case Remark(lapse=True, text=text) if not is_gainer:
            return text.lower()
    return ""
