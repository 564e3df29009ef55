"""Putting a result on a leg, and keeping its game and the ratings in step. All under the club's lock."""

from datetime import datetime

from games.leagues import conduct, ratings
from games.leagues.formats.margins import How, Outcome
from games.leagues.formats.schedules import Policy, at_deadline
from games.leagues.models import Effort, Leg, Match
from games.play.actions.rulings import rule_on
from games.play.actions.transaction import changing, find_game
from games.play.models import Ruling
from games.play.store.rows import state_of
from rules.core.data import dump
from rules.core.records import Ending, Winner

HOW_TEXT = {
    How.RESIGN: "by resignation",
    How.TIME: "on time",
    How.AGREED: "by agreement",
    How.ABANDONED: "by abandonment",
    How.RULING: "by a ruling",
    How.FORFEIT: "by forfeit",
    How.AS_IT_STANDS: "as it stood at the deadline",
    How.BY_HAND: "as entered by hand",
}
WITHDRAWN = "Withdrawn."
"""The note on a leg that was forfeited by a withdrawal."""
_SCORED = (How.RULES, How.RULING, How.AS_IT_STANDS, How.BY_HAND)


def result_text(leg: Leg) -> str:
    """Such as "Ann won by a ruling", with any score. Empty while the leg is open."""
    if (outcome := leg.outcome) is None:
        return ""
    if outcome.both_lose:
        who = "Both lost"
    else:
        who = "Drawn" if outcome.winner is None else f"{leg.sides[outcome.winner]} won"
    score = ""
    if outcome.scores and outcome.how in _SCORED:
        score = "{:g}–{:g}".format(*(outcome.scores[::-1] if outcome.winner else outcome.scores))
    return " ".join(filter(None, (who, score, HOW_TEXT.get(outcome.how))))


def was_corrected(leg: Leg, ending: Ending) -> bool:
    """Whether the league's result has parted from the ending of its game, which never changes."""
    if leg.outcome is None:
        return False
    if ending.reason == "ruling":
        # This is how `impose` ends a game, which keeps only the winner.
        return leg.winner != ending.winner
    return leg.outcome != Outcome.from_ending(ending, leg.match.round.scale)


def store(leg: Leg, outcome: Outcome, note: str = "") -> None:
    leg.how, leg.winner, leg.scores, leg.note = outcome.how, outcome.winner, outcome.scores, note
    leg.save(update_fields=["how", "winner", "scores", "note"])


def collect(leg: Leg) -> bool:
    """Takes the game's own result, if it has one. If not, the game stays locked, so that no move slips in."""
    ending = find_game(leg.game_id, lock=True).ending if leg.game_id else None
    if ending:
        store(leg, Outcome.from_ending(ending, leg.match.round.scale))
    return ending is not None


def impose(leg: Leg, outcome: Outcome, note: str = "") -> None:
    """Give the leg a result that overrides whatever its game says, and end that game if it is still going."""
    if leg.game_id:
        winner: Winner = None if outcome.winner is None else 1 if outcome.winner else 0
        _overrule(leg.game_id, Ruling(winner, outcome.scores, outcome.both_lose), outcome)
    store(leg, outcome, note)


def _overrule(game_id: str, ruling: Ruling, rated_as: Outcome) -> None:
    rule_on(game_id, ruling.winner)
    with changing(game_id) as game:
        game.ruling_data = dump(ruling)
    ratings.correct(game_id, rated_as)


def annul(game_id: str) -> None:
    """End a game so that it counts for nobody. A game that both sides forfeit is never rated."""
    _overrule(game_id, Ruling(None, annulled=True), Outcome.forfeited(True, True))


def discard(match: Match) -> None:
    """Delete a fixture. A game that was finished keeps its result and rating, and any other is annulled."""
    for leg in match.leg_list:
        if leg.game_id and not leg.how and not collect(leg):
            annul(leg.game_id)
    match.delete()


def take_back(leg: Leg) -> None:
    """Open a forfeited leg again. Its game is annulled, and kept so that the next can go on from it."""
    if leg.game_id:
        annul(leg.game_id)
        leg.stopped_games.add(find_game(leg.game_id))
    leg.tallies.all().delete()
    leg.game, leg.how, leg.winner, leg.scores, leg.note = None, "", None, None, ""
    leg.save()


def _unplayed(leg: Leg) -> Outcome:
    """Whoever never claimed their place forfeits, or else whoever did less to get a live game played."""
    to_blame = [not entry.member.can_fly for entry in leg.sides]
    if not any(to_blame) and leg.match.round.is_live:
        efforts = [leg.match.effort_of(entry) for entry in leg.sides]
        to_blame = [effort < max(*efforts, Effort.TRIED) for effort in efforts]
    return Outcome.forfeited(*to_blame) if any(to_blame) else Outcome(How.RULING, None)


def outcome_at_deadline(leg: Leg, policy: Policy, now: datetime) -> Outcome:
    """Decide a leg at its deadline.

    Whoever's place has no holder forfeits. The time before someone claimed their place counts as time for
    which they kept the game waiting.
    """
    match, members = leg.match, [entry.member for entry in leg.sides]
    if leg.game_id is None or not all(member.can_fly for member in members):
        return _unplayed(leg)
    game = find_game(leg.game_id)
    late = [
        match.time_unheld(match.opened, min(each.claimed or match.opened, game.created)) for each in members
    ]
    waited = conduct.time_waited(match, game, now)
    return at_deadline(
        policy,
        game.ruleset.scores(state_of(game)),
        leg.match.round.scale,
        (waited[0] + late[0], waited[1] + late[1]),
        conduct.sides_moved(game),
    )
