"""The panel's choices for a pilot's second decision: throttle, guns or a launch, and guidance."""

from collections.abc import Iterator

from games.boards.contract import Choices, Group, Pick, Words
from games.boards.drawing.hexmap import centre, pair
from games.boards.jet_duel.decisions import forecast
from games.boards.jet_duel.decisions.forecast import attack_view, energy_bar, in_brief, speed_hint, worth
from games.boards.jet_duel.wording import itemised, weapon_name
from games.boards.phrases import halves
from games.boards.previews import AIM, ATTACK, COMMIT, ENERGY, NOTES, Aim
from rules.core.contract import IllegalAction
from rules.jet_duel.actions import BURNER, COAST, Fire, Shot, Throttle, Weapon, format_shot, format_throttle
from rules.jet_duel.energy import points_after, throttle_bar, throttle_changes, throttles
from rules.jet_duel.firing import seeker_of, shot_bar, shots
from rules.jet_duel.launching import guidance_bar
from rules.jet_duel.preview import AttackPreview, after_firing, preview_arrival, preview_shot
from rules.jet_duel.preview_threats import Threats
from rules.jet_duel.state import Move, State
from rules.jet_duel.units import airspeed_at


def fire_choices(state: State, move: Move) -> Choices:
    return _Gunner(state, move).choices


def _caveat(shot: Shot, attack: AttackPreview) -> str:
    if shot.weapon is not Weapon.GUNS:
        return "It attacks next turn. This is if the target flies straight on."
    if worth(attack):
        return ""
    return "This burst cannot score. Hold your fire, unless you want to give the target −1 on its own guns."


class _Gunner:
    def __init__(self, state: State, move: Move) -> None:
        self.state, self.jet, self.move = state, state.mover, move
        self.choices = Choices("jet-duel")
        self.shots = shots(state, self.jet, move)
        self.barred = dict(self._barred_shots())
        self.may_guide = bool(self.jet.launch and self.jet.launch.seeker == "radar")
        self.threats = Threats(state, self.jet).at(self.jet)

        open_throttles = throttles(state, self.jet, move)
        for throttle in (BURNER, COAST):
            if why := throttle_bar(state, self.jet, move, throttle):
                self.choices.bar((), format_throttle(throttle), IllegalAction(why, "energy"))
        sensible = self._sensible_throttle(open_throttles)
        for throttle in open_throttles:
            self._offer_throttle(throttle, throttle == sensible)

        weapons = [Pick("", "Hold fire"), *map(self._shot_pick, (*self.shots, *self.barred))]
        self.choices.groups = [
            Group("Throttle", list(self._throttle_picks(open_throttles)), more="Other braking"),
            Group("Fire", weapons),
        ]
        if self.may_guide:
            self.choices.groups.append(Group("Guidance", [Pick("guide", "Guide"), Pick("", "Let it go")]))

    def _airspeed(self, throttle: Throttle) -> int:
        return airspeed_at(points_after(self.jet, self.move, throttle))

    def _sensible_throttle(self, open_throttles: list[Throttle]) -> Throttle:
        """Return the throttle to preselect, which is the afterburner only if it is needed.

        It is needed if the jet would otherwise be at airspeed 2 and no heat seeker is after the jet, or if no
        other throttle is allowed.
        """
        hunted = any(launch.seeker == "heat" for _, launch in self.state.launches_at(self.jet))
        if BURNER in open_throttles and self._airspeed(COAST) == 2 and not hunted:
            return BURNER
        return next((each for each in open_throttles if not each.burner), BURNER)

    def _throttle_picks(self, open_throttles: list[Throttle]) -> Iterator[Pick]:
        if self.jet.aircraft.afterburner:
            yield Pick("burner", "Afterburner")
        yield Pick("coast", "Hold")
        braking = [each for each in open_throttles if each.brakes]
        # Show the most braking, and the least that loses airspeed or stops short. Fold the rest away.
        slower = [each for each in braking if self._airspeed(each) < self._airspeed(COAST)]
        shown = {*slower[:1], *braking[-1:], *(braking[:1] if self.move.stopped_short else ())}
        for each in braking:
            label = f"Brake {each.brakes:g}" if each in shown else f"{each.brakes:g}"
            yield Pick(format_throttle(each), label, minor=each not in shown)

    def _barred_shots(self) -> Iterator[tuple[Shot, IllegalAction]]:
        """Yield a shot at the nearest enemy, and its refusal, for each loaded weapon with no legal shot."""
        jet, enemies = self.jet, self.state.enemies(self.jet)
        carried = {Weapon.GUNS: jet.bursts, Weapon.HEAT: jet.heat_seekers, Weapon.RADAR: jet.radar_missiles}
        for weapon, left in carried.items():
            if left and enemies and all(shot.weapon is not weapon for shot in self.shots):
                shot = Shot(weapon, min(enemies, key=lambda enemy: jet.hex.distance(enemy.hex)).id)
                if bar := shot_bar(self.state, jet, self.move, shot):
                    yield (
                        shot,
                        IllegalAction(f"Against {shot.target}, the nearest enemy: {bar.why}", bar.rule),
                    )

    def _weapon(self, shot: Shot) -> str:
        if shot.weapon is Weapon.GUNS:
            return "Guns"
        name = weapon_name(self.jet, seeker_of(shot.weapon))
        return f"2\N{NO-BREAK SPACE}×\N{NO-BREAK SPACE}{name}" if shot.weapon is Weapon.RADAR_PAIR else name

    def _shot_pick(self, shot: Shot) -> Pick:
        return Pick(
            format_shot(shot), self._weapon(shot) + (f" at {shot.target}" if shot in self.shots else "")
        )

    def _offer_throttle(self, throttle: Throttle, preferred: bool) -> None:
        state, jet, move, choices = self.state, self.jet, self.move, self.choices
        before, points = (format_throttle(throttle),), points_after(jet, move, throttle)
        choices.offer((), before[0], speed_hint(points), preferred)
        changes = move.changes + throttle_changes(jet, throttle)
        choices.show(before, ENERGY, energy_bar([points], f"{halves(points)}: {itemised(changes)}"))

        attacks = {shot: preview_shot(state, jet, move, throttle, shot) for shot in self.shots}
        best = max(
            (shot for shot in attacks if worth(attacks[shot])), key=lambda s: worth(attacks[s]), default=None
        )
        for shot in (None, *self.shots):
            word = format_shot(shot) if shot else ""
            choices.offer(before, word, in_brief(attacks[shot]) if shot else "", shot == best)
            words = (*before, word)
            choices.show(words, AIM, self._aims(shot))
            if shot:
                caveat = _caveat(shot, attacks[shot])
                title = self._shot_pick(shot).label
                choices.show(words, ATTACK, attack_view(title, attacks[shot], caveat))
            self._offer_guidance(words, throttle, shot)
        for shot, bar in self.barred.items():
            choices.bar(before, format_shot(shot), bar)

    def _aims(self, chosen: Shot | None) -> tuple[Aim, ...]:
        """Return a ring for each target. A click on the ring picks the shot at that target."""
        by_target = {shot.target: shot for shot in (*reversed(self.shots), *([chosen] if chosen else []))}
        origin = pair(centre(self.jet.hex))
        return tuple(
            Aim(f"1:{format_shot(shot)}", origin, pair(centre(self.state.jet(target).hex)), shot == chosen)
            for target, shot in by_target.items()
        )

    def _offer_guidance(self, before: Words, throttle: Throttle, shot: Shot | None) -> None:
        if not self.may_guide:
            self._show_outcome(before, Fire(throttle, shot))
            return
        if why := guidance_bar(self.state, self.jet, self.move):
            self.choices.bar(before, "guide", IllegalAction(why, "missiles"))
        for guide in (False,) if why else (True, False):
            fire, word = Fire(throttle, shot, guide), "guide" if guide else ""
            arrival = preview_arrival(self.state, self.jet, fire)
            useful = bool(arrival and not arrival.failure)
            self.choices.offer(
                before, word, in_brief(arrival) if guide and arrival else "", useful or not guide
            )
            self._show_outcome((*before, word), fire)

    def _show_outcome(self, words: Words, fire: Fire) -> None:
        state, jet = self.state, self.jet
        if arrival := preview_arrival(state, jet, fire):
            title = f"Last turn's {weapon_name(jet, arrival.weapon)} at {arrival.target}"
            caveat = "Guiding cannot help, so let it go." if fire.guide and arrival.failure else ""
            self.choices.show(words, ATTACK, attack_view(title, arrival, caveat))
        ended = after_firing(jet, self.move, fire)
        self.choices.show(words, NOTES, tuple(forecast.dangers(state, ended, self.threats)))
        if fire.shot:
            verb = "Fire" if fire.shot.weapon is Weapon.GUNS else "Launch"
            self.choices.show(words, COMMIT, f"{verb} at {fire.shot.target}")
        else:
            self.choices.show(words, COMMIT, "Guide the missile" if fire.guide else "End the move")
