"""Following a visitor's links to every form, and pressing its buttons as a browser would."""

import json
from collections import Counter, deque
from copy import deepcopy
from dataclasses import dataclass
from urllib.parse import urljoin, urlsplit

import lxml.html
from django.db import connection
from django.test import Client
from django.urls import URLResolver, get_resolver, resolve

MANY_KINDS = {"play:table", "leagues:club", "leagues:season", "leagues:desk", "leagues:members"}
"""These pages have different forms for different games and clubs. Of any other route, a few pages do."""


def route_of(address):
    return resolve(urlsplit(address).path).view_name


def routes(patterns=None, namespace=""):
    """Yield the name and the view of every named route."""
    for each in get_resolver().url_patterns if patterns is None else patterns:
        if isinstance(each, URLResolver):
            yield from routes(each.url_patterns, f"{each.namespace}:" if each.namespace else namespace)
        elif each.name:
            yield namespace + each.name, each.callback


@dataclass
class Press:
    """One button of one form, as one visitor was shown it."""

    address: str
    label: str
    button: tuple
    values: dict
    cookies: object

    @property
    def route(self):
        return route_of(self.address)

    def browser(self):
        """Return the visitor's browser as it was before the press."""
        client = Client(enforce_csrf_checks=True)
        client.cookies = deepcopy(self.cookies)
        return client


def presses_on(address, html, cookies):
    page = lxml.html.document_fromstring(html)
    # A script adds the table's buttons for draws, pauses and holidays.
    for reading in page.xpath("//script[@id='clock-reading']/text()"):
        page.body.append(lxml.html.fragment_fromstring(json.loads(reading)["requests"], "div"))
    for form in page.xpath("//form[@method='post']"):
        for select in form.xpath(".//select[@required]"):
            select.value = select.value or select.value_options[-1]
        values = {}
        for name, value in form.form_values():
            values.setdefault(name, []).append(value)
        own = form.xpath(".//button[not(@type='button' or @form or @disabled)]")
        for button in own + page.xpath("//button[@form=$id]", id=form.get("id", "")):
            target = urljoin(address, button.get("formaction") or form.get("action") or "")
            named = {button.get("name"): button.get("value", "")} if button.get("name") else {}
            label = " ".join(button.text_content().split())
            yield Press(target, label, tuple(named.items()), values | named, cookies)


def crawl(client, *addresses):
    """Yield each button on the pages that a visitor can reach from these."""
    queue, seen, visits = deque(addresses), set(addresses), Counter()
    while queue:
        address = queue.popleft()
        visits[route := route_of(address)] += 1
        if visits[route] > (12 if route in MANY_KINDS else 3):
            continue
        answer = client.get(address, follow=True)
        if answer.status_code != 200 or "text/html" not in answer["Content-Type"] or not answer.text.strip():
            continue
        address = urljoin(address, answer.redirect_chain[-1][0]) if answer.redirect_chain else address
        yield from presses_on(address, answer.text, deepcopy(client.cookies))
        for link in lxml.html.document_fromstring(answer.text).xpath("//a/@href | //@hx-get"):
            parts = urlsplit(urljoin(address, link))
            if not parts.netloc and parts.path not in seen and not parts.path.startswith("/static/"):
                seen.add(parts.path)
                queue.append(parts._replace(fragment="").geturl())


def database():
    """Return every stored row, by table, apart from the browsers' sessions."""
    with connection.cursor() as cursor:
        tables = set(connection.introspection.table_names(cursor)) - {"django_session"}
        return {table: cursor.execute(f"SELECT * FROM {table} ORDER BY 1").fetchall() for table in tables}
