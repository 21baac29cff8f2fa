"""The command line: serve, score, backup and links."""

import argparse
import io
import sys
from pathlib import Path

from platformdirs import user_data_path

from spades_score import gamefile, reports
from spades_score.scoring.refusals import GameError


def main(argv: list[str] | None = None) -> int:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8")  # Windows would pipe in its own code page.
    defaults = argparse.Namespace(
        host="0.0.0.0", port=8000, data_dir=user_data_path("spades-score", appauthor=False)
    )
    args = _parser().parse_args(argv, defaults)
    if args.command == "score":
        return _score(args)

    # Imported late, so that scoring a file does not wait for Flask and SQLAlchemy to load.
    from spades_score.cli.commands import backup, links, serve

    {None: serve, "backup": backup, "links": links}[args.command](args)
    return 0


def _parser() -> argparse.ArgumentParser:
    # With no defaults of their own, these flags work on either side of a command.
    flags = argparse.ArgumentParser(add_help=False, argument_default=argparse.SUPPRESS)
    flags.add_argument("--host", help="the address to listen on (default: all, so phones connect)")
    flags.add_argument("--port", type=int, help="the port (default: 8000)")
    flags.add_argument("--data-dir", type=Path, help="the SQLite database's folder")
    parser = argparse.ArgumentParser(
        prog="spades-score",
        description="A Spades score keeper. With no command, it serves the app.",
        epilog="DATABASE_URL selects another database. PUBLIC_URL is a hosted server's address.",
        parents=[flags],
    )
    commands = parser.add_subparsers(dest="command", metavar="COMMAND")
    score = commands.add_parser("score", help="score game files")
    score.add_argument("--json", action="store_true", help="print one line of JSON a file")
    score.add_argument("files", nargs="+", type=Path, metavar="FILE")
    backup = commands.add_parser("backup", parents=[flags], help="copy the SQLite database safely")
    backup.add_argument("file", type=Path, metavar="FILE", help="the copy, which must be new")
    commands.add_parser("links", parents=[flags], help="print every scorebook's link")
    return parser


def _score(args: argparse.Namespace) -> int:
    status = 0
    for path in args.files:
        try:
            with path.open("rb") as file:
                card = gamefile.read_game(file.read(gamefile.MAX_FILE_BYTES + 1))
        except (OSError, GameError) as error:
            print(f"{path}: {getattr(error, 'strerror', error)}", file=sys.stderr)
            status = 1
        else:
            heading = f"{path}\n" if len(args.files) > 1 else ""
            print(reports.as_json(card) if args.json else heading + reports.as_sheet(card))
    return status
