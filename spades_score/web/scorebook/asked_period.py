"""The period that an address asks for, in its reader's time zone."""

from datetime import date, datetime
from functools import cache
from typing import Any, NamedTuple
from zoneinfo import ZoneInfo, available_timezones

from flask import request

from spades_score.records import periods
from spades_score.records.periods import Period

ZONE_COOKIE = "spades_zone"  # Such as Europe/London. Every page's script sets it.
_zones = cache(available_timezones)  # It opens every zone's file.


class Asked(NamedTuple):
    period: Period | None  # None leaves the choice to the page.
    problem: str = ""


def zone() -> ZoneInfo | None:
    """A browser that has not told its zone gets None, which is the server's."""
    name = request.cookies.get(ZONE_COOKIE, "")
    return ZoneInfo(name) if name in _zones() else None


def read(now: datetime) -> Asked:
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
        return Asked(Period("dates", zone(), first, last))
    return Asked(periods.at(now, zone()).get(request.args.get("period", "")))


def on_screen() -> dict[str, Any]:
    """The query that carries this page's choices to another, such as the board."""
    names = ("of", "period", "from", "to", "sort")
    return {name: request.args.get(name, "")[:10] or None for name in names}


def tabs(now: datetime) -> list[tuple[str, str, dict[str, object]]]:
    """Each period's kind, its name and its query. Dates open on this year so far."""
    today = periods.day_of(now, zone())
    dates: dict[str, object] = {"from": today.replace(month=1, day=1), "to": today}
    return [
        (kind, name, dates if kind == "dates" else {"period": kind})
        for kind, name in periods.NAMES.items()
    ]
