"""Chooses the panel for the decision that is due, and lays out the simpler decisions."""

from itertools import takewhile

from games.boards import previews
from games.boards.contract import Choices, Exit, Group, Pick
from games.boards.mig_alley_ace import wording
from games.boards.mig_alley_ace.decisions.marking import mark_choices
from games.boards.phrases import counted, itemised, percent
from games.boards.previews import Attack, Note
from games.boards.targeting import show_aims
from rules.mig_alley_ace import break_off, gunfire, initiative, loads, speed, spotting
from rules.mig_alley_ace.actions import Jettison, Look, Pass, SetSpeed, format_action
from rules.mig_alley_ace.odds import beats
from rules.mig_alley_ace.state import Phase, Plane, State
from rules.mig_alley_ace.victory import on_mission

GAME = "mig-alley-ace"
NO_BREAK = "\N{NO-BREAK SPACE}"


def choices(state: State) -> Choices:
    build = {Phase.SPEED: _speed_choices, Phase.MARK: mark_choices, Phase.ATTACK: _fire_choices}[state.phase]
    found, plane = build(state), state.actor
    for each in loads.may_jettison(state):
        question = (
            f"{each.name} will no longer be able to bomb its target." if on_mission(state, each) else ""
        )
        found.exits.append(
            Exit(format_action(Jettison(each.number)), f"{each.number}: drop {each.load}", question)
        )
    for enemy in spotting.may_look_for(state):
        # An enemy that is too far away to spot gets no button. A standing order can still name it.
        if chance := spotting.spotting_chance(state, plane, enemy):
            label = f"Look for {enemy.number} ({percent(chance)})"
            found.exits.append(Exit(format_action(Look(plane.number, enemy.number)), label))
    if initiative.may_pass(state):
        found.exits.append(Exit(format_action(Pass()), "Pass the initiative"))
    return found


def _speed_choices(state: State) -> Choices:
    plane = state.actor
    words = {n: format_action(SetSpeed(plane.number, n)) for n in speed.settable_speeds(plane)}
    groups = [
        Group("Speed", [Pick(word, str(n)) for n, word in words.items()], "hexes this turn"),
        Group("Then", [Pick("stay", "Fight on"), Pick("break", "Break off")]),
    ]
    found = Choices(GAME, str(plane.number), groups)
    barred, modifiers = break_off.break_off_refusal(state, plane), break_off.break_off_modifiers(state, plane)
    chance = percent(beats(modifiers.total))
    cost = 0 if plane.bombed else state.scenario.victory.departure
    leaving = f"If it gets away, it is gone for good and gives the enemy {counted(cost, 'point')}."
    for n, word in words.items():
        found.offer((), word, preferred=n == speed.usual_speed(plane))
        found.offer((word,), "stay", preferred=True, action=word)
        found.show((word,), previews.NOTES, _speed_notes(plane, n))
        found.show((word, "stay"), previews.COMMIT, f"Set speed {n}")
        if barred:
            found.bar((word,), "break", barred)
        else:
            found.offer((word,), "break", chance, question=leaving)
            note = Note(f"{chance} to get away: {itemised(modifiers)}. {leaving}", "warn")
            found.show((word, "break"), previews.NOTES, (note,))
            found.show((word, "break"), previews.COMMIT, "Try to break off")
    ours = list(takewhile(lambda each: each.side == plane.side, map(state.plane, state.queue)))
    if len(ours) > 1:
        usual = [SetSpeed(each.number, speed.usual_speed(each)) for each in ours]
        label = f"Set all as before: {', '.join(str(each.speed) for each in usual)}"
        found.exits.append(Exit("; ".join(map(format_action, usual)), label, prominent=True))
    return found


def _speed_notes(plane: Plane, at: int) -> tuple[Note, ...]:
    card = plane.card
    rows = (
        ("turn", card.turn),
        ("tight turn", card.tight_turn),
        ("half loop", card.half_loop),
        ("roll", card.roll),
    )
    takes = ", ".join(f"{name} {row.hexes[at - 1]}" for name, row in rows if row.hexes[at - 1])
    loaded = " Loaded, each takes one more, with no tight turn or loop." if plane.loaded else ""
    return (
        Note(f"Moves in impulse{'s' * (at > 1)} {', '.join(map(str, speed.MOVES_IN[at]))}."),
        Note(f"Hexes to complete: {takes}.{loaded}" if takes else "At this speed it can only fly straight."),
    )


def _attack(shot: gunfire.Shot, names_firer: bool) -> Attack:
    title = f"{'Tail guns' if shot.tail_gun else 'Guns'} at {shot.target.name}"
    average = sum(damage * chance for damage, chance in shot.damage_chances().items())
    return Attack(
        f"{shot.firer.name} ({wording.bursts(shot.firer)}): {title}" if names_firer else title,
        (
            (percent(shot.chance), "hit"),
            (f"{average:.1f}", "average damage"),
            (percent(shot.kill_chance()), "kill"),
        ),
        f"Your die: {itemised(shot.attack)}. Theirs: {itemised(shot.defence)}.",
    )


def _fire_choices(state: State) -> Choices:
    firers, picks = gunfire.ready_to_fire(state), list[Pick]()
    several = len(firers) > 1
    note = "your aircraft fire in any order" if several else wording.bursts(state.actor)
    found = Choices(GAME, str(state.actor.number), [Group("Target", picks, note)])
    for plane in firers:
        shots = {f"{plane.number} fire {shot.target.number}": shot for shot in gunfire.shots(state, plane)}
        best, hold = max(shots.values(), key=lambda shot: shot.net), f"{plane.number} hold"
        for word, shot in shots.items():
            name = shot.target.name
            picks.append(Pick(word, f"{plane.number} at {name.replace(' ', NO_BREAK)}" if several else name))
            found.offer((), word, percent(shot.chance), shot is best and plane is state.actor)
            found.show((word,), previews.ATTACK, _attack(shot, several))
        picks.append(Pick(hold, f"{plane.number} holds fire" if several else "Hold fire"))
        found.offer((), hold)
        targets = {word: (shot.target.name, shot.target.hex) for word, shot in shots.items()}
        show_aims(found, plane.hex, targets, hold)
    return found
