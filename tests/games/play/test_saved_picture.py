from base64 import b64decode
from xml.etree import ElementTree

from django.conf import settings
from django.templatetags.static import static

from tests.games.play.sitting import move


def test_the_saved_picture_holds_the_ground_that_the_page_links_to(duel, client):
    path = f"/games/{move(duel).id}/debrief"
    assert f'href="{static("art/ground/plains.webp")}"' in client.get(path).text
    [image] = ElementTree.fromstring(client.get(f"{path}.svg").content).iterfind(".//{*}image")
    kind, _, picture = image.attrib["href"].partition(",")
    assert kind == "data:image/webp;base64"
    assert b64decode(picture) == (settings.ASSETS / "static/art/ground/plains.webp").read_bytes()
