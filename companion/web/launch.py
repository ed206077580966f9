"""How `serve` was started, and the way to have it close the table and open it again."""

import threading
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path

from flask import Response

Chore = Callable[[], str | None]
"""It is done while the table is closed, and gives a notice for the screens."""


@dataclass(frozen=True)
class Launch:
    settings_file: Path
    """It need not exist yet."""
    flags: frozenset[str] = frozenset()
    """The keys of the settings that the command line overrides."""
    restart: Callable[[Chore], object] = lambda _: None
    changing: threading.Lock = field(default_factory=threading.Lock)
    """Held while the settings are saved, and from a backup's arrival until it is in place."""

    def restart_after(self, reply: Response, chore: Chore = lambda: None) -> Response:
        reply.call_on_close(lambda: self.restart(chore))
        return reply
