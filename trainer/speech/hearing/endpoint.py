"""When to stop listening: once the call is finished and likely enough, and the sooner the surer that is."""

from collections.abc import Sequence
from math import log

from trainer import tuning
from trainer.judge import Ending, Leniency
from trainer.speech.hearing.candidates import is_finished
from trainer.speech.hearing.decoding import Sounds
from trainer.speech.hearing.scorer import Reading
from trainer.speech.lexicon.vocabulary import OTHER, Role
from trainer.speech.lexicon.words import Lexicon

NOTICED_WITHIN_MS = 160  # a call that starts just in time takes this long to open a segment


def due(
    so_far: Sequence[Reading], call: Reading, sounds: Sounds, lexicon: Lexicon, leniency: Leniency
) -> tuple[int, Ending]:
    """The time from the card at which the turn ends if no more is said. `call` is what is then taken to be said."""

    def ends_the_turn(reading: Reading) -> bool:
        return is_finished(reading.tokens, lexicon) or (lexicon.unknown_words_end and bool(reading.words))

    # The limit runs anew from whatever may have been a part of the call.
    begun = (each for each in (call, *so_far) if each.words and each.tokens[-1].label != OTHER)
    last_ms = max((each.end_ms for each in begun if each.chance > tuning.ACCEPT_OVER), default=0)
    timed_out_ms = last_ms + leniency.limit_ms + NOTICED_WITHIN_MS
    if not ends_the_turn(call):
        return timed_out_ms, Ending.TIMED_OUT

    # Silence wears down the odds that the call is still to come: quickly after a false start, else slowly.
    finished = sum(each.chance for each in so_far if ends_the_turn(each))
    stumbled = sum(each.chance for each in so_far if not ends_the_turn(each) and _is_broken_off(each))
    sound, last = call.words[-1]
    quiet_ms = tuning.QUIET_MS + max(
        pause_ms * log(max(chance / (finished + 1e-6) / tuning.CUT_OFF_ODDS, 1))
        for chance, pause_ms in ((stumbled, tuning.STUMBLE_PAUSE_MS), (1 - finished - stumbled, tuning.PAUSE_MS))
    )
    if leniency.forgive_stutters or not is_finished(call.tokens, lexicon):
        quiet_ms = max(quiet_ms, tuning.PATIENT_MS)
    elif last.label.text in lexicon.lead:  # it may end one phrase and begin another
        quiet_ms = max(quiet_ms, 2 * tuning.GAP_MS)
    end_ms = min(sounds.faded_ms(sound), call.end_ms + tuning.QUIET_MS)
    return round(min(end_ms + quiet_ms, max(timed_out_ms, end_ms + tuning.PATIENT_MS))), Ending.FINISHED


def _is_broken_off(reading: Reading) -> bool:
    return bool(reading.words) and reading.tokens[-1].label.role is Role.FALSE_START
