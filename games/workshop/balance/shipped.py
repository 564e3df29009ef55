"""The measured balance of the built-in scenarios, from the file that `balance_shipped` writes."""

import hashlib
import json
from functools import cache
from pathlib import Path
from typing import Any

from games.play.models import pilot_label
from games.workshop.balance.reports import verdict
from rules.core.contract import Json
from rules.core.tallies import Tally

FILE = Path(__file__).with_name("shipped.json")


def digest(data: Json) -> str:
    return hashlib.sha256(json.dumps(data, sort_keys=True).encode()).hexdigest()[:16]


@cache
def measurements() -> dict[str, Any]:
    """Return the measurements by each scenario's digest, so a changed scenario shows no old figure."""
    return {each["digest"]: each for each in json.loads(FILE.read_text("utf-8"))}


def note(data: Json) -> str:
    if found := measurements().get(digest(data)):
        tally = Tally.from_json(found["tally"])
        pilot = pilot_label(found["pilot"]).lower()
        return f"In {tally.games} games with the {pilot} on both sides, {verdict(tally)}"
    return ""
