"""A test skips where a program it needs is missing, unless JETDUEL_NO_SKIPS=1 makes every skip a failure."""

import os
import shutil
from glob import glob

import pytest


def require_program(name: str, *others: str) -> str:
    """Return the program's path, or else that of another, named by itself or by a glob of its path."""
    matches = [path for each in others for path in sorted(glob(each), reverse=True) or [each]]  # noqa: PTH207
    for candidate in (name, *matches):
        if path := shutil.which(candidate):
            return path
    pytest.skip(f"{name} is not installed")


def require_chromium() -> str:
    """Return the path of Chromium's headless shell, which needs far less CPU, or else of a whole browser."""
    return require_program(
        "chromium-headless-shell", "chromium", "/usr/bin/chromium-browser", "/usr/bin/google-chrome"
    )


def _refuse_skip(report):
    if report.skipped and os.environ.get("JETDUEL_NO_SKIPS") == "1" and not hasattr(report, "wasxfail"):
        *_, reason = report.longrepr
        report.outcome = "failed"
        report.longrepr = f"JETDUEL_NO_SKIPS=1 allows no skip. {reason}"
    return report


@pytest.hookimpl(wrapper=True, tryfirst=True)
def pytest_runtest_makereport():
    return _refuse_skip((yield))


@pytest.hookimpl(wrapper=True, tryfirst=True)
def pytest_make_collect_report():
    return _refuse_skip((yield))
