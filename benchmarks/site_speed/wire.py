"""A WebSocket client and an HTTP fetch, kept light so that thousands of them do not skew the timings."""

import asyncio
import struct
from collections.abc import Callable
from time import perf_counter


class Wire(asyncio.Protocol):
    def __init__(self):
        self.buffer, self.opened = b"", asyncio.get_running_loop().create_future()
        self.waiting: list[tuple[Callable[[bytes], bool], asyncio.Future]] = []
        self.lost = False

    @classmethod
    async def open(cls, port, path, cookie=""):
        _, wire = await asyncio.get_running_loop().create_connection(cls, "127.0.0.1", port)
        wire.transport.write(
            f"GET {path} HTTP/1.1\r\nHost: 127.0.0.1:{port}\r\nOrigin: http://127.0.0.1:{port}\r\n"
            f"Cookie: {cookie}\r\nUpgrade: websocket\r\nConnection: Upgrade\r\n"
            "Sec-WebSocket-Version: 13\r\nSec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n\r\n".encode()
        )
        await wire.opened
        return wire

    def connection_made(self, transport):
        self.transport = transport

    def connection_lost(self, error):
        self.lost = True
        for future in (self.opened, *(future for _, future in self.waiting)):
            if not future.done():
                future.set_exception(ConnectionError("The server closed the socket"))

    def data_received(self, data):
        self.buffer += data
        if not self.opened.done():
            head, ended, rest = self.buffer.partition(b"\r\n\r\n")
            if not ended:
                return
            assert b" 101 " in head, head
            self.buffer = rest
            self.opened.set_result(None)
        while len(self.buffer) >= 2:
            size = self.buffer[1]
            start = {126: 4, 127: 10}.get(size, 2)
            end = start + (int.from_bytes(self.buffer[2:start]) if start > 2 else size)
            if len(self.buffer) < end:
                return
            kind, message, self.buffer = self.buffer[0] & 15, self.buffer[start:end], self.buffer[end:]
            if kind == 9:
                self.send(message, kind=10)
            elif message == b"2":
                # Answer Engine.IO's own ping.
                self.send(b"3")
            else:
                self._heard(message)

    def _heard(self, message):
        for entry in [each for each in self.waiting if each[0](message)]:
            self.waiting.remove(entry)
            if not entry[1].done():
                entry[1].set_result((perf_counter(), message))

    def expect(self, wanted):
        """Return a future for the arrival time and the content of the next message that `wanted` accepts."""
        future = asyncio.get_running_loop().create_future()
        self.waiting.append((wanted, future))
        return future

    def send(self, data, kind=1):
        size = bytes([0x80 | len(data)]) if len(data) < 126 else struct.pack("!BH", 0xFE, len(data))
        self.transport.write(bytes([0x80 | kind]) + size + bytes(4) + data)

    def close(self):
        self.transport.abort()


async def fetch(port, path, cookie="", body=None):
    """Send one HTTP request, and return the status and the raw response."""
    reader, writer = await asyncio.open_connection("127.0.0.1", port)
    more = (
        f"Content-Type: application/json\r\nContent-Length: {len(body)}" if body else "Accept-Encoding: gzip"
    )
    writer.write(
        f"{'POST' if body else 'GET'} {path} HTTP/1.1\r\nHost: 127.0.0.1:{port}\r\nCookie: {cookie}\r\n"
        f"{more}\r\nConnection: close\r\n\r\n{body or ''}".encode()
    )
    answer = await reader.read()
    writer.close()
    return int(answer[9:12]), answer


async def in_batches(calls, size=50):
    calls, results = list(calls), []
    for first in range(0, len(calls), size):
        results += await asyncio.gather(*(call() for call in calls[first : first + size]))
    return results
