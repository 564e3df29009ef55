"""What a move would bring, in sentences: its shot, its dangers, the edge and the pilot's awareness."""

from collections.abc import Sequence
from functools import lru_cache

from games.boards.jet_duel.wording import SEEKERS, jet_name, weapon_name
from games.boards.phrases import counted, percent
from games.boards.previews import Note
from rules.core.hexes import Hex
from rules.jet_duel.actions import Weapon
from rules.jet_duel.arcs import in_forward_hemisphere
from rules.jet_duel.awareness import awareness_modifiers
from rules.jet_duel.chances import Ending, Foresight
from rules.jet_duel.drifting import WEAVES
from rules.jet_duel.events import Outcome
from rules.jet_duel.paths import Airspace, airspace_of, hexes_along, reach
from rules.jet_duel.preview import AttackPreview
from rules.jet_duel.preview_launches import awareness_chance
from rules.jet_duel.preview_threats import Threat
from rules.jet_duel.state import Jet
from rules.jet_duel.units import Heading

LIKELY_LAPSE = 0.2
"""The least chance of losing awareness that earns a warning. The figure is our own choice."""

LAPSES = {
    "no enemy in sight": "no enemy would be in sight",
    "leader not in sight ahead": "your leader would not be in sight ahead",
}
DUDS = {
    "too close": "he would be too close for it to arm.",
    "unguided": "you could not guide it, so it would miss.",
    "too late": "the game ends before it would arrive.",
}
LEAVES = Note("Your next move must leave the fight.", "danger", "Too near the edge.")


def either_way(notes: Sequence[Note | None], when_shared: str = "") -> Note | None:
    """Make one note of those for a turn that is made and for one that fails. A lone note stays as it is."""
    if len(notes) == 1:
        return notes[0]
    made, failed = notes
    note = made or failed
    if note is None or made == failed:
        return note and _ending_with(note, when_shared)
    return _ending_with(note, " if you turn" if made else " if the turn fails")


def _ending_with(note: Note, words: str) -> Note:
    return note._replace(text=f"{note.text.removesuffix('.')}{words}.") if words else note


def must_leave(jet: Jet, airspace: Airspace) -> bool:
    """Say whether every flight of the jet's next move would cross the edge."""
    return not jet.solitaire and not reach(jet.hex, jet.heading, max(2, jet.airspeed - 1), airspace)[0]


@lru_cache(maxsize=10_000)
def _hexes_to_the_edge(place: Hex, heading: Heading, airspace: Airspace) -> int:
    """Count the hexes in play straight ahead, up to eight."""
    return max(sum(each in airspace for each in hexes_along(place, heading, 2 * weave)) for weave in WEAVES)


class Narrator:
    """Writes the notes on each way in which the active jet's move may end."""

    def __init__(self, foresight: Foresight) -> None:
        self.foresight, self.state = foresight, foresight.state
        self.airspace = airspace_of(self.state, self.state.mover)
        self._names = {jet.id: jet_name(self.state.scenario, jet.id) for jet in self.state.jets}
        self._lapses: dict[tuple[object, ...], Note | None] = {}

    def shot(self, ending: Ending) -> Note | None:
        attack, shot = ending.attack, ending.fire.shot
        if attack is None or shot is None:
            return None
        weapon = "Guns" if shot.weapon is Weapon.GUNS else weapon_name(ending.jet, attack.weapon)
        if shot.weapon is not Weapon.GUNS:
            weapon = (
                f"{SEEKERS[attack.weapon].capitalize()} {weapon}{'s' * (shot.weapon is Weapon.RADAR_PAIR)}"
            )
        lead = f"{weapon} on {self._names[attack.target]}:"
        if attack.failure:
            return Note(DUDS[attack.failure], "warn", lead, aid=True)
        if not worth(attack):
            return Note("this shot cannot score, so hold your fire.", "warn", lead, aid=True)
        odds = _odds(attack)
        if shot.weapon is Weapon.HEAT:
            odds += " next turn, unless he evades"
        elif shot.weapon is not Weapon.GUNS:
            in_all = f", so {percent(attack.hit)} in all" if attack.guidance < 1 else ""
            odds += f" if you guide next turn{in_all}"
        elif near_miss := attack.odds.get(Outcome.NEAR_MISS):
            odds += f", {percent(near_miss)} near miss"
        return Note(f"{odds}.", "good", lead, aid=True)

    def arrival(self, ending: Ending, may_guide: bool) -> Note | None:
        """Say what becomes of the missile that the jet launched last turn."""
        attack = ending.arrival
        if attack is None or attack.failure == "target gone":
            return None
        missile, target = weapon_name(ending.jet, attack.weapon), self._names[attack.target]
        if attack.failure == "too close":
            return Note(f"{target} is too close for it to arm.", "warn", f"Your {missile} will miss.")
        if attack.failure:
            why = "It needs guiding." if may_guide else "You cannot guide it from there."
            return Note(why, "warn", f"Your {missile} will miss.")
        verb = f"Guide your {missile} to" if attack.weapon == "radar" else f"Your {missile} reaches"
        return Note(f"{_odds(attack)}.", "good", f"{verb} {target}:", aid=True)

    def threat(self, threat: Threat | None) -> Note | None:
        if threat is None:
            return None
        return Note(f"Your risk is {percent(threat.chance)}.", "danger", self._menace(threat), aid=True)

    def escape(self, threat: Threat) -> Note:
        """Say that a move escapes a threat which other moves do not."""
        text = "This move defeats it." if threat.in_flight else "This move escapes his aim."
        return Note(text, "warn", self._menace(threat), aid=True)

    def _menace(self, threat: Threat) -> str:
        jet, enemy = self.state.mover, self.state.jet(threat.enemy)
        if threat.in_flight:
            return f"A {SEEKERS[threat.weapon]} {weapon_name(enemy, threat.weapon)} is coming."
        name, arms = self._names[enemy.id], "guns" if threat.weapon == "guns" else "missiles"
        if in_forward_hemisphere(jet.hex, jet.heading, enemy.hex):
            return f"{name} can aim {arms} at you."
        return f"{name} is behind you with {arms}."

    def edge(self, jet: Jet) -> Note | None:
        hexes = _hexes_to_the_edge(jet.hex, jet.heading, self.airspace)
        if jet.solitaire or hexes >= 2 * jet.airspeed:
            return None
        if must_leave(jet, self.airspace):
            return LEAVES
        return Note("Turn away soon.", "warn", f"The edge is {counted(hexes + 1, 'hex')} ahead.")

    def lapse(self, jet: Jet) -> Note | None:
        """Warn if a poor view makes the pilot likely to lose awareness, and with it his next move."""
        pose = jet.hex, jet.altitude, jet.heading, jet.bank, jet.pitch
        if pose not in self._lapses:
            later, note = self.foresight.later, None
            if (chance := round(1 - awareness_chance(later, jet), 1)) >= LIKELY_LAPSE:
                reasons = [LAPSES[why] for _, why in awareness_modifiers(later, jet).items if why in LAPSES]
                lead = f"{percent(chance)} to lose your next move:"
                note = Note(f"{reasons[-1]}.", "warn", lead) if reasons else None
            self._lapses[pose] = note
        return self._lapses[pose]


def worth(attack: AttackPreview) -> float:
    """Give an attack a rough value, which serves only to put shots in order."""
    return attack.guidance * (
        attack.hit_points + 3 * attack.hit_if_made + attack.odds.get(Outcome.NEAR_MISS, 0)
    )


def _odds(attack: AttackPreview) -> str:
    return f"{percent(attack.hit_if_made)} hit" if attack.odds else counted(attack.hit_points, "hit point")
