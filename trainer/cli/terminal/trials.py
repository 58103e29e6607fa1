"""The trials CSV of `dodelido judge`, as a program writes it or a spreadsheet saves it."""

import csv
import os
import re
import unicodedata
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cache
from itertools import islice
from pathlib import Path
from typing import TextIO

import msgspec

from trainer.decks.file import load_deck
from trainer.decks.homophones import check_audible
from trainer.errors import UserError
from trainer.judge import STRICT, Leniency
from trainer.rules import EDITIONS, EXTREME, OH, Call, Deck, NotationError, correct_call
from trainer.settings import LONGEST_LIMIT_S, SHORTEST_LIMIT_S
from trainer.speech import Ask, ask_for, is_arpabet

MOST_ROWS = 100_000
LONGEST_FIELD = 4_096  # characters
LONGEST_LINE = 65_536
LARGEST_FILE_MB = 100
HEADER_WITHIN_LINES = 50
LATEST_CARD_MS = 86_400_000
SOUND_SUFFIXES = re.compile(r"\.(wav|w64|flac|og[ga]|opus|mp[34]|m4a|aac|webm|aif[fc]?|caf|au|wma|amr|3gp)", re.I)

_COLUMNS = ("audio", "expected", "table")
_SETTINGS = ("card_ms", "edition", "deck", "limit_s", "forgive_stutters", "taught_words", "voice", "player", "prompted")
_YES = ("yes", "y", "x", "true", "1", "1.0", "ja", "j", "wahr")
_NO = ("", "no", "n", "-", "false", "0", "0.0", "nein", "falsch")
_SEPARATORS = ",;\t|"


@dataclass(frozen=True)
class Options:
    """What the command line says. It overrules the columns.

    Stored settings are left aside, so that a recording gives the same line on anyone's laptop.
    """

    deck: Deck | None = None
    limit_s: float | None = None
    card_ms: int | None = None
    voice: Path | None = None
    learns: bool = False


@dataclass(frozen=True)
class Trial:
    audio: str  # as the row gives it
    path: Path
    expected: Call
    deck: Deck
    leniency: Leniency
    card_ms: int
    taught: Mapping[str, Sequence[str]]  # the player's own pronunciations, by word
    voice: Path | None = None  # a few seconds of their calls
    player: str = ""
    is_prompted: bool = False  # they read the call out

    @property
    def ask(self) -> Ask:
        return ask_for(self.deck, self.player or "player", self.leniency)


@dataclass(frozen=True)
class BadRow:
    audio: str
    error: str


def trial_from(
    row: Mapping[str, str], path: Path, options: Options, own: Deck | None = None, voice: Path | None = None
) -> Trial:
    """Raises NotationError. A cell that is no edition or limit is someone's own note under the same heading."""
    deck = options.deck or own or Deck(EDITIONS.get(row.get("edition", "").casefold(), EXTREME))
    check_audible(deck)
    forgiving, is_prompted = (row.get(name, "").casefold() in _YES for name in ("forgive_stutters", "prompted"))
    return Trial(
        row["audio"],
        path,
        _expected_call(row.get("expected"), row.get("table"), deck),
        deck,
        Leniency(options.limit_s or _limit_s(row.get("limit_s", "")), forgiving),
        _card_ms(row.get("card_ms") or "0") if options.card_ms is None else options.card_ms,
        _taught(row.get("taught_words") or "{}"),
        options.voice or voice,
        row.get("player", ""),
        is_prompted,
    )


def _expected_call(expected: str | None, table: str | None, deck: Deck) -> Call:
    """The call that is named, or that the table asks for."""
    if expected and table:  # each settles the other's two readings
        asked = {correct_call(cards, deck.edition) for cards in deck.table_readings(table)}
        if len(both := [call for call in deck.call_readings(expected) if call in asked]) == 1:
            return both[0]
    named = deck.parse_call(expected) if expected else None
    if not table:
        if named is None:
            raise NotationError("no call is expected; fill in 'expected' or 'table'")
        return named
    call = correct_call(deck.parse_table(table), deck.edition)
    if call is None:
        alarm = deck.card_text(deck.edition.alarm)
        raise NotationError(f"a table with the {alarm} is slapped, so there is no call to judge; leave it out")
    if named and named != call:
        raise NotationError(
            f"'expected' is '{deck.call_text(named)}' but the table asks for '{deck.call_text(call)}'; "
            "correct or clear one of them"
        )
    return call


def _limit_s(cell: str) -> float:
    with suppress(ValueError):
        if SHORTEST_LIMIT_S <= (seconds := float(cell.replace(",", "."))) <= LONGEST_LIMIT_S:
            return seconds
    return STRICT.limit_s


def _card_ms(cell: str) -> int:
    if not re.fullmatch(r"[1-9]\d{0,2}[.,]\d{3}", cell):  # 3,000 is three thousand in London and three in Berlin
        with suppress(ValueError):
            if 0 <= (ms := float(cell.replace(",", "."))) <= LATEST_CARD_MS:
                return round(ms)
    raise NotationError(f"'card_ms' is {cell[:40]!r}; give milliseconds from 0 to {LATEST_CARD_MS}, such as 3000")


def _taught(cell: str) -> dict[str, list[str]]:
    try:
        taught = msgspec.json.decode(cell, type=dict[str, list[str]])
    except msgspec.DecodeError:
        taught = None
    if taught is None or not all(is_arpabet(way) for ways in taught.values() for way in ways):
        raise NotationError(""""taught_words" cannot be read; clear it, or write it as {"lion": ["L AY N"]}""")
    return taught


def count_trials(path: Path) -> int:
    """Read the whole file once, so that one past a limit is refused before any row is judged."""
    count = sum(1 for _ in islice(_rows(path), MOST_ROWS + 1))
    if count > MOST_ROWS:
        raise UserError(f"{path} has more than the limit of {MOST_ROWS:,} rows; split it")
    if not count:
        raise UserError(f"{path} has no rows below its header; add one for each recording")
    return count


def read_trials(path: Path, options: Options) -> Iterator[Trial | BadRow]:
    """One row at a time. Raises UserError for a fault of the whole file."""
    ohs = options.deck.names(OH) if options.deck else (OH,)
    decks = cache(load_deck)
    for line, row, overflows in _rows(path, ohs):
        audio = row["audio"]
        try:
            if not audio:
                raise NotationError("no recording is named; fill in 'audio'")
            if "\ufffd" in audio:
                raise NotationError("the recording's name is not UTF-8; save the file as 'CSV UTF-8'")
            if options.learns and "\ufffd" in row.get("player", ""):
                raise NotationError("the player's name is not UTF-8; save the file as 'CSV UTF-8'")
            if options.learns and row.get("prompted", "").casefold() not in _YES + _NO:
                raise NotationError(f"'prompted' is {row['prompted'][:40]!r}; write yes or no")
            if overflows and row.get("table"):
                raise NotationError("the row has more cells than the header; put the table in double quotes")
            names_a_deck = row.get("deck", "").lower().endswith(".toml") and not options.deck
            own = decks(_find(path.parent, row["deck"])) if names_a_deck else None
            yield trial_from(row, _find(path.parent, audio), options, own, _voice(path.parent, row.get("voice", "")))
        except (NotationError, UserError) as error:
            yield BadRow(audio, f"line {line}: {error}")


def _voice(folder: Path, cell: str) -> Path | None:
    """A cell that names no recording, such as "Ann", is someone's own note under the same heading."""
    path = _find(folder, cell)
    return path if SOUND_SUFFIXES.fullmatch(path.suffix) or (cell and os.path.isfile(path)) else None  # noqa: PTH113


def _find(folder: Path, audio: str) -> Path:
    """A folder that came from Windows has backslashes, and one from macOS may spell accents as two characters."""
    slashed = audio.replace("\\", "/")
    forms = (slashed, unicodedata.normalize("NFC", slashed), unicodedata.normalize("NFD", slashed))
    spellings = [os.fsdecode(name.encode()) for name in (audio, *forms)]  # names on disk are UTF-8 in any locale
    return next((folder / name for name in spellings if os.path.exists(folder / name)), folder / audio)  # noqa: PTH110


def _rows(path: Path, ohs: tuple[str, ...] = ()) -> Iterator[tuple[int, dict[str, str], bool]]:
    """Each row's line number, its cells in our columns, and whether it runs on past the header."""
    try:
        if not path.is_file():
            raise UserError(f"{path} {'is not a file' if path.exists() else 'does not exist'}; check its name")
        if path.stat().st_size > LARGEST_FILE_MB * 1_000_000:
            raise UserError(f"{path} is larger than the limit of {LARGEST_FILE_MB} MB; split it")
        # Bytes that are not UTF-8 do no harm in a column that we skip.
        with path.open(encoding="utf-8-sig", errors="replace", newline="") as file:
            yield from _rows_below_header(path, _lines(path, file), ohs)
    except OSError as error:
        raise UserError(f"{path} cannot be read ({error.strerror}); check its name and permissions") from error


def _rows_below_header(
    path: Path, lines: Iterator[str], ohs: tuple[str, ...]
) -> Iterator[tuple[int, dict[str, str], bool]]:
    header_line, header, separator = _header(path, lines)
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=True)
    line = header_line + 1
    try:
        for raw in reader:
            if not any(raw[len(header) :]):  # Excel can end each row with 16,000 empty cells
                del raw[len(header) :]
            if any(len(cell) > LONGEST_FIELD for cell in raw):
                raise UserError(_too_long(path, line))
            cells = _without_empty_end([cell.strip() for cell in raw])
            if separator == ",":
                _rejoin(header, cells, ohs)
            row = {name: cell for name, cell in zip(header, cells, strict=False) if name in _COLUMNS + _SETTINGS}
            if any(map(row.get, _COLUMNS)) and not all(cell.casefold() == name for name, cell in row.items()):
                yield line, {"audio": ""} | row, separator == "," and len(cells) > len(header)
            line = header_line + reader.line_num + 1
    except csv.Error as error:
        if "field limit" in str(error):
            raise UserError(_too_long(path, line)) from error
        raise UserError(f"{path}, line {line}: a double quote is not closed or is misplaced; correct it") from error


def _rejoin(header: list[str], cells: list[str], ohs: tuple[str, ...]) -> None:
    """Mend a last column that was typed with commas and no quotes: a table, or `Oh, oh, pink`."""
    last = len(header) - 1
    while len(cells) > len(header) and (
        header[last] == "table"
        or (header[last] == "expected" and unicodedata.normalize("NFC", cells[last]).lower().endswith(ohs))
    ):
        cells[last : last + 2] = [", ".join(cells[last : last + 2])]


def _too_long(path: Path, line: int) -> str:
    return f"{path}, line {line}: a field is longer than the limit of {LONGEST_FIELD:,} characters; shorten it"


def _header(path: Path, lines: Iterator[str]) -> tuple[int, list[str], str]:
    """The header's line number, its names and its separator. Titles and empty rows may come before it."""
    number = 0
    for number, line in enumerate(islice(lines, HEADER_WITHIN_LINES), 1):
        # Only what stands around our own column is sniffed: other headings may hold commas of their own.
        # Long runs of empty cells lose their middle, since both searches take the square of a run's length.
        shortened = re.sub(r"(\W{60})\W+(\W{60})", r"\1\2", line)
        for sample in re.findall(r"\W*\baudio\b\W*", shortened, re.IGNORECASE):
            try:
                separator = csv.Sniffer().sniff(sample, _SEPARATORS).delimiter
            except csv.Error:
                continue
            cells = next(csv.reader([line], delimiter=separator, skipinitialspace=True))
            names = _without_empty_end([cell.strip().casefold() for cell in cells])
            if "audio" in names and ("expected" in names or "table" in names):
                if twice := [name for name in _COLUMNS if names.count(name) > 1]:
                    raise UserError(f"{path}, line {number}: two columns are headed '{twice[0]}'; rename one")
                return number, names, separator
    raise UserError(
        f"{path} {'has no header that can be read' if number else 'is empty'}; "
        "it needs the columns 'audio' and 'expected' (or 'table'), saved as 'CSV UTF-8'"
    )


def _lines(path: Path, file: TextIO) -> Iterator[str]:
    for number, line in enumerate(iter(lambda: file.readline(LONGEST_LINE + 1), ""), 1):
        if len(line) > LONGEST_LINE:
            limits = f"{LONGEST_LINE:,} characters ({LONGEST_FIELD:,} a field)"
            raise UserError(f"{path}, line {number}: the line is longer than the limit of {limits}; shorten it")
        yield line


def _without_empty_end(cells: list[str]) -> list[str]:
    while cells and not cells[-1]:
        cells.pop()
    return cells
