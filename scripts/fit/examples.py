"""Sittings as examples for the scorer: each decoded sound, its features, and which of its candidates are true.

A turn is used more than once, with more or less known of its player: their level, their print, their takes. One in
which no call is heard counts double.
"""

from collections.abc import Callable, Iterator
from copy import copy
from dataclasses import dataclass, replace
from functools import reduce
from itertools import product

import numpy as np

from scripts.fit.noises import Rng, pick
from scripts.fit.sittings import Played, Sitting
from scripts.fit.speech import Said
from trainer.rules import OH
from trainer.speech import Ask, Take, VoicePrint, with_take
from trainer.speech.engines.base import Hypothesis, Token
from trainer.speech.hearing.candidates import UNKNOWN, Tokens
from trainer.speech.hearing.detector import Is
from trainer.speech.hearing.features.evidence import Evidence
from trainer.speech.hearing.scorer import FOLLOWERS, Table, follower
from trainer.speech.hearing.sound import Encoding, Sound
from trainer.speech.lexicon.vocabulary import OTHER, Label, Role
from trainer.speech.lexicon.words import PHONES, VOWELS, Lexicon
from trainer.speech.phones import SYMBOLS
from trainer.speech.speakers.prints import VoiceSample, joined, likeness
from trainer.speech.takes.matching import Matcher

ROLES = {"false start": Role.FALSE_START, "filler": Role.FILLER, "slip": Role.SLIP}
STALE_PRINTS, WRONG_TAKES, UNFAMILIAR, MISSPELLED = 0.05, 0.015, 0.3, 0.3  # shares
ACCENTED = 0.3  # of turns
SHOUTED, HIGH_HZ = 0.4, 270  # of calls so high, the share that are held against a print of a calm voice
SAME_RECORDING = 0.35  # of players, who may have a take of it in other noise: as near as a habit of saying a word is
STUCK = 0.08  # of Ohs, the share that is also shown as all that was said
STRANGER_UNDER = -9  # a likeness
DOUBTED = 0.12  # of voices that are only somewhat unlike the print, the share that are waited on
CHATTERING = 0.06  # of turns, the share whose background is the player's own talk
FILLERS_KEPT = 0.5  # they are rarer in play than in the sittings, and like an Oh or a laugh
FAR_DB = 12  # under a player's usual level, which alone then shows a voice to be another's


@dataclass(frozen=True)
class Example:
    table: Table
    context: np.ndarray
    is_true: np.ndarray


def meaning(tokens: Tokens, lexicon: Lexicon) -> tuple:
    """The same for words that the judge treats alike."""
    labels = [token.label for token in tokens if token.label != OTHER] or [token.label for token in tokens[:1]]
    leads = tuple(label.text for label in labels[:-1] if label.text in lexicon.lead and label.role is Role.WORD)
    lasts = (label.text if label.role in (Role.WORD, Role.OTHER) else label.role for label in labels[-1:])
    return leads, len(labels[:-1]) > len(leads), *lasts


def truths(turn: Played, state: list[Sound]) -> list[Tokens]:
    """What the player said in each sound, in its own time. A word that is still going on is a false start so far."""
    found: list[list[Token]] = [[] for _ in state]
    for word in turn.said:
        shared = [min(word.end, s.from_card(s.end_ms)) - max(word.start, int(s.at_ms[0])) for s in state]
        sound, length = state[place := int(np.argmax(shared))], word.end - word.start
        if shared[place] > min(0.3 * length, 80):
            goes_on = word.end - sound.from_card(sound.end_ms) > 0.35 * length and sound not in turn.states[-1]
            label = _label(replace(word, role="false start") if goes_on and word.role in ("word", "slip") else word)
            found[place].append(Token(label, *(ms - int(sound.at_ms[0]) for ms in (word.start, word.end))))
    return [tuple(tokens) for tokens in found]


def with_lost_call(turn: Played, said: list[Tokens]) -> list[Tokens]:
    """Noise removal can wipe a call out. The nearest sound then stands for it, so that no silence is blamed there."""
    if not turn.said or any(said):
        return said
    nearest = np.argmin([abs(sound.at_ms - turn.said[-1].start).min() for sound in turn.states[-1]])
    return [(Token(UNKNOWN, 0, 0),) * int(place == nearest) for place in range(len(said))]


def _label(word: Said) -> Label:
    if word.role == "other":
        return OTHER
    return Label(ROLES.get(word.role, Role.WORD), OH if word.role == "oh" else word.text)


def calls(turns: list[Played], lexicon: Lexicon) -> Iterator[tuple[Played, Sound, Tokens]]:
    """Those that the game would have learned from."""
    for turn in turns:
        if turn.states and turn.said and not turn.heckler:
            for sound, tokens in zip(turn.states[-1], truths(turn, turn.states[-1]), strict=True):
                if tokens and tokens[-1].label.role is Role.WORD and tokens[-1].label.text in lexicon.final:
                    yield turn, sound, tokens


def print_of(known: list[tuple[Played, Sound, Tokens]], rng: Rng) -> VoicePrint:
    chosen = (known[n] for n in rng.permutation(len(known))[: rng.integers(3, 13)])
    samples = [joined(sound.samples_of(tokens) or [*sound.pieces.values()]) for _, sound, tokens in chosen]
    return reduce(lambda voice, call: voice.with_call(call).with_level(call.loudness_db), samples, VoicePrint())


def is_far(turn: Played, voice: VoicePrint) -> bool:
    """The heckler is."""
    return voice.usual_db is not None and all(
        sound.loudness_db < voice.usual_db - FAR_DB
        for state in turn.states[-1:]
        for sound, tokens in zip(state, truths(turn, state), strict=True)
        if not tokens
    )


def asking(turn: Played, sitting: Sitting, own: list, hecklers: list, rng: Rng) -> Ask:
    other_words = [each for each in own if each[0].source != turn.source]  # the same recording would be too like itself
    voice, theirs = print_of(other_words or [each for each in own if each[0] is not turn], rng), print_of(hecklers, rng)
    others = (theirs,) if rng.random() < 0.4 else ()
    pieces = [piece for each, sound, _ in own if each is turn for piece in sound.pieces.values()]
    pitch_hz = (joined(pieces).pitch_hz if pieces else None) or 0
    if not turn.heckler and rng.random() < STALE_PRINTS:
        voice, others = theirs, ()
    elif not turn.heckler and pitch_hz > HIGH_HZ and rng.random() < SHOUTED:  # a shout is as far as a stranger is
        calm_hz = pitch_hz / rng.uniform(1.4, 2.2)
        voice, others = replace(theirs, calls=tuple(replace(call, pitch_hz=calm_hz) for call in theirs.calls)), ()
        voice = replace(voice, usual_db=min(piece.loudness_db for piece in pieces))
    elif rng.random() < 0.3 and voice.usual_db is not None:  # only their level is known, and that may be old
        moved_db = rng.uniform(-15, 35) if rng.random() < 3 * STALE_PRINTS and not turn.heckler else 0
        voice = VoicePrint(usual_db=voice.usual_db + moved_db) if not turn.heckler or is_far(turn, voice) else voice
    takes, share = (), rng.choice([0, 0.25, 0.5, 1], p=[0.12, 0.15, 0.15, 0.58])
    may_repeat = rng.random() < SAME_RECORDING
    others_turns = [call for call in own if call[0] is not turn and (may_repeat or call[0].source != turn.source)]
    usable = [(tokens[-1], sound) for _, sound, tokens in others_turns]
    words = [word for word in sitting.lexicon.final if rng.random() < share]
    most = rng.choice([1, 3])
    for word, sound in (usable[n] for n in rng.permutation(len(usable))):
        said = pick(usable, rng)[0].label.text if rng.random() < WRONG_TAKES else word.label.text
        if said in words and sum(take.said == said for take in takes) < most:
            takes = with_take(takes, Take(said, sound.take(word)))
    return Ask(voice=voice, other_voices=others, takes=takes)


def altered(turn: Played, field: str, new: Callable[[Sound], object]) -> Played:
    """With a field of each sound replaced, and all that was measured of the sound kept."""
    copies = {sound: copy(sound) for state in turn.states for sound in state}
    for sound, its in copies.items():
        object.__setattr__(its, field, new(sound))
    return replace(turn, states=[[copies[sound] for sound in state] for state in turn.states])


def unfamiliar(turn: Played, rng: Rng) -> Played:
    """The detector was trained on these speakers. In another voice it hears a cough, misses an Oh or adds one."""
    fault, share = rng.choice(["cough", "missed", "added"], p=[0.15, 0.5, 0.35]), rng.uniform(0.2, 1)

    def spoiled(sound: Sound) -> np.ndarray:
        chances = sound.chances.copy()
        if fault == "cough":
            chances *= 1 - share * np.array([0.55, 0.9, 0.9, 0], np.float32)
        elif fault == "missed":
            chances[:, Is.OH] *= (1 - share) ** 2
        else:
            chances[:, Is.OH] += share * 0.7 * (chances[:, Is.VOICE] - chances[:, Is.OH]).clip(0)
        return chances

    return altered(turn, "chances", spoiled)


def accented(turn: Played, share: float, rng: Rng) -> Played:
    """The phones were trained on these speakers too. Another accent, or a shout, turns some into others."""
    count = len(SYMBOLS)
    taken_for = np.eye(count, dtype=np.float32)
    for kind in (VOWELS | {OH}, set(PHONES) - VOWELS):
        places = np.flatnonzero(np.isin(SYMBOLS, [*kind]))
        changed = places[rng.random(len(places)) < share]
        taken_for[changed] = 0.02 * taken_for[changed] + np.eye(count)[rng.choice([0, *places], len(changed))]

    def spoiled(sound: Sound) -> Encoding:
        phones = sound.encoding.phones @ taken_for
        return sound.encoding._replace(phones=phones / phones.sum(axis=1, keepdims=True))

    return altered(turn, "encoding", spoiled)


def misspelled(turn: Played, rng: Rng) -> Played:
    """As if the deck's sounds for its last word were far from how the player says it, so that only takes can tell."""
    word, is_other = turn.said[-1].text, rng.random() < 0.5

    def spoiled(sound: Sound) -> tuple[Hypothesis, ...]:
        left = [
            Hypothesis(tuple(replace(t, label=OTHER) if t.label.text == word else t for t in each.tokens), each.cost)
            for each in sound.hypotheses
            if not any(token.label.of == word or (token.label.text == word and not is_other) for token in each.tokens)
        ]
        return tuple(replace(each, cost=each.cost - left[0].cost) for each in left)

    return altered(turn, "hypotheses", spoiled)


def chattering(turn: Played, voice: VoicePrint, rng: Rng) -> Played:
    """As if the talk before the card had been in this voice."""
    softer_db = rng.uniform(0, 12)
    calls = tuple(replace(call, loudness_db=call.loudness_db - softer_db) for call in voice.calls[:3])
    return altered(turn, "background", lambda _: VoicePrint(calls))


def lone_voice(turn: Played) -> VoiceSample | None:
    """Of a turn in which only the player speaks, or only the heckler."""
    if not turn.states or (turn.said and turn.heckler):
        return None
    said = zip(turn.states[-1], truths(replace(turn, said=turn.said or turn.heckler), turn.states[-1]), strict=True)
    samples = [sample for sound, tokens in said for sample in sound.samples_of(tokens)]
    return joined(samples) if samples else None


def examples(sitting: Sitting, rng: Rng) -> Iterator[Example]:
    """A lone voice is the player's unless it is plainly unlike them. Even then a shout is theirs, and so is a voice
    that is only softer than usual, but not until it turns out that nothing follows."""
    lexicon = sitting.lexicon
    own, hecklers = (list(calls(turns, lexicon)) for turns in (sitting.turns, sitting.hecklers_turns))
    unanswered = [turn for turn in sitting.turns if turn.states and not any(truths(turn, turn.states[-1]))]
    for turn, knows in product([*sitting.turns, *unanswered], (False, True)):
        if turn.said and turn.said[0].role == "filler" and rng.random() > FILLERS_KEPT:
            continue
        ask, lone, waits = asking(turn, sitting, own, hecklers, rng) if knows else Ask(), lone_voice(turn), False
        voice = ask.voice or VoicePrint()
        if turn.heckler and not (voice.is_known or is_far(turn, voice)):
            continue  # nobody could tell whose the words were
        if lone and voice.is_known:
            waits = (like := likeness(lone, voice, ask.other_voices)) < STRANGER_UNDER
            is_shout = (lone.pitch_hz or 0) > max(HIGH_HZ, 1.35 * (joined(voice.calls).pitch_hz or 0))
            turn = replace(turn, said=() if waits and not is_shout else turn.said or turn.heckler)
            waits |= like < 0 and rng.random() < DOUBTED
        elif lone and voice.usual_db is not None:
            waits = lone.loudness_db < voice.usual_db - FAR_DB and rng.random() < 0.8
        if rng.random() < CHATTERING and (others := [each for each in own if each[0].source != turn.source]):
            turn = chattering(turn, print_of(others, rng), rng)
        if rng.random() < UNFAMILIAR:
            turn = unfamiliar(turn, rng)
        if rng.random() < ACCENTED:
            turn = accented(turn, rng.uniform(0.1, 0.6), rng)
        if turn.said and any(take.said == turn.said[-1].text for take in ask.takes or ()) and rng.random() < MISSPELLED:
            turn = accented(misspelled(turn, rng), rng.uniform(0.3, 1), rng)
        yield from of_turn(turn, ask, lexicon, waits, rng)


def of_turn(turn: Played, ask: Ask, lexicon: Lexicon, waits: bool, rng: Rng) -> Iterator[Example]:
    matcher, weighed = Matcher(ask.takes) if ask.takes else None, {}
    for state in turn.states:
        for sound in state:
            if sound not in weighed:
                weighed[sound] = (evidence := Evidence(sound, ask, lexicon, matcher)), Table.of(evidence)
        so_far, in_the_end = [weighed[sound][0] for sound in state], truths(turn, state)
        for place, sound in enumerate(state):
            (evidence, table), found = weighed[sound], {}
            meanings = [meaning(each.tokens, lexicon) for each in evidence.candidates]
            is_stuck = all(token.label.text == OH for token in sum(in_the_end, ())) and any(in_the_end)
            may_be_over = state is turn.states[-1] or (is_stuck and rng.random() < STUCK)
            for is_over in [False] * (sound is state[-1] or rng.random() < 0.3) + [True] * may_be_over:
                said = with_lost_call(turn, in_the_end) if is_over else [()] * len(state) if waits else in_the_end
                true = meaning(said[place], lexicon)
                true = true if true in meanings else meaning((Token(UNKNOWN, 0, 0),), lexicon)
                found[follower(sum(said[place + 1 :], ()), lexicon, is_over)] = [each == true for each in meanings]
            context = evidence.in_turn(so_far).values()
            for kind, is_true in found.items():
                yield Example(table, np.array([*context, *FOLLOWERS[kind]], np.float32), np.array(is_true))
