"""One answer to one card: weighs the readings anew after each sound, and gives the transcript when due."""

from collections import defaultdict
from dataclasses import replace

from trainer import tuning
from trainer.judge import LIMITS_FOR_A_CALL, Alternative, Ending, Kind, Transcript, Word
from trainer.speech.ear import Ask
from trainer.speech.hearing import endpoint
from trainer.speech.hearing.candidates import is_early_call, is_final, is_finished
from trainer.speech.hearing.decoding import Sounds
from trainer.speech.hearing.features.evidence import Evidence
from trainer.speech.hearing.onset import onset_ms
from trainer.speech.hearing.scorer import Reading, Table, readings
from trainer.speech.hearing.sound import Sound
from trainer.speech.lexicon.vocabulary import Role
from trainer.speech.lexicon.words import Lexicon
from trainer.speech.speakers.prints import CallVoice, VoiceSample, joined, likeness
from trainer.speech.takes.matching import Matcher, Offer, Take

_KINDS = {Role.WORD: Kind.WORD, Role.FALSE_START: Kind.FALSE_START, Role.FILLER: Kind.FILLER}


class Turn:
    def __init__(self, sounds: Sounds, ask: Ask, lexicon: Lexicon) -> None:
        self.sounds, self._ask, self._lexicon = sounds, ask, lexicon
        self._matcher = Matcher(ask.takes) if ask.takes else None
        self._decoded: list[Sound] = []
        self._weighed: dict[Sound, tuple[Evidence, Table]] = {}
        self._so_far = self._readings = [Reading((), 1.0)]
        self._due = self._end()

    @property
    def last_word_ms(self) -> int | None:
        return self._readings[0].end_ms if self._readings[0].words else None

    def step(self) -> Transcript | None:
        """After each hop."""
        sounds, longest_ms = self.sounds, (1 + LIMITS_FOR_A_CALL) * self._ask.leniency.limit_ms
        is_too_long = sounds.now_ms >= longest_ms + endpoint.NOTICED_WITHIN_MS
        sounds.step(at_once=is_too_long)
        if sounds.decoded != self._decoded:
            self._decoded = sounds.decoded
            heard = (sound for sound in sounds.decoded if not is_early_call(sound, self._lexicon))
            self._weighed = {sound: self._weighed.get(sound) or self._weigh(sound) for sound in heard}
            turn = list(self._weighed.values())
            self._so_far, self._readings = (readings(turn, self._lexicon, is_over) for is_over in (False, True))
            self._due = self._end()
        elif sounds.now_ms >= self._due[0]:  # the last word may have rung on since
            self._due = self._end()
        (due_ms, ending), since_ms = self._due, sounds.speaking_since_ms
        if sounds.now_ms >= due_ms and (since_ms is None or since_ms >= due_ms):
            return self._transcript(ending)
        return self._transcript(Ending.TOO_LONG) if is_too_long else None

    def call_voice(self) -> CallVoice | None:
        """Of the player's call; without one, of a newcomer's."""
        voice, best = self._ask.voice, self._readings[0]
        if voice is None:
            return None
        if is_taken := is_finished(best.tokens, self._lexicon):
            words = {sound: tuple(token for own, token in best.words if own is sound) for sound, _ in best.words}
            samples = [sample for sound, tokens in words.items() for sample in sound.samples_of(tokens)]
        else:
            samples = self._newcomers_calls()[-1:]
        if not samples:
            return None
        sample = joined(samples)
        like = likeness(sample, voice, self._ask.other_voices) if voice.is_known else float("inf")
        return CallVoice(sample, like, is_taken)

    def offers(self) -> dict[str, Offer]:
        """A take for each word that the call may have been. A twister has none if a twisted one was likelier."""
        lexicon, chances, takes = self._lexicon, defaultdict[str, float](float), dict[str, Take]()
        if self._ask.takes is None:
            return {}
        for each in self._readings:
            if each.words and is_final((last := each.tokens[-1]).label, lexicon):
                chances[word := last.label.text] += each.chance
                if word in lexicon.final and word not in takes:
                    takes[word] = Take(lexicon.spellings.get(word, word), each.words[-1][0].take(last).copy())
        slipped = max((chances[slip] for slip in lexicon.slip_of), default=0)
        twisted = {word for word in lexicon.slip_of.values() if chances[word] < slipped}
        least = 0 if self._readings[0].words else tuning.BLAME_UNDER  # else a lesson would learn the room
        likely = (word for word in takes if word not in twisted and chances[word] >= least)
        return {word: Offer(takes[word], chances[word]) for word in likely}

    def _end(self) -> tuple[int, Ending]:
        return endpoint.due(self._so_far, self._readings[0], self.sounds, self._lexicon, self._ask.leniency)

    def _newcomers_calls(self) -> list[VoiceSample]:
        return [call for evidence, _ in self._weighed.values() if (call := evidence.newcomers_call)]

    def _may_have_missed_the_call(self) -> bool:
        """The print may be out of date, the early Ohs another's, or the call removed as noise."""
        has_early_call = len(self._weighed) < len(self._decoded)
        return has_early_call or bool(self._newcomers_calls()) or any(s.room.may_hide_a_call for s in self._weighed)

    def _weigh(self, sound: Sound) -> tuple[Evidence, Table]:
        evidence = Evidence(sound, self._ask, self._lexicon, self._matcher)
        return evidence, Table.of(evidence)

    def _transcript(self, ending: Ending) -> Transcript:
        best, *others = [each for each in self._readings if not each.is_unknown]
        words, may_be_in_time = _words(best), False
        if words:
            start_ms, doubt_ms = onset_ms(*best.words[0])
            words = (replace(words[0], start_ms=max(start_ms, 0)), *words[1:])
            may_be_in_time = 0 < start_ms - self._ask.leniency.limit_ms <= doubt_ms
        alternatives = tuple(Alternative(_words(each), each.chance) for each in others if each.chance > 1e-4)
        doubt = sum(each.chance for each in self._readings if each.is_unknown)
        if may_be_in_time or (not is_finished(best.tokens, self._lexicon) and self._may_have_missed_the_call()):
            doubt = max(doubt, best.chance)
        voiced = [sound for sound in self._weighed if sound.voice.max() > 0.5]
        muffled = bool(voiced) and all(sound.is_muffled for sound in voiced)
        return Transcript(words, self.sounds.now_ms, alternatives, doubt, ending, muffled)


def _words(reading: Reading) -> tuple[Word, ...]:
    return tuple(
        Word(
            token.label.text,
            max(sound.from_card(token.start_ms), 0),
            sound.from_card(token.end_ms),
            _KINDS.get(token.label.role, Kind.OUTSIDE),
        )
        for sound, token in reading.words
    )
