"""Setting up one's own fight. The whole set-up is in the query string, so its address can be shared."""

from django.http import HttpRequest, HttpResponse

from games.play.lobby.pages import choose_seats, ruleset_or_404, setup_form, setup_page


def design(request: HttpRequest, ruleset: str) -> HttpResponse:
    """Show the set-up form, or the seats if the query is a valid set-up with no `edit` or `preview`."""
    rules, form = ruleset_or_404(ruleset), setup_form(request, ruleset)
    if request.GET.keys() & form.fields and not request.GET.keys() & {"edit", "preview"} and form.is_valid():
        change_url = f"{request.get_full_path()}&edit"
        more: dict[str, object] = {"change_url": change_url, "setup_query": request.GET.urlencode()}
        return choose_seats(request, rules, form.scenario(), more_context=more)
    return setup_page(request, rules, form)
