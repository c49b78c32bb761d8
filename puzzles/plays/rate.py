"""A limit on each address's events, which keeps no address."""

import ipaddress
import time
from array import array
from collections.abc import Callable
from contextlib import suppress

EVENTS_A_MINUTE = 6_000
"""3,000 pupils behind one address may all start and end a puzzle in the same minute."""
COUNTERS = 1 << 18


class RateLimit:
    """Addresses are hashed onto a fixed row of counters, which is wiped every minute."""

    def __init__(self, events_a_minute: int, clock: Callable[[], float] = time.monotonic) -> None:
        self.events_a_minute, self._clock = events_a_minute, clock
        self._wipe()

    def allows(self, address: str) -> bool:
        if self._clock() >= self._ends_at:
            self._wipe()
        place = hash((self._ends_at, _network(address))) % COUNTERS
        self._counters[place] += 1
        return self._counters[place] <= self.events_a_minute

    def _wipe(self) -> None:
        self._counters, self._ends_at = array("I", [0]) * COUNTERS, self._clock() + 60


def _network(address: str) -> str:
    """One IPv6 household has a whole /64 to choose from. Some proxies add the port."""
    if address.count(":") < 2:
        return address.partition(":")[0]
    with suppress(ValueError):
        parsed = ipaddress.IPv6Address(address.removeprefix("[").partition("]")[0])
        return str(parsed.ipv4_mapped or parsed.packed[:8].hex())
    return address
