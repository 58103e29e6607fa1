"""The voice lesson, its offer, and learning from overturns, through a scripted ear."""

from dataclasses import replace

import pytest

from testkit.driver import Driver, FakeEar, heard, offering
from trainer.decks.library import find_deck
from trainer.play.files.voice_file import VoiceFile
from trainer.play.party.duel import Rivals
from trainer.play.party.lineup import Lineup, Seat
from trainer.play.voices import Evidence
from trainer.ui.learn.screen import Learn
from trainer.ui.menu.players import Players
from trainer.ui.party.game import PartyScreen
from trainer.ui.solo.duel import DuelScreen
from trainer.ui.solo.game import practice
from trainer.ui.solo.results.review import Review
from trainer.ui.widgets.voice.lesson_offer import BANNER
from trainer.ui.widgets.voice.voice_lesson import VoiceLessonScreen

PLAYER, OFFER = "Player 1", "shall I learn how you say the words?"


def lesson(app):
    return VoiceLessonScreen(app, PLAYER)


def duel(app):
    return DuelScreen(app, Rivals().against(PLAYER, app.deck))


def party(app):
    return PartyScreen(app, Lineup(app.deck, (Seat(PLAYER), Seat("Ben"))))


def answer(game, said):
    game.ear.say(said)
    game.until(lambda: not game.ear.script, step=0.1)


def learned(game):
    return [take.said for take in game.app.voices.takes_of(PLAYER)]


def call(game, chance, text="dodelido"):
    """The next card gets a call that is misheard, and whose right word has this chance. Returns that word."""
    game.until(lambda: game.ear.shown_at, step=0.1)
    word = game.app.deck.rule_on(game.app.deck.parse_table(", ".join(game.events("card")[-1]["table"]))).call.word
    answer(game, offering(text, **{"dodelido": 1 - chance, word: chance}))
    return word


def test_each_word_is_spoken_asked_for_once_and_learned_in_half_a_minute():
    game = Driver(lesson, ear=FakeEar())
    words, began = game.screen.lesson.words, game.time
    for word in words:
        answer(game, offering(word, **{word: 0.9}))
    assert game.time - began < 30
    assert sorted(words) == sorted(game.app.edition.words)
    assert learned(game) == [said for _, said in game.app.sounds.said] == list(words)
    assert [line["say"] for line in game.events("voice_lesson")] == list(words)
    assert game.app.voices.of(PLAYER).is_known
    assert not VoiceFile().path.exists()
    game.press("k", "return")
    assert (game.screen, len(VoiceFile().of(PLAYER).takes)) == (None, len(words))


@pytest.mark.parametrize(
    ("said", "tries", "taken"),
    [
        (offering("lion", lion=0.6, flamingo=0.001), 1, True),
        (offering("lion", lion=0.95, flamingo=0.03), 1, True),
        (offering("lion", lion=0.95, flamingo=0.001), 2, True),
        (offering("[other] lion", lion=0.3, flamingo=0.001), 2, True),
        (offering("?"), 2, False),
    ],
)
def test_a_doubtful_word_is_asked_once_more_and_then_taken_or_passed_over(said, tries, taken):
    game = Driver(lesson, ear=FakeEar())
    for number in range(tries):
        assert ("Once more" in game.text, learned(game)) == (number == 1, [])
        answer(game, said)
    assert (game.screen.lesson.word, learned(game)) == ("lion", ["flamingo"] * taken)


def test_silence_gets_help_and_no_clock_and_one_key_leaves_with_what_was_learned():
    game = Driver(lesson, ear=FakeEar())
    game.wait(60, step=0.5)
    assert ("can’t hear you yet" in game.text, len(game.app.sounds.said)) == (True, 2)
    answer(game, offering("flamingo", flamingo=0.9))
    game.press("return")
    assert "Giraffe" in game.text
    game.press("escape")
    assert (game.screen, learned(game), game.ear.shown_at) == (None, ["flamingo"], None)


def test_a_deck_is_asked_for_in_its_own_words():
    game = Driver(lambda app: app.use_deck(find_deck("german")) or lesson(app), ear=FakeEar())
    game.press("return")
    game.until(lambda: game.ear.shown_at)
    assert ("Löwe" in game.text, game.events("voice_lesson")[-1]["say"]) == (True, "löwe")


@pytest.mark.parametrize("mode", [practice, duel, party])
@pytest.mark.parametrize(("chance", "teaches"), [(0.05, True), (0.00001, False)], ids=["close", "a clear mistake"])
def test_an_overturn_teaches_only_a_close_call_and_taking_it_back_forgets_it(mode, chance, teaches):
    game = Driver(mode, ear=FakeEar())
    word = call(game, chance)
    overturn = ["backspace"] * (1 if mode is practice else 2)
    assert learned(game) == []
    game.press(*overturn)
    assert learned(game) == [word] * teaches
    game.press(*overturn)
    assert learned(game) == []


def test_an_accepted_call_that_is_overturned_is_forgotten():
    game = Driver(practice, ear=FakeEar())
    game.until(lambda: game.ear.shown_at)
    right = game.screen.solo.expected
    answer(game, offering(" ".join(right.words), **{right.word: 0.9}))
    assert learned(game) == [right.word]
    game.press("backspace")
    assert learned(game) == []


def test_the_review_teaches_too_and_offers_the_lesson():
    game = Driver(practice, ear=FakeEar())
    words = [call(game, 0.05) for _ in range(2)]
    game.app.replace(Review(game.app, game.screen.solo.scorecard, 0))
    game.press("backspace", "backspace", "backspace")
    assert OFFER not in game.text
    game.press("right", "backspace")
    assert (learned(game), OFFER in game.text) == (words, True)


@pytest.mark.parametrize("mode", [practice, party])
def test_the_lesson_is_offered_after_two_mishearings_and_play_goes_on_after_it(mode):
    game = Driver(mode, ear=FakeEar())
    screen = game.screen
    call(game, 0.05, "?")
    assert OFFER not in game.text
    call(game, 0.05)
    game.press(*["backspace"] * (1 if mode is practice else 2))
    game.wait(3, step=0.5)
    assert f"{PLAYER}, {OFFER}" in game.text
    game.press("t")
    assert game.screen.lesson.player == PLAYER
    game.wait(3, step=0.5)
    game.press("escape")
    game.until(lambda: screen.loop.attempt, 5)
    assert (game.screen, screen.loop.fault) == (screen, None)


def test_one_key_declines_the_offer_and_it_does_not_come_again():
    game = Driver(practice, ear=FakeEar("?", "?"))
    game.until(lambda: not game.ear.script)
    assert OFFER in game.text
    game.press("return")
    game.until(lambda: game.ear.shown_at, 1)
    answer(game, "?")
    assert OFFER not in game.text


def test_a_notice_does_not_cover_the_offer():
    game = Driver(practice, ear=FakeEar("?", "?"))
    game.until(lambda: not game.ear.script)
    game.app.notify("Some news")
    game.wait()
    assert game.find("Some news")[1] > game.find(OFFER)[1] + BANNER.height


def test_the_offer_and_the_lesson_name_an_unnamed_player_in_german():
    game = Driver(practice, ear=FakeEar("?", "?"), language="de")
    game.until(lambda: not game.ear.script)
    assert "Spieler 1, soll ich lernen" in game.text
    game.press("t")
    assert (game.screen.lesson.player, "Spieler 1" in game.text) == (PLAYER, True)


def test_learn_offers_it_when_one_word_has_failed_twice():
    game = Driver(Learn, ear=FakeEar())
    game.press("return", "return")
    for tries in (1, 2):
        answer(game, "pink")
        assert (OFFER in game.text) == (tries == 2)


def test_a_muffled_call_is_explained_and_is_no_reason_for_a_lesson():
    game = Driver(party, ear=FakeEar())
    for _ in range(2):
        answer(game, replace(heard("?"), muffled=True))
        assert "The microphone is muffled." in game.text
    assert not game.app.voices.is_due_a_lesson(PLAYER)


def test_what_was_learned_since_a_voice_was_kept_follows_a_rename():
    game = Driver(Players, player="Ann")
    voices = game.app.voices
    for word in ("pink", "pink"):
        voices.keep("Ann")
        voices.learn("Ann", word, offering(word, pink=0.9).offers, Evidence.ACCEPTED)
    game.click("Rename a player")
    game.type("Annie")
    game.press("return", "return")
    assert (len(voices.takes_of("Annie")), len(VoiceFile().of("Annie").takes)) == (2, 1)
