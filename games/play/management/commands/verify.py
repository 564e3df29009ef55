"""`verify RECORD...`: replay records and check their dice."""

import sys
from collections.abc import Callable, Iterator
from io import BufferedReader, TextIOWrapper
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser

from rules.core.contract import InvalidData
from rules.core.record_archives import SIGNATURE, records_in
from rules.core.record_files import MAX_BYTES, read_record
from rules.core.records import Record
from rules.core.verification import check_dice, verify
from rules.registry import ruleset_named

Outcome = Record | str
"""The result of checking one record: either the record, or what is wrong with its file."""


class Command(BaseCommand):
    help = "Replay games' records and, given the secrets, check their dice. Exits with 1 if any is bad."
    requires_system_checks = ()

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument(
            "record",
            metavar="RECORD",
            type=Path,
            nargs="+",
            help="a record's JSON file, or a ZIP archive of them",
        )

    def handle(self, *args: Any, **options: Any) -> None:
        if isinstance(sys.stdout, TextIOWrapper):
            # Redirected output on Windows has a code page, in which a file's name may not fit.
            sys.stdout.reconfigure(errors="replace")
        paths: list[Path] = options["record"]
        good = bad = unchecked = 0
        for path in paths:
            for member, outcome in _outcomes(path):
                if len(paths) == 1 and not member:
                    return self._report_alone(outcome)
                name = _printable(f"{path}, {member}" if member else str(path))
                if isinstance(outcome, str):
                    bad += 1
                    self.stdout.write(f"BAD   {name}: {_printable(outcome)}")
                else:
                    good, unchecked = good + 1, unchecked + (outcome.secret is None)
                    self.stdout.write(f"good  {name}: {' '.join(_verdicts(outcome))}")
        self.stdout.write(
            f"Good: {good}, of which {unchecked} had no secret to check the dice by. Bad: {bad}."
        )
        if bad:
            raise CommandError(f"{bad} of {good + bad} did not verify.")
        return None

    def _report_alone(self, outcome: Outcome) -> None:
        if isinstance(outcome, str):
            raise CommandError(outcome)
        self.stdout.write("\n".join(_verdicts(outcome)))


def _outcomes(path: Path) -> Iterator[tuple[str, Outcome]]:
    """Yield (name, outcome) for each record in a file. The name is "" unless the file is an archive."""
    try:
        with path.open("rb") as file:
            for member, read in _records_of(file):
                yield member, _outcome(read)
    except OSError as error:
        yield "", f"Cannot read {path}: {error.strerror}"
    except InvalidData as error:
        yield "", str(error)


def _records_of(file: BufferedReader) -> list[tuple[str, Callable[[], bytes]]]:
    if file.peek().startswith(SIGNATURE):
        return records_in(file)
    return [("", lambda: file.read(MAX_BYTES + 1))]


def _outcome(read: Callable[[], bytes]) -> Outcome:
    try:
        record = read_record(read(), ruleset_named)
        verify(record, ruleset_named(record.ruleset))
    except InvalidData as error:
        return str(error)
    return record


def _printable(text: str) -> str:
    """Replace whatever would let a stranger's file write lines or commands of its own to the terminal."""
    return "".join(letter if letter.isprintable() else "?" for letter in text)


def _verdicts(record: Record) -> tuple[str, str]:
    start = "a copied position" if record.forked else "the set-up"
    return f"The rules give every row, from {start} to row {record.rows[-1].seq}.", _dice_verdict(record)


def _dice_verdict(record: Record) -> str:
    if record.secret is not None:
        return f"All {check_dice(record)} rolls follow from the secret, whose SHA-256 is {record.commitment}."
    if record.commitment is not None and record.ending is None:
        return "The dice are not checked: the secret is revealed when the game ends."
    return "The dice are not checked: the record has no secret."
