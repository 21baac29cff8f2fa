"""The period that an address asks for, in its reader's time zone."""

from datetime import date, datetime, timedelta, timezone
from typing import Any, NamedTuple

from flask import request

from spades_score.records import periods
from spades_score.records.periods import Period

ZONE_COOKIE = "spades_zone"  # Minutes east of UTC. The standings' script sets it.


class Asked(NamedTuple):
    period: Period | None  # None leaves the choice to the page.
    problem: str = ""


def local(time: datetime) -> datetime:
    """A browser that has not told its zone gets the server's."""
    minutes = request.cookies.get(ZONE_COOKIE, type=int)
    if minutes is None or abs(minutes) >= 24 * 60:
        return time.astimezone()
    return time.astimezone(timezone(timedelta(minutes=minutes)))


def read(local_now: datetime) -> Asked:
    """Dates come before a named period."""
    days: list[date | None] = []
    for name in ("from", "to"):
        typed = request.args.get(name, "").strip()
        try:
            days.append(date.fromisoformat(typed) if typed else None)
        except ValueError:
            problem = f"“{name.title()}” is not a date: write it as 2026-11-20"
            return Asked(Period("dates"), problem)
    first, last = days
    if first and last and first > last:
        return Asked(Period("dates"), "“From” is after “To”: put the earlier date first")
    if first or last:
        return Asked(Period("dates", local_now.tzinfo, first, last))
    return Asked(periods.at(local_now).get(request.args.get("period", "")))


def season() -> dict[str, Any]:
    """The query that carries this page's dates to another, such as the board, if it has any."""
    query = {name: request.args.get(name, "")[:10] or None for name in ("of", "from", "to", "sort")}
    return query if query["from"] or query["to"] else {}


def tabs(local_now: datetime) -> list[tuple[str, str, dict[str, object]]]:
    """Each period's kind, its name and its query. Dates open on this year so far."""
    today = periods.day_of(local_now)
    dates: dict[str, object] = {"from": today.replace(month=1, day=1), "to": today}
    return [
        (kind, name, dates if kind == "dates" else {"period": kind})
        for kind, name in periods.NAMES.items()
    ]
