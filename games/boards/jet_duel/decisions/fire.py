"""The panel's choices for a pilot's second decision: throttle, and then guns, a launch or guidance."""

from collections.abc import Iterator

from games.boards.contract import Choices, Group, Pick, Words
from games.boards.contract.choices import Odds
from games.boards.drawing.hexmap import centre, pair
from games.boards.jet_duel.decisions.energy import energy_after, main_throttles, throttle_name
from games.boards.jet_duel.decisions.notes import Narrator, worth
from games.boards.jet_duel.wording import itemised, jet_name, weapon_name, with_names
from games.boards.previews import AIM, COMMIT, ENERGY, NOTES, Aim, Commit, Note, fitted
from rules.core.contract import IllegalAction
from rules.jet_duel.actions import BURNER, COAST, Fire, Shot, Throttle, Weapon, format_shot, format_throttle
from rules.jet_duel.chances import Ending, Foresight
from rules.jet_duel.energy import points_after, throttle_bar, throttle_changes, throttles
from rules.jet_duel.firing import seeker_of, shot_bar, shots
from rules.jet_duel.launching import guidance_bar
from rules.jet_duel.preview import usual_throttle
from rules.jet_duel.state import Move, State
from rules.jet_duel.units import airspeed_at

BUTTONS_IN_A_ROW = 5
SPOILING = Note("A gun burst, even one that misses, gives its target −1 on his own guns.")

Attack = tuple[Shot | None, bool]
"""The shot to take, if any, and whether to guide last turn's missile."""


def fire_choices(state: State, move: Move) -> Choices:
    return _Gunner(state, move).choices


def _word(attack: Attack) -> str:
    shot, guide = attack
    return " ".join(filter(None, (format_shot(shot) if shot else "", "guide" * guide)))


def _odds(ending: Ending) -> Odds:
    return Odds.of(ending.shot, ending.risk)


def _best(endings: list[Ending]) -> Ending:
    return max(
        endings, key=lambda ending: sum(worth(each) for each in (ending.attack, ending.arrival) if each)
    )


class _Gunner:
    def __init__(self, state: State, move: Move) -> None:
        self.state, self.jet, self.move, self.foresight = state, state.mover, move, Foresight(state)
        self.choices, self.narrator = Choices("jet-duel"), Narrator(self.foresight)
        self.shots, self.may_guide = shots(state, self.jet, move), not guidance_bar(state, self.jet, move)
        guiding = (False, True) if self.may_guide else (False,)
        self.attacks: list[Attack] = [(None, guide) for guide in guiding]
        self.attacks += [(shot, guide) for guide in reversed(guiding) for shot in self.shots]
        self.barred = dict(self._barred_shots())
        self.picks = self._attack_picks()

        allowed = throttles(state, self.jet, move)
        for throttle in (BURNER, COAST)[not self.jet.aircraft.afterburner :]:
            if why := throttle_bar(state, self.jet, move, throttle):
                hint = "no fuel" if throttle.burner and not self.jet.fuel else "not now"
                self.choices.bar((), format_throttle(throttle), IllegalAction(why, "energy"), hint)
        best = self.foresight.best_ending(self.jet, move).fire.throttle
        endings = {
            throttle: [self.foresight.ending(self.jet, move, Fire(throttle, *each)) for each in self.attacks]
            for throttle in allowed
        }
        # The throttles show their odds only if they make a difference, or if no other button can.
        odds = {_odds(_best(each)) for each in endings.values()}
        with_odds = len(odds) > 1 or (len(self.attacks) == 1 and odds != {Odds.of(0, 0)})
        for throttle, each in endings.items():
            self._offer_throttle(throttle, each, throttle == best, with_odds)

        main, usual = main_throttles(self.jet, move, allowed), usual_throttle(state, self.jet, move)
        picks = [
            Pick(
                format_throttle(each),
                throttle_name(each),
                minor=bool(each.brakes) and each not in main,
                plain=each == usual,
            )
            for each in dict.fromkeys((BURNER, COAST, *allowed))
            if format_throttle(each) in self.choices.tree[""]
        ]
        self.choices.groups = [Group("Throttle", picks, "Sets your next move’s speed", more="Other braking")]
        if len(self.attacks) > 1:
            self.choices.groups.append(Group("Fire", self.picks, self._which_is_which(), more="Other shots"))

    def _name(self, jet_id: int) -> str:
        return jet_name(self.state.scenario, jet_id)

    def _weapon(self, shot: Shot) -> str:
        if shot.weapon is Weapon.GUNS:
            return "Guns"
        name = weapon_name(self.jet, seeker_of(shot.weapon))
        return f"2 {name}s" if shot.weapon is Weapon.RADAR_PAIR else name

    def _which_is_which(self) -> str:
        carried = ("radar", self.jet.radar_missiles), ("heat", self.jet.heat_seekers)
        return " · ".join(f"{weapon_name(self.jet, seeker)}: {seeker}" for seeker, left in carried if left)

    def _barred_shots(self) -> Iterator[tuple[Shot, IllegalAction]]:
        """Yield a shot at the nearest enemy, and its refusal, for each loaded weapon with no legal shot."""
        jet, enemies = self.jet, self.state.enemies(self.jet)
        carried = {Weapon.GUNS: jet.bursts, Weapon.HEAT: jet.heat_seekers, Weapon.RADAR: jet.radar_missiles}
        for weapon, left in carried.items():
            if left and enemies and all(shot.weapon is not weapon for shot in self.shots):
                shot = Shot(weapon, min(enemies, key=lambda enemy: jet.hex.distance(enemy.hex)).id)
                if bar := shot_bar(self.state, jet, self.move, shot):
                    why = f"No shot at {shot.target}, the nearest enemy. {bar.why}"
                    yield shot, IllegalAction(with_names(self.state.scenario, why), bar.rule)

    def _attack_picks(self) -> list[Pick]:
        """List the attacks, with the weakest folded away if they are many, and any barred ones that fit."""

        def merit(attack: Attack) -> tuple[bool, float]:
            ending = self.foresight.ending(self.jet, self.move, Fire(COAST, *attack))
            return attack[0] is None, ending.shot

        # A jet that launches is as busy as one that also guides, so to launch without guiding gains nothing.
        sound = [(shot, guide) for shot, guide in self.attacks if not shot or guide == self.may_guide]
        main = sorted(sound, key=merit, reverse=True)[:BUTTONS_IN_A_ROW]
        picks = [Pick(_word(each), self._label(*each), minor=each not in main) for each in self.attacks]
        barred = [Pick(format_shot(shot), self._weapon(shot)) for shot in self.barred]
        return picks + barred[: max(0, BUTTONS_IN_A_ROW - 1 - len(main))]

    def _label(self, shot: Shot | None, guide: bool) -> str:
        if shot:
            return f"Guide + {self._weapon(shot)}" if guide else self._weapon(shot)
        return "Guide" if guide else "Let it go" if self.may_guide else "Hold fire"

    def _offer_throttle(
        self, throttle: Throttle, endings: list[Ending], preferred: bool, with_odds: bool
    ) -> None:
        jet, move, choices, best = self.jet, self.move, self.choices, _best(endings)
        before, points = (format_throttle(throttle),), points_after(jet, move, throttle)
        notation, odds = (
            itemised(move.changes + throttle_changes(jet, throttle)),
            _odds(best) if with_odds else None,
        )
        choices.offer((), before[0], f"speed {airspeed_at(points)}", preferred, notation=notation, odds=odds)
        choices.show(before, ENERGY, energy_after(points))
        if len(endings) == 1:
            self._show(before, best)
            return
        at_stake = any(each.shot or each.risk for each in endings)
        for attack, ending in zip(self.attacks, endings, strict=True):
            hint = self._name(attack[0].target) if attack[0] else ""
            choices.offer(
                before, _word(attack), hint, ending is best, odds=_odds(ending) if at_stake else None
            )
            choices.show((*before, _word(attack)), AIM, self._aims(*attack))
            self._show((*before, _word(attack)), ending)
        for shot, bar in self.barred.items():
            if any(pick.word == format_shot(shot) for pick in self.picks):
                choices.bar(before, format_shot(shot), bar, "no shot")

    def _aims(self, chosen: Shot | None, guide: bool) -> tuple[Aim, ...]:
        """Return a ring for each target. A click on the ring picks a shot at that target."""
        by_target = {shot.target: shot for shot in (*reversed(self.shots), *([chosen] if chosen else []))}
        origin = pair(centre(self.jet.hex))
        return tuple(
            Aim(f"1:{_word((shot, guide))}", origin, pair(centre(self.state.jet(target).hex)), shot == chosen)
            for target, shot in by_target.items()
        )

    def _show(self, words: Words, ending: Ending) -> None:
        self.choices.show(words, NOTES, fitted(self._notes(ending)))
        shot, label = ending.fire.shot, "Guide the missile" if ending.fire.guide else "End the move"
        if shot:
            label = f"{'Fire' if shot.weapon is Weapon.GUNS else 'Launch'} at {self._name(shot.target)}"
        self.choices.show(words, COMMIT, Commit(label))

    def _notes(self, ending: Ending) -> Iterator[Note | None]:
        narrator, attack = self.narrator, ending.attack or ending.arrival
        yield narrator.shot(ending)
        if self.shots and not ending.fire.shot:
            yield self._why_hold_fire(ending.fire.throttle)
        yield narrator.arrival(ending, self.may_guide)
        yield narrator.threat(ending.threat)
        yield narrator.edge(ending.jet)
        yield narrator.lapse(ending.jet)
        if len(self.attacks) == 1 and self.barred:
            yield Note(next(iter(self.barred.values())).why)
        if attack and attack.weapon == "guns" and not worth(attack):
            yield SPOILING
        if attack and attack.modifiers.items and not attack.failure:
            yield Note(f"The attack’s die takes {itemised(attack.modifiers.items)}.")

    def _why_hold_fire(self, throttle: Throttle) -> Note | None:
        """Return the note on the first shot, if no shot on offer can do any harm."""
        endings = [self.foresight.ending(self.jet, self.move, Fire(throttle, shot)) for shot in self.shots]
        useless = not any(each.attack and worth(each.attack) for each in endings)
        return self.narrator.shot(endings[0]) if useless else None
