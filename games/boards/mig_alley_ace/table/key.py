"""The marks and words of this game's table, for its key."""

from games.boards.contract import Mark

KEY = (
    Mark(
        "Shot",
        "The chance that your best single burst hits during this manoeuvre, if each enemy flies his marker "
        "and then straight on. The chart of firing positions behind it is our reconstruction.",
    ),
    Mark(
        "Risk",
        "The chance that the best single burst at you hits before you fly on from this manoeuvre, if an "
        "enemy sees you and chooses his best manoeuvre after his marker. Both figures allow for a spin, "
        "and a longer manoeuvre leaves more time for both.",
    ),
    Mark("Impulse", "A tenth of a turn. An aircraft at speed 6 flies one hex in six of the ten impulses."),
    Mark("Dashed arrow", "A marker, which is the manoeuvre that an aircraft has chosen, and must now fly."),
    Mark("2 hexes", "How far you fly straight before the manoeuvre happens. More speed makes it farther."),
    Mark("Up 1", "A climb of one level. Guns reach one level up or down, at a penalty."),
    Mark("Turns", "A turn is 60°, a tight turn 120°, and a half loop 180°. A roll slips one row aside."),
    Mark("may spin", "The pilot must roll to keep control. In a spin he can neither move nor fire."),
    Mark("Gun burst", "One shot. Firer and target each roll a ten-sided die, and the higher total wins."),
    Mark("Damage 2 of 6", "Past the second figure an aircraft is crippled. Only critical hits destroy it."),
    Mark("Initiative", "The side that has it fires first, but must also show its markers first."),
    Mark("Tailing", "An aircraft close behind an enemy chooses after him, and stops him from breaking off."),
    Mark("unseen", "With the spotting rule, no enemy has spotted this aircraft, so none can fire at it."),
    Mark("Bombing zone", "Bombs fall by themselves when an aircraft reaches it. This rule is our invention."),
)
