"""Sittings to fit the scorer on: one voice in one room with one deck, heard turn after turn by the real engine."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np

from scripts.bench.referee.trials import RATE, WORDS
from scripts.fit.batches import Batch, batch_of
from scripts.fit.calls import Voice, broken_off, louder, then
from scripts.fit.noises import Noises, Rng, pick, weighted
from scripts.fit.rooms import Room
from scripts.fit.speech import Clip, Said, Speaker, german, sounds_of
from trainer.rules import OH
from trainer.speech import Ask, Engine
from trainer.speech.hearing.decoding import Sounds
from trainer.speech.hearing.detector import HOP
from trainer.speech.hearing.sound import Sound
from trainer.speech.hearing.stream import Stream
from trainer.speech.lexicon.words import PHONES, VOWELS, Lexicon, Phones, distance, load_lexicon

SITTINGS = {
    "volunteers": (12, 7),
    "learners": (2, 22),
    "an4": (2, 20),
    "synthetic": (4, 24),
    "german": (4, 22),
    "dooda": (4, 20),
}
IN_ONE_BREATH = {"learners": 0.2, "dooda": 1}  # of calls with leading words
SHORTEST_CALL_S = 0.33  # a shorter word was slurred, in the sentence that it was cut from
ACROSS_THE_CARD = 0.07  # of turns, the share that somebody talks into
ALIKE = 0.6  # of tables, the share whose two players are made smaller or louder alike, and so are hard to tell apart

Laid = dict[str, tuple[int, Clip]]  # by whose it is: each clip, and where it starts


@dataclass(frozen=True)
class Deck:
    lexicon: Lexicon
    names: dict[str, str]  # the lexicon's word for each that is said


@dataclass(frozen=True)
class Played:
    """One turn."""

    said: tuple[Said, ...]  # by the player, in the lexicon's words and in ms from the card
    source: int  # the same for turns whose last word is the same recording
    heckler: tuple[Said, ...]
    states: list[list[Sound]]  # what had been decoded, after each decoding


@dataclass(frozen=True)
class Sitting:
    source: str
    lexicon: Lexicon
    turns: list[Played]
    hecklers_turns: list[Played]


def _misspelled(phones: Phones, rng: Rng) -> Phones:
    """As somebody might write down a word that the dictionary lacks."""
    place = rng.integers(len(phones))
    alike = [phone for phone in PHONES if (phone in VOWELS) == (phones[place] in VOWELS)]
    return (*phones[:place], pick(alike, rng), *phones[place + 1 :])


def deck_for(source: str, speakers: list[Speaker], common: list[str], rng: Rng) -> Deck:
    plain = load_lexicon("extreme")
    if source == "german":
        return Deck(german(), {word: word for word in german().final})
    if source == "dooda":
        return Deck(load_lexicon("dooda"), {word: word for word in load_lexicon("dooda").words})
    if source == "synthetic":
        return Deck(
            replace(plain, lead=german().lead) if rng.random() < 0.15 else plain, {word: word for word in WORDS}
        )
    counts = {word: sum(len(each.words.get(word, ())) for each in speakers) for each in speakers for word in each.words}
    own = sorted(counts, key=lambda word: -min(counts[word], 4) * rng.uniform(0.3, 1))[
        : 40 if source != "volunteers" else 9
    ]
    own = [
        word
        for word in own
        if counts[word] and sounds_of(word) and len(sounds_of(word)[0]) > (1 if rng.random() < 0.5 else 2)
    ]
    fillers = [*rng.permutation(WORDS)[: rng.integers(15)], *rng.permutation(common)[:40]]
    final: dict[str, tuple[Phones, ...]] = {}
    for word in map(str, [*own[:12], *fillers]):
        ways = sounds_of(word)
        if (
            ways
            and len(final) < 14
            and all(distance(a, b) > 1 for a in ways[:2] for each in final.values() for b in each[:2])
        ):
            final[word] = (_misspelled(ways[0], rng),) if rng.random() < 0.06 else ways
    names, lead = {word: word for word in final}, (german() if rng.random() < 0.1 else plain).lead
    spoken = [word for word in own if word in final]
    if len(spoken) > 3 and rng.random() < 0.25:  # a word with two names
        final[spoken[-1]] += final.pop(spoken[-2])
        names[spoken[-2]] = spoken[-1]
    elif len(spoken) > 5 and rng.random() < 0.25:  # words that lead, as in Dooda
        lead = {word: final.pop(word) if place else final[word] for place, word in enumerate(spoken[-3:])}
    slips = {slip: ways for slip, ways in plain.slips.items() if plain.slip_of[slip] in final}
    return Deck(replace(plain, lead=lead, final=final, slips=slips), names)


class Player:
    def __init__(self, voice: Voice, deck: Deck, rng: Rng) -> None:
        self.voice, self.deck, self.rng, words = voice, deck, rng, voice.speaker.words
        self.finals = [clip for word in words for clip in words[word] if deck.names.get(word) in deck.lexicon.final]
        self.finals = [clip for clip in self.finals if len(clip.audio) > SHORTEST_CALL_S * RATE] or self.finals
        self.leads = [clip for word in deck.lexicon.lead for clip in words.get(word, ())]
        self.others = [
            clip for word in words for clip in words[word] if word not in deck.names and word not in ("nix", "nothing")
        ]
        may_lead = OH in deck.lexicon.lead or voice.speaker.source == "dooda"
        self.calls = [clip for clip in voice.speaker.calls if clip.words[-1].text in deck.names and may_lead]

    def turn(self, batch: Batch) -> tuple[str, Clip | None, int]:
        rng, voice, speaker = self.rng, self.voice, self.voice.speaker
        kind = weighted(batch.turns | (batch.synthetic_turns if speaker.slips else {}), rng)
        word = self._saying(source := pick(self.finals, rng))
        if kind == "ohs" and self.calls and rng.random() < IN_ONE_BREATH.get(speaker.source, 0.7):
            return kind, self._saying(source := pick(self.calls, rng)), id(source)
        if kind == "slip" and speaker.slips:
            return kind, self._saying(pick(speaker.slips, rng)), 0
        if kind in ("ohs", "paused"):
            count, gap_s = rng.choice([1, 2, 3, 4], p=[0.55, 0.36, 0.06, 0.03]), rng.uniform(0.35, 1.3)
            if OH not in self.deck.lexicon.lead:
                lead = self._saying(pick(self.leads or self.finals, rng))
                word = then(lead, rng.uniform(-0.02, 0.2) if kind == "ohs" else gap_s, word)
            elif kind == "ohs":
                word = voice.after_ohs(count, word, rng)
            else:
                oh = louder(voice.saying(pick(voice.ohs, rng), rng), rng.uniform(-6, 2))
                word = then(oh, gap_s, voice.after_ohs(rng.random() < 0.3, word, rng))
        elif kind == "stuck" and OH in self.deck.lexicon.lead:
            word = voice.after_ohs(rng.random() < 0.25, voice.saying(pick(voice.ohs, rng), rng), rng)
        elif kind in ("repeat", "correction"):
            word = then(
                self._saying(source if kind == "repeat" else pick(self.finals, rng)), rng.uniform(0.01, 0.2), word
            )
        elif kind == "false start":
            word = then(broken_off(self._saying(source), rng), rng.uniform(0.05, 0.35), word)
        elif kind == "filler" and speaker.fillers:
            word = then(self._saying(pick(speaker.fillers, rng)), rng.uniform(0.02, 0.5), word)
        elif kind in ("other", "remark") and self.others:
            other = self.remark()
            word = other if kind == "other" else then(other, rng.uniform(0.1, 0.8), word)
        return kind, None if kind == "silence" else word, id(source)

    def remark(self) -> Clip:
        sentences = self.voice.speaker.sentences
        clip = self._saying(pick(sentences if sentences and self.rng.random() < 0.25 else self.others, self.rng))
        return Clip(clip.audio, (Said("", clip.words[0].start, clip.words[-1].end, "other"),))

    def heckle(self) -> Clip:
        if self.others and (not self.finals or self.rng.random() < 0.4):
            return self.remark()
        return self.voice.after_ohs(self.rng.random() < 0.2, self._saying(pick(self.finals, self.rng)), self.rng)

    def _saying(self, clip: Clip) -> Clip:
        clip = self.voice.saying(clip, self.rng)
        return Clip(clip.audio, tuple(replace(w, text=self.deck.names.get(w.text, w.text)) for w in clip.words))


def laid_out(player: Player, heckler: Player, noises: Noises, batch: Batch, rng: Rng) -> tuple[int, int, Laid]:
    """The card's place, the call's source, and all that is heard in one turn."""
    kind, call, source = player.turn(batch)
    card, clips = int(RATE * rng.choice([0, 1, 3], p=[0.09, 0.16, 0.75])), {}
    quickest, slowest = (0, 0.2) if rng.random() < (0.06 if card else 0.4) else (0.2, 1.3)
    at = card + int(RATE * rng.uniform(quickest, slowest))

    def put(name: str, clip: Clip, start: int) -> int:
        """Gives the place where it ends."""
        first = start - (clip.words[0].start if clip.words else 0)
        clips[name] = max(first, 0), Clip(clip.audio[max(-first, 0) :], clip.words)
        return first + (clip.words[-1].end if clip.words else len(clip.audio))

    if card > RATE and rng.random() < 0.3:  # the last turn's call, or a remark on it
        last = louder(pick([player, heckler], rng).heckle(), rng.uniform(-3, 8))
        put("last", last, card - int(RATE * rng.uniform(0.3, 1.5)) - last.words[-1].end + last.words[0].start)
    if kind == "early":
        put("early", call, card - int(RATE * rng.uniform(0.04, 0.5)))
        return card, source, clips
    if rng.random() < batch.heckled:
        heckle = louder(heckler.heckle(), rng.uniform(-8, 3) if rng.random() < 0.8 else rng.uniform(-24, -8))
        at = put("heckler", heckle, max(at, heckle.words[0].start)) + int(RATE * rng.uniform(-0.2, 0.7))
    elif rng.random() < batch.disturbed:
        noise = noises.single(weighted(batch.sounds, rng), rng) * 10 ** (rng.uniform(-10, 4) / 20)
        at = put("noise", Clip(noise, ()), at) + int(RATE * rng.uniform(0, 0.7))
    elif rng.random() < ACROSS_THE_CARD:
        talk = louder(pick([player, heckler], rng).heckle(), rng.uniform(-10, 3))
        length = talk.words[-1].end - talk.words[0].start
        before = max(int(RATE * 0.04), int(length * rng.random()), length - RATE)
        at = put("early", talk, card - before) + int(RATE * rng.uniform(0.03, 0.6))
    if call:
        put("player", louder(call, rng.normal(0, 2)), max(at, card, call.words[0].start))
    return card, source, clips


def played(player: Player, heckler: Player, room: Room, noises: Noises, decode, batch: Batch, rng: Rng) -> Played:
    card, source, clips = laid_out(player, heckler, noises, batch, rng)
    ends = (at + len(clip.audio) + RATE // 2 for at, clip in clips.values())
    settled = 3 * RATE + HOP if room.microphone == "webrtc" else 0
    dry = np.zeros(max([*ends, settled, card + (0 if "player" in clips else 3 * RATE)]))
    for at, clip in clips.values():
        dry[at : at + len(clip.audio)] += clip.audio
    audio, stream, states = room.heard(dry, noises, rng)[0], Stream(), [[]]
    sounds = Sounds(stream, card * 1000 // RATE, 0, decode, Ask())
    for hop in audio[: len(audio) // HOP * HOP].reshape(-1, HOP):
        stream.add(hop)
        if sounds.now_ms > 0:
            sounds.step()
            states += [sounds.decoded] * (sounds.decoded is not states[-1] and bool(sounds.decoded))
    for sound in {sound for state in states for sound in state}:
        _ = sound.encoding, sound.pieces, sound.loudness_db

    def timed(name: str) -> tuple[Said, ...]:
        at, clip = clips.get(name, (0, Clip(dry, ())))
        return tuple(
            replace(w, start=(at + w.start - card) * 1000 // RATE, end=(at + w.end - card) * 1000 // RATE)
            for w in clip.words
        )

    return Played(timed("player"), source, timed("heckler"), states[1:])


def sittings(
    source: str, number: int, speakers: dict[str, list[Speaker]], noises: Noises, engine: Engine
) -> Iterator[Sitting]:
    """Those with one deck."""
    rng, (count, turns), everybody = (
        np.random.default_rng([3, number, *source.encode()]),
        SITTINGS[source],
        speakers[source],
    )
    places = [(number * count + n) % len(everybody) for n in range(count)]
    common = sorted(
        {word for each in speakers["learners"] for word, clips in each.words.items() if clips and len(word) > 3}
    )
    deck = deck_for(source, [everybody[place] for place in places], common, rng)
    decode, with_ohs = (
        engine.decoder(deck.lexicon, {}),
        [each for some in speakers.values() for each in some if each.ohs],
    )
    batch = batch_of(source, number)
    for pair in zip(places[::2], places[1::2], strict=True):  # they share a table, and heckle each other
        one, other = (Voice.drawn(everybody[each], with_ohs, batch.wildness, rng) for each in pair)
        other = replace(one, speaker=other.speaker, ohs=other.ohs) if rng.random() < ALIKE else other
        if batch.expansion:
            one, other = (replace(each, expansion=rng.uniform(0.2, 1) * batch.expansion) for each in (one, other))
        players, table = [Player(voice, deck, rng) for voice in (one, other)], Room.drawn(noises, rng)
        if all(player.finals for player in players):
            both = []
            for player, heckler in (players, players[::-1]):
                room = replace(Room.drawn(noises, rng), echo=table.echo, colour_db=table.colour_db)
                room = batch.room(room, rng)
                both.append([played(player, heckler, room, noises, decode, batch, rng) for _ in range(turns)])
            yield from (Sitting(source, deck.lexicon, *each) for each in (both, both[::-1]))
