"""Shot and risk as a count over `apply` with every face of the dice, by docs/jet-duel/odds.md.

The count knows no modifier and no geometry. It tries every option, and reads the hits from the events.
"""

from msgspec.structs import replace

from rules.jet_duel import sequence
from rules.jet_duel.actions import BURNER, COAST, Fire, Fly, Weapon
from rules.jet_duel.energy import points_after
from rules.jet_duel.events import Attacked, MissileFailed, Outcome
from rules.jet_duel.paths import hexes_along
from rules.jet_duel.state import LAST_TURN, Fate
from rules.jet_duel.units import Hand, airspeed_at

D10, D6 = range(1, 11), range(1, 7)


class Faces:
    """The first D10 and every D6 show these faces. Every later D10 shows 10, which keeps awareness."""

    def __init__(self, d10, d6=1):
        self.d10, self.d6 = d10, d6

    def roll(self, sides):
        if sides == 6:
            return self.d6
        face, self.d10 = self.d10, 10
        return face


def own(events, kind, state):
    """The active jet's events of one kind."""
    return [event for event in events if isinstance(event, kind) and event.jet == state.mover.id]


def run_on(state, dice):
    sequence.run_on(state, dice, events := [])
    return events


def to_move(state, jet_id, turn):
    active = [each.id for each in state.jets].index(jet_id)
    marked = tuple(each.launch.target for each in state.jets if each.launch)
    return replace(state, active=active, turn=turn, move=None, engaged=(), marked=marked, over=False)


def results_of(state, fly):
    """Each state to which a face of the turn die leads, with its chance. None, if the move is then over."""
    faces = D10 if fly.turn else [1]
    found = []
    for face in faces:
        after = sequence.apply(state, fly, Faces(face)).state
        found.append(after if after.move else None)
    return [(found.count(each) / len(faces), each) for n, each in enumerate(found) if each not in found[:n]]


def is_hit(attack):
    return attack.outcome in (Outcome.DAMAGED, Outcome.DOWNED) or attack.hit_points > 0


class Count:
    """The brute force. It assumes only that attacks whose events read alike hit equally often."""

    def __init__(self):
        self.known = {}

    def hits(self, state, attacks):
        """The share of the sixty pairs of faces that hit. `attacks` plays with some dice, and lists them."""
        if not (found := attacks(Faces(1))):
            return 0
        key = found[0].jet, found[0].weapon, found[0].target, found[0].modifiers, state.scenario.title
        if key not in self.known:
            self.known[key] = sum(is_hit(attacks(Faces(d10, d6))[0]) for d10 in D10 for d6 in D6) / 60
        return self.known[key]

    def fired(self, state, fire):
        return self.hits(state, lambda dice: own(sequence.apply(state, fire, dice).events, Attacked, state))

    def best_move(self, state, worth):
        """The most that any flight gives, when the worth of each of its results is weighted by the die."""
        best = 0
        for fly in [option for option in sequence.options(state) if isinstance(option, Fly)]:
            ends = [sequence.apply(state, fly, Faces(face)).state for face in ((10, 1) if fly.turn else (1,))]
            worths = [worth(end) if end.move else 0 for end in ends]
            if max(worths) > best:
                results = results_of(state, fly)
                best = max(best, sum(chance * worths[ends.index(end)] for chance, end in results if end))
        return best

    def arrival(self, state):
        """The chance that the aware mover's missile hits, if he flies so as to give it its best chance."""
        if state.mover.launch.seeker == "heat":
            # A heat seeker needs no launcher, so remove him and let play run on.
            gone = state.with_jet(replace(state.mover, fate=Fate.LEFT))
            return self.hits(state, lambda dice: own(run_on(gone, dice), Attacked, state))
        if state.mover.fate:
            return 0

        def guided(after):
            fire = next((each for each in sequence.options(after) if each.guide and not each.shot), None)
            return self.fired(after, fire) if fire else 0

        return self.best_move(state, guided)

    def launch(self, state, fire, aware):
        """The chance that a launch hits next turn, if every other jet has flown straight on."""
        if state.turn == LAST_TURN:
            return 0
        launcher = ended(state, fire)
        jets = tuple(launcher if each.id == launcher.id else straight_on(each) for each in state.jets)
        later = to_move(replace(state, jets=jets), launcher.id, state.turn + 1)
        if aware or launcher.launch.seeker == "heat":
            return self.arrival(later)
        kept = [run_on(later, Faces(face))[0].kept for face in D10]
        return sum(kept) / 10 * self.arrival(later)

    def shot(self, state, fire):
        now = self.fired(state, fire)
        later = self.launch(state, fire, False) if fire.shot and fire.shot.weapon is not Weapon.GUNS else 0
        return 1 - (1 - now) * (1 - later)

    def risk(self, state, fire):
        mover, turn = state.mover, state.turn + state.mover.side
        after = state.with_jet(ended(state, fire))
        for event in own(sequence.apply(state, fire, Faces(1)).events, Attacked | MissileFailed, state):
            after = after.with_jet(replace(after.jet(event.target), attacked=True))
        enemies = [each for each in state.jets if each.side != mover.side and turn <= LAST_TURN]
        return max([self.attack(to_move(after, each.id, turn), mover.id) for each in enemies], default=0)

    def attack(self, state, target):
        """The best chance that one attack of the mover hits the target."""
        enemy, best = state.mover, 0
        if enemy.launch and enemy.launch.target == target:
            best = self.arrival(state)

        def best_fire(after):
            by_airspeed = {}
            for fire in sequence.options(after):
                if fire.shot and fire.shot.target == target and not fire.guide:
                    speed = airspeed_at(points_after(after.mover, after.move, fire.throttle))
                    by_airspeed.setdefault((fire.shot, speed), fire)
            return max(
                (
                    self.fired(after, fire)
                    if fire.shot.weapon is Weapon.GUNS
                    else self.launch(after, fire, True)
                    for fire in by_airspeed.values()
                ),
                default=0,
            )

        return best if enemy.fate else max(best, self.best_move(state, best_fire))

    def best_fire(self, state):
        """The `Fire` with the best shot. A tie goes to the usual throttle, then to not firing or guiding."""
        fires = sequence.options(state)
        speeds = {fire.throttle: ended(state, fire).airspeed for fire in fires if not fire.shot}
        hunted = any(each.seeker == "heat" for _, each in state.launches_at(state.mover))
        usual = min(speeds, key=lambda each: (each.burner, each.brakes))
        usual = BURNER if speeds.get(COAST) == 2 and BURNER in speeds and not hunted else usual
        telling = {speed: each for each, speed in reversed(speeds.items())} | {speeds[usual]: usual}
        fires = [fire for fire in fires if fire.throttle in telling.values()]
        return max(
            fires,
            key=lambda fire: (
                round(self.shot(state, fire), 9),
                fire.throttle == usual,
                not fire.shot,
                not fire.guide,
            ),
        )

    def chances(self, state, option):
        if isinstance(option, Fire):
            return self.shot(state, option), self.risk(state, option)
        results = results_of(state, option)
        if not all(after for _, after in results):
            return None
        each = [(chance, self.chances(after, self.best_fire(after))) for chance, after in results]
        return tuple(sum(chance * pair[n] for chance, pair in each) for n in (0, 1))


def ended(state, fire):
    """The active jet at the end of its activation, before anything that the next jets do to it."""
    after = sequence.apply(state, fire, Faces(1)).state.jet(state.mover.id)
    return replace(after, fate=None, attacked=False, shaken=False)


def straight_on(other):
    ahead = hexes_along(other.hex, other.heading, "LRLR"[: other.airspeed])[-1]
    idle = {"burned": False, "fired_guns": False, "guided": False, "launch": None, "unaware": False}
    return replace(other, hex=ahead, bank=Hand.NEITHER, pitch=0, **idle)
