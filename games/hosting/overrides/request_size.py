"""A limit on a request's size. daphne would read any request into memory before Django could refuse it."""

import json
from typing import Any

from daphne.http_protocol import WebRequest

from rules.core.record_files import MAX_BYTES

MAX_REQUEST_BYTES = MAX_BYTES + 1_000_000
"""The limit leaves room for the upload page to refuse a slightly oversized record in its own words."""


class BoundedRequest(WebRequest):  # type: ignore[misc]
    received = 0

    def handleContentChunk(self, data: bytes) -> None:  # noqa: N802
        self.received += len(data)
        if self.received <= MAX_REQUEST_BYTES:
            super().handleContentChunk(data)
        else:
            # The rest is read and dropped, since a browser shows no answer until it has sent everything.
            self.content.seek(0)
            self.content.truncate()

    def process(self) -> Any:
        if self.received <= MAX_REQUEST_BYTES:
            return super().process()
        limit = f"Nothing sent to this site can be larger than {MAX_BYTES / 1_000_000:g} MB."
        if not self.path.startswith(b"/api/"):
            return self.basic_error(413, b"Content Too Large", limit)
        headers = [(b"Content-Type", b"application/json")]
        self.handle_reply({"type": "http.response.start", "status": 413, "headers": headers})
        body = json.dumps({"detail": limit, "rule": "request"}).encode()
        return self.handle_reply({"type": "http.response.body", "body": body})


def bound_requests(http_factory: Any) -> None:
    build = http_factory.buildProtocol

    def build_bounded(address: object) -> Any:
        protocol = build(address)
        protocol.requestFactory = BoundedRequest
        return protocol

    http_factory.buildProtocol = build_bounded
