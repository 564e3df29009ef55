"""A report as one reader sees it: its notes in order, each with the replies that the reader has not muted."""

from dataclasses import dataclass, field

from django.db.models import Q
from django.utils.safestring import SafeString

from games.boards.registry import presenter_for
from games.play.models import Game
from games.play.store.rows import moments_of
from games.players.models import Player, Relation
from games.players.relations import muted_by
from games.reports.models import Note, Reply, Report
from games.reports.prose import Prose


@dataclass(frozen=True)
class Writer:
    """Someone who wrote a note or a reply, with the side that they flew, if they flew just one."""

    player: Player | None
    side: int | None = None
    flew: str = ""


@dataclass(frozen=True)
class Said:
    reply: Reply
    writer: Writer
    html: SafeString


@dataclass
class Stop:
    """A note, with the replies under it."""

    note: Note
    html: SafeString
    replies: list[Said] = field(default_factory=list)


class Reading:
    def __init__(self, report: Report, reader_id: int | None) -> None:
        self.report, self.reader_id, game = report, reader_id, report.game
        presenter = presenter_for(game.ruleset_slug)
        self.start, self.end = (moments_of(game, seq, seq)[0] for seq in (0, game.seq))
        pieces = [piece for moment in (self.start, self.end) for piece in presenter.frame([moment]).pieces]
        self.prose = Prose({piece.name: piece.side for piece in pieces})
        self.side_names = presenter.stakes(self.start.state).names
        self.author = self.writer(report.author)

    def writer(self, player: Player | None) -> Writer:
        sides = _sides_flown(self.report.game, player)
        return Writer(player, sides[0], self.side_names[sides[0]]) if len(sides) == 1 else Writer(player)

    def stops(self) -> list[Stop]:
        """List the notes that say anything. A reply that has lost its note joins the one before it."""
        notes = [each for each in self.report.notes.defer("course") if not each.is_blank]
        notes = notes or [Note(key="start", seq=0, when="the start", text="This report has no notes yet.")]
        stops = {note.pk: Stop(note, self.prose.html(note.text)) for note in notes}
        replies = self.report.replies.defer("course").select_related("author")
        # An author cannot see, and so could not remove, the replies of someone whom they have blocked.
        blocked = Relation.objects.filter(player=self.report.author_id or 0, kind=Relation.Kind.BLOCK)
        unheard = Q(author__in=blocked.exclude(other=self.reader_id or 0).values("other"))
        for reply in replies.exclude(unheard | Q(author__in=muted_by(self.reader_id))):
            before = next((each for each in reversed(notes) if each.seq <= reply.seq), notes[0])
            stop = stops.get(reply.note_id or 0) or stops[before.pk]
            stop.replies.append(Said(reply, self.writer(reply.author), self.prose.html(reply.text)))
        return list(stops.values())


def _sides_flown(game: Game, player: Player | None) -> list[int]:
    return sorted({seat.side for seat in game.seats_of(player.pk if player else None)})


def for_the_page(note: Note) -> dict[str, object]:
    """Return what the page's scripts need to show a note on the board, or to edit it."""
    names = "key", "version", "seq", "when", "heading", "text", "marks", "camera", "variation", "origin"
    return {name: getattr(note, name) for name in names}
