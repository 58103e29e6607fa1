"""`dodelido judge` with the real engine."""

import io
import json

import numpy as np
import pytest
import soundfile
import soxr

from testkit import rooms
from testkit.voices import RATE, clip, recording, say, silence
from trainer.cli.main import main

CALL = recording(say("oh flamingo", "man"))
ONSET_MS = 600


@pytest.fixture(scope="module")
def shared_home(tmp_path_factory):
    """So that the graph is compiled once."""
    return tmp_path_factory.mktemp("judge")


@pytest.fixture
def judge(vosk_model, shared_home, tmp_path, monkeypatch, capsys):
    monkeypatch.setenv("DODELIDO_HOME", str(shared_home))
    monkeypatch.setenv("DODELIDO_MODEL", str(vosk_model))
    monkeypatch.chdir(tmp_path)
    soundfile.write("call.wav", CALL, RATE)

    def judge(*words, status=0):
        assert main(["judge", *words]) == status
        out, err = capsys.readouterr()
        if status == 2:
            assert (out, len(err.splitlines())) == ("", 1)
            return err
        return [json.loads(line) for line in out.splitlines()] if "--json" in words else out

    return judge


def test_one_line_per_row_in_order_and_a_bad_row_stops_nothing(judge, tmp_path):
    rows = ["call.wav,oh flamingo", "call.wav,flamingo", "absent.wav,pink", "call.wav,purple", "call.wav,oh lion"]
    (tmp_path / "trials.csv").write_text("\n".join(["audio,expected", *rows]))
    right, no_oh, absent, purple, lion = judge("trials.csv", "--json", status=1)
    assert list(right) == ["audio", "expected", "heard", "verdict", "onset_ms", "decided_ms", "engine"]
    assert (right["heard"], right["verdict"], right["engine"]) == ("oh flamingo", "correct", "vosk")
    assert no_oh == right | {"expected": "flamingo", "verdict": "wrong_oh"}
    assert lion == right | {"expected": "oh lion", "verdict": "wrong_word"}
    assert "does not exist" in absent["error"]
    assert "'purple' is no call" in purple["error"]


def test_a_folder_of_trials_is_read_out_in_words(judge, tmp_path):
    (tmp_path / "trials.csv").write_text("audio,expected\ncall.wav,oh flamingo\ncall.wav,flamingo\n")
    right, wrong, _, total = judge(str(tmp_path)).splitlines()
    assert right.startswith('call.wav: correct (heard "oh flamingo" at ')
    assert wrong.endswith('expected "flamingo")')
    assert total == "2 in all: 1 correct, 1 wrong oh"


def test_a_terminal_gets_a_progress_bar(judge, tmp_path, monkeypatch):
    class Terminal(io.StringIO):
        def isatty(self):
            return True

    (tmp_path / "trials.csv").write_text("audio,expected\ncall.wav,oh flamingo\n")
    monkeypatch.setattr("sys.stderr", terminal := Terminal())
    assert len(judge("trials.csv", "--json")) == 1
    assert "0/1" in terminal.getvalue()


def test_a_table_an_edition_and_a_limit(judge):
    table = "pink flamingo, blue flamingo, green turtle"
    assert "call.wav: correct" in judge("call.wav", "--table", table, "--edition", "original")
    soundfile.write("slow.wav", recording(say("oh flamingo", "man"), lead_s=2), RATE)
    assert "slow.wav: correct" in judge("slow.wav", "--expected", "Oh, flamingo!")
    assert "slow.wav: hesitation" in judge("slow.wav", "--expected", "Oh, flamingo!", "--limit", "1.5")


def test_what_lies_before_the_card_is_the_room_and_times_count_from_the_card(judge, tmp_path):
    soundfile.write("room.wav", np.concatenate([recording(say("lion"), lead_s=2)[: 4 * RATE], CALL]), RATE)
    card_ms = (soundfile.info("room.wav").frames - len(CALL)) * 1000 // RATE
    (tmp_path / "trials.csv").write_text(f"audio,expected,card_ms\nroom.wav,oh flamingo,{card_ms}\n")
    [line] = judge("trials.csv", "--json")
    assert (line["heard"], line["onset_ms"]) == ("oh flamingo", pytest.approx(ONSET_MS, abs=30))
    assert judge("room.wav", "--expected", "oh flamingo", "--card-ms", str(card_ms), "--json") == [line]


def test_calls_tables_and_what_is_heard_are_in_the_decks_words(judge, tmp_path):
    (tmp_path / "deck.toml").write_text('[words]\nflamingo = { say = "Bird", also = ["flamingo"] }')
    [line] = judge("call.wav", "--table", "pink BIRD, blue flamingo, sloth", "--deck", ".", "--json")
    assert (line["expected"], line["heard"], line["verdict"]) == ("oh bird", "oh bird", "correct")
    assert "leave out --edition" in judge(
        "call.wav", "--expected", "pink", "--deck", ".", "--edition", "original", status=2
    )


def test_what_follows_the_verdict_is_never_heard(judge):
    [line] = judge("call.wav", "--expected", "oh flamingo", "--json")
    soundfile.write("call.wav", np.concatenate([CALL[: line["decided_ms"] * RATE // 1000], say("lion snake")]), RATE)
    assert judge("call.wav", "--expected", "oh flamingo", "--json") == [line]


def test_a_cut_off_file_is_judged_if_the_verdict_falls_before_the_cut_and_else_blames_nobody(judge, tmp_path):
    whole = (tmp_path / "call.wav").read_bytes()
    [line] = judge("call.wav", "--expected", "oh flamingo", "--json")
    (tmp_path / "call.wav").write_bytes(whole[: 2 * (line["decided_ms"] + 200) * RATE // 1000])
    assert judge("call.wav", "--expected", "oh flamingo", "--json") == [line]
    (tmp_path / "call.wav").write_bytes(whole[: 2 * (ONSET_MS + 200) * RATE // 1000])
    assert "is cut off" in judge("call.wav", "--expected", "oh flamingo", status=2)


FORMS = {
    "8 kHz.wav": (CALL, 8000, "PCM_16"),
    "8 bit.wav": (CALL * 2, 22_050, "PCM_U8"),
    "24 bit.flac": (CALL, 96_000, "PCM_24"),
    "32 bit.wav": (CALL, 44_100, "PCM_32"),
    "float.wav": (CALL, 48_000, "FLOAT"),
    "vorbis.ogg": (CALL, 44_100, "VORBIS"),
    "layer 3.mp3": (CALL, 44_100, "MPEG_LAYER_III"),
    "right side.wav": (np.stack([0 * CALL, CALL], axis=1), 48_000, "PCM_16"),
    "out of phase.wav": (np.stack([CALL, -CALL], axis=1), RATE, "PCM_16"),
    "louder hum on the left.wav": (np.stack([0.3 * np.sin(np.arange(len(CALL)) / 25), CALL], axis=1), RATE, "PCM_16"),
    "one wild sample.wav": (np.where(np.arange(len(CALL)) == 3000, 1e20, CALL), RATE, "FLOAT"),
    "offset.wav": (CALL + 0.2, RATE, "PCM_16"),
    "offset up to the last sound.wav": (CALL[:-RATE] + 0.2, RATE, "PCM_16"),
    "digital silence.wav": (np.concatenate([silence(0.6), say("oh flamingo", "man"), silence(1)]), RATE, "PCM_16"),
    "Zoë さくら.wav": (CALL, RATE, "PCM_16"),
}


def test_the_same_call_gets_the_same_verdict_in_any_form(judge, tmp_path):
    for name, (audio, rate, subtype) in FORMS.items():
        soundfile.write(name, audio if rate == RATE else soxr.resample(audio, RATE, rate), rate, subtype)
    rows = "".join(f"{name},oh flamingo\n" for name in FORMS)
    (tmp_path / "trials.csv").write_text(f"audio,expected\n{rows}", encoding="utf-8")
    lines = judge("trials.csv", "--json")
    assert {line["audio"]: line["verdict"] for line in lines} == dict.fromkeys(FORMS, "correct")
    assert {line["audio"]: line["onset_ms"] for line in lines} == pytest.approx(dict.fromkeys(FORMS, ONSET_MS), abs=30)


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["call.wav"], "--expected CALL"),
        (["trials.csv", "--expected", "pink"], "leave out --expected"),
        (["trials.csv"], "does not exist"),
        (["absent.wav", "--expected", "pink"], "does not exist"),
        (["call.wav", "--expected", "purple"], "is no call"),
        (["call.wav", "--expected", "pink", "--card-ms", "60000"], "before its card"),
        (["call.wav", "--expected", "pink", "--deck", "pets"], "does not exist"),
        (["call.wav", "--table", "alarm clock"], "is slapped"),
        (["call.wav", "--expected", "pink", "--model", "."], "holds no Vosk model"),
    ],
)
def test_an_input_error_is_one_line(judge, words, cause):
    assert cause in judge(*words, status=2)


def test_with_no_model_to_be_had_sphinx_stands_in_and_says_so_unless_vosk_is_asked_for(judge, monkeypatch, capsys):
    monkeypatch.delenv("DODELIDO_MODEL")
    assert "could not be downloaded" in judge("call.wav", "--expected", "pink", "--engine", "vosk", status=2)
    assert main(["judge", "call.wav", "--expected", "oh flamingo", "--json"]) == 0
    out, err = capsys.readouterr()
    assert json.loads(out)["engine"] == "sphinx"
    assert "PocketSphinx" in err


def test_with_a_voice_only_that_persons_words_are_judged(judge, tmp_path):
    calls = [part for word in ("monkey", "oh blue", "green") for part in (say(word, "john"), silence(0.6))]
    soundfile.write("john.wav", recording(np.concatenate(calls)), RATE)
    soundfile.write("hum.wav", recording(silence(1)), RATE)
    heckled = np.concatenate([say("yellow", "cori"), silence(0.5), say("pink", "john")])
    soundfile.write("turn.wav", recording(heckled), RATE)
    rows = [f"turn.wav,pink,{voice}" for voice in ("john.wav", "", "John", "absent.wav", "hum.wav")]
    (tmp_path / "trials.csv").write_text("\n".join(["audio,expected,voice", *rows]))
    known, unknown, noted, absent, hum = judge("trials.csv", "--json", status=1)
    assert (known["verdict"], unknown["heard"], noted) == ("correct", "yellow", unknown)
    assert "absent.wav does not exist" in absent["error"]
    assert "hum.wav has no voice to learn" in hum["error"]
    assert judge("turn.wav", "--expected", "pink", "--voice", "john.wav", "--json") == [known]
    assert "no voice to learn" in judge("trials.csv", "--voice", "hum.wav", status=2)


def test_learn_takes_the_rows_as_a_sitting_of_each_player_and_stores_nothing(judge, tmp_path, shared_home):
    for name, speech in {"own": clip("rms/simba"), "again": rooms.sped(clip("rms/simba"), 1.04)}.items():
        soundfile.write(f"{name}.wav", recording(speech), RATE)

    def heard(last_expected, *flags):
        rows = [
            "again.wav,lion,Ann,no",
            "own.wav,giraffe,Ann,yes",
            "again.wav,lion,Ben,",
            f"again.wav,{last_expected},Ann,",
        ]
        (tmp_path / "trials.csv").write_text("\n".join(["audio,expected,player,prompted", *rows]))
        return [line["heard"] for line in judge("trials.csv", "--json", *flags)]

    before, _, bens, after = heard("giraffe", "--learn")
    assert (bens, after) == (before, "giraffe")
    assert heard("pink", "--learn")[-1] == "giraffe"
    assert heard("giraffe")[-1] == before != "giraffe"
    assert not list(shared_home.rglob("voices.json"))


def test_a_recording_with_no_treble_is_unclear_and_says_why(judge):
    soundfile.write("narrow.wav", soxr.resample(CALL, RATE, 4000), 4000)
    (line,) = judge("narrow.wav", "--expected", "snake", "--json")
    assert (line["verdict"], line["muffled"]) == ("unclear", True)
    assert "the sound is muffled" in judge("narrow.wav", "--expected", "snake")
    assert "muffled" not in judge("call.wav", "--expected", "snake", "--json")[0]
