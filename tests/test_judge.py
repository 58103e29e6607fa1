import pytest

from trainer.judge import Alternative, Ending, Kind, Leniency, Transcript, Word, judge
from trainer.rules import parse_call

FORGIVING = Leniency(forgive_stutters=True)


def words(text, onset_ms=500, gap_ms=50):
    """Each word lasts 300 ms."""
    kinds = {"um": Kind.FILLER, "[other]": Kind.OUTSIDE}
    return tuple(
        Word(word, start, start + 300, Kind.FALSE_START if word.endswith("-") else kinds.get(word, Kind.WORD))
        for place, word in enumerate(text.split())
        for start in [onset_ms + place * (300 + gap_ms)]
    )


@pytest.mark.parametrize(
    ("expected", "said", "strict", "forgiving"),
    [
        ("oh oh pink", "oh oh pink", "correct", "correct"),
        ("pink", "blue", "wrong_word", "wrong_word"),
        ("pink", "[other]", "wrong_word", "wrong_word"),
        ("oh pink", "oh [other]", "wrong_word", "wrong_word"),
        ("oh pink", "pink", "wrong_oh", "wrong_oh"),
        ("pink", "oh pink", "wrong_oh", "wrong_oh"),
        ("oh pink", "pink oh", "wrong_oh", "wrong_oh"),
        ("oh pink", "oh oh blue", "wrong_word", "wrong_word"),
        ("oh oh dodo", "oh oh didelidi", "wrong_word", "wrong_word"),
        ("flamingo", "fla- flamingo", "stutter", "correct"),
        ("lion", "um lion", "stutter", "correct"),
        ("lion", "lion lion", "stutter", "correct"),
        ("blue", "pink blue", "stutter", "correct"),
        ("pink", "pink blue", "stutter", "wrong_word"),
        ("oh blue", "oh pink oh blue", "stutter", "correct"),
        ("oh oh blue", "oh um oh blue", "stutter", "correct"),
        ("blue", "oh um blue", "stutter", "wrong_oh"),
        ("pink", "um [other]", "stutter", "wrong_word"),
        ("pink", "", "hesitation", "hesitation"),
        ("oh pink", "oh", "hesitation", "hesitation"),
        ("pink", "um", "hesitation", "hesitation"),
    ],
)
def test_verdicts(expected, said, strict, forgiving):
    heard = Transcript(words(said), 2000)
    assert (judge(parse_call(expected), heard), judge(parse_call(expected), heard, FORGIVING)) == (strict, forgiving)


@pytest.mark.parametrize("silence", ["onset_ms", "gap_ms"])
@pytest.mark.parametrize(
    ("length_ms", "limit_s", "verdict"), [(3000, 3, "correct"), (3001, 3, "hesitation"), (4000, 5, "correct")]
)
def test_a_silence_of_exactly_the_limit_is_in_time(silence, length_ms, limit_s, verdict):
    heard = Transcript(words("oh pink", **{silence: length_ms}), 9000)
    assert judge(parse_call("oh pink"), heard, Leniency(limit_s)) == verdict


@pytest.mark.parametrize(("ending", "verdict"), [(Ending.FINISHED, "wrong_word"), (Ending.TOO_LONG, "hesitation")])
def test_why_the_listener_stopped_counts_and_when_it_did_does_not(ending, verdict):
    assert {judge(parse_call("oh pink"), Transcript(words("nought"), at, ending=ending)) for at in (900, 9000)} == {
        verdict
    }


def test_a_call_that_drags_on_past_three_limits_is_a_hesitation():
    assert (
        judge(parse_call("oh oh oh nought"), Transcript(words("oh oh oh nought", gap_ms=2900), 11000)) == "hesitation"
    )


def test_a_mistake_is_unclear_where_a_close_reading_is_correct():
    heard = Transcript(
        words("oh pink"), 2000, alternatives=(Alternative(words("pink"), 0.2), Alternative(words("blue"), 0.01))
    )
    assert [judge(parse_call(call), heard) for call in ("oh pink", "pink", "blue")] == [
        "correct", "unclear", "wrong_word",
    ]  # fmt: skip


def test_doubt_excuses_a_mistake_and_spoils_no_correct_call():
    assert judge(parse_call("pink"), Transcript((), 3100, doubt=0.3)) == "unclear"
    assert judge(parse_call("pink"), Transcript(words("pink"), 900, doubt=0.5)) == "correct"


def test_unlikely_readings_add_up_and_only_a_likely_one_is_accepted():
    slight = [Alternative(words(said), 0.025) for said in ("pink", "um pink")]
    heard = Transcript(words("blue"), 900, tuple(slight))
    assert [judge(parse_call("pink"), heard, rule) for rule in (Leniency(), Leniency(forgive_stutters=True))] == [
        "wrong_word", "unclear",
    ]  # fmt: skip
    assert judge(parse_call("pink"), Transcript(words("pink"), 900, doubt=0.9)) == "unclear"


def test_nobody_is_blamed_through_a_muffled_microphone():
    heard = Transcript(words("blue"), 900, muffled=True)
    assert [judge(parse_call(call), heard) for call in ("blue", "pink")] == ["correct", "unclear"]


def test_the_times_of_the_first_sound_and_of_the_final_word():
    heard = Transcript(words("oh pink", onset_ms=400, gap_ms=900), 2100)
    assert (heard.onset_ms, heard.word_ms, heard.end_ms) == (400, 1600, 1900)


def test_a_correct_reading_that_is_nearly_as_likely_as_the_best_is_accepted():
    heard = Transcript(words("oh oh pink"), 900, (Alternative(words("oh pink"), 0.35),))
    assert (heard.text, judge(parse_call("oh pink"), heard)) == ("oh oh pink", "correct")


def test_no_call_is_accepted_where_silence_is_likeliest():
    heard = Transcript((), 3100, (Alternative(words("pink"), 0.4),), ending=Ending.TIMED_OUT)
    assert judge(parse_call("pink"), heard) == "unclear"


@pytest.mark.parametrize(
    ("expected", "chance", "verdict"),
    [("pink", 0.95, "unclear"), ("pink", 0.999, "hesitation"), ("oh pink", 0.95, "hesitation")],
)
def test_a_lone_oh_where_none_is_due_may_be_a_shouted_word(expected, chance, verdict):
    heard = Transcript(words("oh"), 3900, (Alternative(words("blue"), 1 - chance),), ending=Ending.TIMED_OUT)
    assert judge(parse_call(expected), heard) == verdict


@pytest.mark.parametrize(("said", "verdict"), [("um pink", "unclear"), ("pi- pink", "stutter")])
def test_a_filler_may_be_a_laugh_and_must_be_surer_than_a_false_start(said, verdict):
    assert judge(parse_call("pink"), Transcript(words(said), 900, (Alternative(words("pink"), 0.1),))) == verdict
