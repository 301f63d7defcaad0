"""What must hold for every format, tried on each file of samples/FORMAT/.

A score sheet's sample is named for its game.
"""

import gzip
import json
import pickle
import zipfile
from importlib.resources import files
from pathlib import Path

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from jsonschema import Draft202012Validator

from ruleatlas import Match
from ruleatlas.records import check, read
from ruleatlas.records.formats import formats
from ruleatlas.records.games import Checked, check_all
from ruleatlas.records.opening import Hints, open_source
from ruleatlas.records.scan import Scan

FOLDER = Path(__file__).parent / "samples"
SAMPLES = sorted(path for path in FOLDER.glob("*/*") if path.is_file())
every_sample = pytest.mark.parametrize("sample", SAMPLES, ids=lambda path: f"{path.parent.name}/{path.name}")

AWKWARD = [
    *"{}[]()\"'\\;,:.-+*/#%=?\n\t\0 ",
    *["0", "-1", "99", "9" * 5000, "1e999", "NaN", "null", "[]", "{}", '""', "²", "٣", "\ufeff", "[" * 3000],
]


def game_of(sample):
    return sample.stem if sample.parent.name == "sheet" else None


def text_of(sample):
    with sample.open("rb") as stream:
        _, source = open_source(stream, sample.name, sample.suffix.lower(), Hints(), named=True)
        return source.read()


def verdicts(path, sample):
    return [check(record) for record in read(path, game=game_of(sample))]


@pytest.mark.parametrize("name", formats())
def test_every_format_has_a_sample(name):
    assert [sample for sample in SAMPLES if sample.parent.name == name]


@every_sample
def test_a_sample_is_recognised_and_holds(sample):
    games = list(Scan([str(sample)], Hints.given(game_of(sample), (), None, None)))

    assert {game.format for game in games} == {sample.parent.name}
    assert [pickle.loads(pickle.dumps(game)).chunk.line for game in games] == [
        game.chunk.line for game in games
    ]
    for verdict in verdicts(sample, sample):
        assert (verdict["valid"], verdict["issues"]) == (True, [])


@every_sample
def test_a_reader_gives_records_that_can_be_stored_and_replayed(sample):
    schema = json.loads(files("ruleatlas").joinpath("contracts/record.schema.json").read_text())

    for record in read(sample, game=game_of(sample)):
        stored = json.loads(json.dumps(record))
        Draft202012Validator(schema).validate(stored)
        assert Match.from_record(stored).summary() == check(record)["final"]


@every_sample
def test_the_content_alone_tells_the_format(sample, tmp_path):
    nameless = tmp_path / "download"
    nameless.write_bytes(sample.read_bytes())

    assert verdicts(nameless, sample) == verdicts(sample, sample)


@every_sample
@pytest.mark.parametrize(
    "saved",
    [
        pytest.param(lambda text: text.replace("\n", "\r\n").encode(), id="crlf"),
        pytest.param(lambda text: text.replace("\n", "\r").encode(), id="cr"),
        pytest.param(lambda text: text.encode("utf-8-sig"), id="bom"),
        pytest.param(lambda text: text.encode("utf-16"), id="utf-16"),
        pytest.param(lambda text: text.rstrip("\n").encode(), id="no last newline"),
        pytest.param(lambda text: f"\n\n{text}\n\n".encode(), id="empty lines"),
    ],
)
def test_the_way_a_file_is_saved_changes_nothing(sample, saved, tmp_path):
    copy = tmp_path / sample.name.upper()
    copy.write_bytes(saved(text_of(sample)))

    assert verdicts(copy, sample) == verdicts(sample, sample)


@every_sample
def test_compression_changes_nothing(sample, tmp_path):
    packed = tmp_path / f"{sample.name}.gz"
    packed.write_bytes(gzip.compress(sample.read_bytes()))
    with zipfile.ZipFile(tmp_path / "all.zip", "w", zipfile.ZIP_DEFLATED) as archive:
        archive.write(sample, sample.name)

    assert verdicts(packed, sample) == verdicts(tmp_path / "all.zip", sample) == verdicts(sample, sample)


@st.composite
def damaged(draw, text):
    """The text with a few stretches cut, doubled, moved or overwritten, and perhaps cut short."""
    rng = draw(st.randoms(use_true_random=True))
    for _ in range(rng.randint(1, 3)):
        start = rng.randrange(len(text) + 1)
        end = start + rng.choice([0, 1, 1, 2, 5, 20, 200])
        other = rng.randrange(len(text) + 1)
        patch = rng.choice(
            ["", text[start:end] * 2, text[other : other + end - start], *rng.sample(AWKWARD, 3)]
        )
        text = text[:start] + patch + text[end:]
    return text[: rng.randrange(len(text) + 1)] if rng.random() < 0.15 else text


@every_sample
@pytest.mark.parametrize("examples", [15, pytest.param(150, marks=pytest.mark.slow)])
def test_no_damage_crashes_a_reader(sample, examples, tmp_path):
    copy = tmp_path / sample.name
    hints = Hints.given(game_of(sample), (), sample.parent.name, "utf-8")

    @settings(max_examples=examples, derandomize=True, deadline=None, suppress_health_check=list(HealthCheck))
    @given(damaged(text_of(sample)))
    def is_answered(text):
        copy.write_text(text, encoding="utf-8")
        results = list(check_all(Scan([str(copy)], hints), hints))

        assert results
        for result in results:
            if isinstance(result, Checked):
                codes = [issue["code"] for issue in result.verdict["issues"] if issue["severity"] == "error"]
                assert "INTERNAL_ERROR" not in codes, result.verdict["issues"]
                assert result.verdict["valid"] == (not codes)
                json.dumps(result.verdict, allow_nan=False)
            else:
                assert "internal error" not in result.message

    is_answered()
