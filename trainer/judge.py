"""The expected call and the timed words in, a verdict out. No I/O."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum
from itertools import pairwise

from trainer import tuning
from trainer.rules import OH, Call

LIMITS_FOR_A_CALL = 3  # a call still unfinished this many limits after it began is a hesitation


class Verdict(StrEnum):
    CORRECT = "correct"
    WRONG_WORD = "wrong_word"
    WRONG_OH = "wrong_oh"
    STUTTER = "stutter"
    HESITATION = "hesitation"
    UNCLEAR = "unclear"

    @property
    def is_mistake(self) -> bool:
        return self not in (Verdict.CORRECT, Verdict.UNCLEAR)


class Kind(StrEnum):
    WORD = "word"  # a word of the game, Oh included
    FALSE_START = "false start"  # "fla-"
    FILLER = "filler"  # "um"
    OUTSIDE = "outside"  # any other speech


@dataclass(frozen=True)
class Word:
    """Something said, timed from the flip that showed the card."""

    text: str
    start_ms: int
    end_ms: int
    kind: Kind = Kind.WORD


class Ending(StrEnum):
    """Why the listening stopped."""

    FINISHED = "finished"  # a call came to its last word
    TIMED_OUT = "timed out"  # silence past the limit, before any word or after an unfinished call
    TOO_LONG = "too long"  # still unfinished, LIMITS_FOR_A_CALL limits after it began


@dataclass(frozen=True)
class Alternative:
    """Another reading of the same sound."""

    words: tuple[Word, ...]
    chance: float


@dataclass(frozen=True)
class Transcript:
    """All that was said in answer to one card. Coughs and knocks are not in it."""

    words: tuple[Word, ...]
    decided_ms: int  # when the listener stopped listening
    alternatives: tuple[Alternative, ...] = ()  # likeliest first
    doubt: float = 0.0  # the chance that the call was none of these
    ending: Ending = Ending.FINISHED
    muffled: bool = False  # the sound has nothing over 2 kHz, where words differ

    @property
    def chance(self) -> float:
        """That `words` is what was said."""
        return 1 - self.doubt - sum(each.chance for each in self.alternatives)

    @property
    def doubtful(self) -> bool:
        """There was sound that may have been a call, but it could not be made out."""
        return self.doubt > tuning.ACCEPT_OVER or (not self.words and self.chance < tuning.SILENCE_OVER)

    @property
    def text(self) -> str:
        return " ".join(word.text for word in self.words)

    @property
    def onset_ms(self) -> int | None:
        """The reaction time: the first sound of the call."""
        return self.words[0].start_ms if self.words else None

    @property
    def word_ms(self) -> int | None:
        """The start of the final word, which shows stalling on Oh."""
        return self.words[-1].start_ms if self.words else None

    @property
    def end_ms(self) -> int | None:
        return self.words[-1].end_ms if self.words else None


@dataclass(frozen=True)
class Leniency:
    """How one player is judged."""

    limit_s: float = 3.0
    forgive_stutters: bool = False

    @property
    def limit_ms(self) -> int:
        return round(self.limit_s * 1000)


STRICT = Leniency()


def judge(expected: Call, heard: Transcript, leniency: Leniency = STRICT) -> Verdict:
    """Correct if that is likely enough, and the likeliest reading's mistake only if there is hardly such a chance."""
    readings = [Alternative(heard.words, heard.chance), *heard.alternatives]
    verdict, *_ = verdicts = [_verdict(expected, each.words, heard.ending, leniency) for each in readings]
    right = sum(each.chance for each, its in zip(readings, verdicts, strict=True) if its is Verdict.CORRECT)
    needed = {Verdict.CORRECT: tuning.ACCEPT_OVER, Verdict.WRONG_OH: tuning.OTHER_OHS_OVER}
    if heard.words and right > needed.get(verdict, tuning.RUNNER_UP_OVER):
        return Verdict.CORRECT
    is_plain_stutter = verdict is Verdict.STUTTER and Kind.FILLER not in _kinds(heard.words)  # "uh" may be a laugh
    bound = tuning.STUTTER_UNDER if is_plain_stutter else tuning.BLAME_UNDER
    if heard.words and heard.words[-1].text != expected.word:  # the less sure that word, the likelier we misheard it
        bound = tuning.BLAME_UNDER - tuning.MISHEARD_SHARE * (1 - heard.chance)
    if not expected.ohs and {word.text for word in heard.words} == {OH} and heard.chance < tuning.LONE_OH_OVER:
        return Verdict.UNCLEAR  # of a short shout, often only the vowel is heard
    is_sure = verdict.is_mistake and right < bound and not (heard.doubtful or heard.muffled)
    return verdict if is_sure else Verdict.UNCLEAR


def _verdict(expected: Call, words: Sequence[Word], ending: Ending, leniency: Leniency) -> Verdict:
    if ending is Ending.TOO_LONG or _hesitated(words, leniency.limit_ms):
        return Verdict.HESITATION
    finals = [word for word in words if word.kind is Kind.WORD and word.text != OH]
    if not (finals or Kind.OUTSIDE in _kinds(words)):
        return Verdict.HESITATION

    stumbles = {Kind.FALSE_START, Kind.FILLER, Kind.OUTSIDE} if finals else {Kind.FALSE_START, Kind.FILLER}
    if (len(finals) > 1 or stumbles & _kinds(words)) and not leniency.forgive_stutters:
        return Verdict.STUTTER
    if not finals or finals[-1].text != expected.word:
        return Verdict.WRONG_WORD
    return Verdict.CORRECT if expected.ohs in _ways_to_count_ohs(words) else Verdict.WRONG_OH


def _kinds(words: Sequence[Word]) -> set[Kind]:
    return {word.kind for word in words}


def _hesitated(words: Sequence[Word], limit_ms: int) -> bool:
    if not words:
        return True
    silences = [words[0].start_ms, *(after.start_ms - before.end_ms for before, after in pairwise(words))]
    return max(silences) > limit_ms or words[-1].end_ms - words[0].start_ms > LIMITS_FOR_A_CALL * limit_ms


def _ways_to_count_ohs(words: Sequence[Word]) -> set[int]:
    """The last run of Ohs; and after a stumble all of them, since "oh, um, oh, pink" may go on or start again."""
    runs = [0]
    for before, word in pairwise([None, *words]):
        if word is not None and word.text == OH:
            if before is not None and before.text != OH:
                runs.append(0)
            runs[-1] += 1
    trailing = words[-1].text == OH  # "pink, oh" is no way to say "oh, pink"
    return set() if trailing else {runs[-1], sum(runs)}
