"""Listing every scorebook's link, for whoever runs the server."""

from argparse import Namespace

from sqlalchemy import text

from spades_score import settings
from spades_score.scoring.text import printable, quantity
from spades_score.storage import database, games, scorebooks
from spades_score.storage.models import Scorebook, UtcTime, db
from spades_score.web.support import addresses

# With a star, since a database that no newer server has opened yet has no names.
_SCOREBOOKS = text("SELECT * FROM scorebook ORDER BY id").columns(created=UtcTime)


def run(args: Namespace) -> int:
    port = settings.port() if args.port is None else args.port
    origin = settings.public_url() or addresses.origins(args.host, port)[:2][-1]
    with database.reading(database.configured_url(args.data_dir)):
        for row in db.session.execute(_SCOREBOOKS).mappings().all():
            book = Scorebook(id=row["id"], name=row.get("name", ""))
            about = [f"begun {row['created']:%Y-%m-%d}", quantity(games.count(book.id), "game")]
            about += games.known_players(book)[:8]
            link = f"{origin}/scorebook/{row['key']}"
            print(printable(f"{link}  {scorebooks.title(book)}: {', '.join(about)}"))
    return 0
