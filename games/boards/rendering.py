"""Drawing any game's frames and thumbnails, by projecting them and filling in the shared templates.

A presenter written for release 0.1.0 returns mappings instead, which go to its own templates unchanged.
"""

import re
from collections.abc import Hashable, Iterable, Mapping
from functools import cache, lru_cache
from typing import cast

from django.http import HttpRequest
from django.template import Context, Engine, Template
from django.template.loader import render_to_string
from django.utils.safestring import SafeString

from games.boards.contract import AnyPresenter, Frame, Presenter, Thumbnail
from games.boards.contract.presenter import SHARED
from games.boards.drawing.counters import in_flight, tile_of
from games.boards.drawing.hexmap import pair
from games.boards.drawing.projection import Place
from games.boards.phrases import halves
from rules.core.contract import ScenarioT, Scores, StateT

PARTS = "pieces", "tags", "sheets"
INDENTATION = re.compile(r"\n\s*")


@cache
def template_for(folder: str, part: str) -> str:
    """Return the path of the template `part` in a game's folder, or else of the shared one."""
    return str(Engine.get_default().select_template([f"{folder}/{part}.html", f"{SHARED}/{part}.html"]).name)


@cache
def _compiled(template: str) -> Template:
    return Engine.get_default().get_template(template)


def fragment(template: str, context: Mapping[str, object], request: HttpRequest | None = None) -> SafeString:
    """Render a template without its line breaks and indentation, which would be a fifth of every update."""
    if request:
        return SafeString(INDENTATION.sub("", render_to_string(template, context, request)))
    # The site is in English alone, and localising a number takes longer than drawing a line of the log.
    return SafeString(INDENTATION.sub("", _compiled(template).render(Context(context, use_l10n=False))))


@lru_cache(maxsize=2000)
def kept_fragment(template: str, **context: Hashable) -> SafeString:
    """Render a short fragment once for equal contexts."""
    return fragment(template, context)


def draw_frame(presenter: AnyPresenter, frame: Frame, parts: Iterable[str] = PARTS) -> dict[str, SafeString]:
    """Return the HTML of these parts of a frame, by name."""
    context = frame if isinstance(frame, Mapping) else _context_of(frame, presenter.sprite)
    return {part: fragment(template_for(presenter.folder, part), context) for part in parts}


def _context_of(frame: Frame, sprite: str) -> dict[str, object]:
    projection = frame.projection
    events: list[tuple[Place, str, str]]
    events = [(shot.aim, shot.result or "pending", shot.label) for shot in frame.shots]
    events += [(wreck.place, f"lost s{wreck.side}", wreck.label) for wreck in frame.wrecks]
    # Figures go in as text, because a template is slow to localise a number.
    return {
        **in_flight(frame, sprite),
        "tags": [
            (each.id, projection.level(each.place), f"s{each.side} {each.tag.look}".strip(), each.tag)
            for each in frame.pieces
        ],
        "events": [(pair(projection.point(place)), look, label) for place, look, label in events if label],
        "sheets": lambda: [(f"s{each.side}", each) for each in frame.sheets],
        "extras": frame.extras,
    }


def draw_score(presenter: Presenter[ScenarioT, StateT], state: StateT, scores: Scores) -> SafeString:
    named = tuple(zip(presenter.stakes(state).names, map(halves, scores), strict=True))
    return kept_fragment("table/score.html", progress=presenter.progress(state), scores=named)


def draw_overlays(presenter: Presenter[ScenarioT, StateT], state: StateT, piece: str) -> SafeString:
    paths = presenter.overlays(state, piece)
    if "areas" in (untyped := cast(Mapping[str, Iterable[tuple[str, str]]], paths)):
        areas = [(key, presenter.overlay_names.get(key, key), "", path) for key, path in untyped["areas"]]
    else:
        areas = [(*overlay, path) for overlay, path in paths.items() if path]
    return fragment("table/overlays.html", {"areas": areas})


def draw_thumbnail(presenter: Presenter[ScenarioT, StateT], state: StateT) -> SafeString:
    return draw_picture(presenter, presenter.thumbnail(state))


def draw_picture(presenter: AnyPresenter, picture: Thumbnail) -> SafeString:
    template = template_for(presenter.folder, "thumbnail")
    if isinstance(picture, Mapping):
        return fragment(template, picture)
    return fragment(template, {"picture": tile_of(picture, presenter.sprite)})
