"""The features that come from the phones."""

from functools import cache
from math import sqrt

import numpy as np

from trainer.rules import OH
from trainer.speech.engines.base import Token
from trainer.speech.hearing.candidates import Candidate, has_bare_oh
from trainer.speech.hearing.features import Features, Span
from trainer.speech.hearing.sound import Sound
from trainer.speech.lexicon.vocabulary import FILLERS
from trainer.speech.lexicon.words import Lexicon, spelled_out
from trainer.speech.phones import BLANK, HIGHEST_COST, cost_of, word_costs
from trainer.speech.takes.encoder import ROW_MS


class PhoneEvidence:
    """What the phones say of each word: in each candidate's place for it, anywhere, and as all but the Ohs."""

    def __init__(self, sound: Sound, lexicon: Lexicon, found: list[Candidate]) -> None:
        ways = {text: spelled_out(each) for text, each in FILLERS.items()} | {**lexicon.words, **lexicon.slips}
        ways |= {OH: ((OH,),)} if has_bare_oh(lexicon) else {}
        spans = list(dict.fromkeys((token.start_ms, token.end_ms) for each in found for token in each.tokens))
        self._chances, self._at_ms = (chances := sound.encoding.phones), (np.arange(len(chances)) + 0.5) * ROW_MS
        self._blank, self._lead = cost_of(chances, BLANK), cost_of(chances, BLANK, OH)
        self._new = np.maximum(np.diff(chances, axis=0, prepend=0), 0)[:, 1:]  # a symbol may last several rows
        before = [self._blank * (self._at_ms > start_ms + ROW_MS) for start_ms, _ in spans]
        after = [self._blank * (self._at_ms < end_ms - ROW_MS) for _, end_ms in spans]
        free = np.zeros_like(self._blank)
        edges = np.array([*before, free, self._lead]), np.array([*after, free, self._blank])
        costs = [dict(zip(ways, row, strict=True)) for row in word_costs(chances, (*ways.values(),), *edges).tolist()]
        *in_spans, self._anywhere, self._as_the_call = (
            (each, sorted(map(each.__getitem__, lexicon.final))) for each in costs
        )
        self._in_span, self._final = dict(zip(spans, in_spans, strict=True)), lexicon.final
        self._of_span, self.left_by = cache(self._in), cache(self._left_by)

    def of_word(self, token: Token) -> Features:
        text, span = token.label.text, (token.start_ms, token.end_ms)
        costs, finals = self._in_span[span]
        return {
            "phones' cost": sqrt(costs.get(text, 0)),
            "phones' cost over their best word": self._margin(text, costs, finals),
            "the same, anywhere": self._margin(text, *self._anywhere),
            "the same, as the call": self._margin(text, *self._as_the_call),
            "phones' cost anywhere": sqrt(self._anywhere[0].get(text, 0)),
            "phones' cost of an oh": sqrt(costs.get(OH, 0)),
            **self._of_span(*span),
        }

    def of_sound(self, engines: list[str]) -> Features:
        costs, finals = self._as_the_call
        return {
            "phones": sqrt(self._new.sum()),
            "ohs among them": min(float(self._new[:, 0].sum()), 3),
            "phones' doubt": sqrt(-np.log(self._chances.max(axis=1)).sum()),
            "phones' best call": sqrt(finals[0]),
            "its lead": sqrt(finals[1] - finals[0]),
            "engine's word behind it": sqrt(
                min((costs[w] - finals[0] for w in engines if w in self._final), default=0)
            ),
        }

    def _left_by(self, spans: tuple[Span, ...]) -> Features:
        is_left = np.ones(len(self._at_ms), bool)
        for start_ms, end_ms in spans:
            is_left &= (self._at_ms < start_ms - ROW_MS) | (self._at_ms > end_ms + ROW_MS)
        is_before = self._at_ms < (spans[0][0] if spans else 0)
        return {
            "phones left before": sqrt(self._blank @ (is_left & is_before)),
            "phones left after": sqrt(self._blank @ (is_left & ~is_before)),
            "ohs left": min(float(self._new[:, 0] @ is_left), 2),
        }

    def _in(self, start_ms: int, end_ms: int) -> Features:
        inside = (self._at_ms >= start_ms) & (self._at_ms < end_ms)
        return {
            "phones in it": sqrt((inside @ self._new).sum()),
            "ohs in it": min(float(inside @ self._new[:, 0]), 2),
            "phones' cost of nothing": sqrt(min(float(inside @ self._blank), HIGHEST_COST)),
        }

    def _margin(self, text: str, costs: dict[str, float], finals: list[float]) -> float:
        """Over the best of the other last words, and so under zero for the best."""
        rival = finals[text in self._final and costs[text] == finals[0]]
        return float(np.arcsinh((costs[text] - rival) / 5)) if text in costs else 0.0
