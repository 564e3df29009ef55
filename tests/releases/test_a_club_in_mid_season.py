"""A club that commit f20a6d7 stored in mid-season goes on under this release.

`0.1.0-club/make.py` says what the club holds. The site runs an hour after it stopped, whatever today is.
"""

import gzip
import json
import re
import signal
import sys
from datetime import datetime, timedelta
from io import StringIO
from pathlib import Path
from random import Random

import pytest
from django.core.management import CommandError, call_command

from tests.mailing import MailServer
from tests.people import PASSWORD
from tests.services.visitors import Visitor
from tests.serving import Server, wait_until

pytestmark = pytest.mark.slow

CLUB = Path(__file__).with_name("0.1.0-club")
SITE = json.loads((CLUB / "site.json").read_text())
GAMES = SITE["games"]
RULESETS = ("jet-duel", "fighter-duel-lite", "dogfight", "mig-alley-ace", "spitfire")
RECORDS = sorted(CLUB.parent.rglob("*.json.gz"))
DAY = 86_400


class Club(Server):
    reopened = datetime.fromisoformat(SITE["stopped"]) + timedelta(hours=1)
    manage = (sys.executable, "-m", "tests.releases.manage_at", reopened.isoformat())

    def __init__(self, data, smtp, **environment):
        super().__init__(data, EMAIL_URL=smtp.url, PYTHONPATH=str(CLUB.parents[2]), **environment)
        self.smtp, self.members = smtp, {}

    def member(self, name):
        """Return a visitor who has signed in with the stored password, and holds the stored API token."""
        if name not in self.members:
            self.members[name] = visitor = Visitor(self.url)
            assert visitor.submit("/accounts/login/", login=name, password=PASSWORD).status == 302
            visitor.token = f"token-of-{name}"
        return self.members[name]

    def game(self, name, seen_by):
        return self.member(seen_by).api(f"/games/{GAMES[name]['id']}").json()

    def mail_about(self, name, to, subject):
        return [
            mail
            for mail in self.smtp.messages
            if mail["To"] == f"{to.lower()}@example.org"
            and subject in mail["Subject"]
            and GAMES[name]["id"] in mail.get_content()
        ]

    def play(self, name, players, enough):
        """Make seeded moves for these members until `enough(game)` is true, or the game ends."""
        while True:
            views = wait_until(
                lambda: [
                    (player, game)
                    for player in players
                    if (game := self.game(name, player))["options"] or game["result"]
                ]
            )
            player, game = views[0]
            if game["result"] or enough(game):
                return game
            answer = self.member(player).play(game, Random(game["seq"]).randrange(len(game["options"])))
            assert answer.status == 200, answer.text


@pytest.fixture(scope="module", params=["database in place", "backup on SQLite", "backup on PostgreSQL"])
def club(request, tmp_path_factory):
    data = tmp_path_factory.mktemp("club")
    url = request.getfixturevalue("new_postgres")() if "PostgreSQL" in request.param else ""
    with MailServer() as smtp:
        club = Club(data, smtp, DATABASE_URL=url)
        if "backup" in request.param:
            restored = club.run("restore", CLUB / "club.backup")
            assert restored.returncode == 0, restored.stderr
        else:
            (data / "jetduel.sqlite3").write_bytes(
                gzip.decompress((CLUB / "jetduel.sqlite3.gz").read_bytes())
            )
            (data / "secret-key").write_text("the-key-of-the-stored-club")
        with club:
            wait_until(lambda: Visitor(club.url).request("/health").json()["seconds_behind"] == 0, 120)
            yield club
        assert "Traceback" not in club.output, club.output


def assert_verifies(record, folder):
    """Check that `verify` accepts the record, or says that the rules have changed since it was made."""
    (file := folder / "record.json").write_bytes(record)
    try:
        call_command("verify", file, stdout=(said := StringIO()))
    except CommandError as refusal:
        said = StringIO(str(refusal))
    assert re.search("The rules give every row|rules have changed", said.getvalue())


@pytest.mark.parametrize("file", RECORDS, ids=lambda file: file.name)
def test_a_stored_record_verifies_or_the_rules_are_said_to_have_changed(file, tmp_path):
    assert_verifies(gzip.decompress(file.read_bytes()), tmp_path)


def test_every_game_opens_with_its_stored_rows(club):
    ann = club.member("Ann")
    for name, game in GAMES.items():
        assert ann.request(f"/games/{game['id']}").status == 200, name
        if (file := CLUB / "records" / f"{name.replace(' ', '.')}.json.gz").exists():
            rows = json.loads(gzip.decompress(file.read_bytes()))["rows"]
            assert ann.api(f"/games/{game['id']}/record").json()["rows"][: len(rows)] == rows


def test_every_members_own_pages_open(club):
    for name in ("Olive", "Ann", "Bob", "Cat", "Dev"):
        for page in ("/", "/mine", "/settings", "/clubs", f"/leagues/{SITE['season']}"):
            assert club.member(name).request(page).status == 200, (name, page)


def test_the_mail_that_was_pending_is_sent(club):
    club.smtp.wait_for("bob@example.org", "Left in the outbox")
    wait_until(lambda: club.mail_about("challenge to Dev", "Dev", "Ann challenges you"))
    wait_until(lambda: club.mail_about("short of time", "Dev", "Your time is running out"))
    for ruleset in RULESETS:
        wait_until(lambda name=f"playing {ruleset}": club.mail_about(name, "Bob", "Your move"))


@pytest.mark.parametrize("ruleset", RULESETS)
def test_a_game_in_progress_plays_on_and_sends_its_notices(club, ruleset, tmp_path):
    name = f"playing {ruleset}"
    wait_until(lambda: club.mail_about(name, "Bob", "Your move"))
    game = club.game(name, "Bob")
    assert (game["seq"], game["to_move"]) == (GAMES[name]["seq"], 1)
    # The hour of the upgrade costs Bob nothing.
    assert game["clock"]["left"][1] == pytest.approx(3 * DAY, abs=1800)

    game = club.play(name, ("Ann", "Bob"), lambda game: game["to_move"] == 0)
    assert game["status"] == "playing"
    assert not club.mail_about(name, "Ann", "Your move")
    club.process.send_signal(signal.SIGUSR1)
    wait_until(lambda: club.mail_about(name, "Ann", "Your move"))

    game = club.play(name, ("Ann", "Bob"), lambda later: later["seq"] > game["seq"] + 20)
    assert_verifies(club.member("Ann").api(f"/games/{game['id']}/record").text.encode(), tmp_path)


@pytest.mark.parametrize("name", ["book to move", "ace to move"])
def test_the_computer_makes_the_move_that_it_owed(club, name):
    wait_until(lambda: club.game(name, "Dev")["seq"] > GAMES[name]["seq"], 120)


@pytest.mark.parametrize(
    ("name", "handicap"), [("solitaire falklands", [0, 3]), ("solitaire mirror", [0, 0])]
)
def test_a_solitaire_game_keeps_the_handicap_that_it_began_with(club, name, handicap, tmp_path):
    game = club.play(name, ("Dev",), lambda game: game["seq"] > GAMES[name]["seq"] + 8)
    assert [tally["handicap"] for tally in game["state"]["tallies"]] == handicap
    assert_verifies(club.member("Dev").api(f"/games/{game['id']}/record").text.encode(), tmp_path)


def test_the_open_challenge_can_be_taken_and_the_declined_one_says_so(club):
    joined = club.member("Cat").api(f"/games/{GAMES['open challenge']['id']}/join", {}).json()
    assert (joined["status"], joined["clock"]["days"]) == ("playing", 3)
    assert "has declined" in club.member("Ann").request(f"/games/{GAMES['declined']['id']}").text


def test_a_guests_cookie_still_holds_their_seats(club):
    guest, game_id = Visitor(club.url), GAMES["a guest's"]["id"]
    guest.cookies["sessionid"] = SITE["guest's session"]
    assert 'id="decision"' in guest.request(f"/games/{game_id}").text


def test_the_season_keeps_its_agreed_time_and_goes_on_to_its_next_round(club):
    def fixtures():
        return club.member("Ann").api(f"/leagues/{SITE['season']}").json()["fixtures"]

    wait_until(lambda: fixtures()[1]["points"] == [1, 0])
    first = fixtures()[0]["players"][0]
    calendar = club.member(first).request(
        f"/leagues/{SITE['season']}/fixtures/{SITE['agreed fixture']}/time.ics"
    )
    assert f"DTSTART:{datetime.fromisoformat(SITE['agreed time']):%Y%m%dT%H%M%SZ}" in calendar.text
    game = club.play("league agreed", fixtures()[0]["players"], lambda game: game["seq"] > 4)
    club.member(first).api(f"/games/{game['id']}/actions", {"seq": game["seq"], "action": "resign"})
    wait_until(lambda: [each["round"] for each in fixtures()] == [1, 1, 2, 2])
    club.smtp.wait_for("ann@example.org", "Your next fixture")


def test_the_workshop_opens_and_its_balance_run_finishes(club):
    ann = club.member("Ann")
    pages = set(re.findall(r'href="(/scenarios/\w+|/workshop/designs/\d+)"', ann.request("/workshop").text))
    assert [ann.request(page).status for page in pages] == [200] * 9
    finished = "In 2 games of Computer (standard)"
    wait_until(lambda: any(finished in ann.request(page).text for page in pages), 120)
