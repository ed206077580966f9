"""Limits of rate."""

from functools import lru_cache

from token_bucket import MemoryStorage

MOST_ADDRESSES = 4096


class RateLimit:
    """Each address may go ahead `burst` times at once, and then `rate` times a second."""

    def __init__(self, rate: float, burst: int) -> None:
        self._rate, self._burst = rate, burst
        self._bucket = lru_cache(MOST_ADDRESSES)(lambda _: MemoryStorage())

    def allows(self, address: str = "") -> bool:
        self._bucket(address).replenish("", self._rate, self._burst)
        return self._bucket(address).get_token_count("") >= 1

    def spend(self, address: str = "") -> bool:
        return self.allows(address) and self._bucket(address).consume("", 1)
