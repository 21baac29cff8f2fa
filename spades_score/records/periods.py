"""Tonight, this year, all time, or the days between two dates, by the reader's own clock."""

from datetime import date, datetime, timedelta, tzinfo
from typing import NamedTuple

from spades_score.records.recap import Recap

NAMES = {"tonight": "Tonight", "year": "This year", "all": "All time", "dates": "Dates"}
DAWN = 6  # The hour at which a day turns, so that midnight splits no evening.


class Period(NamedTuple):
    """Both of its days are included. One that is missing sets no limit, but it needs one."""

    kind: str
    zone: tzinfo | None = None
    first: date | None = None
    last: date | None = None

    def holds(self, game: Recap) -> bool:
        if self.kind == "all":
            return True
        if not (self.first or self.last) or (self.kind == "tonight" and game.played_on):
            return False
        day = game.played_on or (game.ended and day_of(game.ended, self.zone))
        return day is not None and (self.first or day) <= day <= (self.last or day)

    @property
    def in_words(self) -> str:
        if self.kind != "dates":
            return NAMES[self.kind].lower()
        ends = {"from": self.first, "up to": self.last}
        return " ".join(f"{word} {day.day} {day:%b %Y}" for word, day in ends.items() if day)


ALL_TIME = Period("all")


def day_of(time: datetime, zone: tzinfo | None) -> date:
    return (time.astimezone(zone) - timedelta(hours=DAWN)).date()


def at(now: datetime, zone: tzinfo | None) -> dict[str, Period]:
    """The periods that need no dates, the shortest first."""
    today = day_of(now, zone)
    return {
        "tonight": Period("tonight", zone, today, today),
        "year": Period("year", zone, date(today.year, 1, 1), date(today.year, 12, 31)),
        "all": ALL_TIME,
    }
