"""The ledger, which reads a season in a fixed number of queries and gives `formats/` its stages' states."""

from dataclasses import replace
from datetime import datetime

from django.utils.functional import cached_property

from games.leagues.fixtures import deadlines
from games.leagues.formats.divisions import Zone, zones
from games.leagues.formats.registry import KNOCKOUT
from games.leagues.formats.schedules import Schedule
from games.leagues.formats.stages import EntryState, FixtureState, LeagueError, StageState
from games.leagues.models import Entry, Leg, Match, Member, Plan, Round, Season, Stage, Terms
from games.play.models import Game


class Ledger:
    """A season's stages, entries, rounds and fixtures as they stood when read. Read again after a change.

    With a `stage_id`, the ledger holds the fixtures of that stage alone, which is all that most pages need.
    """

    def __init__(self, season: Season, stage_id: int | None = None) -> None:
        self.season = season
        stages = season.stages.all() if stage_id is None else season.stages.filter(pk=stage_id)
        self._legs = Leg.objects.filter(match__round__stage__in=stages)
        # Read children before parents, so that no child lacks its parent if both are stored meanwhile.
        legs = list(self._legs.all())
        self.fixtures = {fixture.pk: fixture for fixture in Match.objects.filter(round__stage__in=stages)}
        self.rounds = {
            each.pk: each for each in Round.objects.filter(stage__in=stages).defer("scenario_data")
        }
        self.entries = {entry.pk: entry for entry in season.entries.select_related("member__player")}
        self.stages = {stage.pk: stage for stage in season.stages.all()}
        self._link(legs)
        self.states = {stage.pk: self._state(stage) for stage in self.stages.values()}

    def _link(self, legs: list[Leg]) -> None:
        for each in self.rounds.values():
            each.stage = self.stages[each.stage_id]
        for entry in self.entries.values():
            entry.division = self.stages[entry.division_id]
        for fixture in self.fixtures.values():
            fixture.round, fixture.first = self.rounds[fixture.round_id], self.entries[fixture.first_id]
            fixture.second = self.entries[fixture.second_id] if fixture.second_id else None
            fixture.leg_list = []
        for leg in legs:
            if leg.match_id in self.fixtures:
                leg.match = self.fixtures[leg.match_id]
                leg.match.leg_list.append(leg)
        # A fixture that was paired after the legs were read has none here, and would pass for a finished one.
        self.fixtures = {pk: f for pk, f in self.fixtures.items() if f.leg_list or not f.second_id}

    def _state(self, stage: Stage) -> StageState:
        paired = [fixture.state for fixture in self.fixtures_of(stage)]
        if stage.is_division:
            seeds = {pk: entry.seed for pk, entry in self.entries.items() if entry.division_id == stage.pk}
        else:
            seeds = {pk: seed for seed, pk in enumerate(stage.field, 1)}
        entries = [
            EntryState(pk, self.entries[pk].member.name, seed, self.entries[pk].withdrawn)
            for pk, seed in seeds.items()
        ]
        format = self.season.format_rules if stage.is_division else KNOCKOUT
        return StageState(format, entries, paired, self.season.legs, self.season.swiss_rounds)

    @property
    def divisions(self) -> list[Stage]:
        return [stage for stage in self.stages.values() if stage.is_division]

    @property
    def division_states(self) -> list[StageState]:
        return [self.states[stage.pk] for stage in self.divisions]

    @cached_property
    def zones(self) -> dict[int, Zone]:
        return zones(self.division_states, self.season.movement)

    def stages_of(self, kind: str) -> list[Stage]:
        return [stage for stage in self.stages.values() if stage.kind == kind]

    def rounds_of(self, stage: Stage) -> list[Round]:
        return [each for each in self.rounds.values() if each.stage_id == stage.pk]

    def fixtures_of(self, stage: Stage) -> list[Match]:
        return [fixture for fixture in self.fixtures.values() if fixture.round.stage_id == stage.pk]

    @property
    def fixtures_in_order(self) -> list[Match]:
        return [self._boards[key] for key in sorted(self._boards)]

    def stored(self, stage: Stage, state: FixtureState) -> Match:
        """Return the stored fixture that has this state's round and board."""
        return self._boards[stage.pk, state.round, state.board]

    @cached_property
    def _boards(self) -> dict[tuple[int, int, int], Match]:
        return {(each.round.stage_id, each.round.number, each.board): each for each in self.fixtures.values()}

    def fixture(self, pk: int) -> Match:
        if pk not in self.fixtures:
            raise LeagueError("That fixture has been redrawn.")
        return self.fixtures[pk]

    def entry_of(self, member: Member | None) -> Entry | None:
        return next((e for e in self.entries.values() if member and e.member_id == member.pk), None)

    @cached_property
    def open_fixtures(self) -> list[Match]:
        fixtures = (fixture for fixture in self.fixtures.values() if not fixture.state.is_finished)
        return sorted(fixtures, key=lambda fixture: (fixture.opened, fixture.round_id, fixture.board))

    @property
    def open_legs(self) -> list[Leg]:
        return [leg for fixture in self.open_fixtures for leg in fixture.leg_list if not leg.how]

    @cached_property
    def open_games(self) -> deadlines.Games:
        """The games of the open fixtures, by ID. Some of these games may have ended."""
        unfinished = self._legs.filter(how="").values("match")
        return deadlines.games_by_id(Game.objects.filter(league_leg__match__in=unfinished))

    @cached_property
    def _plans(self) -> dict[int, Plan]:
        return {plan.number: plan for plan in self.season.plans.all()}

    def terms_for(self, number: int) -> Terms:
        return self._plans.get(number, self.season)

    def schedule_of(self, stage: Stage) -> Schedule:
        """Return the stage's schedule. A play-off's rounds open as soon as they can."""
        schedule = self.season.schedule
        return schedule if stage.is_division else replace(schedule, start=_LONG_AGO, every_days=None)

    def deadline(self, fixture: Match) -> datetime:
        return deadlines.deadline(fixture, self.open_games)


_LONG_AGO = datetime(2000, 1, 1)
