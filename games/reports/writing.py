"""Beginning a report, and saving its title and its notes. An edit from a stale tab overwrites nothing."""

from hashlib import sha256
from typing import Annotated, Literal

from django.db import transaction
from msgspec import Meta, Struct, to_builtins

from games.boards.film.takes import has_film
from games.boards.registry import presenter_for
from games.planning.shelf import writing
from games.play.models import Game, Status
from games.play.refusals import Conflict, Illegal
from games.play.store.rows import moments_of
from games.players.limits import Limit
from games.players.models import Player
from games.players.names import many_lines, one_line
from games.reports import variations
from games.reports.audiences import lock
from games.reports.models import HEADING_LENGTH, TITLE_LENGTH, Note, Origin, Report

MOST_REPORTS = 10
"""The most reports that one person can have on one game."""
MOST_NOTES = 200
MOST_MARKS = 30
NOTE_LENGTH = 4000
NEW_REPORTS = Limit(6, "new reports")
SAVES = Limit(120, "saves of a report")

Key = Annotated[str, Meta(pattern=r"\A[0-9a-z]{1,20}\Z")]
Unit = Annotated[int, Meta(ge=-100_000, le=100_000)]
Length = Annotated[int, Meta(ge=1, le=100_000)]


class Mark(Struct, frozen=True, omit_defaults=True):
    """A mark on the plan, in the map's units. Only an arrow has a point that it runs `to`."""

    kind: Literal["arrow", "ring", "cross"]
    at: tuple[Unit, Unit]
    to: tuple[Unit, Unit] | None = None

    def __post_init__(self) -> None:
        if (self.kind == "arrow") != bool(self.to):
            raise ValueError("An arrow has two ends, and any other mark has one")


class PlanCamera(Struct, frozen=True, tag="plan", tag_field="view"):
    """The part of the plan that is in view."""

    x: Unit
    y: Unit
    width: Length
    height: Length


class SkyCamera(Struct, frozen=True, omit_defaults=True, tag="3d", tag_field="view"):
    """A camera of the 3D view, as static/js/sky/cameras.js gives its vantage."""

    mode: Annotated[str, Meta(pattern=r"\A[\w-]{1,40}\Z")]
    zoom: Annotated[float, Meta(ge=0.25, le=6)]
    yaw: Annotated[float, Meta(ge=-1e4, le=1e4)] | None = None
    tilt: Annotated[float, Meta(ge=-10, le=10)] = 0


class Edit(Struct, kw_only=True):
    """A whole note as one tab has it. `version` is the one that the tab last read, or 0 for a new note."""

    key: Key
    tab: Key
    version: Annotated[int, Meta(ge=0, le=10**9)]
    serial: Annotated[int, Meta(ge=0, le=10**9)] = 0
    """The tab's count of its requests, by which one that was overtaken is known."""
    seq: Annotated[int, Meta(ge=0)]
    heading: str = ""
    text: str = ""
    marks: Annotated[list[Mark], Meta(max_length=MOST_MARKS)] = []
    camera: PlanCamera | SkyCamera | None = None
    line: Annotated[str, Meta(max_length=40)] | None = None
    """The ID of the line to make the note's variation. An empty ID removes it, and None leaves it."""


def bar_on_reports(game: Game) -> str:
    """Return why no report can be written on a game, or "" if one can."""
    if game.status != Status.FINISHED:
        return "A report can be written once the game is over."
    if not has_film(presenter_for(game.ruleset_slug), moments_of(game, 0, 0)[0]):
        return "This game cannot be drawn in a report."
    return ""


def check_room(game: Game, author: Player) -> None:
    if bar := bar_on_reports(game):
        raise Conflict(bar)
    if author.written.filter(game=game).count() >= MOST_REPORTS:
        raise Conflict(f"You can have {MOST_REPORTS} reports on one game. Delete one to write another.")


def begin(game: Game, author: Player, title: str = "", notes: list[Note] | None = None) -> Report:
    with writing(author):
        check_room(game, author)
        return create(game, author, title or game.title, notes or [])


def create(game: Game, author: Player | None, title: str, notes: list[Note]) -> Report:
    report = Report.objects.create(game=game, author=author, title=one_line(title)[:TITLE_LENGTH])
    for note in notes:
        note.report = report
    Note.objects.bulk_create(notes)
    return report


def within(text: str, most: int, thing: str) -> str:
    if len(text) > most:
        raise Illegal(f"{thing} can have at most {most:,} characters, and this has {len(text):,}.")
    return text


def moment_in_words(game: Game, seq: int) -> str:
    if seq > game.seq:
        raise Illegal("The game has no such moment.")
    progress = presenter_for(game.ruleset_slug).progress(moments_of(game, seq, seq)[0].state)
    # A stage that comes before the first turn has no number, and its name would not read as a time.
    return progress[:100] if any(map(str.isdigit, progress)) else "the set-up"


@transaction.atomic
def retitle(report: Report, title: str, was: str) -> bool:
    """Change a title that `was` as the tab last read it. Return False if it has been changed elsewhere."""
    if not (title := within(one_line(title), TITLE_LENGTH, "A title")):
        raise Illegal("A report needs a title.")
    lock(report)
    if report.title not in (was, title):
        return False
    report.title = title
    report.save(update_fields=["title"])
    return True


def save_note(report: Report, author: Player, edit: Edit) -> tuple[Note, Note | None]:
    """Save a note and return it. If it was changed elsewhere, keep that version too, and return both."""
    game = report.game
    heading = within(one_line(edit.heading), HEADING_LENGTH, "A heading")
    text = within(many_lines(edit.text), NOTE_LENGTH, "A note")
    fields = {"heading": heading, "text": text, "seq": edit.seq, "when": moment_in_words(game, edit.seq)}
    fields |= {"marks": to_builtins(edit.marks), "camera": to_builtins(edit.camera)}
    if edit.line is not None:
        holder = Note()
        if edit.line:
            variations.attach(holder, game, variations.course_named(report, author.pk, edit.line), author.pk)
        fields |= {"course": holder.course, "variation": holder.variation}
    with writing(author):
        lock(report)
        note, other = report.notes.filter(key=edit.key).first(), None
        # A tab that missed the answer to its own last save has an old version, but is not stale.
        if note and note.version != edit.version and note.tab != edit.tab:
            note, other = _copy_for(edit, note), note
        # A note that was deleted elsewhere comes back with a version that no other tab holds.
        note = note or _new_note(report, edit.key, version=edit.version)
        if note.tab == edit.tab and note.serial > edit.serial:
            return note, other
        before = other or note
        if before.origin == Origin.COMPUTER and (heading, text) != (before.heading, before.text):
            note.origin = Origin.EDITED
        for name, value in (
            fields | {"tab": edit.tab, "serial": edit.serial, "version": note.version + 1}
        ).items():
            setattr(note, name, value)
        note.save()
    return note, other


def _copy_for(edit: Edit, note: Note) -> Note:
    """Return the note for a stale tab's edit. A repeated request finds it, unless it was edited since."""
    key = f"{edit.key} {edit.version}"
    while True:
        key = sha256(f"{key} {edit.tab}".encode()).hexdigest()[:16]
        if not (copy := note.report.notes.filter(key=key).first()):
            inherited = {"course": note.course, "variation": note.variation, "origin": note.origin}
            return _new_note(note.report, key, version=0, **inherited)
        if copy.tab == edit.tab:
            return copy


def _new_note(report: Report, key: str, **fields: object) -> Note:
    if report.notes.count() >= MOST_NOTES:
        raise Illegal(f"A report can have at most {MOST_NOTES} notes.")
    return Note(report=report, key=key, **fields)


@transaction.atomic
def delete_note(report: Report, key: str, version: int, tab: str) -> Note | None:
    """Delete a note, whose replies stay. If it was changed elsewhere, keep it and return it instead."""
    lock(report)
    if note := report.notes.filter(key=key).first():
        if note.version != version and note.tab != tab:
            return note
        note.delete()
    return None
