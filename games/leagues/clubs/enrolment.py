"""Importing a roster's people into a club, and saying beforehand what the import would do."""

from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass

from games.leagues.clubs import memberships
from games.leagues.clubs.log import locked, log
from games.leagues.clubs.rosters import MOST_PEOPLE, BadRow, Person, folded
from games.leagues.models import Club, Member


@dataclass(frozen=True)
class Answers:
    """What the organiser chose in the preview. Each number is the number of a row in the roster."""

    unticked: Collection[int] = ()
    own_row: int | None = None
    newcomers: Collection[int] = ()
    """The rows that share a member's email address but are another person, such as a relative."""


@dataclass(frozen=True)
class Step:
    """What importing one row would do."""

    person: Person
    member: Member | None
    """The member whom the row updates, if that person is in the club already."""
    same_address: Member | None = None
    """A member with this row's email but another name, who is renamed unless the row is in `newcomers`."""
    double: Member | None = None
    """On the organiser's own row, an unclaimed duplicate of them that an earlier import made."""

    @property
    def changes(self) -> dict[str, str | int]:
        """The member's fields that would change. An empty cell leaves what the club already knows."""
        given = {key: getattr(self.person, key) for key in ("name", "email", "division", "seed")}
        return {
            key: value for key, value in given.items() if value and value != getattr(self.member, key, None)
        }


@dataclass(frozen=True)
class Intake:
    steps: Sequence[Step]
    bad_rows: Sequence[BadRow]


def intake(people: Sequence[Person], by: Member, answers: Answers) -> Intake:
    """Return what importing these people into the organiser's club would do."""
    members = memberships.members_by_name(by.club)
    steps, bad_rows, room = [], [], MOST_PEOPLE - len(members)
    for step in _steps(people, members, by, answers):
        namesake = step.double or step.member
        problem = ""
        if namesake and namesake.left:
            problem = f"{namesake} has left the club. Bring them back from the members’ page."
        elif not namesake and step.person.row not in answers.unticked and (room := room - 1) < 0:
            problem = f"A club can have at most {MOST_PEOPLE:,} members."
        if problem:
            bad_rows.append(BadRow(step.person.row, step.person.name, [problem]))
        else:
            steps.append(step)
    return Intake(steps, bad_rows)


def _steps(
    people: Sequence[Person], members: dict[str, Member], by: Member, answers: Answers
) -> Iterator[Step]:
    """Yield a step for each row, matched to the member with its name, or else with its email address."""
    named = {person.row: members.get(folded(person.name)) for person in people}
    own_row = answers.own_row
    if own_row not in named or own_row in answers.unticked or ((held := named[own_row]) and held.can_fly):
        own_row = None
    if own_row:
        named = {row: None if member == by else member for row, member in named.items()}
    unmatched = [person for person in people if not named[person.row]]
    addressed = _by_address(unmatched, set(members.values()) - set(named.values()))
    for person in people:
        same_address = addressed.get(person.row)
        if same_address == by and own_row not in (None, person.row):
            same_address = None
        member = named[person.row] or (None if person.row in answers.newcomers else same_address)
        if person.row == own_row and same_address != by:
            yield Step(person, by, same_address, double=member if member and not member.can_fly else None)
        else:
            yield Step(person, member, same_address)


def _by_address(people: Sequence[Person], members: Collection[Member]) -> dict[int, Member]:
    """Return the member with each row's address, if only one row and one member have that address."""
    holders = {member: member.email.lower() for member in members if member.email and not member.left}
    held, asked = Counter(holders.values()), Counter(person.email for person in people)
    alone = {email: member for member, email in holders.items() if held[email] == asked[email] == 1}
    return {person.row: alone[person.email] for person in people if person.email in alone}


def enrol(club: Club, people: Sequence[Person], by: Member, answers: Answers) -> str:
    """Import the people, and return a sentence that says what was done."""
    done: Counter[str] = Counter()
    with locked(club.pk):
        by.refresh_from_db()
        for step in intake(people, by, answers).steps:
            if step.person.row not in answers.unticked:
                done[_take(step, by)] += 1
        unchanged = f", {done['unchanged']} unchanged" if done["unchanged"] else ""
        summary = f"Imported a roster: {done['added']} added, {done['updated']} updated{unchanged}."
        log(club, by, summary)
    return summary


def _take(step: Step, by: Member) -> str:
    """Store one row, and return whether its person was added, updated or unchanged."""
    if step.member is None:
        by.club.members.create(**step.changes)
        return "added"
    if step.double:
        memberships.merge(step.double, by)
    elif not step.changes:
        return "unchanged"
    memberships.rename(step.member, step.person.name, by)
    vars(step.member).update(step.changes)
    step.member.save()
    return "updated"
