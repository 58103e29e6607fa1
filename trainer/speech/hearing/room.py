"""What the room has sounded like of late, apart from near voices."""

from dataclasses import dataclass

import numpy as np

from trainer.speech.hearing.detector import Is, decibels
from trainer.speech.hearing.stream import Stream
from trainer.speech.speakers.prints import VoicePrint, sample_of
from trainer.speech.weights import Floats

LEVEL_HOPS, PRINT_HOPS = 75, 150  # how far back each looks
SAMPLES, SAMPLE_HOPS, ECHO_HOPS = 3, 25, 10
SYLLABLE_HOPS = 5
STEADY_DB = 3
REMOVED_DB, SOME_TALK = -95, 0.15  # no microphone's own hiss is so faint


@dataclass(frozen=True, eq=False)
class Room:
    powers: Floats  # the usual one of each band
    floor_db: float
    usual_db: float
    ceiling_db: float
    talk: float  # the share of the time

    @property
    def may_hide_a_call(self) -> bool:
        """Noise removal is at work on a talker or music, which it often keeps in the call's place."""
        return self.floor_db < REMOVED_DB and self.talk > SOME_TALK

    @staticmethod
    def before(hop: int, stream: Stream) -> "Room":
        hops = hop - LEVEL_HOPS, max(hop - 2, stream.oldest + 1)
        voice, talk = stream.chances(*hops)[:, [Is.VOICE, Is.TALK]].T
        powers = stream.powers(*hops)[voice <= max(voice.min(), 0.5)]  # a quick player's calls fill most of the time
        usual, (floor_db, ceiling_db) = np.median(powers, axis=0), np.percentile(decibels(powers.sum(axis=1)), [10, 90])
        return Room(usual, float(floor_db), float(decibels(usual.sum())), float(ceiling_db), float(talk.mean()))


def syllable_db(powers: Floats) -> Floats:
    """The level around each hop."""
    power = np.convolve(powers.sum(axis=1), np.ones(SYLLABLE_HOPS) / SYLLABLE_HOPS)
    return decibels(power[SYLLABLE_HOPS // 2 :][: len(powers)])


def background_print(hop: int, stream: Stream) -> VoicePrint | None:
    """Of the loudest talk or music before a hop. A gain may lift that to a call's level, but not change its voice."""
    chances, samples = stream.chances(hop - PRINT_HOPS, hop), stream.samples(hop - PRINT_HOPS, hop)
    if len(chances) < SAMPLE_HOPS:
        return None
    level_db = syllable_db(stream.powers(hop - PRINT_HOPS, hop))
    far = np.flatnonzero(np.convolve(chances[:, Is.VOICE] > 0.9, np.ones(2 * ECHO_HOPS + 1), "same") == 0)
    count = min(len(far) // SAMPLE_HOPS, SAMPLES)
    if not count or (np.ptp(np.percentile(level_db[far], [10, 90])) < STEADY_DB and chances[:, Is.TALK].mean() < 0.1):
        return None
    loudest = np.sort(far[np.argsort(level_db[far])[-count * SAMPLE_HOPS :]]).reshape(count, -1)
    return VoicePrint(tuple(sample_of(samples[each].ravel(), float(level_db[each].max())) for each in loudest))
