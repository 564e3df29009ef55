"""Setting an aircraft's speed for the turn, and trying to break off."""

from itertools import takewhile

from msgspec.structs import replace

from games.boards import previews
from games.boards.contract import Choices, Group, Pick
from games.boards.drawing.hexmap import centre, pair
from games.boards.mig_alley_ace import wording
from games.boards.mig_alley_ace.decisions import forecast
from games.boards.mig_alley_ace.decisions.marking import ROW
from games.boards.mig_alley_ace.names import in_plain_names, name_of
from games.boards.phrases import counted, percent
from games.boards.previews import Commit, Note
from rules.mig_alley_ace import break_off, speed
from rules.mig_alley_ace.actions import SetSpeed, format_action
from rules.mig_alley_ace.odds import beats
from rules.mig_alley_ace.outlook import Foresight
from rules.mig_alley_ace.state import State


def speed_choices(state: State, foresight: Foresight) -> Choices:
    plane = state.actor
    words = {n: format_action(SetSpeed(plane.number, n)) for n in speed.settable_speeds(plane)}
    usual = speed.usual_speed(plane)
    shown = sorted(words, key=lambda n: (n != usual, -n))[:ROW]
    speeds = [Pick(word, f"Speed {n}", n not in shown) for n, word in words.items()]
    others = _others_as_before(state)
    sequels = [Pick("stay", "Fight on"), *[Pick("all", "Set all")] * bool(others), Pick("break", "Break off")]
    groups = [Group("Speed", speeds, "Hexes flown this turn", more="Slower"), Group("Then", sequels)]
    found = Choices(wording.GAME, str(plane.number), groups, origin=pair(centre(plane.hex)))
    throttled = {n: replace(plane, speed=n, throttle=n) for n in words}
    views = {n: foresight.outlook(each) for n, each in throttled.items()}
    odds = forecast.odds_of(views)
    for n, word in words.items():
        view = views[n]
        found.offer((), word, preferred=n == usual, odds=odds.get(n))
        forecast.show_flight(found, (word,), state, view)
        found.show((word,), previews.ENERGY, forecast.speed_bar("Speed", throttled[n]))
        notes = forecast.warnings(state, view) or (_timetable(n),)
        found.offer((word,), "stay", preferred=True, action=word)
        found.show((word, "stay"), previews.NOTES, notes)
        found.show(
            (word, "stay"), previews.COMMIT, Commit(f"Set speed {n}", f"for {name_of(state, plane.number)}")
        )
        if others:
            found.offer((word,), "all", "others as before", action="; ".join([word, *others]))
            found.show((word, "all"), previews.NOTES, notes)
            found.show((word, "all"), previews.COMMIT, Commit(f"Set speed {n}", "and the others as before"))
        _offer_break_off(found, state, word)
    return found


def _others_as_before(state: State) -> list[str]:
    """Return the actions that give the side's remaining aircraft the speeds that they last set."""
    ours = takewhile(lambda each: each.side == state.actor.side, map(state.plane, state.queue[1:]))
    return [format_action(SetSpeed(each.number, speed.usual_speed(each))) for each in ours]


def _timetable(at: int) -> Note:
    impulses = f"impulse{'s' * (at > 1)} {', '.join(map(str, speed.MOVES_IN[at]))}"
    return Note(
        f"You fly {counted(at, 'hex')} this turn, in {impulses}. The faster you fly, the wider you turn."
    )


def _offer_break_off(found: Choices, state: State, word: str) -> None:
    plane = state.actor
    if barred := break_off.break_off_refusal(state, plane):
        found.bar((word,), "break", in_plain_names(state, barred), "enemy on your tail")
        return
    net, cost = break_off.break_off_modifiers(state, plane).total, forecast.leaving_cost(state, plane)
    chance = percent(beats(net))
    question = f"If {name_of(state, plane.number)} gets away, it is gone for good. {cost}"
    found.offer((word,), "break", f"{chance} to get away", question=question)
    note = Note(f"{wording.contest(net)} {cost}", "warn", f"{chance} to leave the fight for good.")
    found.show((word, "break"), previews.NOTES, (note,))
    found.show((word, "break"), previews.COMMIT, Commit("Try to break off"))
