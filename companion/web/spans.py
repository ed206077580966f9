"""Reading a span of days from a request's query."""

from datetime import date, datetime

from flask import abort, request

from companion.store.days import Span


def span_in_query() -> Span:
    first, last = _day("from"), _day("to")
    if first and last and first > last:
        abort(400, "The first day must not be after the last.")
    return Span(first, last)


def _day(name: str) -> date | None:
    text = request.args.get(name)
    if text is None:
        return None
    try:
        return datetime.strptime(text, "%Y-%m-%d").date()
    except ValueError:
        abort(400, f'"{name}" must be a date with the year first, such as 2026-12-18.')
