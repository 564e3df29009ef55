"""The two halves of a double click can arrive together, and at different servers."""

import re

from tests.services.visitors import Visitor, at_once


def test_a_form_that_arrives_twice_at_once_makes_one_game(servers):
    visitor = Visitor(servers[0].url)
    key = re.search(r'name="once" value="([^"]+)"', visitor.request("/").text)[1]
    halves = [visitor.at(server.url) for server in servers]
    answers = at_once(*(lambda half=half: half.submit("/quick/friend", once=key) for half in halves))
    [table] = {answer.headers["Location"] for answer in answers}
    assert set(re.findall(r'href="(/games/\w+)"', halves[1].request("/mine").text)) == {table}
