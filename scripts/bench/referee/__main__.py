"""The referee and its peers on recorded calls: `uv run python -m scripts.bench.referee DATA [RUN...]`.

DATA is a folder of recordings that are not ours to ship; docs/referee.md says what it holds. With no RUN, it makes
every run that DATA/targets.json names.
"""

import argparse
import json
import subprocess
import sys
from pathlib import Path

from scripts.bench.referee.figures import figures, shortfalls
from scripts.bench.referee.runs import Run, is_set_aside
from scripts.bench.referee.trials import deck_of
from testkit import vosk_copy

HECKLED = ["synthetic/room/heckled", "volunteers/room/heckled", "digits/room/heckled"]
REFEREES = ["vosk", "unlearned", "sphinx", "stock", "plain"]  # unlearned: vosk, with nothing kept between turns


def judged(run: Run, referee: str, folder: Path) -> str:
    """The lines of `judge --json`."""
    model, judge = str(vosk_copy.fetch()), ["judge", str(folder / "trials.csv"), "--json"]
    judge += ["--deck", str(deck)] if (deck := deck_of(run.clips)) else []
    if referee in ("stock", "plain"):
        command = ["scripts.bench.referee.peers", referee, model, *judge]
    else:
        command = ["trainer", *judge, "--model", model, "--engine", "sphinx" if referee == "sphinx" else "vosk"]
        command += ["--learn"] * (run.has("learn") and referee != "unlearned")
    return subprocess.check_output([sys.executable, "-m", *command], text=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("runs", nargs="*")
    parser.add_argument("--referee", choices=REFEREES, default="vosk")
    parser.add_argument("--speakers", choices=["all", "chosen", "aside"], default="all")
    parser.add_argument("--work", type=Path, default=Path(".cache/referee"), help="keeps the recordings and verdicts")
    parser.add_argument("--reuse", action="store_true", help="show the figures of the verdicts that were kept")
    args = parser.parse_intermixed_args()

    targets = json.loads((args.data / "targets.json").read_text())
    targets |= dict.fromkeys(HECKLED, targets.pop("heckled"))
    for name in args.runs or targets:
        run, folder = Run(args.data.resolve(), name), args.work.resolve() / name.replace("/", "-")
        trials, kept = run.record(folder), folder / f"{args.referee}.jsonl"
        if not args.reuse:
            kept.write_text(judged(run, args.referee, folder))
        pairs = list(zip(trials, map(json.loads, kept.read_text().splitlines()), strict=True))
        if args.speakers != "all":
            pairs = [pair for pair in pairs if is_set_aside(pair[0].speaker) == (args.speakers == "aside")]
        table = figures(pairs)
        print(f"{name}: " + ", ".join(f"{figure} {value:.1f} ({count})" for figure, (value, count) in table.items()))
        if short := shortfalls(table, targets.get(name, {})):
            print("  short of: " + "; ".join(short))
        sys.stdout.flush()


if __name__ == "__main__":
    main()
