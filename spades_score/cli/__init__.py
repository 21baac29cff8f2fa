"""The command line: serve, score, backup and links."""

import argparse
import io
import sys
from importlib import import_module
from pathlib import Path

from spades_score import settings
from spades_score.scoring.text import printable


def main(argv: list[str] | None = None) -> int:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8")  # Windows would pipe in its own code page.
    defaults = argparse.Namespace(host="0.0.0.0", port=None, data_dir=settings.data_dir())
    args = _parser().parse_args(argv, defaults)
    try:
        # Each command is a module. Scoring a file need not wait for Flask and SQLAlchemy to load.
        command = import_module(f"{__name__}.{args.command or 'serve'}")
        return int(command.run(args))
    except KeyboardInterrupt:
        print("Stopped.", file=sys.stderr)
        return 130  # What a shell reports for Ctrl+C.
    except settings.SetupError as error:
        raise SystemExit(printable(str(error))) from error


def _parser() -> argparse.ArgumentParser:
    # With no defaults of their own, these flags work on either side of a command.
    flags = argparse.ArgumentParser(add_help=False, argument_default=argparse.SUPPRESS)
    flags.add_argument("--host", help="the address to listen on (default: all, so phones connect)")
    flags.add_argument("--port", type=int, help="the port (default: PORT, or 8000)")
    flags.add_argument("--data-dir", type=Path, help="the SQLite database's folder")
    parser = argparse.ArgumentParser(
        prog="spades-score",
        description="A Spades score keeper. With no command, it serves the app.",
        epilog="DATABASE_URL selects another database, and MAX_DATABASE_MB limits its size. "
        "PUBLIC_URL is a hosted server's address.",
        parents=[flags],
    )
    parser.add_argument(
        "--require-database-url", action="store_true", help="for a host whose disk is wiped"
    )
    parser.add_argument(
        "--keep-alive",
        type=int,
        default=settings.DEFAULT_KEEP_ALIVE,
        metavar="SECONDS",
        help="how long an idle connection stays open (default: %(default)s)",
    )
    commands = parser.add_subparsers(dest="command", metavar="COMMAND")
    score = commands.add_parser("score", help="score game files")
    score.add_argument("--json", action="store_true", help="print one line of JSON a file")
    score.add_argument("files", nargs="+", type=Path, metavar="FILE")
    backup = commands.add_parser("backup", parents=[flags], help="copy the SQLite database safely")
    backup.add_argument("file", type=Path, metavar="FILE", help="the copy, which must be new")
    commands.add_parser("links", parents=[flags], help="print every scorebook's link")
    return parser
