"""The answer to the table's Hint button."""

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.views.decorators.http import require_POST

from games.coach.explaining.readings import Reading
from games.coach.explaining.sentences import explain_hint
from games.coach.hints import hint_for
from games.coach.puzzles import read
from games.coach.showing import Stage
from games.play.actions.moves import actions_in
from games.play.actions.transaction import find_game
from games.play.refusals import refuses_in_json
from games.players.guests import player_of
from rules.core.abilities import abilities_of


@require_POST
@refuses_in_json
def hint(request: HttpRequest, game_id: str, seq: int) -> HttpResponse:
    """Give the ace's move and its reason. The posted `picked` is the move now selected in the panel."""
    game, player = find_game(game_id), player_of(request)
    opinions = hint_for(game, player.pk if player else None, seq, actions_in(request.POST.get("picked", "")))
    stage = Stage(game, seq)
    best, *rivals = read(game, stage.state, opinions)
    explanation, rival = explain_hint(best, rivals)
    lines = [stage.line(best, "The ace’s move")]
    if rival:
        lines.append(stage.line(rival, "You had selected" if rival.opinion.is_picked else "Another move"))
    return JsonResponse(
        {
            "words": stage.picks(best.opinion.move).words,
            "label": lines[0]["label"],
            "then": _plans(best),
            "why": explanation.text.strip(),
            "start": stage.frame(),
            "lines": lines,
        }
    )


def _plans(best: Reading) -> dict[str, str]:
    """Return the line's next action by the outcome that it follows, if the panel can choose it in advance."""
    played = best.played[len(best.move) - 1 :]
    if len(played) < 2:
        return {}
    forks = abilities_of(best.ruleset).forks(played[0].before, played[0].action)
    return {name: played[1].row.action for name, state in forks.items() if state == played[1].before}
