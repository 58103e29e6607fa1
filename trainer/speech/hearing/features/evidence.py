"""The features of each word, of each candidate, and of the sound within its turn."""

from collections.abc import Sequence
from functools import cached_property
from math import exp, log, sqrt

from trainer.rules import OH
from trainer.speech.ear import Ask
from trainer.speech.engines.base import HYPOTHESES, Token
from trainer.speech.hearing.candidates import UNKNOWN, UNLISTED_COST, Candidate, candidates, has_bare_oh, is_final
from trainer.speech.hearing.detector import Is
from trainer.speech.hearing.features import Features, odds, unlike, within
from trainer.speech.hearing.features.acoustics import AcousticEvidence
from trainer.speech.hearing.features.phones import PhoneEvidence
from trainer.speech.hearing.features.takes import TakeEvidence
from trainer.speech.hearing.features.voices import VoiceEvidence
from trainer.speech.hearing.sound import Sound
from trainer.speech.lexicon.vocabulary import OTHER, Role
from trainer.speech.lexicon.words import Lexicon
from trainer.speech.phones import MOST_OHS, oh_costs
from trainer.speech.speakers.prints import VoiceSample
from trainer.speech.takes.matching import Matcher


def _overlap(one: Token, other: Token) -> bool:
    return one.start_ms <= other.middle_ms < one.end_ms or other.start_ms <= one.middle_ms < other.end_ms


class Evidence:
    """Of one sound, for one player."""

    def __init__(self, sound: Sound, ask: Ask, lexicon: Lexicon, matcher: Matcher | None) -> None:
        self.sound, self._ask, self.lexicon = sound, ask, lexicon
        self._oh_costs = oh_costs(sound.encoding.phones)
        self.candidates = candidates(sound, lexicon, int(self._oh_costs.argmin()))
        self._phones = PhoneEvidence(sound, lexicon, self.candidates)
        self._acoustics, self._voices = AcousticEvidence(sound), VoiceEvidence(sound, ask)
        self._takes = TakeEvidence(sound, lexicon, matcher)
        self._best = [token.label for best in sound.hypotheses[:1] for token in best.tokens]
        self._heard: dict[str, list[tuple[float, Token]]] = {}  # by the engine, in any hypothesis
        for hypothesis in sound.hypotheses:
            for token in hypothesis.tokens:
                self._heard.setdefault(token.label.text, []).append((hypothesis.cost, token))
        # In noise the list fills up with near-equal hypotheses, and a word that it lacks may have been as near.
        is_full = len(sound.hypotheses) >= HYPOTHESES
        self._unlisted_cost = min(sound.hypotheses[-1].cost + 1, UNLISTED_COST) if is_full else UNLISTED_COST
        self._total_odds = sum(exp(-each.cost) for each in sound.hypotheses) + 1e-9
        self._ways = {**lexicon.words, **lexicon.slips}

    def of_word(self, token: Token) -> Features:
        label, lexicon, span = token.label, self.lexicon, (token.start_ms, token.end_ms)
        is_oh, ways = label.text == OH and has_bare_oh(lexicon), self._ways.get(label.text, ())
        phones = min(map(len, ways), default=2)
        costs = [cost for cost, each in self._heard.get(label.text, ()) if _overlap(each, token)]
        cost = min([*costs, self._unlisted_cost])
        from_best = min((unlike(ways, self._ways.get(best.text, ())) for best in self._best), default=1.0)
        return {
            "is oh": is_oh,
            "is a leading word": label.role is Role.WORD and label.text in lexicon.lead and not is_oh,
            "is a last word": label.role is Role.WORD and label.text in lexicon.final,
            "is a slip": label.role is Role.SLIP,
            "is a false start": label.role is Role.FALSE_START,
            "is a filler": label.role is Role.FILLER,
            "is another word": label == OTHER,
            "is unknown": label == UNKNOWN,
            "phones": log(phones),
            "engine's cost": sqrt(max(cost, 0)),
            "engine's chance": odds(min(sum(exp(-each) for each in costs) / self._total_odds, 1)),
            "engine lacks it": not costs,
            "unlike the engine's best": from_best,
            **self._acoustics.of_word(span),
            **self._voices.of_word(span),
            **self._phones.of_word(token),
            **self._takes.of_word(token),
        }

    def of_candidate(self, candidate: Candidate) -> Features:
        tokens, spans = candidate.tokens, tuple((token.start_ms, token.end_ms) for token in candidate.tokens)
        ohs = min(sum(token.label.text == OH for token in tokens), MOST_OHS)
        return {
            "is nothing": not tokens,
            "words": len(tokens),
            "is the engine's": candidate.is_engines,
            "engine's cost": sqrt(within(candidate.cost, 0, self._unlisted_cost)),
            "engine's plain cost": min(candidate.cost, self._unlisted_cost),
            "words left out": min(sum(token.label != OTHER for token in candidate.left_out), 3),
            "last words": sum(is_final(token.label, self.lexicon) for token in tokens),
            "repeats its word": any(
                token.label == tokens[-1].label and token.label.text != OH for token in tokens[:-1]
            ),
            "cost of so many ohs": sqrt(self._oh_costs[ohs] - self._oh_costs.min()) * has_bare_oh(self.lexicon),
            **self._acoustics.left_by(spans),
            **self._phones.left_by(spans),
            **self._voices.of_words(spans),
        }

    def in_turn(self, turn: Sequence["Evidence"]) -> Features:
        """`turn` is all the sounds since the card, this one among them."""
        sound, place = self.sound, turn.index(self)
        others = [each for each in turn if each is not self]
        last, following = turn[place - 1 : place] if place else (), turn[place + 1 : place + 2]
        rival = max(others, key=lambda each: each.sound.voice.sum(), default=None)
        gap_ms = min((each.sound.at_ms[0] - sound.at_ms[-1] for each in following), default=2000)
        return {
            **self._of_sound,
            "sounds before": min(place, 3),
            "oh before": max((sqrt(each.sound.chances[:, Is.OH].sum()) for each in last), default=0),
            "call before": max((each._call_chance for each in turn[:place]), default=0),
            "gap after": sqrt(within(gap_ms, 0, 2000)),
            "another sound's voice": float(rival.sound.voice.max()) if rival else 0,
            "louder than it": within(sound.loudness_db - rival.sound.loudness_db, -20, 20) if rival else 0,
            **self._voices.beside(rival._voices if rival else None),
        }

    @property
    def newcomers_call(self) -> VoiceSample | None:
        """Its voice, if it sounds like a call and like nobody at the table: a new player's, or one with a cold."""
        return self._voices.stranger if self._call_chance > 0.5 else None

    @property
    def _call_chance(self) -> float:
        return float(self.sound.voice.max()) * any(is_final(label, self.lexicon) for label in self._best)

    @cached_property
    def _of_sound(self) -> Features:
        said = {self.lexicon.spellings.get(word, word) for word in self.lexicon.final}
        taught = said & {take.said for take in self._ask.takes or ()}
        finals = (costs[0][0] for word, costs in self._heard.items() if word in self.lexicon.final)
        return {
            **self._acoustics.of_sound(),
            **self._voices.of_sound(),
            "engine's reach": self._unlisted_cost,
            "hypotheses": log(len(self.sound.hypotheses) + 1),
            "engine's best word": sqrt(within(min(finals, default=self._unlisted_cost), 0, UNLISTED_COST)),
            "engine hears a word": any(label.role is Role.WORD for label in self._best),
            "engine hears other speech": OTHER in self._best,
            "oh is english": ("OW",) in self.lexicon.lead.get(OH, ()) and len(self.lexicon.lead[OH]) <= 2,
            "oh is a vowel": has_bare_oh(self.lexicon),
            "unknown words end": self.lexicon.unknown_words_end,
            **self._phones.of_sound([label.text for label in self._best]),
            "words taught": len(taught) / len(self.lexicon.final),
        }
