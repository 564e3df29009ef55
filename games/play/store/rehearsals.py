"""Drawing an uploaded record once before it is kept, so that whatever is kept can be shown.

Reading a record checks each state and event alone. An edited record can still join them in a way that no
game would, such as a turn that ends facing backwards, and a presenter may have no words or picture for that.
"""

from collections.abc import Iterator
from contextlib import contextmanager, nullcontext

from games.boards.contract import Moment
from games.boards.registry import presenter_for
from games.play.models import Game
from games.play.refusals import Illegal, Refusal
from games.players.limits import TooOften
from rules.core.contract import InvalidData
from rules.core.records import Record
from rules.core.verification import BadRecord, verify
from rules.registry import ruleset_named


def rehearse(record: Record) -> None:
    """Raise `InvalidData` unless the record's log, frames and debrief can all be worked out."""
    ruleset, presenter = ruleset_named(record.ruleset), presenter_for(record.ruleset)
    scenario = ruleset.load_scenario(record.scenario)
    moments = [Moment(ruleset, scenario, row) for row in record.rows]
    with _refusing("Its moves cannot be played again"):
        fault = _fault_in(record)
    with _refusing("Its scenario cannot be shown"):
        presenter.card(scenario)
        presenter.ground(moments[0].state)
    memory = presenter.memory(scenario)
    for seq, moment in enumerate(moments):
        with _refusing(f"Row {seq} cannot be shown", fault):
            list(presenter.log(moment))
            presenter.animation(moment)
            presenter.frame(moments[max(0, seq - memory) : seq + 1])
            ruleset.scores(moment.state)
    with _refusing("Its debrief cannot be drawn", fault):
        presenter.debrief(moments)


def _fault_in(record: Record) -> str:
    """Return where the record first breaks the rules. That alone does not stop it from being opened."""
    try:
        verify(record, ruleset_named(record.ruleset))
    except BadRecord as error:
        return f" {error}."
    return ""


@contextmanager
def _refusing(what: str, fault: str = "") -> Iterator[None]:
    """Turn any fault into `InvalidData`, whose message begins with `what` and ends with any `fault`."""
    try:
        yield
    except (Refusal, TooOften):
        raise
    except Exception as error:
        cause = "the record holds something that cannot happen in this game"
        raise InvalidData(f"{what}, because {cause}.{fault}") from error


@contextmanager
def unrehearsed(game: Game, what: str) -> Iterator[None]:
    """Guard a drawing that `rehearse` does not try. If an upload cannot be drawn so, raise `Illegal`."""
    try:
        with _refusing(what) if game.imported else nullcontext():
            yield
    except InvalidData as fault:
        raise Illegal(str(fault)) from fault
