"""PocketSphinx and its bundled model: the weaker engine, for when Vosk's model cannot be had."""

import math
import re

import numpy as np
import pocketsphinx

from trainer.paths import native_folder
from trainer.speech.audio.samples import FRAME_MS, Audio, pcm16
from trainer.speech.engines.base import Decoder, Hypothesis, Token
from trainer.speech.lexicon.vocabulary import Role, Vocabulary, vocabulary
from trainer.speech.lexicon.words import PHONES, Lexicon, Phones, Pronunciations
from trainer.speech.notices import WeakerEngine

# A cost makes a word less likely to be heard. This model's scores spread wider than Vosk's, so its costs are larger.
# It tells sounds apart less well, so the game's words are favoured: it would rather miss a stutter than blame a call.
WORD_COST = 15.0
PHONE_COST = 6.0  # else a long word, whose many phones can fit almost any sound, is heard for a short one
STUMBLE_COST = 125.0  # of anything else, and of a word after the final one
GAIN = 2
# The model subtracts the sound's average spectrum (cepstrum). One word is too short for that, so this is mixed in.
USUAL_CEPSTRUM = (56.7, 0.4, 1.7, 4.5, -1.7, -1.3, 0.2, -1.1, -2.3, -2.2, 1.7, -2.4, 0.8)
_SEARCH = {"beam": 1e-80, "pbeam": 1e-80, "wbeam": 1e-60, "silprob": 0.1, "fillprob": 1e-3, "bestpath": False}


def _decoder(models: str, **options: object) -> pocketsphinx.Decoder:
    return pocketsphinx.Decoder(hmm=f"{models}/en-us", lm=None, dict=None, loglevel="FATAL", **options)


class SphinxEngine:
    name = "sphinx"

    def __init__(self, notice: WeakerEngine | None) -> None:
        self.notice = notice
        self._loaded: tuple[tuple[Lexicon, Pronunciations], Decoder] | None = None

    def decoder(self, lexicon: Lexicon, personal: Pronunciations) -> Decoder:
        if self._loaded is None or self._loaded[0] != (lexicon, personal):
            self._loaded = (lexicon, personal), SphinxDecoder(lexicon, vocabulary(lexicon, personal))
        return self._loaded[1]

    def phones(self, audio: Audio) -> Phones:
        with native_folder(pocketsphinx.get_model_path("en-us")) as models:
            decoder = _decoder(models, allphone=f"{models}/en-us-phone.lm.bin", lw=2.0)
        decoder.start_utt()
        decoder.process_raw(pcm16(audio), full_utt=True)
        decoder.end_utt()
        return tuple(segment.word for segment in decoder.seg() or () if segment.word in PHONES)


class SphinxDecoder:
    """It finds only the best hypothesis and no runners-up, so it can give a player little benefit of the doubt."""

    def __init__(self, lexicon: Lexicon, entries: Vocabulary) -> None:
        self._labels = list(entries)
        with native_folder(pocketsphinx.get_model_path("en-us")) as models:
            self._decoder = _decoder(models, **_SEARCH)
        before, after, end = range(3)  # the call's final word
        arcs: list[tuple[int, int, float] | tuple[int, int, float, str]] = [(before, end, 1.0), (after, end, 1.0)]
        for number, (label, ways) in enumerate(entries.items()):
            word = f"w{number}"
            for way, phones in enumerate(ways, 1):
                self._decoder.add_word(f"{word}({way})" if way > 1 else word, " ".join(phones), False)
            word_cost = WORD_COST + PHONE_COST * len(ways[0])
            chance = math.exp(-word_cost if label.role is Role.WORD else -STUMBLE_COST - word_cost / 2)
            if label.role in (Role.FALSE_START, Role.FILLER, Role.NOISE) or label.text in lexicon.lead:
                arcs.append((before, before, chance, word))
            if label.role is Role.SLIP or label.text in lexicon.final:
                arcs.append((before, after, chance, word))
            if label.role is Role.WORD:
                arcs.append((after, after, math.exp(-STUMBLE_COST), word))
        self._decoder.add_fsg("calls", self._decoder.create_fsg("calls", before, end, arcs))
        self._decoder.activate_search("calls")

    def __call__(self, samples: Audio) -> list[Hypothesis]:
        audio, decoder = pcm16(GAIN * samples), self._decoder
        decoder.reinit_feat()  # else its noise estimate carries over, and the same sound may decode differently
        decoder.start_utt()
        decoder.process_raw(audio, no_search=True, full_utt=True)
        mean = (np.array(decoder.get_cmn().split(","), float) + USUAL_CEPSTRUM) / 2
        decoder.end_utt()

        decoder.reinit_feat()
        decoder.set_cmn(",".join(map(str, mean)))
        decoder.start_utt()
        decoder.process_raw(audio)
        decoder.end_utt()
        tokens = tuple(
            Token(self._labels[int(match[1])], segment.start_frame * FRAME_MS, (segment.end_frame + 1) * FRAME_MS)
            for segment in decoder.seg() or ()
            if (match := re.match(r"w(\d+)", segment.word))
        )
        return [Hypothesis(tokens, 0)]
