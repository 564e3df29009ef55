"""Each hand-written query gives what its twin in the ORM gives, on a site with some of everything."""

import re
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta
from pathlib import Path

import pytest
from django.contrib.auth.models import User
from django.contrib.sessions.models import Session
from django.db import connection, transaction
from django.db.models import Exists, F, OuterRef, Q
from django.utils import timezone

from games.hosting import sql as hosting
from games.play.actions.transaction import changing
from games.play.clocks.running import wait_for
from games.play.clocks.time_controls import Live
from games.play.lobby.new_games import Computer, Guest
from games.play.models import Game, MoveQueue, Seat, Status, StoredRow, Uptime
from games.play.store import sql as play
from games.players import sql as players
from games.players.models import Player
from tests.games.play.sitting import move, start_mirror
from tests.people import give_account
from tests.serving import ON_POSTGRESQL, ROOT


def values(found):
    """Gives every column of a model's object, or of each in a list, since equal objects share only an ID."""
    if isinstance(found, list):
        return list(map(values, found))
    columns = (getattr(found, field.attname) for field in found._meta.concrete_fields) if found else ()
    return [bytes(each) if isinstance(each, memoryview) else each for each in columns]


@pytest.fixture
def games(player, opponent, outsider, duel):
    for _ in range(6):
        duel = move(duel)
    finished = start_mirror(player, player, opponent)
    Game.objects.filter(pk=finished.pk).update(status=Status.FINISHED)
    others = [
        start_mirror(player, player, player),
        start_mirror(player, player, player, clock=Live(300), private=True),
        start_mirror(opponent, opponent, Computer("rookie")),
        start_mirror(outsider, outsider, Guest("friend")),
    ]
    return [duel, finished, *others]


@pytest.fixture
def ids(games):
    return [*(game.pk for game in games), "nosuchgame"]


@pytest.mark.parametrize("lock", [False, True])
def test_game(ids, lock):
    for each in ids:
        assert values(play.game(Game, each, lock)) == values(Game.objects.filter(pk=each).first())


def test_an_object_has_just_the_attributes_that_the_orm_gives_it(duel):
    found, twin = vars(play.game(Game, duel.pk, False)), vars(Game.objects.get(pk=duel.pk))
    assert found.keys() == twin.keys()
    assert (found["_state"].db, found["_state"].adding) == (twin["_state"].db, twin["_state"].adding)


def test_is_private(ids):
    private = Game.objects.get(private=True).pk
    assert [each for each in ids if play.is_private(each)] == [private]


@pytest.mark.parametrize("batch", [2, play.IDS_A_QUERY])
def test_versions(ids, batch, monkeypatch):
    monkeypatch.setattr(play, "IDS_A_QUERY", batch)
    assert play.versions(ids[1:]) == dict(Game.objects.filter(pk__in=ids[1:]).values_list("pk", "version"))


def test_games_awaiting(games):
    counted = 0
    for person in Player.objects.all():
        seats = Seat.objects.filter(game=OuterRef("pk"))
        somebody_else = Exists(seats.filter(player__isnull=False).exclude(player=person))
        twin = Game.objects.filter(
            Q(clock_state__isnull=False) | somebody_else,
            seats__player=person,
            seats__key=F("deciding"),
            seats__queue=None,
            status=Status.PLAYING,
        )
        assert sorted(values(play.games_awaiting(Game, person.pk))) == sorted(values(list(twin)))
        counted += len(twin)
    # The duel waits for one of its two players, and the timed game for its only one.
    assert counted == 2


def test_games_gathering(games, player, opponent):
    start_mirror(player, player, Guest("friend"), clock=Live(300))
    with changing(start_mirror(player, player, opponent, clock=Live(300)).pk) as game:
        wait_for(game, game.seats_of(opponent.pk))
    counted = 0
    for person in Player.objects.all():
        waits = Q(clock_state__isnull=True) | Q(clock_state__has_key="absent")
        timed = Game.objects.filter(waits, seats__player=person, clock_data__isnull=False)
        twin = list(timed.exclude(status=Status.FINISHED).distinct())
        assert sorted(values(play.games_gathering(Game, person.pk))) == sorted(values(twin))
        counted += len(twin)
    # The open game has one player, and the game that waits for an arrival has two.
    assert counted == 3


def test_seats(ids, django_assert_num_queries):
    for each in ids:
        twin = list(Seat.objects.filter(game=each).select_related("player"))
        with django_assert_num_queries(1):
            found = play.seats(Seat, each)
            assert values(found) == values(twin)
            assert values([seat.player for seat in found]) == values([seat.player for seat in twin])


def test_queues(games, player, opponent):
    for game, person in ((games[0], opponent), (games[1], player), (games[0], player)):
        game.queues.create(player=person, plan_data={"moves": ["é"]}, began=1, seq=2)
    for game in games:
        assert values(play.queues(MoveQueue, game.pk)) == values(list(game.queues.all()))


def test_uptime(db):
    Uptime.objects.all().delete()
    assert play.uptime(Uptime) is None
    Uptime.objects.create(pk=1, seconds=12.5, beat=timezone.now())
    assert values(play.uptime(Uptime)) == values(Uptime.objects.get())


@pytest.mark.parametrize("span", [(0, 0), (2, 4), (5, 99), (4, 2)])
def test_rows_between(games, span):
    twin = StoredRow.objects.filter(game=games[0], seq__range=span).order_by("seq")
    assert play.rows_between(games[0].pk, *span) == [(row.seq, bytes(row.packed)) for row in twin]


@pytest.mark.parametrize("most", [1, 99])
def test_latest_rows_by(games, most):
    duel = games[0]
    for side in (0, 1):
        keys = [seat.key for seat in duel.seating if seat.side == side]
        twin = duel.rows.filter(seat__in=keys).order_by("-seq")[:most]
        assert twin
        assert play.latest_rows_by(duel.pk, keys, most) == [bytes(row.packed) for row in twin]


def test_session(db):
    Session.objects.create(pk="abc", session_data="é", expire_date=timezone.now() + timedelta(days=1))
    for key in ("abc", "other", None):
        assert values(players.session(key)) == values(Session.objects.filter(pk=key).first())


@pytest.fixture
def people(player, opponent, outsider):
    """The IDs of an account, a guest, someone who has departed, and nobody."""
    give_account(player)
    Player.objects.filter(pk=outsider.pk).update(departed=True)
    return [player.pk, opponent.pk, outsider.pk, 0]


def test_player(people):
    for each in people:
        assert values(players.player(each)) == values(Player.objects.filter(pk=each, departed=False).first())


def test_is_present(people):
    for each in people:
        assert players.is_present(each) == Player.objects.filter(pk=each, departed=False).exists()


def test_sign_in_facts(people):
    Session.objects.create(pk="abc", expire_date=timezone.now())
    for each in people:
        for key in ("abc", "gone"):
            twin = Player.objects.filter(Exists(Session.objects.filter(pk=key)), pk=each)
            facts = twin.values_list("departed", "user", "user__password", "user__is_active")
            assert players.sign_in_facts(each, key) == list(facts)


def test_is_in_use(db):
    for model, fields in ((Player, {}), (User, {}), (Game, {"scenario_data": {}})):
        assert not hosting.is_in_use()
        made = model.objects.create(**fields)
        assert hosting.is_in_use() == model.objects.exists()
        made.delete()


if ON_POSTGRESQL:

    def test_a_players_sole_lock_keeps_out_the_shared_one_until_the_commit(transactional_db):
        """The ORM has no advisory locks, and SQLite needs none."""

        def shared(player_id):
            try:
                return players.try_shared_lock(player_id)
            finally:
                connection.close()

        with ThreadPoolExecutor(1) as another_connection:
            with transaction.atomic():
                players.take_sole_lock(7)
                assert list(another_connection.map(shared, (7, 8))) == [False, True]
            assert another_connection.submit(shared, 7).result()


def test_sql_is_written_nowhere_else_and_each_query_has_a_test_here():
    writing = re.compile(r"\.cursor\(|\.raw\(|RawSQL|hot_queries import .*\b(select|fetch)\b")
    files = [file for file in (ROOT / "games").rglob("*.py") if "migrations" not in file.parts]
    assert {file.name for file in files if writing.search(file.read_text())} == {"sql.py", "hot_queries.py"}
    for module in (play, players):
        queries = re.findall(
            r"^def (?!\w+_lock\()([a-z]\w+)", Path(module.__file__).read_text(), re.MULTILINE
        )
        assert {f"test_{name}" for name in queries} <= globals().keys()
