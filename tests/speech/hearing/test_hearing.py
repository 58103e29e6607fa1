"""Each kind of mishearing that the listener guards against, with the real engine on synthetic voices."""

from itertools import pairwise

import numpy as np
import pytest
import soxr

from testkit import rooms
from testkit.voices import AUDIO, RATE, VOICES, at_level, clip, recording, say, talk
from tests.speech.hearing.helpers import in_a_room, noise, referee, then
from trainer.judge import Ending, Leniency, judge
from trainer.rules import EXTREME, ORIGINAL, parse_call
from trainer.speech import open_engine
from trainer.speech.ear import Ask
from trainer.speech.hearing.listener import hear
from trainer.speech.lexicon.swaps import Swap

FORGIVING = Leniency(forgive_stutters=True)
MOST_OHS = {"nought": 4, "dodelido": 1, "didelidi": 0}
CALLS = ["oh " * ohs + word for word in EXTREME.words for ohs in range(MOST_OHS.get(word, 2) + 1)]


@pytest.fixture
def vosk(engines):
    return engines["vosk"]


@pytest.mark.parametrize("voice", VOICES)
def test_none_of_the_41_calls_is_blamed_and_hardly_any_is_unclear(vosk, voice):
    verdicts = [referee(vosk, recording(say(call, voice)), call)[0] for call in CALLS]
    assert len(verdicts) == 41
    assert set(verdicts) <= {"correct", "unclear"}
    assert verdicts.count("unclear") <= 2


def test_pocketsphinx_accepts_most_calls_and_no_other_word(engines):
    calls = [(word, recording(say(word, voice))) for word in EXTREME.words for voice in VOICES]
    verdicts = [referee(engines["sphinx"], audio, word)[0] for word, audio in calls]
    assert verdicts.count("correct") >= 0.88 * len(calls)
    next_words = dict(pairwise([*EXTREME.words, EXTREME.words[0]]))
    wrong = [referee(engines["sphinx"], audio, next_words[word])[0] for word, audio in calls[::3]]
    assert "correct" not in wrong
    assert wrong.count("wrong_word") >= 0.7 * len(wrong)


def test_the_originals_words_and_noughts_other_names(vosk_model):
    engine = open_engine("vosk", vosk_model)
    words = [*sorted(set(ORIGINAL.words) - set(EXTREME.words)), "nothing", "nix"]
    heard = [hear(engine, [recording(clip(f"rms/{word}"))], Ask("original")).text for word in words]
    assert heard == [*words[:-2], "nought", "nought"]


@pytest.mark.parametrize("name", ["oh_oh_dodo", "oh_oh_oh_nought", "oh_oh_didelidi", "didelidi"])
def test_ohs_run_together_and_calls_that_are_never_right_are_heard_as_said(vosk, name):
    assert referee(vosk, recording(clip(f"kokoro/{name}")), "lion")[1].text == name.replace("_", " ")


def test_a_slow_oh_is_one_oh(vosk):
    slow = rooms.sped(clip("man/oh"), 0.8)
    assert referee(vosk, recording(then(slow, 0.05, say("pink", "man"))), "oh pink")[0] == "correct"


@pytest.mark.parametrize(("said", "expected"), [("back", "black"), ("snack", "snake"), ("money", "monkey")])
def test_what_sounds_most_like_the_word_is_not_blamed(vosk, said, expected):
    assert not referee(vosk, recording(clip(f"kokoro/{said}")), expected)[0].is_mistake


@pytest.mark.parametrize("said", ["dodelidi", "zebra"])
def test_a_twisted_tongue_twister_or_another_word_is_a_wrong_word(vosk, said):
    assert referee(vosk, recording(clip(f"kokoro/{said}")), "dodelido")[0] == "wrong_word"


def test_a_swallowed_syllable_does_not_pass(vosk):
    assert referee(vosk, recording(clip("kokoro/dolido")), "dodelido")[0] != "correct"


def broken_off(word, seconds):
    start = say(word)[: round(seconds * RATE)]
    return start * np.minimum(1, np.linspace(10, 0, len(start)))


@pytest.mark.parametrize(
    ("speech", "expected"),
    [
        (lambda: clip("kokoro/um_lion"), "lion"),
        (lambda: clip("kokoro/gi-_giraffe"), "giraffe"),
        (lambda: then(broken_off("monkey", 0.2), 0.24, say("monkey")), "monkey"),
        (lambda: say("lion lion"), "lion"),
        (lambda: say("pink blue"), "blue"),
    ],
    ids=["filler", "false start", "false start and pause", "repeat", "correction"],
)
def test_a_stutter_is_flagged_unless_forgiven(vosk, speech, expected):
    audio = recording(speech())
    assert [referee(vosk, audio, expected, rule)[0] for rule in (Leniency(), FORGIVING)] == ["stutter", "correct"]


@pytest.mark.parametrize("word", ["pink", "giraffe", "nought", "lion"])
def test_the_quiet_that_ends_a_call_counts_from_its_last_soft_sound(vosk, word):
    speech = say(word)
    quiet_ms = referee(vosk, recording(speech, 0.5), word)[1].decided_ms - 500 - 1000 * len(speech) / RATE
    assert 150 <= quiet_ms <= 190
    assert referee(vosk, recording(say(f"{word} blue", gap_s=0.14)), "blue")[0] == "stutter"


def test_a_forgiven_player_is_heard_out(vosk):
    word = say("dodelido")
    broken = then(word[: len(word) * 2 // 5], 0.6, word[len(word) * 2 // 5 :])
    assert referee(vosk, recording(broken), "dodelido", FORGIVING)[0] == "correct"
    assert referee(vosk, recording(say("pink blue", gap_s=0.7)), "blue", FORGIVING)[0] == "correct"


@pytest.mark.parametrize(
    ("lead_s", "gap_s", "verdict"),
    [(2.98, 0.1, "correct"), (3.02, 0.1, "hesitation"), (2.5, 2.8, "correct"), (0.5, 3.2, "hesitation")],
)
def test_the_limit_holds_before_the_call_and_within_it(vosk, lead_s, gap_s, verdict):
    assert referee(vosk, recording(say("oh lion", gap_s=gap_s), lead_s), "oh lion")[0] == verdict


@pytest.mark.parametrize("voice", VOICES)
def test_a_timely_call_whose_first_sound_the_room_hides_is_no_hesitation(vosk, voice):
    verdicts = [referee(vosk, recording(say("flamingo", voice), s, noise_db=-42), "flamingo")[0] for s in (2.97, 3.2)]
    assert not verdicts[0].is_mistake
    assert verdicts[1] == "hesitation"


@pytest.mark.parametrize("word", ["flamingo", "snake", "monkey", "dodo"])
@pytest.mark.parametrize("lead_s", [0.2, 0.637])
def test_weak_first_sounds_are_timed_and_the_verdict_follows_at_once(vosk, word, lead_s):
    speech = say(word)
    verdict, heard = referee(vosk, recording(speech, lead_s), word)
    assert verdict == "correct"
    assert heard.onset_ms == pytest.approx(1000 * lead_s, abs=5)
    assert heard.decided_ms - 1000 * (lead_s + len(speech) / RATE) < 300


@pytest.mark.parametrize("call", ["oh pink", "dodelido", "yellow"])
@pytest.mark.parametrize("lead_ms", [400, 405, 410, 415])
def test_a_sudden_first_sound_is_timed_wherever_it_falls_in_a_hop(vosk, call, lead_ms):
    _, heard = referee(vosk, recording(say(call), lead_ms / 1000), call)
    assert lead_ms - 1 <= heard.onset_ms <= lead_ms + 5


def test_a_very_quick_word_after_an_oh_is_not_waited_on(vosk):
    speech = then(say("oh"), rooms.sped(clip("ljspeech/black"), 1.35))
    verdict, heard = referee(vosk, recording(speech), "oh black")
    assert verdict == "correct"
    assert heard.decided_ms - 600 - 1000 * len(speech) / RATE < 400


def test_echo_does_not_hold_the_call_open(vosk):
    speech = say("yellow")
    verdict, heard = referee(vosk, in_a_room(recording(speech, noise_db=-46)), "yellow")
    assert verdict == "correct"
    assert heard.decided_ms - 600 - 1000 * len(speech) / RATE < 300


@pytest.mark.parametrize("make", [rooms.knock, rooms.cough, rooms.chime])
@pytest.mark.parametrize("seed", range(3))
def test_a_noise_is_no_word_and_starts_no_clock(vosk, make, seed):
    sound = noise(make, -22, seed)
    verdict, heard = referee(vosk, recording(then(sound, 0.4, say("giraffe")), 0.3), "giraffe")
    assert verdict == "correct"
    assert heard.onset_ms == pytest.approx(700 + 1000 * len(sound) / RATE, abs=20)


@pytest.mark.parametrize("laugh", ["john/huh_huh_huh", "john/ha", "cori/ha_ha", "ljspeech/huh_huh_huh"])
def test_a_laugh_before_a_correct_call_is_not_blamed(vosk, laugh):
    assert not referee(vosk, recording(then(clip(laugh), 0.4, say("giraffe")), 0.3), "giraffe")[0].is_mistake


def party(audio, seed):
    return in_a_room(audio, seed) + at_level(rooms.babble(len(audio), np.random.default_rng(seed), talk(), 4), -36)


def test_talk_in_the_background_is_neither_a_call_nor_in_its_way(vosk):
    calls = list(enumerate(["flamingo", "oh lion", "dodelido", "oh oh green", "giraffe", "didelidi"] * 2))
    verdicts = [referee(vosk, party(recording(say(call), 1.5), seed), call)[0] for seed, call in calls]
    assert verdicts.count("correct") >= 10
    assert [referee(vosk, party(recording(then(3)), seed), "lion")[1].text for seed in range(4)] == [""] * 4


@pytest.mark.xfail(strict=True, raises=AssertionError, reason="an Oh only 5 dB over a crowd is often lost")
def test_quick_or_soft_ohs_are_counted_at_a_party(vosk):
    calls = [(clip(f"kokoro/oh_oh_{word}"), f"oh oh {word}", seed) for word in ("pink", "dodo") for seed in range(10)]
    for voice in VOICES:
        for seed, word in enumerate(["lion", "monkey", "snake", "yellow", "flamingo", "giraffe"] * 2):
            calls.append((then(say("oh", voice, level_db=-31), say(word, voice)), f"oh {word}", seed))
    verdicts = []
    for speech, call, seed in calls:
        verdicts.append(referee(vosk, party(recording(speech, 1.0), seed), call)[0])
        assert "wrong_oh" not in verdicts
    assert verdicts.count("correct") >= 0.8 * len(calls)


def hum(length, hertz=120):
    phase = 2 * np.pi * hertz * np.arange(length) / RATE
    return at_level(sum(np.sin(harmonic * phase) / harmonic for harmonic in range(1, 7)), -26)


TWELVE = [
    (call, voice) for call in ("lion", "oh snake", "dodelido", "oh oh green", "black", "didelidi") for voice in VOICES
]


def verdicts_and_delays(engine, background):
    for seed, (call, voice) in enumerate(TWELVE):
        speech = say(call, voice)
        audio = recording(speech, 1.0, 12.0)
        verdict, heard = referee(engine, audio + background(len(audio), seed), call)
        yield verdict, heard.decided_ms - 1000 - 1000 * len(speech) / RATE


@pytest.mark.parametrize("from_s", [0, 0.3])
def test_a_hum_as_loud_as_the_voice_neither_hides_a_call_nor_holds_its_verdict(vosk, from_s):
    results = verdicts_and_delays(vosk, lambda length, _: hum(length) * (np.arange(length) >= from_s * RATE))
    assert sum(verdict != "correct" or delay_ms > 400 for verdict, delay_ms in results) <= 1


def test_a_talker_just_under_the_player_gets_hardly_a_call_blamed_or_held(vosk):
    def talker(length, seed):
        return at_level(rooms.babble(length, np.random.default_rng(seed), talk(), 1), -34)

    results = list(verdicts_and_delays(vosk, talker))
    delays_ms = [delay_ms for verdict, delay_ms in results if verdict == "correct"]
    assert sum(verdict.is_mistake for verdict, _ in results) <= 1
    assert len(delays_ms) >= len(results) / 2
    assert np.median(delays_ms) < 400
    assert max(delays_ms) < 1500


def test_a_hum_that_starts_as_the_call_ends_does_not_hold_it(vosk):
    speech = say("yellow")
    verdict, heard = referee(vosk, recording(then(speech, 0.05, hum(8 * RATE))), "yellow")
    assert (verdict, heard.ending) == ("correct", Ending.FINISHED)
    assert heard.decided_ms - 600 - 1000 * len(speech) / RATE < 450


def test_a_hum_is_no_word(vosk):
    verdict, heard = referee(vosk, recording(then(hum(RATE * 6 // 10, 180), 0.3, say("pink")), 0.3), "pink")
    assert (verdict, heard.onset_ms) == ("correct", pytest.approx(1200, abs=20))
    verdict, heard = referee(vosk, recording(hum(RATE), 0.3), "pink")
    assert (verdict, heard.text, heard.ending) == ("hesitation", "", Ending.TIMED_OUT)


@pytest.mark.parametrize("gap_s", [0.1, 0.2])
@pytest.mark.parametrize("word", ["pink", "lion", "monkey"])
def test_a_lip_pop_is_not_the_onset(vosk, word, gap_s):
    pop = at_level(np.random.default_rng(0).standard_normal(240) * np.exp(-np.arange(240) / 60), -28)
    verdict, heard = referee(vosk, recording(then(pop, gap_s, say(word))), word)
    assert (verdict, heard.onset_ms) == ("correct", pytest.approx(615 + 1000 * gap_s, abs=15))


@pytest.mark.parametrize("word", ["lion", "monkey", "green"])
def test_a_long_click_just_before_the_word_is_not_the_onset(vosk, word):
    click = at_level(np.random.default_rng(0).standard_normal(896) * np.exp(-np.arange(896) / 300), -28)
    verdict, heard = referee(vosk, recording(then(click, 0.075, say(word))), word)
    assert (verdict, heard.onset_ms) == ("correct", pytest.approx(731, abs=20))


@pytest.mark.parametrize("hiss_db", [-200, -75, -65])
def test_nobody_is_blamed_in_a_recording_with_no_treble(vosk, hiss_db):
    def narrow(audio):
        return recording(soxr.resample(soxr.resample(audio, RATE, 4000), 4000, RATE), 0, 0, hiss_db, seed=1)

    results = [referee(vosk, narrow(recording(say(word))), word) for word in EXTREME.words]
    assert all(heard.muffled and not verdict.is_mistake for verdict, heard in results)
    assert not any(
        referee(vosk, recording(say(word, "man"), noise_db=-90), word)[1].muffled for word in ("blue", "dodo")
    )


def test_a_gain_that_pumps_lifts_no_noise_into_a_call(vosk):
    results = [
        referee(vosk, rooms.pumping(in_a_room(recording(say(call, voice), 2.5, noise_db=-41), seed)), call)[0]
        for seed, (call, voice) in enumerate(TWELVE)
    ]
    assert results.count("correct") >= 11


def lifted_talk(speech, seed):
    """A man talks 14 dB under the player from 3 s before the card, and a gain lifts him to her level."""
    audio = recording(speech, 4.5, 2.5)
    words = [clip(f"dooda/john/{path.stem}") for path in sorted(AUDIO.glob("dooda/john/*.flac"))]
    return rooms.pumping(audio + at_level(rooms.babble(len(audio), np.random.default_rng(seed), words, 1), -40))


def test_a_talker_whom_a_gain_lifts_to_the_players_level_is_not_the_player(vosk):
    def verdict(speech, call, seed):
        return judge(parse_call(call), hear(vosk, [lifted_talk(speech, seed)], Ask(), card_ms=3000))

    verdicts = [verdict(say(call), call, seed) for seed, (call, _) in enumerate(TWELVE)]
    assert verdicts.count("correct") >= 10
    assert {verdict(then(1.0), "lion", seed) for seed in range(6)} <= {"hesitation", "unclear"}


def test_behind_noise_removal_a_silence_beside_a_talker_may_be_a_lost_call(vosk):
    def verdict(audio):
        return judge(parse_call("lion"), hear(vosk, [audio], Ask(), card_ms=3000))

    def gated(audio):
        blocks = audio[: len(audio) // 1600 * 1600].reshape(-1, 1600)
        return (blocks * (blocks.std(axis=1) > np.percentile(blocks.std(axis=1), 25))[:, None]).ravel()

    assert [verdict(gated(lifted_talk(then(1.0), seed))) for seed in range(6)].count("unclear") >= 5
    assert verdict(then(7.0)) == "hesitation"


@pytest.mark.parametrize("level_db", [-26, -34])
def test_a_player_who_chatters_before_the_card_is_heard_all_the_same(vosk, level_db):
    for call, voice in TWELVE:
        chatter = then(say("giraffe monkey flamingo yellow blue pink", voice, gap_s=0.02, level_db=level_db), 0.3)
        audio = recording(then(chatter, 0.7, say(call, voice)), 0)
        assert judge(parse_call(call), hear(vosk, [audio], Ask(), card_ms=len(chatter) * 1000 // RATE)) == "correct"


def test_the_last_call_and_its_chime_are_not_taken_for_the_room(vosk):
    before = then(0.4, say("oh oh dodelido", "man", level_db=-20), 0.3, noise(rooms.chime), 0.4)
    audio = recording(then(before, 0.5, say("oh dodelido")), 0)
    heard = hear(vosk, [audio], Ask(), card_ms=len(before) * 1000 // RATE)
    assert (heard.text, heard.onset_ms) == ("oh dodelido", pytest.approx(500, abs=30))


def test_a_soft_call_is_heard_in_the_hush_after_loud_talk(vosk):
    before = then(say("dodelido giraffe didelidi flamingo monkey", "man", gap_s=0, level_db=-16), 0.4)
    audio = recording(then(before, 0.5, say("oh pink", level_db=-32)), 0)
    assert hear(vosk, [audio], Ask(), card_ms=len(before) * 1000 // RATE).text == "oh pink"


@pytest.mark.parametrize("engine", ["vosk", "sphinx"])
def test_a_decks_word_is_heard_in_place_of_the_editions(engines, engine):
    ask = Ask(swaps=(Swap("lion", ("penguin",)), Swap("snake", ("Kamel",), ("K AE M AH L",))))
    said = [hear(engines[engine], [recording(clip(f"rms/{word}"))], ask).text for word in ("penguin", "camel")]
    assert said == ["lion", "snake"]


def test_a_word_of_any_one_phone_compiles(vosk_model):
    ask = Ask(swaps=(Swap("snake", ("?",), ("(UH|ZH|NG|HH|DH|JH|TH|Y|W|OY)",)),))
    assert hear(open_engine("vosk", vosk_model), [recording(say("giraffe"))], ask).text == "giraffe"


def test_a_childs_high_voice(vosk):
    heard = [referee(vosk, recording(rooms.sped(say(word), 1.35)), word)[1].text for word in EXTREME.words]
    assert heard == list(EXTREME.words)


@pytest.mark.parametrize(
    "spoil",
    [
        lambda audio: audio * 0.02,
        lambda audio: np.clip(audio * 25, -1, 1),
        lambda audio: audio + 0.3,
        lambda audio: audio * (abs(audio) > 0.004),
    ],
    ids=["whispered level", "clipped", "DC offset", "gated"],
)
def test_a_poor_microphone(vosk, spoil):
    verdict, heard = referee(vosk, spoil(recording(say("oh monkey"))), "oh monkey")
    assert (verdict, heard.onset_ms) == ("correct", pytest.approx(600, abs=30))


def test_the_last_calls_tail_at_the_start_of_a_recording_is_no_answer(vosk):
    tail = say("yellow")[RATE // 8 :]
    assert referee(vosk, recording(then(tail, 0.5, say("pink")), 0), "pink")[0] == "correct"
    assert referee(vosk, recording(tail, 0), "yellow")[0] == "hesitation"


@pytest.mark.parametrize("name", ["vosk", "sphinx"])
def test_the_same_sound_is_heard_the_same_in_any_blocks_and_after_any_other(engines, name):
    audio = recording(say("oh oh dodo"))
    first = hear(engines[name], [audio], Ask())
    hear(engines[name], [recording(say("lion", "man", level_db=-12))], Ask())
    assert hear(engines[name], np.array_split(audio, len(audio) // 97), Ask()) == first


def test_talk_without_end_is_cut_off(vosk):
    chatter = np.tile(then(clip("rms/what_is_for_dinner"), 0.05), 20)
    verdict, heard = referee(vosk, recording(chatter), "lion", Leniency(limit_s=1))
    assert verdict != "correct"
    assert heard.decided_ms < 4200
