"""Measures the processor time of the site, and of the load itself."""

import asyncio
import time
from collections.abc import Iterator
from contextlib import contextmanager

import numpy

from benchmarks.school.servers import Servers

_EVERY = 0.5  # seconds


class Meter:
    """It takes readings as it goes, since the moments that matter are known only afterwards."""

    def __init__(self, servers: Servers) -> None:
        self._servers = servers
        self._readings: list[tuple[float, float, float]] = []

    @contextmanager
    def running(self) -> Iterator[None]:
        self._read()
        reading = asyncio.create_task(self._keep_reading())
        try:
            yield
        finally:
            reading.cancel()
            self._read()

    def cores(self, since: float, until: float) -> str:
        moments, *totals = zip(*self._readings, strict=True)
        site, load = (numpy.ptp(numpy.interp([since, until], moments, each)) / (until - since) for each in totals)
        return f"the site used {site:.2f} of a core, and the load {load:.2f}"

    async def _keep_reading(self) -> None:
        while True:
            await asyncio.sleep(_EVERY)
            self._read()

    def _read(self) -> None:
        self._readings.append((time.time(), self._servers.processor_time(), time.process_time()))
