"""A season as it is stored, read in a fixed number of queries, and as the pure formats see it."""

from dataclasses import replace
from datetime import datetime
from functools import cached_property

from games.leagues.fixtures import deadlines
from games.leagues.formats import knockout, pairings
from games.leagues.formats.divisions import Zone, zones
from games.leagues.formats.schedules import Schedule
from games.leagues.formats.stages import Entrant, Event, Format, LeagueError
from games.leagues.models import Entry, Leg, Match, Member, Plan, Round, Season, Stage, Terms
from games.play.models import Game


class Ledger:
    """Read a new one after any change.

    With a `stage_id`, it holds the fixtures of that stage alone, which is all that most pages need.
    """

    def __init__(self, season: Season, stage_id: int | None = None) -> None:
        self.season = season
        stages = season.stages.all() if stage_id is None else season.stages.filter(pk=stage_id)
        self._legs = Leg.objects.filter(match__round__stage__in=stages)
        # Children before parents: whatever is stored between two of these queries, no row lacks its parent.
        legs = list(self._legs.all())
        self.matches = {match.pk: match for match in Match.objects.filter(round__stage__in=stages)}
        self.rounds = {
            each.pk: each for each in Round.objects.filter(stage__in=stages).defer("scenario_data")
        }
        self.entries = {entry.pk: entry for entry in season.entries.select_related("member__player")}
        self.stages = {stage.pk: stage for stage in season.stages.all()}
        self._link(legs)
        self.events = {stage.pk: self._event(stage) for stage in self.stages.values()}

    def _link(self, legs: list[Leg]) -> None:
        for each in self.rounds.values():
            each.stage = self.stages[each.stage_id]
        for entry in self.entries.values():
            entry.division = self.stages[entry.division_id]
        for match in self.matches.values():
            match.round, match.first = self.rounds[match.round_id], self.entries[match.first_id]
            match.second = self.entries[match.second_id] if match.second_id else None
            match.leg_list = []
        for leg in legs:
            if match_of_leg := self.matches.get(leg.match_id):
                leg.match = match_of_leg
                match_of_leg.leg_list.append(leg)
        # A match that was paired after the legs were read has none here, and would pass for a finished one.
        self.matches = {pk: m for pk, m in self.matches.items() if m.leg_list or not m.second_id}

    def _event(self, stage: Stage) -> Event:
        fixtures = [match.fixture for match in self.matches_of(stage)]
        if stage.is_division:
            seeds = {pk: entry.seed for pk, entry in self.entries.items() if entry.division_id == stage.pk}
        else:
            seeds = {pk: seed for seed, pk in enumerate(stage.field, 1)}
        entrants = [
            Entrant(pk, self.entries[pk].member.name, seed, self.entries[pk].withdrawn)
            for pk, seed in seeds.items()
        ]
        format = Format(self.season.format) if stage.is_division else Format.KNOCKOUT
        return Event(format, entrants, fixtures, self.season.legs, self.season.swiss_rounds)

    @property
    def divisions(self) -> list[Stage]:
        return [stage for stage in self.stages.values() if stage.is_division]

    @property
    def division_events(self) -> list[Event]:
        return [self.events[stage.pk] for stage in self.divisions]

    @cached_property
    def zones(self) -> dict[int, Zone]:
        return zones(self.division_events, self.season.movement)

    def stages_of(self, kind: str) -> list[Stage]:
        return [stage for stage in self.stages.values() if stage.kind == kind]

    def rounds_of(self, stage: Stage) -> list[Round]:
        return [each for each in self.rounds.values() if each.stage_id == stage.pk]

    def matches_of(self, stage: Stage) -> list[Match]:
        return [match for match in self.matches.values() if match.round.stage_id == stage.pk]

    @property
    def matches_in_order(self) -> list[Match]:
        return sorted(self.matches.values(), key=lambda m: (m.round.stage_id, m.round.number, m.board))

    def match_at(self, stage: Stage, number: int, board: int) -> Match:
        return self._places[stage.pk, number, board]

    @cached_property
    def _places(self) -> dict[tuple[int, int, int], Match]:
        return {(m.round.stage_id, m.round.number, m.board): m for m in self.matches.values()}

    def match(self, pk: int) -> Match:
        if pk not in self.matches:
            raise LeagueError("That fixture has been redrawn.")
        return self.matches[pk]

    def entry_of(self, member: Member | None) -> Entry | None:
        return next((e for e in self.entries.values() if member and e.member_id == member.pk), None)

    def is_done(self, stage: Stage) -> bool:
        """Played out, or too small to start."""
        event = self.events[stage.pk]
        return not event.open_rounds and not pairings.rounds_left(event)

    def round_count(self, stage: Stage) -> int:
        event = self.events[stage.pk]
        return event.rounds_paired + pairings.rounds_left(event)

    def round_name(self, stage: Stage, number: int) -> str:
        if self.events[stage.pk].format is Format.KNOCKOUT:
            return knockout.round_name(number, self.round_count(stage))
        return f"Round {number}"

    @cached_property
    def open_matches(self) -> list[Match]:
        matches = (match for match in self.matches.values() if not match.fixture.is_finished)
        return sorted(matches, key=lambda match: (match.opened, match.round_id, match.board))

    @property
    def open_legs(self) -> list[Leg]:
        return [leg for match in self.open_matches for leg in match.leg_list if not leg.how]

    @cached_property
    def open_games(self) -> deadlines.Games:
        """The games of the open matches, by id. Some may have ended."""
        unfinished = self._legs.filter(how="").values("match")
        return deadlines.games_by_id(Game.objects.filter(league_leg__match__in=unfinished))

    @cached_property
    def _plans(self) -> dict[int, Plan]:
        return {plan.number: plan for plan in self.season.plans.all()}

    def terms_for(self, number: int) -> Terms:
        return self._plans.get(number, self.season)

    def schedule_of(self, stage: Stage) -> Schedule:
        """A play-off's rounds open as soon as they can."""
        schedule = self.season.schedule
        return schedule if stage.is_division else replace(schedule, start=_LONG_AGO, every_days=None)

    def round_deadline(self, round: Round) -> datetime:
        return self.season.schedule.deadline(round.opened, round.extension_days)

    def deadline(self, match: Match) -> datetime:
        return deadlines.deadline(match, self.open_games)


_LONG_AGO = datetime(2000, 1, 1)
