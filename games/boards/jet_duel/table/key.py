"""The entries of the table's key that are particular to Jet Duel."""

from games.boards.contract.table import Mark

KEY = (
    Mark(
        "Shot 10%",
        "The chance that this move leads to a hit, if you take the best shot. A missile’s target is "
        "taken to fly straight on, and a radar missile counts only as often as you could guide it.",
    ),
    Mark(
        "Risk 8%",
        "The chance of a hit from the best attack that any one enemy could make next, if he stays aware, "
        "your own shot misses, and you fly straight on from any missile that he launches.",
    ),
    Mark(
        "Mock combat",
        "No attack is rolled. Shot and risk are the chance of an attack that scores hit points.",
    ),
    Mark("Roll 5+", "The turn is made if a ten-sided die shows 5 or more. If it fails, you fly on banked."),
    Mark("no guns", "A hard turn is easier to make, but only a gentle turn leaves your guns free to fire."),
    Mark(
        "speed 3",
        "The hexes that a jet flies in a move. It is 2 below 9 energy, 3 below 21, and otherwise 4.",
    ),
    Mark(
        "Energy",
        "The rulebook’s speed points. Turns and climbs spend them, and dives and the afterburner add.",
    ),
    Mark(
        "banked", "The jet has tried a turn. Turning that way again is easier, and the other way is harder."
    ),
    Mark("nose on", "That jet points at the one that is moving. “Tail on” means that it is flying away."),
    Mark("unaware", "The pilot failed his awareness roll, so he lost his last move and drifted straight on."),
    Mark("shaken", "A near miss has shaken the pilot, who cannot fire, launch or guide in his next move."),
    Mark(
        "radar",
        "A radar missile attacks a turn after launch, if its pilot keeps the target ahead and guides it.",
    ),
    Mark(
        "heat",
        "A heat-seeking missile attacks a turn after launch by itself. Most must be launched from behind.",
    ),
    Mark(
        "Cloud, haze",
        "They reach up to 2,000 m. In them jets are harder to see, and missiles reach less far.",
    ),
    Mark(
        "Edge hexes",
        "Only the rulebook’s own computer pilots may enter these. Any other jet leaves the fight.",
    ),
    Mark("DD18 2.3", "The rulebook’s notation for a hex, and for a height as its level and step."),
)
