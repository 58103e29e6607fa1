"""`dodelido judge`: recordings through the same listener and judge as the microphone."""

import argparse
import json
import os
import sys
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import lru_cache
from pathlib import Path
from typing import TypedDict

from tqdm import tqdm

from trainer.cli.options import given_deck, whole_number
from trainer.cli.progress import download_bar
from trainer.cli.terminal.trials import (
    LATEST_CARD_MS,
    SOUND_SUFFIXES,
    BadRow,
    Options,
    Trial,
    count_trials,
    read_trials,
    trial_from,
)
from trainer.decks.homophones import check_audible
from trainer.errors import UserError
from trainer.judge import Kind, Verdict, judge
from trainer.play.voices import Evidence, Voices
from trainer.rules import Deck
from trainer.speech import (
    RATE,
    Audio,
    Engine,
    Listener,
    VoicePrint,
    open_engine,
    open_recording,
    print_from,
    swaps_in,
)
from trainer.wording.faults import notice

TRIALS_IN_A_FOLDER = "trials.csv"


class Line(TypedDict, total=False):
    """What is printed for one trial."""

    audio: str
    expected: str
    heard: str
    verdict: str
    onset_ms: int | None
    decided_ms: int
    engine: str
    muffled: bool  # only where that is why it is unclear
    error: str


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", help="a recording, a CSV of trials, or a folder that holds trials.csv")
    against = parser.add_mutually_exclusive_group()
    against.add_argument("--expected", metavar="CALL", help="the call that one recording should hold: 'oh pink'")
    against.add_argument("--table", help="or the cards that it answers: 'pink lion, pink snake, sloth'")
    parser.add_argument(
        "--card-ms", type=whole_number(0, LATEST_CARD_MS), metavar="MS", help="when in the recording the card appears"
    )
    parser.add_argument("--voice", metavar="FILE", help="a few of the player's own calls; only that voice is judged")
    parser.add_argument("--learn", action="store_true", help="the rows are a sitting: learn each player, as in play")
    parser.add_argument("--json", action="store_true", help="print one JSON line per trial")


def run(args: argparse.Namespace) -> int:
    path = Path(os.path.expanduser(args.file))  # noqa: PTH111 - Path.expanduser raises on an unknown ~name
    voice = Path(os.path.expanduser(args.voice)) if args.voice else None  # noqa: PTH111
    options = Options(given_deck(args), args.limit, args.card_ms, voice, args.learn)
    _voice_print.cache_clear()
    if options.deck:
        check_audible(options.deck)
    if voice:
        _voice_print(voice)  # a fault of the command, not of each row
    if args.expected is None and args.table is None:
        return _judge_many(path, options, args)

    if path.suffix.lower() == ".csv":
        raise UserError("a CSV of trials names its own calls; leave out --expected and --table")
    trial = trial_from({"audio": args.file, "expected": args.expected, "table": args.table}, path, options)
    with open_recording(path):  # a file that cannot be read should not cost a download first
        pass
    line = _judged(trial, _engine(args, options.deck), Voices() if args.learn else None)
    if "error" in line:
        raise UserError(line["error"])
    print(json.dumps(line) if args.json else _readable(line))
    return 0


def _judge_many(path: Path, options: Options, args: argparse.Namespace) -> int:
    if SOUND_SUFFIXES.fullmatch(path.suffix):
        raise UserError(f"{path} is one recording; say what it should hold with --expected CALL or --table TABLE")
    if path.is_dir():
        path /= TRIALS_IN_A_FOLDER
    count = count_trials(path)
    engine = _engine(args, options.deck)
    tally: Counter[str] = Counter()
    trials, voices = read_trials(path, options), Voices() if args.learn else None
    for trial in tqdm(trials, total=count, unit=" calls", leave=False, disable=None):
        line = _judged(trial, engine, voices)
        tally[line.get("verdict", "unreadable")] += 1
        with tqdm.external_write_mode():
            print(json.dumps(line) if args.json else _readable(line), flush=True)
    if not args.json:
        print(f"\n{count} in all: " + ", ".join(f"{n} {name.replace('_', ' ')}" for name, n in tally.most_common()))
    return 1 if tally["unreadable"] else 0


def _engine(args: argparse.Namespace, deck: Deck | None) -> Engine:
    with download_bar() as progress:
        engine = open_engine(args.engine, args.model, progress)
    if engine.notice:
        print(f"dodelido: {notice(engine.notice)}", file=sys.stderr)
    if deck:  # a word with no known sounds is a fault of the deck, not of each row
        Listener(engine).prepare(deck.edition.name, swaps_in(deck))
    return engine


def _judged(trial: Trial | BadRow, engine: Engine, voices: Voices | None) -> Line:
    if isinstance(trial, BadRow):
        return Line(audio=trial.audio, error=trial.error)
    ask, deck, listener = voices.asking(trial.ask, ()) if voices else trial.ask, trial.deck, Listener(engine)
    listener.set_pronunciations({ask.player: trial.taught})
    try:
        ask = replace(ask, voice=_voice_print(trial.voice)) if trial.voice else ask
        with open_recording(trial.path) as blocks:
            heard = listener.hear(_reaching_the_card(blocks, trial), ask, trial.card_ms)
    except UserError as error:
        return Line(audio=trial.audio, expected=deck.call_text(trial.expected), error=str(error))
    verdict = judge(trial.expected, heard, trial.leniency)
    if voices:
        voices.hear(ask.player, listener.call_voice, listener.offers)
        if trial.is_prompted:
            voices.accept(ask.player, trial.expected.word, starts_a_print=True, evidence=Evidence.PROMPTED)
        elif verdict is Verdict.CORRECT:
            voices.accept(ask.player, trial.expected.word, starts_a_print=True)
    line = Line(
        audio=trial.audio,
        expected=deck.call_text(trial.expected),
        heard=" ".join(deck.entry(word.text).say if word.kind is Kind.WORD else word.text for word in heard.words),
        verdict=verdict,
        onset_ms=heard.onset_ms,
        decided_ms=heard.decided_ms,
        engine=engine.name,
    )
    if heard.muffled and verdict is Verdict.UNCLEAR:
        line["muffled"] = True
    return line


@lru_cache(maxsize=256)
def _voice_print(path: Path) -> VoicePrint:
    with open_recording(path) as blocks:
        voice = print_from(blocks)
    if voice is None:
        raise UserError(f"{path} has no voice to learn; record a few of the player's calls, with a pause after each")
    return voice


def _reaching_the_card(blocks: Iterable[Audio], trial: Trial) -> Iterator[Audio]:
    """A recording that ends before its card would be judged a hesitation."""
    samples = 0
    for block in blocks:
        samples += len(block)
        yield block
    if samples <= trial.card_ms * RATE // 1000:
        length_ms = samples * 1000 // RATE
        raise UserError(f"{trial.path} ends at {length_ms} ms, before its card at {trial.card_ms} ms; check card_ms")


def _readable(line: Line) -> str:
    if "error" in line:
        return f"{line['audio']}: error: {line['error']}"
    heard = f'"{line["heard"]}" at {line["onset_ms"]} ms' if line["heard"] else "nothing"
    expected = "" if line["verdict"] == "correct" else f', expected "{line["expected"]}"'
    cause = "; the sound is muffled" * ("muffled" in line)
    return f"{line['audio']}: {line['verdict'].replace('_', ' ')} (heard {heard}{expected}{cause})"
