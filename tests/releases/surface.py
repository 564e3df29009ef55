"""Lists what programs and stored data may rely on: `python tests/releases/surface.py > FOLDER/surface.txt`.

Run it from the root of the release's own checkout. Each line is one fact, and test_public_names.py requires
every later release to give all of them too. docs/architecture.md says what is public.
"""

import ast
import enum
import inspect
import os
import pkgutil
import re
import sys
from importlib import import_module
from pathlib import Path

import django
import msgspec

MODULES = [
    "games.boards.contract",
    "games.boards.hexmap",
    "games.boards.previews",
    "games.boards.registry",
    "jetduel_site.cli",
    "rules.jet_duel.book",
    "rules.pilots",
    "rules.registry",
    "rules.simulation",
]
NAMES = [
    "games.play.moves.act",
    "jetduel_site.asgi.application",
    "rules.jet_duel.catalogue.read_scenario",
]


def python_names():
    from games.leagues import models
    from rules import core
    from rules.registry import RULESETS

    inner = [each.name for each in pkgutil.iter_modules(core.__path__, "rules.core.")]
    names = [f"{module}.{name}" for module in (*MODULES, *inner) for name in _defined_in(module)]
    names += ["rules.jet_duel.book.STAGES", *NAMES, *(f"{models.__name__}.{name}" for name in models.__all__)]
    for name in names:
        yield from facts_about(name)
    for slug, ruleset in RULESETS.items():
        for name in dir(ruleset):
            if not name.startswith("_"):
                yield from _described(f"ruleset {slug}.{name}", getattr(ruleset, name))


def _defined_in(module):
    for node in ast.parse(inspect.getsource(import_module(module))).body:
        targets = getattr(node, "targets", [getattr(node, "target", node)])
        for name in (getattr(each, "id", getattr(each, "name", "_")) for each in targets):
            if not name.startswith("_"):
                yield name


def facts_about(dotted):
    """Gives the facts about one dotted name, wherever its code now is."""
    module, _, name = dotted.rpartition(".")
    value = getattr(import_module(module), name)
    yield from _described(f"python {dotted}", value)
    if inspect.isclass(value):
        for owner in value.__mro__:
            if owner.__module__.startswith(("games.", "rules.")):
                for member in {*vars(owner), *inspect.get_annotations(owner)}:
                    if not member.startswith("_"):
                        yield from _described(f"python {dotted}.{member}", getattr(value, member, None))


def _described(label, value):
    yield label
    code = value.__init__ if inspect.isclass(value) and inspect.isfunction(value.__init__) else value
    ours = getattr(code, "__module__", "").startswith(("games.", "rules."))
    if ours and (inspect.isroutine(value) or inspect.isclass(value)) and not isinstance(value, enum.EnumType):
        try:
            parameters = inspect.signature(value).parameters.values()
        except ValueError:
            return
        for place, each in enumerate(parameters):
            if each.kind not in (each.VAR_POSITIONAL, each.VAR_KEYWORD):
                yield f"{label}: takes {each.name}" + f" at {place}" * (each.kind != each.KEYWORD_ONLY)
                if each.default is not each.empty:
                    yield f"{label}: can do without {each.name}"


def commands():
    from django.core.management import get_commands, load_command_class

    for name, app in get_commands().items():
        if app.startswith("games."):
            for action in load_command_class(app, name).create_parser("jetduel", name)._actions:
                for flag in action.option_strings or [action.dest]:
                    yield f"command {name} {flag}"


def settings():
    for file in Path("jetduel_site").glob("*.py"):
        for name in re.findall(r'env\.\w+\("([A-Z_]+)"', file.read_text()):
            yield f"setting {name}"


def routes():
    from django.urls import get_resolver

    from jetduel_site.asgi import application

    def under(prefix, patterns):
        for each in patterns:
            if hasattr(each, "url_patterns"):
                yield from under(f"{prefix}{each.pattern}", each.url_patterns)
            elif not prefix.startswith(("admin/", "accounts/")):
                yield f"route /{prefix}{each.pattern}"

    yield from under("", get_resolver().url_patterns)
    sockets = application.application_mapping["websocket"]
    while not hasattr(sockets, "routes"):
        sockets = getattr(sockets, "inner", None) or inspect.getclosurevars(sockets).nonlocals["sockets"]
    yield from under("", sockets.routes)


def api():
    from games.api.routes import api

    schema = api.get_openapi_schema()
    for path, methods in schema["paths"].items():
        yield from (f"api {method} {path}" for method in methods)
    for name, shape in schema["components"]["schemas"].items():
        for field, about in shape.get("properties", {}).items():
            yield f"api {name}.{field}"
            yield from (f"api {name}.{field} may be {value}" for value in about.get("enum", ()))


def slugs():
    from games.boards.registry import presenter_for
    from rules.pilots import pilots_for
    from rules.registry import RULESETS

    for slug, ruleset in RULESETS.items():
        yield from (f"scenario {slug} {each}" for each in ruleset.scenarios())
        yield from (f"pilot {slug} {each}" for each in pilots_for(ruleset))
        yield from (f"lesson {slug} {each.slug}" for each in presenter_for(slug).lessons)


def stored_names():
    from django.apps import apps
    from django.db.migrations.loader import MigrationLoader

    from games.due.work import KINDS
    from rules.core.contract import Event

    def fields(label, shape):
        """Follows the types that an event holds, since their fields and values are stored with it."""
        for field in getattr(shape, "fields", ()):
            yield f"{label}.{field.encode_name}"
            yield from fields(f"{label}.{field.encode_name}", field.type)
        if isinstance(shape, msgspec.inspect.EnumType):
            yield from (f"{label} may be {each.value}" for each in shape.cls)
        for part in (*getattr(shape, "types", ()), *getattr(shape, "item_types", ())):
            yield from fields(label, part)
        if hasattr(shape, "item_type"):
            yield from fields(label, shape.item_type)

    def events(base):
        for each in base.__subclasses__():
            if each.__module__.startswith("rules."):
                label = f"event {each.__module__.split('.')[1]} {each.__struct_config__.tag}"
                yield from (label, *fields(label, msgspec.inspect.type_info(each)), *events(each))

    yield from events(Event)
    yield from (f"job {kind}" for kind in KINDS)
    ours = [app for app in apps.get_app_configs() if app.name.startswith("games.")]
    yield from (f"model {model._meta.label}" for app in ours for model in app.get_models())
    labels = {app.label for app in ours}
    yield from (f"migration {app} {name}" for app, name in MigrationLoader(None).graph.nodes if app in labels)


def all_but_python_names():
    return {fact for part in (commands, settings, routes, api, slugs, stored_names) for fact in part()}


if __name__ == "__main__":
    sys.path[0] = "."
    os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
    django.setup()
    print(*sorted({*python_names(), *all_but_python_names()}), sep="\n")
