"""How pytest-xdist shares out the tests: a file at a time, and the long ones first."""

import os
from collections import defaultdict

import pytest

MOST_WORKERS = 6
SHARED_SERVERS = {"laptop", "pair", "servers"}
LONG_FOLDERS = ("services", "releases", "browser")


def pytest_xdist_auto_num_workers():
    """Ask for one worker more than there are cores, since some tests mostly wait."""
    return min((os.cpu_count() or 1) + 1, MOST_WORKERS)


@pytest.hookimpl(trylast=True)
def pytest_collection_modifyitems(config, items):
    if not hasattr(config, "workerinput"):
        return
    files, groups = defaultdict(list), defaultdict(list)
    for item in items:
        files[item.path].append(item)
    for tests in files.values():
        name = _shared_by(tests) or tests[0].nodeid.partition("::")[0]
        groups[name] += tests
        for test in tests:
            test.add_marker(pytest.mark.xdist_group(name))
    items[:] = [test for tests in sorted(groups.values(), key=_turn) for test in tests]


def _shared_by(tests):
    """Name the costly thing that a file's tests share with other files, so that one worker runs them all."""
    if any(SHARED_SERVERS.intersection(test.fixturenames) for test in tests):
        return "servers"
    return "playouts" if hasattr(tests[0].module, "playout_of") else ""


def _turn(tests):
    """Rank a group of tests by how long it is likely to take, so that no worker ends the run alone.

    The shared servers come last in their folder, since they use CPU even while idle and stop at its end.
    """
    folder, shared = tests[0].path.parent.name, _shared_by(tests)
    return (
        shared != "playouts",
        LONG_FOLDERS.index(folder) if folder in LONG_FOLDERS else len(LONG_FOLDERS),
        shared == "servers",
        not any(test.get_closest_marker("slow") for test in tests),
    )
