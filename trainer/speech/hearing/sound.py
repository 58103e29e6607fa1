"""A segment, and all that is measured of it before it is known who is playing."""

from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from trainer import tuning
from trainer.speech.audio.samples import RATE, Audio
from trainer.speech.engines.base import Hypothesis, Token
from trainer.speech.hearing.detector import BAND_HZ, HOP, HOP_MS, Is
from trainer.speech.hearing.room import Room, syllable_db
from trainer.speech.hearing.segments import Segment
from trainer.speech.hearing.stream import Stream
from trainer.speech.phones import phone_chances
from trainer.speech.speakers.prints import VoicePrint, VoiceSample, sample_of
from trainer.speech.takes.encoder import ROW_MS, in_take_space, layers
from trainer.speech.takes.matching import LONGEST_TAKE_ROWS
from trainer.speech.weights import Floats

LEAD_HOPS, TAIL_HOPS = 6, 3  # of the room, which the engine is given too
MOST_PIECES, SHORTEST_PIECE_HOPS = 4, 7
MUFFLED_HZ, MUFFLED_SHARE, FAINT_HISS_SHARE, OVER_THE_HISS = 2600, 1e-5, 3e-4, 1.12
_DITHER = np.random.default_rng(0).standard_normal(RATE).astype(np.float32) * 1e-4  # the model never met pure zeros


class Encoding(NamedTuple):
    """Each has a row every ROW_MS."""

    rows: Floats
    phones: Floats


@dataclass(frozen=True, eq=False)
class Sound:
    """The arrays have a row per hop. Times count from its own first hop; `from_card` converts them."""

    at_ms: NDArray[np.intp]  # from the card
    end_ms: int  # of the voice
    samples: Audio
    powers: Floats
    chances: Floats
    room: Room
    background: VoicePrint | None = None  # from before the card
    hypotheses: tuple[Hypothesis, ...] = ()

    @staticmethod
    def of(segment: Segment, stream: Stream, card_ms: int, closes_pauses: bool = False) -> "Sound":
        """`closes_pauses` is for a player whose words may break in the middle."""
        first, last = max(segment.start - LEAD_HOPS, stream.oldest), min(segment.end + TAIL_HOPS, stream.now)
        hops, chances = np.arange(first, last), stream.chances(first, last)
        is_pause = (hops > segment.start) & (hops < segment.end) & (chances[:, Is.VOICE] < 0.3) & closes_pauses
        kept = np.convolve(is_pause, np.ones(3))[1:-1] < 3
        return Sound(
            hops[kept] * HOP_MS - card_ms,
            int(kept[: segment.end - first].sum()) * HOP_MS,
            stream.samples(first, last)[kept],
            stream.powers(first, last)[kept],
            chances[kept],
            Room.before(segment.start, stream),
        )

    def from_card(self, ms: int) -> int:
        hop = min(max(ms // HOP_MS, 0), len(self.at_ms) - 1)
        return int(self.at_ms[hop]) + ms - hop * HOP_MS

    def hops(self, start_ms: int, end_ms: int) -> slice:
        """Never empty."""
        first = min(max(round(start_ms / HOP_MS), 0), len(self.at_ms) - 1)
        return slice(first, max(round(end_ms / HOP_MS), first + 1))

    @property
    def voice(self) -> Floats:
        return self.chances[:, Is.VOICE]

    @cached_property
    def start_ms(self) -> int:
        return min(int(np.argmax(self.voice > self.voice.max() / 2)) * HOP_MS, self.end_ms - HOP_MS)

    @cached_property
    def level_db(self) -> Floats:
        return syllable_db(self.powers)

    @cached_property
    def loudness_db(self) -> float:
        return float(self.level_db[self.voice >= self.voice.max() / 2].max())

    @property
    def is_muffled(self) -> bool:
        """Where one consonant differs from another, it has nothing, or only the microphone's faint hiss."""
        powers, is_high = self.powers[self.voice >= self.voice.max() / 2].mean(axis=0), BAND_HZ > MUFFLED_HZ
        is_hiss = powers[is_high].sum() < OVER_THE_HISS * self.room.powers[is_high].sum()
        return bool(powers[is_high].sum() < powers.sum() * (FAINT_HISS_SHARE if is_hiss else MUFFLED_SHARE))

    @property
    def audio(self) -> Audio:
        """At the level that the engine hears best. Softer among talkers, whom it then takes for silence."""
        peak_db = tuning.ENGINE_PEAK_DB - tuning.AMONG_TALK_DB * self.room.talk
        audio, gain = self.samples.ravel(), np.float32(10 ** ((peak_db - self.loudness_db) / 20))
        return np.asarray((audio - audio.mean()) * gain + np.resize(_DITHER, len(audio)))

    @cached_property
    def encoding(self) -> Encoding:
        rows = list(layers(self.audio))
        return Encoding(in_take_space(rows[-1]), phone_chances(rows))

    def take(self, word: Token) -> Floats:
        """The engine's edges are rough, so one that is near the voice's own is moved there."""
        near_ms = LEAD_HOPS * HOP_MS
        start_ms = self.start_ms if word.start_ms < self.start_ms + near_ms else word.start_ms
        end_ms = self.end_ms if word.end_ms > self.end_ms - near_ms else word.end_ms
        first = min(start_ms // ROW_MS, len(self.encoding.rows) - 1)
        return self.encoding.rows[first : max(end_ms // ROW_MS, first + 1)][:LONGEST_TAKE_ROWS]

    @cached_property
    def pieces(self) -> dict[tuple[int, int], VoiceSample]:
        """The voice in each stretch between the words of the best hypotheses, which may be different people's."""
        edges_ms = [0, len(self.at_ms) * HOP_MS]
        for token in (token for hypothesis in self.hypotheses[:3] for token in hypothesis.tokens):
            for at_ms in (token.start_ms, token.end_ms):
                tried = sorted([*edges_ms, at_ms])
                voiced = (self.voice[self.hops(*span)].sum() for span in pairwise(tried))
                if len(edges_ms) <= MOST_PIECES and min(voiced) >= SHORTEST_PIECE_HOPS:
                    edges_ms = tried
        return {span: self.sample(*span) for span in pairwise(edges_ms)}

    def samples_of(self, words: tuple[Token, ...]) -> list[VoiceSample]:
        return [each for (start, end), each in self.pieces.items() if any(start <= w.middle_ms < end for w in words)]

    def sample(self, start_ms: int, end_ms: int) -> VoiceSample:
        hops = self.hops(max(start_ms, self.start_ms - 2 * HOP_MS), end_ms)
        return sample_of(self.samples.ravel()[hops.start * HOP : hops.stop * HOP], float(self.level_db[hops].max()))
