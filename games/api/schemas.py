"""The bodies and answers of the JSON routes. These are public: add to them, never change them."""

from typing import Any, Literal

from ninja import Field, Schema

from games.play.actions.offers import Request
from games.play.clocks.time_controls import MAX_BANK, MAX_DAYS, MAX_INCREMENT, MIN_BANK


class ScenarioOut(Schema):
    slug: str
    title: str


class RulesetOut(Schema):
    slug: str
    title: str
    scenarios: list[ScenarioOut]
    pilots: list[str]


class GuestIn(Schema):
    name: str


class GuestOut(Schema):
    token: str = Field(description="Send it as `Authorization: Bearer TOKEN`. It is shown only this once.")


class ClockIn(Schema):
    """A time control. Give `bank` and any `increment` for a live game, or `days` for correspondence."""

    model_config = {"extra": "forbid"}

    bank: int | None = Field(
        None, strict=True, ge=MIN_BANK, le=MAX_BANK, description="Seconds for each side."
    )
    increment: int = Field(
        0,
        strict=True,
        ge=0,
        le=MAX_INCREMENT,
        description="Seconds added when the move passes to the other side.",
    )
    days: int | None = Field(None, strict=True, ge=1, le=MAX_DAYS, description="Days for each move.")


class GameIn(Schema):
    ruleset: str
    scenario: str
    sides: tuple[str, str] = Field(description='Each is "me", "open" or the name of a computer pilot.')
    clock: ClockIn | None = Field(None, description="Leave it out for an untimed game.")
    aids: bool = Field(True, strict=True, description="If false, nobody is shown shot and risk in this game.")


class JoinIn(Schema):
    invite: str | None = Field(None, max_length=100, description="A game in the lobby needs no invite.")
    bid: float | None = Field(None, description="If sides go by bid: the points that you would give side 1.")


class ActionIn(Schema):
    seq: int = Field(strict=True, description="The game's `seq` when you chose.")
    action: str = Field(
        description="One of `options`, or `undo` or `resign`. Up to 60 actions by one seat can be joined "
        "by `;`, if only the last rolls dice. All are played, or none."
    )


class RequestIn(Schema):
    request: Request = Field(description="Declining your own side's offer withdraws it.")
    seconds: int = Field(0, strict=True, description="The length of the holiday or of the pause.")


class ClockOut(Schema):
    bank: int | None = None
    increment: int | None = None
    days: int | None = None
    left: tuple[float, float] = Field(description="Each side's seconds.")
    running: int | None = Field(description="The side whose clock is going down.")


class OfferOut(Schema):
    kind: Literal["draw", "pause", "resume", "claim", "substitute", "computer", "seat-link"]
    side: int = Field(description="The side that made the offer.")
    seconds: float = Field(description="The length of a pause, or the time left to answer a claim.")


class ResultOut(Schema):
    winner: int | None
    scores: tuple[float, float]
    reason: Literal["rules", "resign", "time", "agreed", "abandoned", "ruling"]


class GameOut(Schema):
    id: str
    url: str
    ruleset: str
    seq: int
    status: Literal["open", "playing", "finished"]
    to_move: int | None = Field(description="The side that is to move, 0 or 1.")
    seat: str | None = Field(description="The seat of that side that is to move.")
    options: list[str] = Field(description="The legal actions, if the caller is to move.")
    state: dict[str, Any]
    result: ResultOut | None
    clock: ClockOut | None
    offers: list[OfferOut]
    commitment: str = Field(description="The SHA-256 of the dice's secret.")
    aids: bool = Field(description="If false, nobody is shown shot and risk in this game.")


class PreviewOut(Schema):
    action: str = Field(description="The action, spelled as in the game's `options`.")
    shot: float = Field(description="The chance, from 0 to 1, that the move ends in a hit on an enemy.")
    risk: float = Field(description="The chance, from 0 to 1, of being hit before moving again.")


class NewGameOut(GameOut):
    invite: str | None = Field(None, description="The token for `join`, if a side is open.")


class RefusalOut(Schema):
    detail: str
    rule: str = ""
