"""The first sound of a word: by the detector to a hop, and by the waveform to the millisecond where the room allows."""

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from trainer.speech.audio.samples import RATE
from trainer.speech.engines.base import Token
from trainer.speech.hearing.detector import BAND_HZ, HOP_MS, decibels
from trainer.speech.hearing.sound import Sound

STEP_MS = 2
RANGE_DB, OVER_ROOM_DB, OVER_TALK_DB = 42, 2.5, 12  # a word begins so far under its peak, or so far over the room
HIDDEN_MS_PER_DB, DOUBT_MS_PER_DB = 0.2, 5  # earlier, as a rule and at most, for what the room hides of its rise
MOST_DOUBT_MS = 100
ANOTHERS_HOPS = 12  # voice that began so long before the engine's word was somebody else's
_WINDOW = np.hanning(192)
_HERTZ = np.fft.rfftfreq(len(_WINDOW), 1 / RATE)[2:-8]


def onset_ms(sound: Sound, word: Token) -> tuple[int, int]:
    """From the card, and how much earlier it may have been.

    It looks only where the detector hears some voice, so a click before a gap stays out.
    """
    hops = sound.hops(word.start_ms, word.end_ms)
    peak = sound.voice[hops].max()
    body = hops.start + int(np.argmax(sound.voice[hops] >= peak / 2))
    sure, faint = (int(np.flatnonzero(sound.voice[:body] < peak * share).max(initial=-1)) + 1 for share in (0.5, 0.04))
    if sure < hops.start - ANOTHERS_HOPS:
        return sound.from_card(word.start_ms), 0
    first_ms, per_ms = max(faint - 1, 0) * HOP_MS, RATE // 1000
    audio = np.pad(sound.samples.ravel(), len(_WINDOW) // 2, "reflect")
    windows = sliding_window_view(audio - audio.mean(), len(_WINDOW))[:: STEP_MS * per_ms]
    powers = abs(np.fft.rfft(windows * _WINDOW)[:, 2:-8]) ** 2 + 1e-12
    room = np.interp(_HERTZ, BAND_HZ, sound.room.powers / np.gradient(BAND_HZ))
    level_db = decibels(powers @ (1 / room))
    room_db = np.percentile(level_db[: max(sure * HOP_MS // STEP_MS, 1)], 30)
    threshold_db = max(room_db + OVER_ROOM_DB + OVER_TALK_DB * sound.room.talk, level_db.max() - RANGE_DB)
    # Back from inside the word, for as long as more is sound than not.
    inside_ms = (sure + 2) * HOP_MS
    votes = np.clip(level_db[first_ms // STEP_MS : inside_ms // STEP_MS] - threshold_db, -3, 3)[::-1].cumsum()
    hidden_db = max(threshold_db - level_db.max() + RANGE_DB, 0)
    # It is no later than the detector's hop, and the earlier in that hop the more the room hides.
    latest_ms = sure * HOP_MS + max(round(HOP_MS - STEP_MS * hidden_db), 0)
    found_ms = min(inside_ms - STEP_MS * int(votes.argmax()), latest_ms) - round(HIDDEN_MS_PER_DB * hidden_db)
    return sound.from_card(found_ms), min(round(DOUBT_MS_PER_DB * hidden_db), MOST_DOUBT_MS)
