"""ZIP archives of records, such as a season's or a player's export. Nothing is unpacked to disk."""

import zlib
from collections.abc import Callable
from functools import partial
from pathlib import PurePosixPath
from typing import BinaryIO
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile, ZipInfo

from rules.core.contract import InvalidData
from rules.core.record_files import MAX_BYTES

SIGNATURE = b"PK"
"""The start of every ZIP archive, and of no JSON."""
MAX_RECORDS = 20_000
MAX_UNPACKED_BYTES = 4_000_000_000
NOT_A_RECORD = "player.json"
"""A player's export has this file beside its records."""

_ENCRYPTED = 0x1
_DAMAGE = (BadZipFile, EOFError, NotImplementedError, ValueError, zlib.error)


def records_in(file: BinaryIO) -> list[tuple[str, Callable[[], bytes]]]:
    """Return the name of each record in an archive, with a function that unpacks it while the file is open.

    Both raise `InvalidData`, so one damaged member does not hide the others.
    """
    try:
        archive = ZipFile(file)
    except _DAMAGE as error:
        raise InvalidData("This ZIP archive is damaged or incomplete. Download it again") from error
    members = [member for member in archive.infolist() if _is_record(PurePosixPath(member.filename))]
    if not members:
        raise InvalidData("The archive holds no records. Their names must end in .json")
    if len(members) > MAX_RECORDS:
        raise InvalidData(f"The archive holds {len(members):,} records, and the limit is {MAX_RECORDS:,}")
    # `zipfile` never gives more of a member than the size that the archive states for it.
    if sum(member.file_size for member in members) > MAX_UNPACKED_BYTES:
        raise InvalidData(f"The archive unpacks to more than the limit of {MAX_UNPACKED_BYTES // 10**9} GB")
    return [(member.filename, partial(_unpack, archive, member)) for member in members]


def _is_record(path: PurePosixPath) -> bool:
    # When macOS packs a folder, it adds a hidden file named "._NAME" for each file.
    return path.suffix.lower() == ".json" and path.name != NOT_A_RECORD and not path.name.startswith("._")


def _unpack(archive: ZipFile, member: ZipInfo) -> bytes:
    if member.flag_bits & _ENCRYPTED:
        raise InvalidData("The file is protected by a password. Unpack the archive first")
    # With any other method, `zipfile` puts no limit on how much one read unpacks.
    if member.compress_type not in (ZIP_STORED, ZIP_DEFLATED):
        raise InvalidData("The file is compressed by an unusual method. Unpack the archive first")
    try:
        with archive.open(member) as file:
            return file.read(MAX_BYTES + 1)
    except _DAMAGE as error:
        raise InvalidData("This part of the archive is damaged. Download it again") from error
