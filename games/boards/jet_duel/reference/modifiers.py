"""The engine's tables of modifiers, with each row explained."""

from games.boards.contract.reference import Table, modifier_table
from games.boards.jet_duel.reference.position import jet, position
from games.boards.phrases import signed
from rules.jet_duel.actions import LEFT, Vertical
from rules.jet_duel.awareness import awareness_rows
from rules.jet_duel.gunfire import gun_rows
from rules.jet_duel.missiles import heat_rows, missile_rows, radar_rows
from rules.jet_duel.state import Launch, Move
from rules.jet_duel.turning import turn_rows

BUSY = "It fired, launched or guided in its latest activation."

AWARENESS = {
    "veteran": "The pilot is a veteran.",
    "green": "The pilot is green.",
    "leader not in sight ahead": "A wingman cannot see his own leader in the forward hemisphere.",
    "no enemy in sight": "He sees no enemy, has no radar warning, and has not just been attacked.",
    "flying among AI pilots": "Some jet flies by the solitaire rules, and this one does not.",
}
GUNS = {
    "same hex": "The two jets share a hex.",
    "same heading": "They point the same way.",
    "veteran firer": "Your pilot is a veteran.",
    "target busy attacking": BUSY,
    "diving out of the sun": "You dived, and the sun is dead astern.",
    "target's path covered": "At least one of its front hexes, at its altitude, lies in your gun zone.",
    "green firer": "Your pilot is green.",
    "poor gunnery": "Your jet has a poor gunsight, or its cannon are external.",
    "veteran target": "Its pilot is a veteran.",
    "target nimbler or faster": "Its turn type beats yours, or its airspeed beats your new one. Counts once.",
    "firer turned": "Your gentle turn succeeded.",
    "firer under attack": "You have been attacked since your last activation.",
    "climbing into the sun": "You climbed, and the sun is dead ahead.",
}
MISSILES = {
    "from the rear arc": "The missile’s counter lies in the target’s rear arc.",
    "veteran launcher": "Your pilot is a veteran.",
    "target at airspeed 2": "It is too slow to dodge well.",
    "target busy attacking": BUSY,
    "no countermeasures or green target": "Its countermeasures are 0, or its pilot is green. Counts once.",
    "before 1975": "By the scenario’s year.",
    "veteran target": "Its pilot is a veteran.",
    "green launcher": "Your pilot is green.",
    "strong countermeasures": "The target’s rating is at least 6.",
    "from the front quarter": "The counter lies in one of the target’s front quarters.",
}
HEAT_SEEKERS = {
    "target's afterburner": "It was lit in the target’s latest activation.",
    "proven missile": "The hangar says which these are.",
    "clear of clutter": "The height total, from the counter, reaches 2, or 1 over sea with no cloud deck. "
    "Lost if the counter is in cloud or haze, or the target is up-sun of it.",
}
RADAR_MISSILES = {
    "radar 7 or more": "By your jet’s radar rating.",
    "radar 6": "By your jet’s radar rating.",
    "radar operator": "You have a crew of 2, and radar of at most 5.",
    "clear of clutter": "The height total, from your jet, reaches 2 (1 over sea, 3 over mountains). "
    "Lost if you are in a steep dive.",
    "launched singly": "You did not launch a pair, and the hangar does not call the missile reliable.",
    "radar 4": "By your jet’s radar rating.",
    "radar 3 or less": "By your jet’s radar rating.",
}


def modifier_tables() -> dict[str, Table]:
    state, one = position(), jet()
    attack = state, one, Launch("heat", one.id, one.hex, one.altitude), one
    return {
        "awareness": modifier_table("Awareness modifiers", awareness_rows(state, one), AWARENESS),
        "turning": _turning(),
        "guns": modifier_table("Gun modifiers", gun_rows(state, one, Move(steps=0, changes=()), one), GUNS),
        "missiles": modifier_table("Modifiers for every missile", missile_rows(*attack), MISSILES),
        "heat": modifier_table("Further modifiers for heat seekers", heat_rows(*attack), HEAT_SEEKERS),
        "radar": modifier_table("Further modifiers for radar missiles", radar_rows(*attack), RADAR_MISSILES),
    }


def _turning() -> Table:
    usual, slow = (turn_rows(jet(slow_roll=slow), Vertical.LEVEL, "LL", LEFT) for slow in (False, True))
    slowly = {reason: f"With a slow roll it is {signed(value)}." for value, reason, _ in slow}
    when = {
        "veteran": "The pilot is a veteran.",
        "steep climb at airspeed 4": "By the airspeed that you began with.",
        "flew a hex the other way": "Any hex of your path was to the side away from the turn.",
        "gentle": "You chose to ease the turn.",
        "wings level": f"You began with no bank. {slowly['wings level']}",
        "opposite bank": f"You began banked the other way. {slowly['opposite bank']}",
    }
    return modifier_table("Turn modifiers", usual, when)
