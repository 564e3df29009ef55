"""The README and the pages under docs/ point only at things that exist."""

import re

import pytest

from tests.serving import ROOT

PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/**/*.md"))]
FOLDERS = ".ci|benchmarks|deploy|docs|games|jetduel_site|rules|static|templates|tests"

every_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: page.relative_to(ROOT).as_posix())


def prose_of(page):
    """Return the page's text without its fenced code, where a `#` starts a comment and not a heading."""
    return re.sub(r"^```.*?^```", "", page.read_text("utf-8"), flags=re.DOTALL | re.MULTILINE)


def anchors_of(page):
    """Return the anchors that GitHub gives the page's headings."""
    headings = re.findall(r"^#+ (.+)", prose_of(page), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def resolves(page, link):
    path, _, anchor = link.partition("#")
    target = page.parent / path if path else page
    return target.exists() and (not anchor or anchor in anchors_of(target))


def exists(path):
    """Say whether anything matches the path. A word in capitals, such as GAME, stands for any name."""
    return any(ROOT.glob(re.sub(r"\b[A-Z]{2,}\b", "*", path.rstrip("/"))))


@every_page
def test_every_relative_link_leads_to_a_file_and_a_heading(page):
    links = re.findall(r"\]\((?!https?:)([^)]+)\)", prose_of(page))
    assert [link for link in links if not resolves(page, link)] == []


@every_page
def test_every_path_in_backticks_is_in_the_repository(page):
    paths = re.findall(rf"`((?:{FOLDERS})/[\w./*@-]*)`", prose_of(page))
    assert [path for path in paths if not exists(path)] == []
