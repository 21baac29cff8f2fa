"""The nights on which this browser has kept score, for New game. They open nothing."""

from spades_score.storage import scorebooks
from spades_score.storage.models import Scorebook, StoredGame
from spades_score.web.support.access import cookies

NIGHTS_COOKIE = "spades_nights"
MAX_NIGHTS = 8


def note_scoring(stored: StoredGame) -> None:
    if stored.night not in (nights := cookies.read(NIGHTS_COOKIE)):
        cookies.write(NIGHTS_COOKIE, [stored.night, *nights][:MAX_NIGHTS])


def games_scored_here(book: Scorebook) -> list[StoredGame]:
    """Those that this browser began or wrote to lately, with their rematches, newest first."""
    return scorebooks.games_of_nights(book, cookies.read(NIGHTS_COOKIE)[:MAX_NIGHTS])
