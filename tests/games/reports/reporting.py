"""Writing and reading a report as its pages do."""

import json
from itertools import count

import lxml.html

from games.reports.models import Report
from tests.games.planning.supposing import Planner

KEYS = (f"key{number}" for number in count())


class Writer:
    """One browser at one report. It need not be the author's."""

    def __init__(self, client, url):
        self.client, self.url = client, url

    @classmethod
    def begin(cls, client, game, **fields):
        answer = client.post(f"/games/{game.id}/reports", fields)
        assert answer.status_code == 302, answer.text
        return cls(client, answer["Location"].removesuffix("/edit"))

    @property
    def report(self):
        return Report.objects.get(pk=self.url.rpartition("/")[2])

    @property
    def planner(self):
        return Planner(self.client, self.report.game, f"{self.url}/game")

    def read_by(self, client):
        return Writer(client, self.url)

    def get(self, route=""):
        return self.client.get(self.url + route)

    def send(self, route, **data):
        return self.client.post(f"{self.url}/{route}", data, content_type="application/json")

    def share(self, audience, club=None):
        answer = self.client.post(
            f"{self.url}/share", {"audience": audience, "club": club.pk if club else ""}
        )
        assert answer.status_code == 302, answer.text
        return self

    def note(self, text, **fields):
        return self.send(
            "note", **{"key": next(KEYS), "tab": "laptop", "version": 0, "seq": 0, "text": text} | fields
        )

    def reply(self, text, **fields):
        return self.send("reply", **{"key": next(KEYS), "seq": 0, "text": text} | fields)

    def answer(self, given):
        asked = self.page().xpath("//input[@name='asked']/@value")[0]
        return self.client.post(f"{self.url}/consent", {"given": given, "asked": asked})

    def page(self):
        return lxml.html.document_fromstring(self.get().text)

    def threads(self):
        """Return the text of each note, followed by those of its replies."""
        return [
            [each.text_content().strip() for each in article.find_class("prose")]
            for article in self.page().xpath("//article")
        ]

    def notes(self):
        return json.loads(
            lxml.html.document_fromstring(self.get("/edit").text).get_element_by_id("notes").text
        )


def tags_of(answer):
    """Return a page's Open Graph tags."""
    metas = lxml.html.document_fromstring(answer.text).xpath("//meta[starts-with(@property, 'og:')]")
    return {each.get("property")[3:]: each.get("content") for each in metas}
