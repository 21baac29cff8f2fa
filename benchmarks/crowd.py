"""A club night on one process: 100 tables of 4 phones for a minute.

The phones share one event loop. As 400 threads they would queue for Python's lock, and time that.
"""

import asyncio
import json
import random
import re
import time
from statistics import quantiles

from benchmarks.tools import (
    Scorer,
    cpu_seconds,
    fresh_server,
    landed,
    peak_megabytes,
    phone_headers,
    unpacked,
)

TABLES, PHONES, SECONDS = 100, 4, 60
POLL_SECONDS, POLLS_A_SAVE = 2, 5


def run():
    with fresh_server() as server:
        tables = []
        for _ in range(TABLES):
            server.user.start(players=[])
            tables.append(Scorer(server.user))
        headers = server.line.script_headers | phone_headers(server.user)
        ours, theirs = -cpu_seconds(server), -time.process_time()
        times = asyncio.run(_night(server.port, headers, tables))
        ours, theirs = ours + cpu_seconds(server), theirs + time.process_time()
        peak = peak_megabytes(server)
    failed, slowest = times.count(None), quantiles(filter(None, times), n=100)[-1]
    figure = f"{failed} of {len(times):,} failed, {peak:.0f} MB at most"
    yield "400 phones for a minute", figure, "none failed, under 150 MB", not failed and peak < 150
    figure = (
        f"over {1000 * slowest:.0f} ms, with the server on {ours / SECONDS:.0%} of a core "
        f"and the phones on {theirs / SECONDS:.0%}"
    )
    yield "Their slowest 1% of replies", figure, "under 500 ms", slowest < 0.5


async def _night(port, headers, tables):
    end = time.monotonic() + SECONDS
    phones = [
        _Phone(port, headers, table).play(random.Random(f"{n} {seat}"), seat == 0, end)
        for n, table in enumerate(tables)
        for seat in range(PHONES)
    ]
    return [seconds for times in await asyncio.gather(*phones) for seconds in times]


class _Phone:
    """Like a browser, it holds a spare connection beside the one that it uses."""

    def __init__(self, port, headers, scorer):
        self.port, self.headers, self.scorer = port, headers, scorer
        self.lines, self.heard = {}, {"tag": "", "revision": ""}

    async def play(self, chance, is_scorer, end):
        """The time of each request, connecting included, or None if it failed."""
        await asyncio.sleep(chance.uniform(0, POLL_SECONDS))
        times, tick = [], chance.randrange(POLLS_A_SAVE)
        while time.monotonic() < end:
            tick, start = tick + 1, time.perf_counter()
            try:
                async with asyncio.timeout(30):
                    await self._line("spare")
                    await (self._save() if is_scorer and tick % POLLS_A_SAVE == 0 else self._poll())
                times.append(time.perf_counter() - start)
            except (OSError, EOFError, RuntimeError):
                times.append(None)
                self._close("used")
            await asyncio.sleep(POLL_SECONDS)
        for name in list(self.lines):
            self._close(name)
        return times

    async def _poll(self):
        request = f"GET {self.scorer.table}/state?revision={self.heard['revision']}"
        _, body = await self._ask(request, {"If-None-Match": f'W/"{self.heard["tag"]}"'})
        if body:
            self.heard = json.loads(unpacked(body))["snapshot"]

    async def _save(self):
        _, body = await self._ask(f"POST {self.scorer.table}/save", {}, self.scorer.next_save())
        self.heard = landed(body)

    async def _ask(self, request, headers, body=b""):
        reader, writer = await self._line("used")
        headers = self.headers | headers | {"Host": "127.0.0.1", "Content-Length": len(body)}
        lines = [f"{request} HTTP/1.1", *(f"{name}: {value}" for name, value in headers.items())]
        writer.write("\r\n".join([*lines, "", ""]).encode() + body)
        head = (await reader.readuntil(b"\r\n\r\n")).decode()
        length = re.search(r"(?im)^content-length: (\d+)", head)
        body = await reader.readexactly(int(length[1]) if length else 0)
        if "connection: close" in head.lower():
            self._close("used")
        if head.split()[1] not in ("200", "304"):
            raise RuntimeError(head)
        return head, body

    async def _line(self, name):
        """The server drops an idle connection after a while, and a browser opens another."""
        if name not in self.lines or self.lines[name][0].at_eof():
            self._close(name)
            self.lines[name] = await asyncio.open_connection("127.0.0.1", self.port)
        return self.lines[name]

    def _close(self, name):
        if name in self.lines:
            self.lines.pop(name)[1].close()
