"""The features that say whose voice it is: the player's, the background's, or one and the same throughout."""

from collections.abc import Sequence
from functools import cache
from math import asinh, log

from trainer.speech.ear import Ask
from trainer.speech.hearing.features import Features, Span, within
from trainer.speech.hearing.sound import Sound
from trainer.speech.speakers.prints import VoicePrint, VoiceSample, joined, likeness

Samples = tuple[VoiceSample, ...]


def _like(samples: Samples, voice: VoicePrint | None, others: Sequence[VoicePrint] = ()) -> float:
    return asinh(likeness(joined(samples), voice, others) / 3) if samples and voice and voice.calls else 0.0


class VoiceEvidence:
    def __init__(self, sound: Sound, ask: Ask) -> None:
        self._sound, self._ask = sound, ask
        self._print = ask.voice if ask.voice and ask.voice.is_known else None
        self._pieces = sound.pieces if self._print or sound.background else {}  # they take time
        self._all, self._whose = tuple(self._pieces.values()), cache(self._whose_are)
        self.of_words = cache(self._of_words)

    @property
    def stranger(self) -> VoiceSample | None:
        """The sound's voice, if the player has a print and it is like nobody's at the table."""
        if self._print is None:
            return None
        sample, known = joined(self._all), (self._print, *self._ask.other_voices)
        return None if any(each.is_known and likeness(sample, each) > 0 for each in known) else sample

    def of_word(self, span: Span) -> Features:
        return self._whose(self._in((span,)))

    def _of_words(self, spans: tuple[Span, ...]) -> Features:
        own = self._in(spans)
        rest = tuple(each for each in self._all if each not in own)
        return {
            **self._whose(own),
            **self._whose(rest, "the rest's "),
            "leaves a piece": bool(rest),
            "one voice": _like(own[:-1], VoicePrint(own[-1:])),
            "one voice with the rest": _like(rest, VoicePrint(own)),
        }

    def of_sound(self) -> Features:
        sound, usual_db = self._sound, self._ask.voice.usual_db if self._ask.voice else None
        pitch_hz = joined(self._all).pitch_hz if self._print else None
        usual_hz = joined(self._print.calls).pitch_hz if self._print else None
        background_db = joined(sound.background.calls).loudness_db if sound.background else None
        return {
            **self._whose(self._all),
            "has a print": self._print is not None,
            "best likeness": max((self._whose((each,))["likeness"] for each in self._all), default=0),
            "like another player": _like(self._all, self._print) - self._whose(self._all)["likeness"],
            "shouted": within(log(pitch_hz / max(1.2 * usual_hz, 250)), 0, 0.3) if pitch_hz and usual_hz else 0,
            "has a usual level": usual_db is not None,
            "under the usual level": 0 if usual_db is None else within(usual_db - sound.loudness_db, -10, 25),
            "has a background": background_db is not None,
            "over the background": 0 if background_db is None else within(sound.loudness_db - background_db, -10, 20),
        }

    def beside(self, other: "VoiceEvidence | None") -> Features:
        return self._whose(other._all if other else (), "another sound's ")

    def _in(self, spans: tuple[Span, ...]) -> Samples:
        return tuple(each for (a, b), each in self._pieces.items() if any(a <= sum(span) // 2 < b for span in spans))

    def _whose_are(self, samples: Samples, named: str = "") -> Features:
        return {
            f"{named}likeness": _like(samples, self._print, self._ask.other_voices),
            f"{named}likeness to the background": _like(samples, self._sound.background),
        }
