"""Games and scorebooks, to and from JSON. The database holds the same documents.

Every reader raises GameError with the place and the cause.
"""

from spades_score.gamefile.game import YEARS, read_game, read_rules, write_game, write_rules
from spades_score.gamefile.parsing import MAX_FILE_BYTES, MAX_FILE_MB, MAX_GAME_BYTES, MAX_GAME_MB
from spades_score.gamefile.scorebook import (
    MAX_GAMES,
    MAX_HOUSE_RULES,
    read_file,
    scorebook_lines,
    write_scorebook,
)
