"""Django's ASGI handler, made to answer each request in one visit to a kept thread.

The stock handler starts a thread and a database connection for every request, without limit, and changes
threads at each piece of middleware. Every view here is synchronous, so that would buy nothing, and it costs
more than most of the views do.
"""

import asyncio
from concurrent.futures import ThreadPoolExecutor
from typing import IO, Any, NamedTuple

from django.core.exceptions import RequestAborted
from django.core.handlers.asgi import ASGIHandler
from django.core.signals import request_started

THREADS = 48
"""The requests answered at once. There are many threads because some wait a second for another process."""


class Answer(NamedTuple):
    """A whole response. Streaming would save no memory, since daphne holds whatever it has not yet sent."""

    status: int
    headers: list[tuple[bytes, bytes]]
    body: bytes


class ThreadedHandler(ASGIHandler):
    def __init__(self) -> None:
        self.load_middleware(is_async=False)
        self._threads = ThreadPoolExecutor(THREADS, "request")

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        try:
            body = await self.read_body(receive)
        except RequestAborted:
            return
        status, headers, content = await self.wait_for_answer(scope, body)
        await send({"type": "http.response.start", "status": status, "headers": headers})
        await send({"type": "http.response.body", "body": content})

    async def wait_for_answer(self, scope: Any, body: IO[bytes]) -> Answer:
        return await asyncio.get_running_loop().run_in_executor(self._threads, self.answer, scope, body)

    def answer(self, scope: Any, body: IO[bytes]) -> Answer:
        with body:
            request_started.send(sender=type(self), scope=scope)
            request, refusal = self.create_request(scope, body)
            response: Any = self.get_response(request) if request else refusal
            try:
                cookies = [("Set-Cookie", each.OutputString()) for each in response.cookies.values()]
                headers = [
                    (name.encode(), value.encode("latin-1")) for name, value in (*response.items(), *cookies)
                ]
                return Answer(response.status_code, headers, response.getvalue())
            finally:
                # This also hands the thread's database connection back to the pool.
                response.close()
