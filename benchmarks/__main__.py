import sys
from pkgutil import resolve_name

# Each is a function in this package that yields what it measured, the figure, the target, and
# whether that holds.
BENCHMARKS = {
    "taps": "browser.taps",
    "start": "first_visit.start",
    "latency": "browser.last_tap",
    "poll": "routes.poll",
    "save": "routes.save",
    "table": "routes.table",
    "crowd": "crowd.run",
    "night": "night.longest",
    "history": "scorebook.history",
    "board": "scorebook.board",
    "standings": "busy.pages",
    "boards": "busy.boards",
    "reimport": "busy.reimport",
    "import": "imports.largest",
    "refusals": "imports.refusals",
    "download": "download.slow",
    "growth": "scorebook.growth",
}

for name in sys.argv[1:] or BENCHMARKS:
    if name not in BENCHMARKS:
        sys.exit(f"Choose from: {', '.join(BENCHMARKS)}")
    for what, figure, target, holds in resolve_name(f"benchmarks.{BENCHMARKS[name]}")():
        print(f"{'ok  ' if holds else 'MISS'} {what}: {figure} (target: {target})", flush=True)
