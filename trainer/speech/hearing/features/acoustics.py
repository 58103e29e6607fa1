"""The features that come from the sound itself and from the detector."""

from functools import cache
from math import log, sqrt

import numpy as np

from trainer.speech.audio.pitch import periods
from trainer.speech.hearing.detector import BAND_HZ, HOP, HOP_MS, Is, decibels
from trainer.speech.hearing.features import Features, Span, odds, within
from trainer.speech.hearing.sound import Sound

_FIRST_FORMANT = (BAND_HZ > 500) & (BAND_HZ < 1500)


class AcousticEvidence:
    def __init__(self, sound: Sound) -> None:
        self._sound, power = sound, sound.powers.sum(axis=1)
        self._under_peak_db = sound.loudness_db - decibels(power)
        self._voicing = periods(sound.samples.ravel(), np.arange(len(power)) * HOP + HOP // 5)[1]
        self._shut_db = decibels(power / sound.powers[:, _FIRST_FORMANT].sum(axis=1))  # a hum
        self.of_word, self.left_by = cache(self._of_word), cache(self._left_by)

    def of_sound(self) -> Features:
        sound, room = self._sound, self._sound.room
        change_db = abs(np.gradient(decibels(sound.powers[:, :40]), axis=0)).mean(axis=1)
        return {
            "length": log(sound.end_ms - sound.start_ms),
            "surest voice": odds(float(sound.voice.max())),
            "voice": sqrt(sound.voice.sum()),
            "voice at the card": float(sound.voice.max(where=sound.at_ms < -HOP_MS, initial=0)),
            "change": min(float(change_db[self._under_peak_db < 6].mean()), 6),
            "over its lead": within(float(np.median(self._under_peak_db[:4])), -10, 35),
            "over the room": within(sound.loudness_db - room.usual_db, -10, 45),
            "over the room's ceiling": within(sound.loudness_db - room.ceiling_db, -10, 30),
            "room's depth": min(room.ceiling_db - room.floor_db, 65),
            "room's floor": within(room.floor_db, -105, -75),  # so low only behind a gate or noise removal
            "talk before": room.talk,
        }

    def _of_word(self, span: Span) -> Features:
        sound, (start_ms, end_ms) = self._sound, span
        hops = sound.hops(*span)
        chances, starts = sound.chances[hops], sound.chances[:, Is.START]
        means, level_db = chances.mean(axis=0).tolist(), float(sound.level_db[hops].max())
        is_body = self._under_peak_db[hops] < self._under_peak_db[hops].min() + 6
        return {
            "length": log(max(end_ms - start_ms, HOP_MS)),
            "soon after the card": within(sound.from_card(start_ms), -100, 400),
            "voicing": float(self._voicing[hops][is_body].mean()),
            "mouth shut": min(float(self._shut_db[hops][is_body].min()), 30),
            "dip before": min(float(self._under_peak_db[max(hops.start - 3, 0) : hops.start + 3].max()), 30),
            "under the peak": within(sound.loudness_db - level_db, -5, 25),
            "over the room": within(level_db - sound.room.usual_db, -10, 35),
            "over the room's ceiling": within(level_db - sound.room.ceiling_db, -10, 25),
            "voice": odds(means[Is.VOICE]),
            "surest voice": odds(float(chances[:, Is.VOICE].max())),
            "oh": odds(means[Is.OH]),
            "talk": means[Is.TALK],
            "starts a word": odds(float(starts[max(hops.start - 3, 0) : hops.start + 4].max())),
            "start inside": odds(float(chances[6:-3, Is.START].max(initial=0))),
            "gap inside": float(1 - chances[3:-3, Is.VOICE].min(initial=1)),
        }

    def _left_by(self, spans: tuple[Span, ...]) -> Features:
        """What words at these times leave unexplained."""
        sound, is_left = self._sound, np.ones(len(self._voicing), bool)
        for start_ms, end_ms in spans:
            is_left[sound.hops(start_ms - HOP_MS, end_ms + HOP_MS)] = False
        left, first = sound.chances * is_left[:, None], sound.hops(*spans[0]).start if spans else len(is_left)
        return {
            "voice left before": sqrt(left[:first, Is.VOICE].sum()),
            "voice left after": sqrt(left[first:, Is.VOICE].sum()),
            "loud left before": sqrt((is_left & (self._under_peak_db < 7))[:first].sum()),
            "loud left after": sqrt((is_left & (self._under_peak_db < 7))[first:].sum()),
            "oh left": sqrt(left[:, Is.OH].sum()),
            "start left": float(left[:, Is.START].max()),
            "loudest left": within(float(sound.level_db.max(where=is_left, initial=-200)) - sound.loudness_db, -25, 5),
        }
