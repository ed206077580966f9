"""A request that is sent again acts once, and one that arrives after its deadline does not act at all.

Every reply gives the scorekeeper's clock, from which a screen works out the deadline of its next tap.
"""

import threading
import time
from concurrent.futures import Future

from cachetools import FIFOCache
from flask import Response, abort, g, request

from companion.play.messages import Say, TableRefusal

KEPT = 512
CLOCK, DEADLINE = "X-Clock", "X-Deadline"
"""Each holds the id of this run, a space, and a time in seconds."""
MAY_PASS = (409, 507)
"""A script that was refused for the moment may try again under the same id."""


class Taps:
    def __init__(self, boot: str) -> None:
        self._boot, self._began, self._lock = boot, time.monotonic(), threading.Lock()
        self._replies = FIFOCache[str, tuple[int, Future[tuple[bytes, int]]]](KEPT)

    def now(self) -> float:
        return time.monotonic() - self._began

    def admit(self, request_id: str | None, content: int) -> None:
        """Returns if the request is to act. A repeated one gets the first one's reply instead."""
        with self._lock:
            earlier = self._replies.get(request_id or "")
            if not earlier:
                self._check_deadline()
                if request_id:
                    g.tap = request_id, Future()
                    self._replies[request_id] = content, g.tap[1]
                return
        if earlier[0] != content:
            raise TableRefusal(Say.REQUEST_ID_USED())
        abort(Response(*earlier[1].result(), mimetype="application/json"))

    def finish(self, response: Response) -> Response:
        if "tap" in g:
            request_id, reply = g.pop("tap")
            reply.set_result((response.get_data(), response.status_code))
            if response.status_code in MAY_PASS and DEADLINE not in request.headers:
                with self._lock:
                    self._replies.pop(request_id, None)
        response.headers[CLOCK] = f"{self._boot} {self.now():.3f}"
        return response

    def _check_deadline(self) -> None:
        boot, _, seconds = request.headers.get(DEADLINE, f"{self._boot} inf").partition(" ")
        if boot != self._boot:
            abort(410, "The scorekeeper has restarted. Look whether your last tap counted.")
        try:
            late = self.now() > float(seconds)
        except ValueError:
            abort(400, f"{DEADLINE} must have the form of {CLOCK}.")
        if late:
            abort(410, "That tap took too long to arrive, so it did nothing. Tap again.")
