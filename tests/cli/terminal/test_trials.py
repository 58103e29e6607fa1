import pytest

from trainer.cli.terminal import trials
from trainer.errors import UserError
from trainer.rules import EXTREME, Deck, Entry


@pytest.fixture
def read(tmp_path):
    def read(content, **options):
        (path := tmp_path / "trials.csv").write_bytes(content.encode() if isinstance(content, str) else content)
        trials.count_trials(path)
        return list(trials.read_trials(path, trials.Options(**options)))

    return read


@pytest.mark.parametrize(
    "content",
    [
        "audio,expected\n1.wav,oh oh pink\n",
        '\ufeffAudio,EXPECTED\r\n1.wav,"Oh, Oh, PINK!"\r\n',
        "audio;expected;notes, if any\n1.wav;Oh, oh, pink!;a, b\n",
        '"Expected";"Audio"\r"oh oh pink";"1.wav"',
        "expected\taudio\noh oh pink\t1.wav\n",
        "sep=;\naudio;expected\n1.wav;oh oh pink\n",
        'Audio, as recorded on Monday\n,,\n\n,audio,expected,\n,,\n,1.wav,oh oh pink,\n"",,\n \n',
        ' audio , expected , notes\n 1.wav , "oh oh pink", "two\nlines"\n',
        "audio,expected\n1.wav,Oh, oh, pink!\n",
        "audio,expected\n1.wav,oh oh pink,a note under no heading\n",
        "audio,expected\n1.wav,oh oh pink\naudio,expected\n",
        'audio,table\n1.wav,"sloth, pink lion, sloth, pink snake"\n',
        "audio,table\n1.wav,sloth, pink lion, sloth, pink snake\n",
        'audio,expected,table\n1.wav,,"sloth, pink lion, sloth, pink snake"\n',
        "audio" + " " * 300 + ",expected\n1.wav,oh oh pink\n",
        pytest.param(("," * 16_000 + "\n").join(["", "Title", "audio,expected", "1.wav,oh oh pink", ""]), id="wide"),
        pytest.param((';""' * 16_000 + "\n").join(['"expected";"audio"', "oh oh pink;1.wav", ""]), id="wide, quoted"),
        "audio;expected;Bemerkung\n1.wav;oh oh pink;schön\n".encode("cp1252"),
    ],
)
def test_a_file_as_people_save_or_type_it(read, tmp_path, content):
    assert [(t.audio, t.path, str(t.expected)) for t in read(content)] == [("1.wav", tmp_path / "1.wav", "oh oh pink")]


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        (b"1.wav,purple,", "'purple' is no call"),
        (b"1.wav", "no call is expected"),
        (b",pink,", "no recording is named"),
        (b"1.wav,,alarm clock", "is slapped"),
        (b"1.wav,pink,sloth", "the table asks for 'oh nought'"),
        (b"1.wav,,pink lion,pink snake,a note", "put the table in double quotes"),
        (b"sch\xf6n.wav,pink", "save the file as 'CSV UTF-8'"),
    ],
)
def test_a_bad_row_is_named_with_its_line_and_the_next_is_still_read(read, row, cause):
    bad, good = read(b"Title\naudio,expected,table,notes\n" + row + b"\n2.wav,pink\n")
    assert bad.error.startswith("line 3: ")
    assert cause in bad.error
    assert str(good.expected) == "pink"


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("", "is empty"),
        ("file,call\n1.wav,pink\n", "needs the columns 'audio' and 'expected'"),
        ("audio,expected\n1.wav,pink\n".encode("utf-16"), "saved as 'CSV UTF-8'"),
        ("audio,expected\n", "has no rows"),
        ("audio,expected,Expected\n1.wav,pink,blue\n", "two columns are headed 'expected'"),
        ('audio,expected,notes\n1.wav,pink,"open\n2.wav,pink,\n', "line 2: a double quote"),
        ("audio,expected\n1.wav," + "x" * 4097, "line 2: a field is longer than the limit of 4,096"),
        ("audio,expected\n1.wav," + "x" * 100_000, "line 2: the line is longer than the limit"),
        ("audio,expected\n" + "1.wav,pink\n" * 11, "more than the limit of 10 rows"),
    ],
    ids=lambda value: value[:30] if isinstance(value, str) else None,
)
def test_a_bad_file_is_refused_as_a_whole(read, monkeypatch, content, cause):
    monkeypatch.setattr(trials, "MOST_ROWS", 10)
    with pytest.raises(UserError, match=cause):
        read(content)


def test_a_drills_own_edition_and_limit_apply_unless_others_are_given(read):
    content = "audio;expected;Edition;limit_s\n1.wav;pink;Original;2,5\n2.wav;pink;second;none\n"
    assert [(t.ask.lexicon, t.ask.leniency.limit_s) for t in read(content)] == [("original", 2.5), ("extreme", 3)]
    assert {(t.ask.lexicon, t.ask.leniency.limit_s) for t in read(content, deck=Deck(EXTREME), limit_s=4)} == {
        ("extreme", 4)
    }


def test_a_name_from_windows_or_macos_finds_its_file(read, tmp_path):
    (tmp_path / "takes").mkdir()
    (file := tmp_path / "takes" / "zoe\u0308.wav").touch()
    [trial] = read("audio,expected\ntakes\\zoë.wav,pink\n")
    assert trial.path.samefile(file)


@pytest.mark.parametrize(("cell", "ms"), [("", 0), ("3000", 3000), ("3000.0", 3000), ("1499,6", 1500)])
def test_the_cards_time_as_programs_and_spreadsheets_write_it(read, cell, ms):
    content = f"audio;expected;Card_ms\n1.wav;pink;{cell}\n"
    assert (read(content)[0].card_ms, read(content, card_ms=0)[0].card_ms) == (ms, 0)


@pytest.mark.parametrize(
    ("column", "cell"),
    [("card_ms", cell) for cell in ("-1", "soon", "nan", "1e30", "3,000", "3.000")]
    + [("taught_words", cell) for cell in ("lion", '{"lion": "L AY N"}', '{"lion": ["L XX"]}', '{"lion": [""]}')],
)
def test_a_cell_that_would_change_the_verdict_is_never_guessed(read, column, cell):
    [row] = read(f"audio;expected;{column}\n1.wav;pink;{cell}\n")
    assert column in row.error


def test_a_decks_ohs_may_be_typed_without_quotes_too(read):
    [trial] = read("audio,expected\n1.wav,Öh, öh, pink!\n", deck=Deck(EXTREME, "German", {"oh": Entry("öh")}))
    assert str(trial.expected) == "oh oh pink"


@pytest.mark.parametrize("column", ["prompted", "forgive_stutters"])
def test_yes_and_no_are_read_as_people_and_spreadsheets_write_them(read, column):
    cells = dict.fromkeys(["Yes", "y", "X", "ja", "WAHR", "1.0"], True) | dict.fromkeys(["", "nein", "FALSCH"], False)
    rows = read(f"audio,expected,{column}\n" + "".join(f"1.wav,pink,{cell}\n" for cell in cells), learns=True)
    assert [row.is_prompted or row.leniency.forgive_stutters for row in rows] == [*cells.values()]


@pytest.mark.parametrize(("cells", "told"), [("Ann,maybe", "write yes or no"), ("Jörg,no", "not UTF-8")])
def test_a_cell_that_would_teach_the_wrong_thing_is_named_only_when_learning(read, cells, told):
    content = f"audio,expected,player,prompted\n1.wav,pink,{cells}\n".encode("cp1252")
    assert told in read(content, learns=True)[0].error
    assert isinstance(read(content)[0], trials.Trial)
