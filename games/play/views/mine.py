"""The "My games" page, the count of games that wait for a move, and the button that opens the next one."""

from contextlib import suppress
from dataclasses import dataclass

from django import forms
from django.contrib import messages
from django.core.paginator import Paginator
from django.db.models import prefetch_related_objects
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.template.defaultfilters import pluralize
from django.utils.safestring import SafeString
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from games.boards.registry import presenter_for
from games.boards.rendering import draw_thumbnail
from games.play.actions.offers import REQUESTS, Request, grant, may
from games.play.clocks.running import is_absent
from games.play.clocks.time_controls import DAY, HOUR, MINUTE, Correspondence, describe, in_words
from games.play.live.presence import people_at, sitters_of
from games.play.live.updates import Side, sides_of, verdict
from games.play.lobby.arrivals import live_games_of
from games.play.lobby.listings import challenges_to
from games.play.lobby.my_games import IS_FINISHED, awaiting, by_urgency, games_of, seconds_to_move
from games.play.models import Game, Status
from games.play.news import news_of
from games.play.queues.keeping import is_queued_for
from games.play.refusals import Forbidden, Illegal, Refusal
from games.play.signals import expecting
from games.play.store.rows import with_states
from games.players.guests import player_of
from games.players.models import Player

PAGE = 30
FINISHED = 8
OFFERED = {"draw": "Draw offered", "pause": "Pause offered", "resume": "Restart offered", "claim": "Claimed"}
YOUR_MOVE, YOUR_ANSWER, THEIR_MOVE = "Your move", "Waiting for your answer", "Their move"
UNFILLED, UNHURRIED = "Waiting for players", "Whenever you like"
HEADINGS = (YOUR_MOVE, YOUR_ANSWER, THEIR_MOVE, UNFILLED, UNHURRIED)


@dataclass(frozen=True)
class Entry:
    game: Game
    thumbnail: SafeString
    sides: list[Side]
    progress: str
    clock: str
    time_left: str
    pressing: bool
    notes: list[str]
    news: str
    """What has happened since the viewer's last move by hand."""
    present: list[str]
    """The other players who are at the table now."""


def _entries(games: list[Game], viewer: int) -> list[Entry]:
    whole = Game.objects.filter(pk__in=[game.pk for game in games]).prefetch_related("seats__player")
    loaded, entries = {game.pk: (game, state) for game, state in with_states(whole)}, []
    playing = [game for game, _ in loaded.values() if game.status == Status.PLAYING]
    news = {game_id: each.text for game_id, each in news_of(playing, viewer).items()}
    for listed in games:
        if listed.pk not in loaded:
            continue
        game, state = loaded[listed.pk]
        presenter, seconds = presenter_for(game.ruleset_slug), seconds_to_move(listed)
        pressing = 6 * HOUR if isinstance(game.control, Correspondence) else 2 * MINUTE
        present = people_at(game.pk, sitters_of(game)) if game in playing else []
        entries.append(
            Entry(
                game,
                draw_thumbnail(presenter, state),
                sides_of(game),
                verdict(game) or presenter.progress(state),
                describe(game.control),
                "" if seconds is None else in_words(seconds),
                seconds is not None and seconds < pressing and game.awaits(viewer),
                _notes(listed, viewer),
                news.get(game.pk, ""),
                [each.name for each in present if each.id != viewer],
            )
        )
    return entries


def _asks(game: Game, viewer: int) -> bool:
    """Say whether the other side has made an offer that the viewer can accept or decline."""
    sides = {seat.side for seat in game.seats_of(viewer)}
    return any(offer.side not in sides for kind, offer in game.offers.items() if kind != "seat-link")


def _notes(game: Game, viewer: int) -> list[str]:
    notes = [OFFERED.get(kind, "Seat on offer") for kind in game.offers]
    if game.status == Status.PLAYING and any(seat.queue_id for seat in game.seats_of(viewer)):
        notes.append("Moves queued")
    if (clock := game.clock) and game.status == Status.PLAYING:
        if clock.paused_for(game.now):
            notes.append("Paused")
        if any(clock.away_for(side, game.now) for side in (0, 1)):
            notes.append("Holiday")
    return notes


@require_safe
@never_cache
def mine(request: HttpRequest) -> HttpResponse:
    player = player_of(request)
    if player is None:
        return render(request, "play/mine.html")
    games = games_of(player.pk).defer("scenario_data", "dictionary")
    challenges = set(challenges_to(player.pk).defer("scenario_data", "dictionary"))
    current = by_urgency(list({*games.exclude(status=Status.FINISHED), *challenges}))
    prefetch_related_objects(current, "seats__player")
    pressing = {game.pk for game in awaiting(player.pk)}

    def heading(game: Game) -> str:
        if game.pk in pressing:
            return YOUR_MOVE
        if game in challenges or _asks(game, player.pk):
            return YOUR_ANSWER
        if game.status == Status.OPEN:
            return UNFILLED
        return UNHURRIED if game.awaits(player.pk) and not is_queued_for(game, player.pk) else THEIR_MOVE

    current.sort(key=lambda game: HEADINGS.index(heading(game)))
    page = Paginator(current, PAGE).get_page(request.GET.get("page"))
    finished = list(games.filter(IS_FINISHED).order_by("-updated")[:FINISHED])
    sections = [(each, [game for game in page if heading(game) == each]) for each in HEADINGS]
    sections.append(("Finished lately", [] if page.has_next() else finished))
    context = {
        "sections": [(each, _entries(listed, player.pk)) for each, listed in sections if listed],
        "page": page,
        "awaiting": len(pressing),
        "may_go": any(may(game, player.pk, "holiday", DAY) for game in current),
        "may_return": any(may(game, player.pk, "end-holiday") for game in current),
    }
    return render(request, "play/mine.html", context)


@require_safe
@never_cache
def next_game(request: HttpRequest) -> HttpResponse:
    player, after = player_of(request), request.GET.get("after")
    games = [game for game in awaiting(player.pk) if game.pk != after] if player else []
    return redirect(games[0] if games else "play:mine")


@require_safe
@never_cache
def turns(request: HttpRequest) -> HttpResponse:
    """List the games that wait for the visitor's move, and the live ones that have `begun` without them.

    `expecting` says that a live game of theirs may soon begin, so that the page listens for its start.
    """
    player = player_of(request)
    if player is None:
        return JsonResponse({"turns": []})
    answer: dict[str, object] = {"turns": [_named(game) for game in awaiting(player.pk)]}
    live = live_games_of(player.pk)
    if begun := [_named(game) for game in live if is_absent(game, player.pk)]:
        answer["begun"] = begun
    if any(game.status == Status.OPEN for game in live) or _is_expected(player):
        answer["expecting"] = True
    return JsonResponse(answer)


def _is_expected(player: Player) -> bool:
    return any(answer for _, answer in expecting.send(Player, player=player))


def _named(game: Game) -> dict[str, object]:
    return {"url": game.get_absolute_url(), "seq": game.seq, "title": game.title}


class HolidayForm(forms.Form):
    days = forms.IntegerField(min_value=0, max_value=21, help_text="0 ends a holiday.")


@require_POST
def holiday(request: HttpRequest) -> HttpResponse:
    """Begin or end a holiday in all the player's correspondence games, as far as each allowance goes."""
    player, form = player_of(request), HolidayForm(request.POST)
    if player is None:
        raise Forbidden("You have no games to take a holiday from.")
    if not form.is_valid():
        raise Illegal(f"Days: {form.errors['days'][0]}")
    REQUESTS.spend(player.pk)
    wanted, granted, short = form.cleaned_data["days"] * DAY, 0, 0
    asked: Request = "holiday" if wanted else "end-holiday"
    games = list(games_of(player.pk).filter(status=Status.PLAYING, clock_data__type="correspondence"))
    for game in games:
        if game.clock:
            seconds = min(wanted, int(game.clock.holiday_allowance[game.seats_of(player.pk)[0].side]))
            with suppress(Refusal):
                grant(game.id, player.pk, asked, seconds)
                granted, short = granted + 1, short + (seconds < wanted)
    said = f"Your holiday has {'begun' if wanted else 'ended'} in {granted} game{pluralize(granted)}."
    if wanted and (short := short + len(games) - granted):
        said += f" In {short} game{pluralize(short)} you could not have all of it: see the time left there."
    messages.info(request, said)
    return redirect("play:mine")
