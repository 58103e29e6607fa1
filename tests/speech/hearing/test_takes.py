"""A player's own takes, through the real engine and encoder, on synthetic voices."""

import numpy as np
import pytest

from testkit import rooms
from testkit.voices import RATE, clip, recording, say
from trainer.judge import judge
from trainer.play.voices import Evidence, Voices
from trainer.rules import parse_call
from trainer.speech import KEPT_TAKES, Ask, Listener, Take, with_take


@pytest.fixture
def sitting(engines):
    listener, voices = Listener(engines["vosk"]), Voices()

    class Sitting:
        noise_db = -62

        def call(self, speech, expected, pace=1.0, player="Ann"):
            audio = recording(rooms.sped(speech, pace), noise_db=self.noise_db, seed=round(100 * pace))
            audio = audio.astype(np.float32)
            return judge(parse_call(expected), listener.hear([audio], voices.asking(Ask(player=player), None)))

        def learns(self, speech, word, evidence):
            self.call(speech, word)
            return voices.learn("Ann", word, listener.offers, evidence)

        def lesson(self, voice, words):
            assert all(self.learns(say(word, voice), word, Evidence.PROMPTED) for word in words)

    return Sitting()


def test_a_word_said_in_ones_own_way_is_heard_once_it_was_read_out_and_for_that_player_alone(sitting):
    own_way = clip("rms/simba")
    sitting.lesson("man", ["lion", "monkey", "pink", "snake"])
    assert sitting.call(own_way, "giraffe", 1.04) != "correct"
    assert sitting.learns(own_way, "giraffe", Evidence.PROMPTED)
    assert not sitting.call(own_way, "giraffe", 1.04).is_mistake
    assert sitting.call(own_way, "giraffe", 1.04, "Ben").is_mistake
    assert sitting.call(say("monkey", "man"), "giraffe", 1.04) == "wrong_word"


def test_a_clear_mistake_that_is_overturned_teaches_nothing(sitting):
    for said, expected in [("lion", "pink"), ("flamingo", "snake"), ("yellow", "giraffe"), ("green", "black")]:
        assert not sitting.learns(say(said), expected, Evidence.OVERTURNED)


@pytest.mark.parametrize("expected", ["green", "lion"])
def test_an_overturned_mistake_in_noise_does_not_spoil_the_word_that_was_said(sitting, expected):
    sitting.noise_db = -42
    assert not sitting.learns(say("blue", "cori"), expected, Evidence.OVERTURNED)
    assert sitting.call(say("blue", "cori"), "blue", 1.04) == "correct"


@pytest.mark.parametrize("expected", ["dodelido", "didelidi"])
def test_an_overturned_twisted_twister_teaches_neither_twister(sitting, expected):
    assert not sitting.learns(say("dodelidi", "cori"), expected, Evidence.OVERTURNED)


def test_a_twisted_twister_is_not_learned_and_is_still_caught_after_the_lesson(sitting):
    assert not sitting.learns(clip("kokoro/dodelidi"), "dodelido", Evidence.PROMPTED)
    sitting.lesson("woman", ["dodo", "dodelido"])
    assert sitting.learns(clip("kokoro/didelidi"), "didelidi", Evidence.PROMPTED)
    assert sitting.call(clip("kokoro/dodelidi"), "dodelido") == "wrong_word"
    assert sitting.call(say("dodelido", "woman"), "dodelido", 1.05) == "correct"


def test_silence_and_a_knock_are_no_takes(sitting):
    for sound in (np.zeros(RATE), 0.1 * rooms.knock(np.random.default_rng(0))):
        assert not sitting.learns(sound, "pink", Evidence.PROMPTED)


def test_a_word_keeps_its_first_take_and_its_newest():
    new = [Take("pink", np.zeros((1, 1), np.float32)) for _ in range(6)]
    kept = other = (Take("lion", np.zeros((1, 1), np.float32)),)
    for take in new:
        kept = with_take(kept, take)
    assert kept == (*other, new[0], *new[1 - KEPT_TAKES :])
