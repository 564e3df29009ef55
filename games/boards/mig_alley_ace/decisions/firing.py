"""Choosing a target, and which aircraft fires first if several have a shot."""

from collections.abc import Mapping

from games.boards import previews
from games.boards.contract import Choices, Group, Odds, Pick, Words
from games.boards.mig_alley_ace import wording
from games.boards.mig_alley_ace.names import name_of
from games.boards.phrases import itemised, percent
from games.boards.previews import Attack
from games.boards.targeting import show_aims
from rules.mig_alley_ace import gunfire
from rules.mig_alley_ace.actions import format_action
from rules.mig_alley_ace.chances import chances
from rules.mig_alley_ace.gunfire import Shot
from rules.mig_alley_ace.state import State


def fire_choices(state: State) -> Choices:
    firers = {plane.number: gunfire.shots(state, plane) for plane in gunfire.ready_to_fire(state)}
    targets = sorted({shot.target.number for shots in firers.values() for shot in shots})
    picks = [*(Pick(f"fire {n}", name_of(state, n)) for n in targets), Pick("hold", "Hold fire")]
    found = Choices(wording.GAME, str(state.actor.number), [Group("Target", picks)])
    odds = {format_action(each.action): Odds.of(each.shot, each.risk) for each in chances(state)}
    if several := len(firers) > 1:
        order = [Pick(str(number), name_of(state, number)) for number in firers]
        found.groups.insert(0, Group("Who fires", order, "Each has its own shot, in any order"))
    for number, shots in firers.items():
        if several:
            found.offer((), str(number), wording.bursts(shots[0].firer), number == state.actor.number)
        _offer_targets(found, (str(number),) if several else (), state, shots, odds)
    return found


def _offer_targets(
    found: Choices, before: Words, state: State, shots: list[Shot], odds: Mapping[str, Odds]
) -> None:
    best, targets = max(shots, key=lambda shot: shot.net), {}
    for shot in shots:
        word, target = f"fire {shot.target.number}", shot.target
        action = f"{shot.firer.number} {word}"
        found.offer(before, word, preferred=shot is best, action=action, odds=odds[action])
        found.show((*before, word), previews.ATTACK, _attack(state, shot))
        targets[word] = name_of(state, target.number), target.hex
    hold = f"{best.firer.number} hold"
    found.offer(before, "hold", "saves a burst" * bool(best.guns.ammunition), action=hold, odds=odds[hold])
    show_aims(found, best.firer.hex, targets, "hold", before)


def _attack(state: State, shot: Shot) -> Attack:
    average = sum(damage * chance for damage, chance in shot.damage_chances().items())
    return Attack(
        f"{'Tail guns' if shot.tail_gun else 'Guns'} at {name_of(state, shot.target.number)}",
        (
            (percent(shot.chance), "hit"),
            (percent(shot.kill_chance()), "kill"),
            (f"{average:.1f}", "average damage"),
        ),
        wording.contest(shot.net),
        f"Yours: {itemised(shot.attack)}. His: {itemised(shot.defence)}.",
    )
