"""The roll call, and what becomes of voice prints afterwards. The real engine hears synthetic voices."""

import json

import pytest

from testkit.driver import ClipEar, Driver, FakeEar, offering
from testkit.voices import say
from trainer.play.files.voice_file import Voice, VoiceFile
from trainer.play.players import move_player
from trainer.soundcheck.roll_call import Step
from trainer.speech import DIMENSIONS, VoicePrint, VoiceSample
from trainer.ui.menu.players import Players
from trainer.ui.party.game import PartyScreen
from trainer.ui.party.setup import PartySetup
from trainer.ui.solo.game import practice


def a_print(number):
    return Voice(VoicePrint((VoiceSample((number,) * DIMENSIONS, 500, 200.0, -30.0),), is_known=True))


def roll_call(ear):
    game = Driver(PartySetup, ear=ear)
    game.type("Player 1")
    game.press("return")
    game.type("Ben")
    game.click("Start")
    return game


def answer(game, voice, level_db=-26):
    roll = game.screen.roll
    game.press(roll.seat.slap_key)
    while not roll.knows_the_voice:
        game.ear.say(say(roll.word, voice, level_db=level_db))
        game.until(lambda: roll.attempt, step=0.1)
        game.until(lambda: not roll.attempt, step=0.2)


def test_each_person_is_learned_in_under_15_s_and_kept_only_if_they_ask(engines):
    game = roll_call(ClipEar(engines["vosk"]))
    roll, began = game.screen.roll, game.time
    game.press(roll.people[1].slap_key)
    assert roll.step is Step.SLAP
    answer(game, "cori")
    game.click("that’s enough")
    assert game.time - began < 15
    answer(game, "john", level_db=-47)
    assert "too quiet" in game.text
    game.press("return")
    assert not VoiceFile().path.exists()
    game.click("Ben")
    assert list(VoiceFile().load()) == ["Ben"]
    game.click("Deal the cards")
    game.until(lambda: game.ear.shown_at, step=0.25)
    ask, voices = game.ear.asks[-1], game.app.voices
    assert ask.voice.is_known
    assert (ask.voice, ask.other_voices) == (voices.of("Player 1"), (voices.of("Ben"),))
    game.app.push(PartySetup(game.app, game.screen.party.lineup, lambda: None))
    game.click("Type a name")
    game.type("Cy")
    game.click("Start")
    assert [seat.name for seat in game.screen.roll.people] == ["Cy"]


def test_silence_gets_help_esc_goes_back_and_a_skip_plays_with_no_print():
    VoiceFile().keep("Ben", a_print(1.0))
    game = roll_call(FakeEar())
    game.click("hit your slap key")
    game.until(lambda: game.screen.roll.advice, step=0.5)
    assert "can’t hear you yet" in game.text
    game.press("escape")
    game.click("Start")
    game.press("return", "tab")
    assert [type(screen) for screen in game.app.screens] == [PartyScreen]
    assert not game.app.voices.of("Ben").is_known
    assert VoiceFile().of("ben") == a_print(1.0)


def test_the_roll_call_teaches_every_word_once_and_next_time_asks_only_for_three():
    game = roll_call(FakeEar())
    for asked in (14, 3):
        roll, before = game.screen.roll, len(game.events("roll_call"))
        game.ear.say(*(offering(word, **{word: 0.9}) for word in roll.words[:asked]))
        game.press(roll.seat.slap_key)
        game.until(lambda roll=roll: roll.place == 1, 60, step=0.2)
        assert len(game.events("roll_call")) - before == asked
        assert game.app.voices.of("Player 1").is_known
        assert {take.said for take in game.app.voices.takes_of("Player 1")} == set(roll.words)
        game.press("escape")
        game.click("Start")


def test_solo_play_learns_a_voice_and_notices_a_new_one_without_blame(engines):
    game = Driver(practice, ear=ClipEar(engines["vosk"]))
    solo = game.screen.solo

    def play(voice):
        while not solo.attempt or not solo.expected:
            game.press("space") if solo.attempt else game.wait(0.2, 0.2)
        game.ear.say(say(" ".join(solo.expected.words), voice))
        game.until(lambda: not solo.attempt, step=0.4)
        return solo.last.verdict

    assert [play("john") for _ in range(3)] == ["correct"] * 3
    assert [play("cori") for _ in range(2)] == ["unclear"] * 2
    assert "Is that still" in game.text
    assert [play("cori") for _ in range(3)] == ["correct"] * 3
    assert play("john") == "unclear"
    assert not VoiceFile().path.exists()


def test_a_kept_print_follows_a_rename_and_a_merge_and_is_deleted_from_the_window():
    file = VoiceFile()
    for number, name in enumerate(("Ann", "Ben", "Cy")):
        file.keep(name, a_print(number))
    game = Driver(Players)
    for old, new in (("Ann", "ANN"), ("ann", "Anna"), ("Ben", "Cy")):
        move_player(game.app.history, old, new)
    assert file.load() == {"Anna": a_print(0), "Cy": a_print(2)}
    assert game.app.voices.known_of("anna") == a_print(0)
    game.click("Voices")
    game.click("Cy")
    assert list(file.load()) == ["Anna"]
    game.click("Forget every voice")
    game.press("left", "return")
    assert not file.path.exists()
    assert not game.app.voices.of("Anna").is_known


@pytest.mark.parametrize(
    ("change", "told"), [({"version": 3}, "newer release"), ({"players": {"Ann": [{"point": [1]}]}}, "damaged")]
)
def test_a_file_that_cannot_be_read_gives_no_print_and_can_still_be_deleted(change, told):
    file = VoiceFile()
    file.keep("Ann", a_print(1.0))
    file.path.write_text(json.dumps(json.loads(file.path.read_bytes()) | change))
    game = Driver(Players)
    assert not game.app.voices.of("Ann").is_known
    game.click("Voices")
    assert told in game.text
    game.press("return", "return")
    assert file.path.exists()
    game.click("Forget every voice")
    game.press("left", "return")
    assert not file.path.exists()
