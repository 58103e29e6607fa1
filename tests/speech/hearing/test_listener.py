"""What only a running stream has: sound before the card, the room, and each player's level and pronunciations."""

import pytest

from testkit import rooms
from testkit.voices import RATE, clip, recording, say
from tests.speech.hearing.helpers import in_a_room, then
from trainer.judge import Leniency, judge
from trainer.rules import parse_call
from trainer.speech import VoicePrint, open_engine
from trainer.speech.ear import Ask
from trainer.speech.hearing.listener import Listener


def hum(audio):
    return recording(audio, 0, 0, noise_db=-70)


def turn(listener, after_card, player="Ann", before_card=None, voice=None):
    listener.feed(hum(then(1.0) if before_card is None else before_card))
    listener.start(Ask(player=player, voice=voice), listener.position)
    return listener.feed(hum(then(after_card, 3.5)))


@pytest.fixture
def listener(engines):
    return Listener(engines["vosk"])


@pytest.mark.parametrize("early_s", [0.05, 0.3])
def test_a_call_that_began_before_the_card_is_no_answer(listener, early_s):
    last, split = say("oh yellow"), round(early_s * RATE)
    assert turn(listener, last[split:], before_card=then(1.0, last[:split])).words == ()
    heard = turn(listener, then(last[split:], 0.4, say("pink")), before_card=then(1.0, last[:split]))
    assert heard.text == "pink"


@pytest.mark.parametrize("word", ["pink", "flamingo"])
def test_a_call_is_heard_straight_after_talk_that_ran_across_the_card(listener, word):
    talk = say("dodelido", "man", level_db=-31)
    split = len(talk) - RATE // 5
    assert turn(listener, then(talk[split:], 0.15, say(word)), before_card=then(1.0, talk[:split])).text == word


@pytest.mark.parametrize("call", ["pink", "oh pink"])
@pytest.mark.parametrize("gap_s", [0.05, 0.25])
def test_a_call_straight_after_somebodys_oh_across_the_card_is_not_blamed(listener, call, gap_s):
    oh = say("oh", "man", level_db=-28)
    split = len(oh) // 2
    heard = turn(listener, then(oh[split:], gap_s, say(call)), before_card=then(1.0, oh[:split]))
    assert not judge(parse_call(call), heard).is_mistake


@pytest.mark.parametrize("card_s", [-0.5, 0.5])
def test_the_card_may_be_told_late_or_early(listener, card_s):
    audio = hum(then(2.0, say("lion"), 1.0))
    listener.feed(audio[:RATE])
    listener.start(Ask(), RATE + round(card_s * RATE))
    assert listener.feed(audio[RATE:]).onset_ms == pytest.approx(1000 - 1000 * card_s, abs=5)


def level_of(listener, call):
    turn(listener, then(0.5, call), voice=VoicePrint())
    return VoicePrint().with_level(listener.call_voice.sample.loudness_db)


@pytest.mark.parametrize("same_name", [False, True], ids=["by another name", "under the same name"])
def test_a_quiet_child_is_heard_after_a_loud_parent(listener, same_name):
    parent = level_of(listener, say("lion", "man", level_db=-14))
    soft = rooms.sped(say("oh giraffe", level_db=-46), 1.25)
    voice = parent if same_name else VoicePrint()
    assert turn(listener, then(0.3, soft), before_card=then(0.3), voice=voice).text == "oh giraffe"


def test_talk_far_under_a_players_level_is_not_theirs(listener):
    answer = then(0.3, clip("kokoro/snack", -44), 1.2, say("pink", level_db=-20))
    assert turn(listener, answer, voice=level_of(listener, say("lion", level_db=-20))).text == "pink"
    assert turn(listener, answer, "Ben").text == "snake"  # for all that is known, he speaks that softly


@pytest.mark.parametrize("engine", ["vosk", "sphinx"])
def test_a_listener_dropped_in_the_middle_of_a_word_leaves_nothing_for_the_next(engines, engine):
    alone = turn(Listener(engines[engine]), then(0.5, say("lion")))
    dropped = Listener(engines[engine])
    dropped.start(Ask(), 0)
    assert dropped.feed(hum(then(0.5, say("dodelido")[: RATE // 2]))) is None
    assert turn(Listener(engines[engine]), then(0.5, say("lion"))) == alone


def test_calls_that_follow_closely_are_never_taken_for_the_room(listener):
    listener.feed(hum(then(1.0)))
    for word in ["dodelido", "flamingo", "giraffe", "didelidi"] * 2:
        listener.start(Ask(), listener.position)
        assert listener.feed(hum(then(0.03, say(word), 0.22))).text == word


def test_quiet_is_counted_between_turns(listener):
    listener.feed(hum(then(7.0, say("dodelido"))))
    assert listener.quiet_ms < 100
    listener.feed(hum(then(6.0)))
    assert listener.quiet_ms == pytest.approx(6000, abs=100)


def test_a_stored_pronunciation_counts_for_that_player_alone(vosk_model):
    listener, simba = Listener(open_engine("vosk", vosk_model)), clip("rms/simba")
    listener.set_pronunciations({"Ann": {"lion": ["S IH M B AH"]}})
    assert turn(listener, then(0.5, simba), "Ann").text == "lion"
    assert turn(listener, then(0.5, simba), "Ben").text != "lion"
    assert turn(listener, then(0.5, say("lion")), "Ann").text == "lion"


def test_an_answer_close_after_the_narrators_word_is_heard(listener):
    assert turn(listener, then(0.2, say("pink")), before_card=then(1.0, say("pink", "john"), 0.03)).text == "pink"


@pytest.mark.parametrize("late_s", [0.3, 1.5])
def test_the_games_own_voice_is_no_answer_however_late_the_speakers_play_it(listener, late_s):
    rival, texts = say("oh yellow", "john"), []
    for played in ((rival,), ()):
        listener.feed(hum(then(1.0)))
        listener.start(Ask(leniency=Leniency(limit_s=5), played=played), listener.position)
        texts.append(listener.feed(hum(then(late_s, in_a_room(rival), 0.5, say("pink"), 3.5))).text)
    assert texts == ["pink", "oh yellow"]
