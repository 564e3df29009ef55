"""What the package says of itself: its version, and what it needs on each platform."""

import ast
import os
import runpy
import shutil
import subprocess
import sys
import tomllib
from importlib.metadata import packages_distributions

import pytest
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name
from packaging.version import Version

from tests.prerequisites import require_program
from tests.serving import ROOT

PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
DECLARED = [Requirement(line) for line in PROJECT["dependencies"]]
PINNED = [
    Requirement(line) for line in (ROOT / "requirements.txt").read_text().splitlines() if line[0] != "#"
]
PACKAGES = ("games", "jetduel_site", "rules")


def git(folder, *arguments, date="2026-03-02T18:00:00Z"):
    author = ("-c", "user.name=Test", "-c", "user.email=test@example.invalid", "-c", "commit.gpgsign=false")
    environment = {"PATH": os.environ["PATH"], "GIT_COMMITTER_DATE": date}
    subprocess.run([require_program("git"), *author, *arguments], cwd=folder, env=environment, check=True)


def commit(folder, **when):
    git(folder, "commit", "--allow-empty", "--message=A change", **when)


def version_in(folder):
    return Version(runpy.run_path(folder / "deploy/version.py")["version"]())


@pytest.fixture
def repository(tmp_path):
    """A repository with one commit, no tags, and the files that give the version."""
    (tmp_path / "deploy").mkdir()
    for name in ("deploy/version.py", ".gitattributes"):
        shutil.copy(ROOT / name, tmp_path / name)
    git(tmp_path, "init")
    git(tmp_path, "add", "--all")
    commit(tmp_path)
    return tmp_path


def test_each_commit_has_a_higher_version_whatever_its_date(repository):
    versions = [Version("0.1.0"), version_in(repository)]
    for date in ["2026-03-02T18:00:00Z"] * 9 + ["2020-01-01T00:00:00Z"]:
        commit(repository, date=date)
        versions.append(version_in(repository))
    assert versions == sorted(set(versions))


def test_the_archive_of_a_later_commit_has_a_higher_version(repository):
    versions = [Version("0.1.0")]
    for day in ("09", "10"):
        commit(repository, date=f"2026-03-{day}T18:00:00Z")
        git(repository, "archive", "--output", f"{day}.zip", "HEAD")
        shutil.unpack_archive(repository / f"{day}.zip", repository / day)
        versions.append(version_in(repository / day))
    assert versions == sorted(set(versions))
    assert versions[-1].local.startswith("20260310180000.")


def test_a_plain_copy_of_the_files_has_a_version(repository):
    shutil.rmtree(repository / ".git")
    assert version_in(repository) > Version("0.1.0")


def test_every_library_that_the_site_imports_is_declared():
    imported = set()
    for file in (file for package in PACKAGES for file in (ROOT / package).rglob("*.py")):
        for node in ast.walk(ast.parse(file.read_bytes())):
            if isinstance(node, ast.Import):
                imported |= {each.name.partition(".")[0] for each in node.names}
            elif isinstance(node, ast.ImportFrom) and not node.level:
                imported.add(node.module.partition(".")[0])
    providers = packages_distributions()
    needed = {
        canonicalize_name(providers[name][0]) for name in imported - {*PACKAGES, *sys.stdlib_module_names}
    }
    assert needed - {canonicalize_name(each.name) for each in DECLARED} == set()


@pytest.mark.parametrize(("name", "version"), [("daphne", "4.2.1"), ("django-allauth", "65.4.1")])
def test_a_library_that_is_too_old_for_the_site_is_not_accepted(name, version):
    [requirement] = [each for each in DECLARED if each.name == name]
    assert version not in requirement.specifier


def on(requirements, system, machine):
    platform = {"sys_platform": system, "platform_machine": machine}
    return [each for each in requirements if not each.marker or each.marker.evaluate(platform)]


@pytest.mark.parametrize("requirements", [DECLARED, PINNED], ids=["declared", "pinned"])
def test_no_platform_is_asked_for_a_release_that_has_no_wheel_there(requirements):
    def has_binary_psycopg(*platform):
        return any("binary" in each.extras or "binary" in each.name for each in on(requirements, *platform))

    assert not has_binary_psycopg("win32", "ARM64")
    assert has_binary_psycopg("win32", "AMD64")
    for machine in ("arm64", "x86_64"):
        [autobahn] = [each for each in on(requirements, "darwin", machine) if each.name == "autobahn"]
        assert "26.11.2" not in autobahn.specifier


@pytest.mark.parametrize("unit", ["jetduel@.service", "jetduel-worker@.service"])
def test_a_services_home_is_its_data_folder_which_protect_home_leaves_readable(unit):
    lines = (ROOT / "deploy" / unit).read_text().splitlines()
    assert {"StateDirectory=jetduel", "Environment=HOME=/var/lib/jetduel"} <= set(lines)
