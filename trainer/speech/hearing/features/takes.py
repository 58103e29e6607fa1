"""The features that hold a word against the player's own takes."""

from functools import cache
from math import log

from trainer.rules import OH
from trainer.speech.engines.base import Token
from trainer.speech.hearing.candidates import is_final
from trainer.speech.hearing.features import Features, unlike
from trainer.speech.hearing.sound import Sound
from trainer.speech.lexicon.vocabulary import OTHER
from trainer.speech.lexicon.words import Lexicon
from trainer.speech.takes.matching import Matcher

FAR_TAKE = 0.8  # the usual distance to a take of another word


class TakeEvidence:
    def __init__(self, sound: Sound, lexicon: Lexicon, matcher: Matcher | None) -> None:
        self._sound, self._lexicon, self._matcher = sound, lexicon, matcher
        self._matches = cache(self._matches_of)

    def of_word(self, token: Token) -> Features:
        label, lexicon = token.label, self._lexicon
        matches = self._matches(token.start_ms, token.end_ms) if label.text != OH else {}
        word = lexicon.slip_of.get(label.text, label.text)
        said = lexicon.spellings.get(word, word) if is_final(label, lexicon) else ""
        own, stretch = matches.get(said, (0.0, 1.0))
        rival = min((far for other, (far, _) in matches.items() if other != said), default=0.0)
        ways = lexicon.final.get(label.text, ())
        return {
            "has a take": said in matches,
            "from its take": own and max(own, 0.15),
            "very near its take": max(0.45 - own, 0) if said in matches else 0,
            "very near another take": max(0.45 - rival, 0) if rival else 0,
            "longer than its take": log(stretch),
            "has other takes": rival > 0,
            "from other takes": rival and max(rival, 0.15),
            "nearer than other takes": (rival or FAR_TAKE) - own if said in matches else 0,
            "has other names": said in matches and unlike(ways[:1], ways[-1:]) > 0.6,
        }

    def _matches_of(self, start_ms: int, end_ms: int) -> dict[str, tuple[float, float]]:
        return self._matcher.nearest(self._sound.take(Token(OTHER, start_ms, end_ms))) if self._matcher else {}
