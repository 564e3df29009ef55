"""Draws a row of a game, and the supposed moments that follow it. The coach's lines are drawn here too."""

from collections.abc import Sequence

from django.http import HttpRequest
from django.utils.functional import cached_property
from django.utils.safestring import SafeString
from msgspec import structs

from games.boards.aids import without_aids
from games.boards.contract import Choices, Decider, Moment
from games.boards.registry import presenter_for
from games.boards.rendering import draw_frame, draw_score, fragment
from games.planning.picks import Picked, picks_for
from games.play.models import Game
from games.play.store.recent_rows import history


class Sandbox:
    def __init__(self, game: Game, seq: int, aids: bool = True) -> None:
        self.game, self.presenter, self.past = game, presenter_for(game.ruleset_slug), history(game, seq)
        self.state, self.aids = self.past[-1].state, aids

    @cached_property
    def choices(self) -> Choices:
        return self._choices_in(self.state)

    def _choices_in(self, state: object) -> Choices:
        return (
            self.presenter.choices(state)
            if self.aids
            else without_aids(self.presenter.unaided_choices(state))
        )

    def recent(self, moments: Sequence[Moment] = ()) -> list[Moment]:
        """Return the moments, real and supposed, that the frame after these supposed ones is drawn from."""
        return [*self.past, *moments][-self.presenter.memory(self.game.scenario) - 1 :]

    def frame(self, moments: Sequence[Moment] = ()) -> str:
        """Return the HTML of the position once these supposed moments have followed the row."""
        presenter, shown = self.presenter, self.recent(moments)
        state = shown[-1].state
        parts = draw_frame(presenter, presenter.frame(shown), ("pieces", "tags"))
        return "".join([draw_score(presenter, state, self.game.ruleset.scores(state)), *parts.values()])

    def panel(
        self, request: HttpRequest, moments: Sequence[Moment] = (), is_trial: bool = False
    ) -> SafeString:
        """Render the real controls for that position. A trial says "Try a move" for "Your move"."""
        game, presenter, latest = self.game, self.presenter, (moments or self.past)[-1]
        decision, decider = game.ruleset.decision(latest.state), presenter.decider(latest.state)
        assert decision is not None
        if is_trial and isinstance(decider, Decider) and decider.title.startswith("Your "):
            decider = structs.replace(decider, title=decider.title.replace("Your", "Try a", 1))
        context = {
            # The decision's form reads these fields of a game. They are given as they would be at that row.
            # There is no ID, so the form has no address by which it could play a real move.
            "game": {"seq": latest.seq, "deciding": decision.seat, "deciding_seat": decision},
            "folder": presenter.folder,
            "decider": decider,
            "choices": self._choices_in(latest.state) if moments else self.choices,
        }
        return fragment("table/decision.html", context, request)

    def label(self, move: Sequence[str]) -> str:
        actions = [self.game.ruleset.parse_action(each) for each in move]
        own = self.presenter.commentator.label(self.state, actions)
        return own or self.picks(move).label

    def picks(self, move: Sequence[str]) -> Picked:
        return picks_for(self.game.ruleset, self.state, self.choices, move)
