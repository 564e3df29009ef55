"""The end of a move: whether to keep the nose up or down, and how far to slow down after a climb."""

from games.boards import previews
from games.boards.contract import Choices, Group, Pick
from games.boards.drawing.hexmap import centre, pair
from games.boards.spitfire.decisions import notes, sketches
from games.boards.spitfire.decisions.sketches import AIRSPACE, Airspace
from rules.spitfire import preview
from rules.spitfire.actions import Confirm, format_action
from rules.spitfire.flight import Flight
from rules.spitfire.forecast import Forecast

MOST_BUTTONS = 6


def confirm_choices(flight: Flight, forecast: Forecast) -> Choices:
    plane, speed, brakes = flight.plane, flight.plan.speed, range(flight.most_braking + 1)
    shown = len(brakes) if len(brakes) <= MOST_BUTTONS else MOST_BUTTONS - 1
    speeds = [Pick(str(brake), f"Speed {speed - brake}", minor=brake >= shown) for brake in brakes]
    attitudes = [Pick("level", "Level off"), Pick("hold", f"Stay {flight.tilt}")]
    groups = [
        Group("Nose", attitudes, "A tilted nose fires at other levels"),
        Group("Speed", speeds, "A climb lets you slow down", "Slower still"),
    ]
    choices = Choices("spitfire", plane.id, groups, origin=pair(centre(plane.hex)))
    # Braking changes neither shot nor risk, so only the attitudes are compared.
    prospects = {each.hold_attitude: forecast.confirmed(flight, each) for each in preview.attitudes(flight)}
    best = max(prospects.values(), key=lambda each: each.rank)
    for hold, prospect in prospects.items():
        word, question = "hold" if hold else "level", notes.question(prospect)
        choices.offer((), word, preferred=prospect is best, question=question, odds=notes.odds(prospect))
        choices.show((word,), AIRSPACE, Airspace(station=sketches.station_outline(flight.state)))
        sketches.show_move(choices, (word,), prospect.outcome, sketches.can_aim(prospect.outcome))
        choices.show((word,), previews.NOTES, notes.notes(prospect))
        choices.show((word,), previews.COMMIT, "Finish the move")
        for brake in brakes:
            action = format_action(Confirm(brake, hold))
            choices.offer((word,), str(brake), "slows" if brake else "keeps speed", not brake, action=action)
            bar = sketches.speed_bar(flight.chart, plane.hits, speed - brake)
            choices.show((word, str(brake)), previews.ENERGY, bar)
    return choices
