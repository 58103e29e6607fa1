"""Gives each segment since a card to the engine, as soon as it seems to have ended."""

from dataclasses import replace

import numpy as np

from trainer import tuning
from trainer.speech.ear import Ask
from trainer.speech.engines.base import Decoder, Hypothesis
from trainer.speech.hearing.detector import HOP_MS, LAGS, Detector, Is, decibels
from trainer.speech.hearing.room import STEADY_DB, background_print
from trainer.speech.hearing.segments import Segment, Segmenter
from trainer.speech.hearing.sound import TAIL_HOPS, Sound
from trainer.speech.hearing.stream import Stream
from trainer.speech.lexicon.vocabulary import Role
from trainer.speech.own_voice import is_played
from trainer.speech.speakers.prints import VoicePrint

BEFORE_CARD_HOPS = 20  # enough to know a sound that began before the card
PAUSE_HOPS = 5  # so long a quiet parts it from what follows the card
CUT_DB = 8  # no word starts so near its peak


class Sounds:
    """The segments since a card, decoded. One that goes on after it was decoded is decoded anew."""

    def __init__(self, stream: Stream, card_ms: int, first: int, decode: Decoder, ask: Ask) -> None:
        """`card_ms` is the card's place in the stream, and nothing before the hop `first` is this turn's."""
        self.decoded: list[Sound] = []
        self.speaking_since_ms: int | None = None  # of voice that has not been decoded yet
        self._stream, self._card_ms, self._first, self._decode, self._ask = stream, card_ms, first, decode, ask
        self._last: Segment | None = None
        self._before_last: list[Sound] = []
        self._segmenter: Segmenter | None = None
        self._background: VoicePrint | None = None

    @property
    def now_ms(self) -> int:
        return self._stream.now * HOP_MS - self._card_ms

    def step(self, at_once: bool = False) -> None:
        """The engine runs a little way into a quiet, so that it has finished by the time that ends the call."""
        now, self.speaking_since_ms = self._stream.now, None
        if self._segmenter is None and self.now_ms > LAGS * HOP_MS:  # the detector has said its last on the card's hop
            self._segmenter = self._segmenter_from_a_pause()
            self._background = background_print(self._card_ms // HOP_MS, self._stream)
        for segment in self._segmenter.newest() if self._segmenter else ():
            last = self._last if self._last and segment.start < self._last.end else None
            if last and segment.end < last.end + TAIL_HOPS:
                is_pending = self._is_rising(segment)
            elif not (is_pending := now < segment.end + TAIL_HOPS and not (at_once or segment.is_over)):
                self._add(segment, self._before_last if last else self.decoded)
            if is_pending:
                self.speaking_since_ms = segment.start * HOP_MS - self._card_ms

    def faded_ms(self, sound: Sound) -> int:
        """From the card, as far as is known by now. The detector ends a word before a soft "n" or "s" has died away."""
        end_ms, faint_db = sound.from_card(sound.end_ms), sound.loudness_db - tuning.FADED_DB
        end, audible_db = (end_ms + self._card_ms) // HOP_MS, max(faint_db, sound.room.ceiling_db + STEADY_DB)
        hops = end, end + tuning.GAP_MS // HOP_MS
        is_voice = self._stream.chances(*hops)[:, Is.VOICE] > tuning.LEAST_VOICE / 2
        tail = np.flatnonzero(is_voice & (decibels(self._stream.powers(*hops).sum(axis=1)) > audible_db))
        hidden_ms = min(round(tuning.FADING_MS_PER_DB * (audible_db - faint_db)), TAIL_HOPS * HOP_MS)
        return end_ms + max(int(tail.max(initial=-1) + 1) * HOP_MS, hidden_ms)

    def _segmenter_from_a_pause(self) -> Segmenter:
        card, is_patient = self._card_ms // HOP_MS, self._ask.leniency.forgive_stutters
        first = max(card - BEFORE_CARD_HOPS, self._first, self._stream.oldest)
        is_quiet = self._stream.chances(first, card + PAUSE_HOPS)[:, Is.VOICE] < 2 * tuning.LEAST_VOICE
        pauses = [at for at in range(len(is_quiet) - PAUSE_HOPS + 1) if is_quiet[at : at + PAUSE_HOPS].all()]
        return Segmenter(
            self._stream, first + max(pauses, default=0), tuning.PATIENT_MS if is_patient else tuning.GAP_MS
        )

    def _is_rising(self, segment: Segment) -> bool:
        """The detector is not yet sure of a next word, but has begun to hear it."""
        voice = self._stream.chances(segment.end, self._stream.now)[:, Is.VOICE]
        return not segment.is_over and voice[-2:].max() > voice.min() + 1.5 * tuning.LEAST_VOICE

    def _add(self, segment: Segment, earlier: list[Sound]) -> None:
        sound = Sound.of(segment, self._stream, self._card_ms, closes_pauses=self._ask.leniency.forgive_stutters)
        if sound.voice.sum() > 1 and sound.from_card(sound.end_ms) > 0:
            self._last, self._before_last = segment, earlier
            audio = sound.audio
            # A recording may start inside the last call, which the detector then takes for a talker in the room.
            if is_cut := sound.at_ms[0] == self._card_ms == 0 and sound.level_db[0] > sound.loudness_db - CUT_DB:
                self._stream.detector = Detector()
            self.decoded = earlier
            if not (is_cut or is_played(audio, self._ask.played)):
                hypotheses = _for_player(self._decode(audio), self._ask.player)
                self.decoded = [*earlier, replace(sound, background=self._background, hypotheses=hypotheses)]


def _for_player(hypotheses: list[Hypothesis], player: str) -> tuple[Hypothesis, ...]:
    """Without pronunciations that another player taught."""
    own = [
        each
        for each in hypotheses
        if all(token.label.role is not Role.WORD or token.label.of in ("", player) for token in each.tokens)
    ]
    return tuple(Hypothesis(each.tokens, each.cost - own[0].cost) for each in own)
