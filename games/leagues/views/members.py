"""The pages that list, import and edit a club's members."""

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import reverse

from games.leagues.clubs import administration, enrolment, memberships
from games.leagues.formats.stages import LeagueError
from games.leagues.forms.clubs import MemberForm
from games.leagues.forms.rosters import LayoutForm, RosterForm, previewed, signed
from games.leagues.models import Role
from games.leagues.views.pages import Visit, applied, club_button, club_page, club_view, spreadsheet
from games.play.lobby.links import limited_reach
from games.players.limits import UPLOADS, address_of


def _roster_url(visit: Visit) -> str:
    return reverse("leagues:members", args=[visit.club.pk])


@club_page()
def members(visit: Visit) -> HttpResponse:
    everyone = visit.club.members.select_related("player").order_by("left", "-role", "name")
    if not visit.organises:
        everyone = everyone.filter(left=False)
    origin = visit.link("/").rstrip("/")
    return visit.page("members", members=everyone, origin=origin, reach=limited_reach(origin))


@club_page(Role.ORGANISER)
def members_file(visit: Visit) -> HttpResponse:
    rows = (
        [each.name, each.email, each.division, each.seed, "" if each.can_fly else visit.link(each.claim_path)]
        for each in visit.club.members.filter(left=False)
    )
    return spreadsheet([["Name", "Email", "Division", "Seed", "Claim link"], *rows], f"{visit.club} roster")


@club_view(Role.ORGANISER)
def preview_roster(visit: Visit) -> HttpResponse:
    """Show what a file or pasted rows would do, or show that again with the organiser's changes."""
    form = RosterForm(visit.data, visit.request.FILES or None)
    if form.files:
        UPLOADS.spend(address_of(visit.request))
    if not form.is_valid():
        return visit.page("roster", form=form)
    roster, answers = form.cleaned_data["roster"], previewed(visit.data)[1]
    intake = enrolment.intake(roster.people, visit.by, answers)
    return visit.page(
        "roster",
        form=form,
        roster=roster,
        layout=LayoutForm.showing(roster, form.cleaned_data["encoding"]),
        steps=intake.steps,
        answers=answers,
        bad_rows=sorted([*roster.bad_rows, *intake.bad_rows], key=lambda bad: bad.row),
        people=signed([step.person for step in intake.steps]),
    )


@club_button(Role.ORGANISER)
def import_roster(visit: Visit) -> HttpResponse:
    """Import the very rows that the preview showed, apart from any that were unticked."""
    people, answers = previewed(visit.data)
    if people is None:
        raise LeagueError("That preview cannot be read. Preview the roster again.")
    messages.success(visit.request, enrolment.enrol(visit.club, people, visit.by, answers))
    return redirect(_roster_url(visit))


@club_view(Role.ORGANISER)
def edit(visit: Visit, member_id: int) -> HttpResponse:
    member = get_object_or_404(visit.club.members, pk=member_id)
    form = MemberForm(visit.data, initial=vars(member).copy())
    form.fields["role"].disabled = not visit.by.owns
    if applied(form, lambda data: memberships.edit(member, visit.by, **data)):
        return redirect(_roster_url(visit))
    return visit.form_page(form, "member", member=member, title=member.name, button="Save")


@club_button(Role.ORGANISER)
def act_on(visit: Visit, member_id: int, action: str) -> HttpResponse:
    change = {"release": memberships.release, "remove": memberships.remove, "restore": memberships.restore}[
        action
    ]
    change(get_object_or_404(visit.club.members, pk=member_id), visit.by)
    return redirect(_roster_url(visit))


@club_button(Role.ORGANISER)
def renew_invitation(visit: Visit) -> HttpResponse:
    administration.renew_invitation(visit.club, visit.by)
    return redirect(_roster_url(visit))
