import gzip
import re
from urllib.parse import urljoin

import pytest
from django.conf import settings
from django.templatetags.static import static

CSS = "/static/css/site.css"


def test_a_static_file_is_compressed_for_a_browser_that_accepts_it(client):
    plain, packed = client.get(CSS), client.get(CSS, headers={"Accept-Encoding": "gzip"})
    assert plain.content == (settings.ASSETS / "static/css/site.css").read_bytes()
    assert gzip.decompress(packed.content) == plain.content
    assert packed["Content-Type"].startswith("text/css")
    assert int(packed["Content-Length"]) == len(packed.content) < len(plain.content) / 2


@pytest.mark.parametrize("encoding", ["gzip", "identity"])
def test_a_file_that_the_browser_has_is_not_sent_again(client, encoding):
    etag = client.get(CSS, headers={"Accept-Encoding": encoding})["ETag"]
    again = client.get(CSS, headers={"Accept-Encoding": encoding, "If-None-Match": etag})
    assert (again.status_code, again.content) == (304, b"")
    assert "Content-Type" not in again
    assert client.get(CSS, headers={"If-None-Match": '"older"'}).status_code == 200


def test_only_this_releases_addresses_may_be_kept_by_a_cache(client):
    assert re.fullmatch(r"/static/\w{12}/css/site.css", static("css/site.css"))
    answers = [client.get(url) for url in (static("css/site.css"), CSS, "/static/0123456789ab/css/site.css")]
    assert [answer["Cache-Control"].split(", ")[-1] for answer in answers] == [
        "immutable",
        "no-cache",
        "no-store",
    ]
    assert {answer.content for answer in answers} == {(settings.ASSETS / "static/css/site.css").read_bytes()}


def test_the_files_that_scripts_and_style_sheets_name_carry_the_stamp_too(client):
    folder = settings.ASSETS / "static"
    named = {
        urljoin(static(file.relative_to(folder).as_posix()), address)
        for file in (*folder.rglob("*.js"), *folder.rglob("*.css"))
        for address in re.findall(
            r"""(?:from |import |import\(|url\()["']?([^"'#\s]+\.(?:js|css|svg|webp))""", file.read_text()
        )
    }
    assert {static("js/sockets.js"), static("art/ground/sea.webp")} <= named
    assert [url for url in named if "immutable" not in client.get(url).get("Cache-Control", "")] == []


def test_no_template_names_a_static_file_without_the_stamp():
    assert [
        file for file in (settings.ASSETS / "templates").rglob("*.*") if "/static/" in file.read_text()
    ] == []


def test_a_range_gets_the_whole_file(client):
    answer = client.get(CSS, headers={"Range": "bytes=0-9"})
    assert (answer.status_code, answer.content) == (200, client.get(CSS).content)


def test_the_files_of_installed_apps_are_served(client):
    assert client.get("/static/admin/css/base.css").status_code == 200


@pytest.mark.django_db
def test_nothing_else_is_served_or_accepted(client):
    assert client.get("/static/../manage.py").status_code == 404
    assert client.get("/static/css/").status_code == 404
    assert client.post(CSS).status_code == 405
