"""What is kept of a player's voice, in memory and in voices.json."""

import json
import shutil
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest

from testkit.driver import offering
from trainer.errors import UserError
from trainer.play.files.voice_file import MOST_TAKES, Voice, VoiceFile
from trainer.play.voices import Evidence, Voices
from trainer.speech import DIMENSIONS, LONGEST_TAKE_ROWS, TAKE_DIMENSIONS, Take, VoiceSample


def teach(voices, name, *words, evidence=Evidence.PROMPTED):
    for word in words:
        voices.learn(name, word, offering(word, **{word: 0.9}).offers, evidence)
    return voices.takes_of(name)[-1]


def words_of(voice):
    return sorted(take.said for take in voice.takes)


def test_takes_reach_the_disk_only_when_asked_even_with_no_print_and_can_be_deleted():
    voices = Voices(file := VoiceFile())
    take = teach(voices, "Ann", "löwe")
    voices.renew("Ann")
    assert not file.path.exists()
    voices.keep("Ann")
    next_day = Voices(VoiceFile())
    (kept,) = next_day.takes_of("ann")
    assert (kept.said, kept.rows.dtype, next_day.of("Ann").is_known) == ("löwe", np.float32, False)
    assert np.abs(kept.rows - take.rows).max() < 0.15
    voices.keep("Ann", False)
    assert not file.path.exists()


def test_the_second_releases_file_opens_and_stays_whole_when_takes_join_it():
    file = VoiceFile()
    file.path.parent.mkdir(parents=True, exist_ok=True)
    shutil.copy(Path(__file__).with_name("voices-v1.json"), file.path)
    teach(voices := Voices(file), "Zoë", "pink")
    voices.renew("Zoë")
    assert json.loads(file.path.read_bytes())["version"] == 2
    assert {name: (voice.voice_print.calls, words_of(voice)) for name, voice in file.load().items()} == {
        "Zoë": ((VoiceSample(tuple(n / 8 for n in range(DIMENSIONS)), 480, 231.5, -27.25),), ["pink"]),
        "Ben": ((VoiceSample((-1.5,) * DIMENSIONS, 390, None, -31.0),), []),
    }


@pytest.mark.parametrize("kept", [False, True])
def test_takes_follow_a_rename_and_in_a_merge_fill_the_gaps(kept):
    voices = Voices(file := VoiceFile())
    teach(voices, "Ann", "pink", "lion")
    own = teach(voices, "Ben", "pink")
    for name in ("Ann", "Ben") * kept:
        voices.keep(name)
    for old, new in (("Ann", "ANN"), ("ann", "Anna"), ("Anna", "Ben")):
        file.rename(old, new)
        voices.rename(old, new)
    assert (words_of(voices.known_of("Ben")), voices.takes_of("Ann"), voices.takes_of("Anna")) == (
        ["lion", "pink"],
        (),
        (),
    )
    assert own in voices.takes_of("Ben")
    assert {name: words_of(voice) for name, voice in file.load().items()} == ({"Ben": ["lion", "pink"]} if kept else {})


def test_a_new_lesson_pushes_a_poor_first_take_out():
    poor = teach(voices := Voices(), "Ann", "pink")
    teach(voices, "Ann", "pink")
    good = voices.takes_of("Ann")[0]
    teach(voices, "Ann", "pink", "pink", evidence=Evidence.ACCEPTED)
    assert (poor in voices.takes_of("Ann"), good in voices.takes_of("Ann")) == (False, True)


def test_a_player_takes_about_a_megabyte_at_most_and_a_full_file_still_opens(monkeypatch):
    file, rows = VoiceFile(), np.ones((LONGEST_TAKE_ROWS, TAKE_DIMENSIONS), np.float32)
    voice = Voice(takes=tuple(Take(str(number), rows) for number in range(2 * MOST_TAKES)))
    file.keep("Ann", voice)
    assert file.path.stat().st_size < 1_100_000
    monkeypatch.setattr(file, "largest_bytes", 2_000_000)
    with pytest.raises(UserError, match="no more voices fit"):
        file.keep("Ben", voice)
    assert file.of("Ann").takes[-1].said == voice.takes[-1].said


@pytest.mark.parametrize("change", [{"rows": "AAAA"}, {"rows": "?"}, {"rows": ""}, {"step": float("nan")}])
def test_a_damaged_take_is_named_and_the_file_is_left_alone(change):
    teach(voices := Voices(file := VoiceFile()), "Ann", "pink")
    voices.keep("Ann")
    document = json.loads(file.path.read_bytes())
    document["players"]["Ann"]["takes"][0] |= change
    file.path.write_text(damaged := json.dumps(document))
    with pytest.raises(UserError, match="damaged"):
        voices.keep("Ann")
    assert file.path.read_text() == damaged


def test_a_guest_under_a_kept_name_reaches_the_disk_only_by_asking():
    teach(voices := Voices(file := VoiceFile()), "Ann", "pink")
    voices.keep("Ann")
    stranger = replace(offering("lion").voice, likeness=-7)
    assert [voices.hear("Ann", stranger, {}) for _ in range(2)] == [False, True]
    teach(voices, "Ann", "lion")
    voices.renew("Ann")
    assert (words_of(file.of("Ann")), voices.is_kept("Ann")) == (["pink"], False)
    voices.keep("Ann")
    assert (words_of(file.of("Ann")), voices.is_kept("Ann")) == (["lion", "pink"], True)
