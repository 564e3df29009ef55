"""How links unfold in chat apps, and the page that a report is saved as."""

from io import BytesIO
from urllib.parse import urlsplit

import lxml.html
import pytest
from PIL import Image

from games.play.lobby.new_games import Guest
from games.play.store import previews
from games.play.store.records import import_record
from games.players.limits import Limit
from games.reports import saved_page
from rules.registry import RULESETS
from tests.games.planning.supposing import CLOSING, chase
from tests.games.play.long_games import played
from tests.games.play.sitting import start_mirror
from tests.games.reports.reporting import tags_of

BLUE, RED = (92, 184, 255), (255, 138, 99)


def picture_at(client, address):
    answer = client.get(urlsplit(address)._replace(scheme="", netloc="").geturl())
    assert answer["Content-Type"] == "image/png"
    return Image.open(BytesIO(answer.content)).convert("RGB")


def has(picture, colour):
    return (
        sum(
            count
            for count, each in picture.getcolors(10**6)
            if max(abs(a - b) for a, b in zip(each, colour, strict=True)) < 30
        )
        > 40
    )


@pytest.mark.slow
@pytest.mark.parametrize("slug", RULESETS)
def test_a_games_link_unfolds_with_a_picture_of_both_sides(player, client, slug):
    game = import_record(played(slug, rows=14), player)
    tags = tags_of(client.get(game.get_absolute_url()))
    assert (tags["title"], tags["description"].startswith(RULESETS[slug].title)) == (game.title, True)
    picture = picture_at(client, tags["image"])
    assert (picture.size, has(picture, BLUE), has(picture, RED)) == ((800, 420), True, True)


def test_a_games_sentence_names_the_players_as_text_and_gives_the_result(finished, player, client):
    type(player).objects.filter(pk=player.pk).update(name='"><b>Amber')
    expected = (
        'Jet Duel: "><b>Amber (guest) as Blue against Iron Heron (guest) as Red. Red wins by resignation.'
    )
    assert tags_of(client.get(finished.get_absolute_url()))["description"] == expected


def test_an_invitation_unfolds_with_its_host_and_its_picture_holds_no_token(player, client):
    game = start_mirror(player, player, Guest("red"))
    invitation = game.invitations.get()
    tags = tags_of(client.get(invitation.get_absolute_url()))
    assert tags["description"] == "Amber Kite (guest) has kept you a seat in a game of Jet Duel."
    assert (invitation.token in str(tags), picture_at(client, tags["image"]).size) == (False, (800, 420))


def test_a_private_game_gives_nothing_away(player, client, client_of):
    game = start_mirror(player, player, Guest("red"), private=True)
    tags = tags_of(client.get(game.invitations.get().get_absolute_url()))
    assert (tags["title"], "image" in tags, "Amber" in str(tags), game.title in str(tags)) == (
        "An invitation",
        False,
        False,
        False,
    )
    for each in (client, client_of(player)):
        assert tags_of(each.get(game.get_absolute_url())) == {}
        assert each.get(f"/games/{game.id}/preview.png").status_code == 404


def test_a_report_unfolds_once_it_is_shared_and_a_clubs_keeps_its_words(author, club, client):
    author.note("We **met** at dawn.")
    author.send("title", title="The hook", was=author.report.title)
    stranger = author.read_by(client)
    assert tags_of(stranger.get()) == tags_of(author.get()) == {}
    author.share("link")
    tags = tags_of(stranger.get())
    assert (tags["title"], tags["description"].endswith("(Jet Duel). We met at dawn.")) == ("The hook", True)
    author.share("club", club)
    assert (tags_of(stranger.get())["title"], "dawn" in stranger.get().text) == ("The hook", False)
    assert picture_at(client, tags["image"]).size == (800, 420)


def test_only_new_pictures_count_against_the_limit(player, client, monkeypatch):
    monkeypatch.setattr(previews, "DRAWINGS", Limit(1, "pictures"))
    monkeypatch.setattr("games.players.limits.time.time", lambda: 30)
    first, second = (chase(player, player) for _ in range(2))
    statuses = [client.get(f"/games/{each.id}/preview.png").status_code for each in (first, first, second)]
    assert statuses == [200, 200, 429]


def test_the_saved_page_holds_everything_and_needs_nothing(author, reader):
    author.send("title", title='Zoë’s "hook"', was=author.report.title)
    author.note("**Look** <script>", key="a", marks=[{"kind": "arrow", "at": [1100, 900], "to": [1300, 940]}])
    reader.reply("Or this", note="a", line=reader.planner.play(CLOSING, start=0)["line"]["id"])
    answer = reader.get("/download")
    assert answer["Content-Disposition"] == 'attachment; filename="zoes-hook.html"'
    page = lxml.html.document_fromstring(answer.text)
    assert [each.text_content().strip() for each in page.find_class("prose")] == ["Look <script>", "Or this"]
    assert (len(page.xpath("//figure/svg")), page.xpath("//script | //link | //*[@src]")) == (2, [])
    assert "M1100 900 1300 940" in answer.text
    assert "Blue lead flies level" in page.xpath("//ol")[0].text_content()
    ids, links = set(page.xpath("//@id")), page.xpath("//svg//@href")
    assert [each for each in links if not (each.startswith("data:") or each[1:] in ids)] == []


def test_a_saved_page_gives_only_cards_to_the_variations_past_its_limit(author, reader, monkeypatch):
    monkeypatch.setattr(saved_page, "MOST_ACTIONS", 20)
    author.note("Look", key="a")
    line = reader.planner.play(CLOSING, start=0)["line"]["id"]
    for text in ("One", "Two", "Three"):
        reader.reply(text, note="a", line=line)
    replies = lxml.html.document_fromstring(reader.get("/download").text).find_class("reply")
    # Each variation counts for 10 actions, so two of them use up the 20.
    assert [len(each.xpath("figure | ol")) for each in replies] == [2, 2, 0]
    assert [len(each.find_class("variation")) for each in replies] == [1, 1, 1]
