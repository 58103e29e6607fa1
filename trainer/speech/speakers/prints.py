"""Voice prints, and how much more a sound is like one than like somebody else."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from math import log
from statistics import median

import numpy as np

from trainer.speech.audio.samples import Audio
from trainer.speech.speakers.encoder import features
from trainer.speech.weights import weights

DIMENSIONS = 48
KNOWN_AFTER_CALLS, KEPT_CALLS = 3, 12
WORD_MS = 450  # as long as the words that the PLDA was fitted on
LOUDER_SHARE = 0.25
# A likeness is one feature of the scorer's, which corrects its scale; these only weigh its parts against each other.
TIMBRE_WEIGHT, PITCH_WEIGHT, OTHER_PLAYER_ODDS = 0.5, 0.7, 0.25
PITCH_SPREAD = 0.15  # of the logarithm of one person's pitch


@dataclass(frozen=True)
class VoiceSample:
    """Of one stretch of speech. Its sound cannot be made again from it."""

    point: tuple[float, ...]  # in the PLDA's space
    length_ms: int
    pitch_hz: float | None
    loudness_db: float  # of its loudest syllable


@dataclass(frozen=True)
class VoicePrint:
    """What is known of one player's voice. Before it has enough calls, that is only how loud they are."""

    calls: tuple[VoiceSample, ...] = ()
    usual_db: float | None = None
    is_known: bool = False  # well enough to tell it from others

    def with_call(self, call: VoiceSample) -> "VoicePrint":
        calls = (*self.calls, call)[-KEPT_CALLS:]
        return replace(self, calls=calls, is_known=self.is_known or len(calls) >= KNOWN_AFTER_CALLS)

    def with_level(self, level_db: float) -> "VoicePrint":
        """Down at once and up slowly: one shout must not make the player's usual voice seem far away."""
        usual_db = level_db if self.usual_db is None else self.usual_db
        return replace(self, usual_db=min(level_db, usual_db + LOUDER_SHARE * (level_db - usual_db)))


@dataclass(frozen=True)
class CallVoice:
    """The voice in which a turn's call was made."""

    sample: VoiceSample
    likeness: float  # to the player's print; infinite while that is not known
    is_taken: bool  # for the player's


def sample_of(audio: Audio, loudness_db: float) -> VoiceSample:
    found, plda = features(audio), weights("speakers/plda")
    point = (found.vector - plda["mean"]) @ plda["projection"]
    return VoiceSample(tuple(point.tolist()), found.length_ms, found.pitch_hz, loudness_db)


def joined(samples: Sequence[VoiceSample]) -> VoiceSample:
    """As one stretch."""
    lengths_ms = [each.length_ms for each in samples]
    point = np.dot(lengths_ms, [each.point for each in samples]) / sum(lengths_ms)
    pitches_hz = [each.pitch_hz for each in samples if each.pitch_hz]
    loudness_db = max(each.loudness_db for each in samples)
    return VoiceSample(tuple(point.tolist()), sum(lengths_ms), median(pitches_hz) if pitches_hz else None, loudness_db)


def likeness(sample: VoiceSample, voice: VoicePrint, others: Sequence[VoicePrint] = ()) -> float:
    """The log likelihood ratio, in nats: this player, against a stranger or one of the `others`."""
    rivals = [_against_a_stranger(sample, other) + log(OTHER_PLAYER_ODDS) for other in others if other.is_known]
    return _against_a_stranger(sample, voice) - float(np.logaddexp.reduce([0.0, *rivals]))


def _against_a_stranger(sample: VoiceSample, voice: VoicePrint) -> float:
    known = joined(voice.calls)
    return TIMBRE_WEIGHT * _timbre(sample, known) + PITCH_WEIGHT * _pitch(sample, known)


def _timbre(sample: VoiceSample, known: VoiceSample) -> float:
    """Two-covariance PLDA. More speech tells more, but only up to a point: a voice changes from minute to minute."""
    between, point = weights("speakers/plda")["between"], np.array(sample.point)
    told = between * min(known.length_ms / WORD_MS, 5)
    within = max(WORD_MS / sample.length_ms, 0.7)
    same, different = between / (1 + told) + within, between + within
    error = point - told / (1 + told) * np.array(known.point)
    return float((point**2 / different - error**2 / same + np.log(different / same)).sum() / 2)


def _pitch(sample: VoiceSample, known: VoiceSample) -> float:
    """It never counts for much: an excited voice rises, and a measured pitch can be an octave out."""
    if not (sample.pitch_hz and known.pitch_hz):
        return 0.0
    apart = log(sample.pitch_hz / known.pitch_hz)
    return log(0.15 + 2.5 * float(np.exp(-((apart / PITCH_SPREAD) ** 2) / 2)))
