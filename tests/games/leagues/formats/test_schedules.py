from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo

import pytest

from games.leagues.formats.margins import How
from games.leagues.formats.registry import KNOCKOUT, ROUND_ROBIN, SWISS
from games.leagues.formats.schedules import (
    Policy,
    Schedule,
    at_deadline,
    estimated_finish,
    is_due,
)
from games.leagues.formats.stages import LeagueError
from tests.games.leagues.formats.seasons import finish, new_stage, open_round

LONDON = ZoneInfo("Europe/London")
START = datetime(2026, 1, 5, 19, 30)
OPENS = START.replace(tzinfo=UTC)
DAY = timedelta(days=1)


def open_due(schedule, stage, now):
    while is_due(schedule, stage, now):
        stage = open_round(stage)
    return stage


@pytest.mark.parametrize(
    ("start", "expected"),
    [
        (datetime(2026, 3, 28, 1, 30), ["28 01:30", "29 01:30", "30 00:30"]),
        (datetime(2026, 10, 24, 1, 30), ["24 00:30", "25 00:30", "26 01:30"]),
    ],
    ids=["an hour skipped", "an hour repeated"],
)
def test_a_schedule_fires_once_across_a_clock_change(start, expected):
    schedule, stage, fired = Schedule(start, LONDON, 1, every_days=1), new_stage(ROUND_ROBIN, 8), []
    for quarter_hours in range(3 * 96):
        now = start.replace(hour=0, minute=0, tzinfo=UTC) + timedelta(minutes=15 * quarter_hours)
        stage = open_due(schedule, stage, now.astimezone(LONDON))
        fired += [f"{now:%d %H:%M}"] * (stage.rounds_paired - len(fired))
    assert fired == expected


@pytest.mark.parametrize(("format", "together"), [(ROUND_ROBIN, 3), (SWISS, 1)])
def test_rounds_open_together_where_the_format_allows_and_more_as_they_end(format, together):
    schedule, stage = Schedule(START, LONDON, 14, at_once=3), new_stage(format, 8)
    assert not is_due(schedule, stage, OPENS - timedelta(seconds=1))
    stage = open_due(schedule, stage, OPENS)
    assert stage.rounds_paired == together
    assert open_due(schedule, finish(stage), OPENS).rounds_paired == 2 * together


def test_a_deadline_keeps_its_local_time_and_pauses_are_capped():
    schedule = Schedule(START, LONDON, 90)
    due = datetime(2026, 4, 5, 18, 30, tzinfo=UTC)
    assert schedule.deadline(OPENS) == due
    assert schedule.deadline(OPENS, extension_days=3, paused=DAY) == due + 4 * DAY
    assert schedule.deadline(OPENS, paused=400 * DAY) == due + 7 * DAY


@pytest.mark.parametrize(
    ("format", "options", "days"),
    [
        (ROUND_ROBIN, {}, 13 * 5),
        (ROUND_ROBIN, {"at_once": 4}, 4 * 5),
        (ROUND_ROBIN, {"every_days": 2}, 12 * 2 + 5),
        (ROUND_ROBIN, {"every_days": 7, "at_once": 5}, 2 * 7 + 5),
        (SWISS, {"every_days": 2, "at_once": 4}, 4 * 5),
        (KNOCKOUT, {"every_days": 7}, 3 * 7 + 5),
    ],
)
def test_the_finish_is_estimated_for_fourteen_players(format, options, days):
    schedule = Schedule(START, LONDON, 5, **options)
    assert estimated_finish(schedule, new_stage(format, 14), OPENS - 30 * DAY) == OPENS + days * DAY


@pytest.mark.parametrize(
    ("policy", "waited", "moved", "how", "winner"),
    [
        (Policy.FORFEIT, (9, 1), (True, True), How.FORFEIT, 1),
        (Policy.FORFEIT, (5, 5), (True, True), How.FORFEIT, None),
        (Policy.AS_IT_STANDS, (9, 1), (True, True), How.AS_IT_STANDS, 0),
        (Policy.AS_IT_STANDS, (9, 0), (False, False), How.FORFEIT, 1),
        (Policy.AS_IT_STANDS, (9, 1), (True, False), How.AS_IT_STANDS, 0),
    ],
)
def test_a_deadline_ends_any_game(policy, waited, moved, how, winner):
    outcome = at_deadline(policy, (3, 1), 10, (waited[0] * DAY, waited[1] * DAY), moved)
    assert (outcome.how, outcome.winner) == (how, winner)


@pytest.mark.parametrize("days", [0, 366])
def test_a_round_has_a_stated_length(days):
    with pytest.raises(LeagueError, match="from 1 to 365 days"):
        Schedule(START, LONDON, days)
