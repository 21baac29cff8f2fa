"""Tonight, this year and all time, by the reader's own clock."""

from datetime import datetime, time, timedelta

NAMES = {"tonight": "Tonight", "year": "This year", "all": "All time"}
DAWN = 6  # The hour at which one night ends, so that midnight splits no evening.


def beginnings(local_now: datetime) -> dict[str, datetime | None]:
    """When each period began, the shortest first."""
    day = (local_now - timedelta(hours=DAWN)).date()
    tonight = datetime.combine(day, time(DAWN), local_now.tzinfo)
    return {"tonight": tonight, "year": tonight.replace(month=1, day=1), "all": None}
