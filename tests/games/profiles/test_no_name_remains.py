"""After a deletion, no column of any table holds the player's name, or any earlier one."""

from importlib import import_module

import pytest
from django.apps import apps
from django.contrib.sessions.models import Session
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection
from django.test import Client

from games.chat.messages import say
from games.hot_queries import select
from games.leagues.clubs import administration, memberships
from games.leagues.models import Club, Role
from games.leagues.seasons import setup
from games.play.actions.moves import act
from games.play.lobby.invitations import decline
from games.play.lobby.new_games import Guest
from games.play.lobby.unfilled import tell_the_invited
from games.play.store.records import record_of
from games.players.models import Player
from games.players.sessions import SessionStore
from games.workshop.scenarios import ownership
from rules.core.record_files import write_record
from tests.games.leagues.organising import award, do_due_work, fixture_of, new_season
from tests.games.planning.supposing import Planner
from tests.games.play.sitting import RULES, move, start_mirror
from tests.games.profiles.visiting import sign_in, sign_up
from tests.games.reports.reporting import Writer
from tests.people import PASSWORD, give_account

NAME = "xyzzy"
"""Every name and address of the player who departs holds this."""


def places_that_hold_the_name():
    """Sessions are decoded first. A game's rows are compressed, and hold no names."""
    found = {"session" for each in Session.objects.all() if NAME in str(SessionStore(each.pk).load()).lower()}
    for table in connection.introspection.table_names():
        for row in select(f'SELECT * FROM "{table}"'):
            texts = (str(bytes(cell) if isinstance(cell, memoryview) else cell) for cell in row)
            found |= {f"{table}: {text[:80]}" for text in texts if NAME in text.lower()}
    return found


def guest_called(name):
    client = Client()
    client.post("/settings", {"name": name})
    return client, Player.objects.get(name=name)


@pytest.fixture
def departing(db, smtp, settings):
    """A browser and its account, which has had two earlier names, and has taken in a guest with a third."""
    settings.ACCOUNT_EMAIL_VERIFICATION = "optional"
    client, player = guest_called("Xyzzy the guest")
    sign_up(client, "Xyzzy the first", email="xyzzy@example.org")
    sign_in(guest_called("Xyzzy on a phone")[0], "Xyzzy the first")
    player.refresh_from_db()
    player.user.emailaddress_set.update(verified=True)
    return client, player


def rename_and_delete(client):
    assert client.post("/settings", {"name": "Xyzzy the last"}).status_code == 302
    assert places_that_hold_the_name()
    assert client.post("/settings/delete", {"password": PASSWORD}).status_code == 302


def test_games_talk_mail_and_the_admin_keep_no_name(departing, opponent, client_of, admin_client):
    client, player = departing
    other = client_of(give_account(opponent))

    game = move(start_mirror(player, player, opponent))
    say(game, player, "players", "Xyzzy was here")
    removed = say(game, player, "players", "Rude")
    finished = act(start_mirror(player, player, opponent, rated=True).id, opponent.pk, None, "resign")
    do_due_work()
    upload = SimpleUploadedFile("duel.json", write_record(record_of(finished)))
    assert other.post("/open", {"record": upload}).status_code == 302
    decline(start_mirror(opponent, opponent, Guest("red", reserved_for=player)).id, player)
    start_mirror(opponent, opponent, Guest("red", reserved_for=player))
    tell_the_invited(start_mirror(player, player, Guest("red", reserved_for=opponent)).id)

    Planner(client, game).post("notepad", text="Xyzzy’s plan", shared=False, version=0, tab="a")
    own, theirs = (Writer.begin(each, finished).share("public") for each in (client, other))
    own.note("By Xyzzy")
    own.read_by(other).reply("Well flown, Xyzzy")
    theirs.read_by(client).reply("Xyzzy disagrees")

    client.post("/settings/tokens", {"label": "Xyzzy's bot"})
    client.post("/accounts/email/", {"action_add": "", "email": "xyzzy2@example.org"})
    Client().post("/accounts/password/reset/", {"email": "xyzzy@example.org"})
    client.post(f"/players/{opponent.pk}/report", {"complaint": "From Xyzzy"})
    other.post(f"/players/{player.pk}/report", {"complaint": "Xyzzy is rude"})
    other.post(f"/players/{player.pk}/relation", {"kind": "mute"})
    ownership.create(player, RULES, RULES.dump_scenario(RULES.scenarios()["mirror"]))

    admin_client.post(f"/admin/chat/message/{removed.pk}/delete/", {"post": "yes"})
    admin_client.post(f"/admin/players/player/{player.pk}/change/", {})

    rename_and_delete(client)
    assert places_that_hold_the_name() == set()


def test_clubs_keep_no_name(departing, opponent):
    client, player = departing
    administration.announce(
        (own := administration.found(Club(name="Own club"), player)).club, own, "Xyzzy says hello"
    )
    owner = administration.found(Club(name="Tangmere Circle"), give_account(opponent))
    member = memberships.join(owner.club, player)
    memberships.edit(member, owner, "Xyzzy in the club", "xyzzy@example.org", Role.ORGANISER)
    administration.announce(owner.club, member, "Welcome")
    season = new_season(owner, players=3, start=False, member={"account": True})
    setup.start(season, owner)
    award(fixture_of(season, member.name).legs.first(), member.name, owner)
    memberships.edit(member, owner, "Xyzzy corrected", "", Role.MEMBER)

    rename_and_delete(client)
    assert places_that_hold_the_name() == set()


def test_a_host_who_deletes_an_account_in_the_admin_removes_the_name_too(departing, opponent, admin_client):
    _, player = departing
    game = start_mirror(player, player, opponent)
    admin_client.post(f"/admin/auth/user/{player.user_id}/delete/", {"post": "yes"})
    game.refresh_from_db()
    assert game.status == "finished"
    assert places_that_hold_the_name() == set()


def test_upgrading_removes_the_copies_that_a_deletion_could_not_find(db):
    Player.objects.create(name="Xyzzy, merged", departed=True)
    session = SessionStore()
    session.update({"player": 7, "account_authentication_methods": [{"at": 1, "username": "Xyzzy"}]})
    session.save()
    for step in import_module("games.players.migrations.0005_no_names_left_behind").Migration.operations:
        step.code(apps, None)
    assert places_that_hold_the_name() == set()
    assert SessionStore(session.session_key).load() == {
        "player": 7,
        "account_authentication_methods": [{"at": 1}],
    }
