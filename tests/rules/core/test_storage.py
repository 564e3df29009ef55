import pytest
from msgspec import Struct

from rules.core.contract import InvalidData
from rules.core.storage import check_names


class Sighting(Struct, frozen=True):
    target: str | None


class Report(Struct, frozen=True):
    plane: str = "B1"
    friends: tuple[str, ...] = ()
    sightings: tuple[Sighting, ...] = ()
    remark: str = "R9"


@pytest.mark.parametrize(
    "bad", [Report("R9"), Report(friends=("B1", "R9")), Report(sightings=(Sighting("R1"), Sighting("R9")))]
)
def test_the_first_event_that_names_an_unknown_piece_is_refused(bad):
    good = Report(friends=("R1",), sightings=(Sighting(None), Sighting("R1")))
    with pytest.raises(InvalidData, match=r"names a plane that is not in the scenario - at `\$\[1\]`"):
        check_names([good, bad, bad], {"B1", "R1"}, "a plane", "plane", "friends", "sightings", "target")
