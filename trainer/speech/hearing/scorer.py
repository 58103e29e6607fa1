"""From the evidence to a chance for each reading of the turn. It is a small network that scripts/fit/ trains."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from trainer.speech.engines.base import Token
from trainer.speech.hearing.candidates import MOST_WORDS, UNKNOWN, Tokens, is_finished, key
from trainer.speech.hearing.features.evidence import Evidence
from trainer.speech.hearing.sound import Sound
from trainer.speech.lexicon.vocabulary import OTHER
from trainer.speech.lexicon.words import Lexicon
from trainer.speech.weights import Floats, weights

KEPT = 120  # readings
FOLLOWERS = np.eye(4, dtype=np.float32)  # what the player says after a sound: nothing, no call, a call, nothing yet


@dataclass(frozen=True)
class Reading:
    """What the player may have said since the card."""

    words: tuple[tuple[Sound, Token], ...]
    chance: float

    @property
    def tokens(self) -> Tokens:
        return tuple(token for _, token in self.words)

    @property
    def is_unknown(self) -> bool:
        return any(token.label == UNKNOWN for token in self.tokens)

    @property
    def end_ms(self) -> int:
        """From the card."""
        return max((sound.from_card(min(token.end_ms, sound.end_ms)) for sound, token in self.words), default=0)


@dataclass(frozen=True, eq=False)
class Table:
    """One sound's features as numbers."""

    words: Floats
    candidates: Floats
    places: NDArray[np.intp]  # of each candidate's words in `words`, counted from 1, with the last one last

    @staticmethod
    def of(evidence: Evidence) -> "Table":
        numbers: dict[Token, int] = {}
        places = [
            [numbers.setdefault(token, len(numbers) + 1) for token in each.tokens] for each in evidence.candidates
        ]
        return Table(
            np.array([[*evidence.of_word(token).values()] for token in numbers], np.float32),
            np.array([[*evidence.of_candidate(each).values()] for each in evidence.candidates], np.float32),
            np.array([[0] * (MOST_WORDS - len(each)) + each for each in places]),
        )


def follower(later: Tokens, lexicon: Lexicon, is_over: bool) -> int:
    kind = is_finished(later, lexicon) + any(token.label != OTHER for token in later)
    return kind if kind or is_over else -1


def chances(table: Table, context: Floats) -> Floats:
    """Of a sound's candidates."""
    nats = scores(table, context)
    odds = np.exp(nats - nats.max())
    return np.asarray(odds / odds.sum())


def scores(table: Table, context: Floats) -> Floats:
    """Each array of the network is a stack of several, whose scores are averaged."""
    net = weights("referee/scorer")

    def layer(name: str, given: Floats, with_context: bool = False) -> Floats:
        sums = given @ net[name] + net[f"{name}_bias"] + (context[None] @ net[f"{name}_context"] if with_context else 0)
        return np.asarray(np.maximum(sums, 0))

    words = np.pad(layer("word2", layer("word1", table.words, True)), ((0, 0), (1, 0), (0, 0)))[:, table.places]
    own = np.broadcast_to(table.candidates, (len(words), *table.candidates.shape))
    pooled = np.concatenate([own, words[:, :, :-1].sum(axis=2), words[:, :, -1]], axis=2)
    each = (layer("candidate2", layer("candidate1", pooled, True)) @ net["score"])[..., 0]
    return np.asarray(each.mean(axis=0))


def readings(turn: Sequence[tuple[Evidence, Table]], lexicon: Lexicon, is_over: bool) -> list[Reading]:
    """The best first. It goes from the last sound back, since what came later shows best what an earlier one was.

    `is_over` says that no more will come, which speaks against a lone Oh, and for a sound having been the call.
    """
    found, sounds = [Reading((), 1.0)], [evidence for evidence, _ in turn]
    for evidence, table in reversed(turn):
        context = np.array([*evidence.in_turn(sounds).values()], np.float32)
        followers = [follower(each.tokens, lexicon, is_over) for each in found]
        given = {each: chances(table, np.concatenate([context, FOLLOWERS[each]])) for each in set(followers)}
        joint = np.array([given[kind] * later.chance for kind, later in zip(followers, found, strict=True)])
        merged: dict[object, Reading] = {}
        for place in np.argsort(-joint, axis=None, kind="stable")[:KEPT].tolist():
            later, own = divmod(place, joint.shape[1])
            words = (*((evidence.sound, token) for token in evidence.candidates[own].tokens), *found[later].words)
            new = Reading(_without_remarks(words, lexicon), float(joint[later, own]))
            old = merged.get(name := key(new.tokens))
            merged[name] = Reading(old.words, old.chance + new.chance) if old else new
        found = sorted(merged.values(), key=lambda each: -each.chance)
    return _best_first(found)


def _best_first(found: list[Reading]) -> list[Reading]:
    """The best ends in the likeliest last word, so that doubt about its Ohs does not make a call lose to silence."""
    totals = defaultdict[object, float](float)
    for each in found:
        totals[key(each.tokens[-1:])] += each.chance
    best = max(found, key=lambda each: totals[key(each.tokens[-1:])])
    return [best, *(each for each in found if each is not best)]


def _without_remarks(words: tuple[tuple[Sound, Token], ...], lexicon: Lexicon) -> tuple[tuple[Sound, Token], ...]:
    """Another word counts only if nothing else was said."""
    known = tuple(word for word in words if word[1].label != OTHER)
    return words if lexicon.unknown_words_end else known or words[:1]
