"""What the player may have said in one sound. It never knows the expected call.

The engine hears words in the background and misses soft ones, so any run of a hypothesis's words is a candidate. To
those come what it did not think of: Ohs and stumbles where the detector hears words start, and each other last word.
"""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import combinations, pairwise

import numpy as np

from trainer.rules import OH
from trainer.speech.engines.base import Token
from trainer.speech.hearing.detector import HOP_MS, Is
from trainer.speech.hearing.sound import Sound
from trainer.speech.lexicon.vocabulary import OTHER, Label, Role
from trainer.speech.lexicon.words import Lexicon

Tokens = tuple[Token, ...]

UNKNOWN = Label(Role.OTHER, "[unknown]")  # a call that is none of the candidates
MOST_WORDS, MOST_OHS, MOST_RUNS = 6, 4, 24
SHORTEST_HOPS = 6  # of a word
UNLISTED_COST = 10.0


@dataclass(frozen=True)
class Candidate:
    tokens: Tokens
    cost: float = UNLISTED_COST  # the engine's, of the hypothesis that it comes from
    left_out: Tokens = ()  # of that hypothesis
    is_engines: bool = False


def is_final(label: Label, lexicon: Lexicon) -> bool:
    return label.role is Role.SLIP or label == UNKNOWN or (label.role is Role.WORD and label.text in lexicon.final)


def is_finished(tokens: Tokens, lexicon: Lexicon) -> bool:
    return any(is_final(token.label, lexicon) for token in tokens)


def has_bare_oh(lexicon: Lexicon) -> bool:
    """A vowel, which the detector knows; else the deck has put a word in its place."""
    return any(len(phones) == 1 for phones in lexicon.lead.get(OH, ()))


def key(tokens: Tokens) -> tuple[object, ...]:
    """The same for the same words. One stumble is as good as another."""
    return tuple(each.label.role if each.label.role in _STUMBLES else each.label.text for each in tokens)


_STUMBLES = {Role.FALSE_START, Role.FILLER}


def candidates(sound: Sound, lexicon: Lexicon, ohs: int) -> list[Candidate]:
    """`ohs` is how many the phones have."""
    runs = _distinct(sorted(_runs(sound), key=lambda each: each.cost + len(each.left_out)))[:MOST_RUNS]
    whole = Token(Label(Role.WORD, next(iter(lexicon.final))), sound.start_ms, sound.end_ms)
    best = next((each for each in runs if is_final(each.tokens[-1].label, lexicon)), Candidate((whole,)))
    whole = replace(whole, label=best.tokens[-1].label)
    recut = [Candidate(tokens) for tokens in _recut(sound, best.tokens[-1], whole, lexicon, ohs)]
    with_ohs = (each for each in recut if each.tokens[0].label.text == OH != each.tokens[-1].label.text)
    shapes = [best, Candidate((whole,)), *(each for each in with_ohs if len(each.tokens) == max(ohs, 1) + 1)]
    others = [
        Candidate(
            (*shape.tokens[:-1], replace(shape.tokens[-1], label=Label(Role.WORD, word))), left_out=shape.left_out
        )
        for shape in shapes
        for word in lexicon.final
    ]
    no_calls = [OTHER, UNKNOWN, Label(Role.FALSE_START, "-"), Label(Role.FILLER, "uh")]
    rest = [Candidate((replace(whole, label=label),)) for label in no_calls]
    in_time = (each for each in (*runs, *recut, *others) if not _is_before_the_card(each.tokens[0], sound))
    return _distinct([Candidate(()), *in_time, *rest])


def is_early_call(sound: Sound, lexicon: Lexicon) -> bool:
    """Its Ohs began before the card. The last word is then no answer either, unless they were somebody else's."""
    words = [token for best in sound.hypotheses[:1] for token in best.tokens if token.label.role is not Role.NOISE]
    leads = {token.label.text for token in words[:-1]}
    return bool(leads) and leads <= lexicon.lead.keys() and _is_before_the_card(words[0], sound)


def _is_before_the_card(word: Token, sound: Sound) -> bool:
    hops = sound.hops(word.start_ms - 2 * HOP_MS, word.end_ms)
    return bool(sound.voice[hops].max(where=sound.at_ms[hops] < -HOP_MS, initial=0) > sound.voice[hops].max() / 2)


def _distinct(found: list[Candidate]) -> list[Candidate]:
    firsts = {key(each.tokens): each for each in reversed(found)}
    return [each for each in found if firsts[key(each.tokens)] is each]


def _runs(sound: Sound) -> Iterator[Candidate]:
    for hypothesis in sound.hypotheses:
        spoken = tuple(token for token in hypothesis.tokens if token.label.role is not Role.NOISE)
        words = tuple(token for token in spoken if token.label != OTHER)
        runs = [words[a:b] for a, b in combinations(range(len(words) + 1), 2) if b - a <= MOST_WORDS]
        for run in (*runs, *((token,) for token in spoken if token.label == OTHER)):
            yield Candidate(run, hypothesis.cost, tuple(token for token in spoken if token not in run), is_engines=True)


def _recut(sound: Sound, last: Token, whole: Token, lexicon: Lexicon, ohs: int) -> Iterator[Tokens]:
    """The voice cut at the likeliest starts of words: into Ohs and a word, Ohs alone, or a stumble and a word."""
    starts = sound.chances[:, Is.START].copy()
    first, end = sound.start_ms // HOP_MS, sound.end_ms // HOP_MS
    cuts_ms: list[int] = []
    starts[: first + SHORTEST_HOPS] = starts[max(end - SHORTEST_HOPS + 1, 0) :] = -1
    while starts.max() > 0.02 or (len(cuts_ms) < ohs and starts.max() >= 0):
        cuts_ms.append((hop := int(np.argmax(starts))) * HOP_MS)
        starts[max(hop - SHORTEST_HOPS + 1, 0) : hop + SHORTEST_HOPS] = -1

    def cut(at_ms: list[int], before: Label, after: Label) -> Tokens:
        spans = list(pairwise([sound.start_ms, *sorted(at_ms), sound.end_ms]))
        return tuple(Token(after if span == spans[-1] else before, *span) for span in spans)

    # If the engine's last word leaves room before it, its start is trusted over the detector's.
    margin_ms = SHORTEST_HOPS * HOP_MS
    leaves_room = sound.start_ms + max(ohs, 1) * margin_ms <= last.start_ms < sound.end_ms
    before_word = (
        [last.start_ms, *(ms for ms in cuts_ms if ms <= last.start_ms - margin_ms)] if leaves_room else cuts_ms
    )
    if has_bare_oh(lexicon):
        oh = Label(Role.WORD, OH)
        yield from (cut(before_word[: count + 1], oh, whole.label) for count in range(len(before_word[:MOST_OHS])))
        yield from (cut(cuts_ms[:count], oh, oh) for count in range(len(cuts_ms[: MOST_OHS - 1]) + 1))
    if before_word:
        yield from (
            cut(before_word[:1], stumble, whole.label) for stumble in (Label(Role.FALSE_START, "-"), whole.label)
        )
