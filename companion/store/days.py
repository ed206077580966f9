"""The day that a game belongs to: the one on which it began, by this machine's time zone.

A day runs from 6 in the morning, so that an evening goes on past midnight.
"""

from datetime import date, datetime, timedelta
from typing import NamedTuple

FIRST_HOUR = 6

DAY = f"""coalesce(
    iif(length(started) > 10, date(started, 'localtime', '-{FIRST_HOUR} hours'), NULL), substr(started, 1, 10)
)"""
"""As SQL. A date with no time, or with a zone that SQLite does not know, is taken as it is written."""


def today() -> date:
    return (datetime.now() - timedelta(hours=FIRST_HOUR)).date()


class Span(NamedTuple):
    """Days, with both ends included. An end that is None is open."""

    first: date | None = None
    last: date | None = None

    @property
    def where(self) -> str:
        """Selects its games. `DAY` is slow, so the written date settles all but those near an end."""
        first, last = self.first or date.min, self.last or date.max
        return f"""started >= '{_moved(first, -2)}' AND started < '{_moved(last, 3)}~' AND (
            started BETWEEN '{_moved(first, 3)}' AND '{_moved(last, -2)}'
            OR {DAY} BETWEEN '{first}' AND '{last}'
        )"""


def _moved(day: date, days: int) -> date:
    return date.fromordinal(min(max(day.toordinal() + days, 1), date.max.toordinal()))
