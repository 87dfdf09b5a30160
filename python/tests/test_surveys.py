"""Surveys, on a real scheduler and worker processes."""

import json
import shutil
import subprocess
import sys
import time
from pathlib import Path

import distributed
import pandas
import pytest

import jianshi
from jianshi import Game, survey

DATA = Path(__file__).parent / "data"
PERIODS = Path(__file__).parents[2] / "crates/jianshi/tests/data/octal-periods.tsv"
SURVEY = [sys.executable, "-m", "jianshi", "survey"]

#: Each takes its whole time limit, so a survey of them can be caught halfway.
ENDLESS = [f"0.6{'0' * zeros}" for zeros in range(16)]


@pytest.fixture(scope="module")
def cluster():
    options = {"host": "127.0.0.1", "dashboard_address": "127.0.0.1:0", "scheduler_kwargs": {"dashboard": False}}
    with distributed.LocalCluster(n_workers=2, threads_per_worker=1, **options) as cluster:
        yield cluster


@pytest.fixture
def run(cluster, tmp_path):
    def run(games, question, **options):
        return survey(games, question, out=tmp_path / "out.jsonl", scheduler=cluster.scheduler_address, **options)

    return run


def games_in(path):
    return sorted(pandas.read_json(path, lines=True, dtype=False)["game"])


def wait_for_rows(path, count):
    deadline = time.monotonic() + 120
    while not path.exists() or path.read_text().count("\n") < count:
        assert time.monotonic() < deadline
        time.sleep(0.01)


def test_the_known_periods_of_three_digit_codes_are_reproduced(run):
    rows = {row["game"].rstrip("0"): row for row in run(jianshi.octal_codes(3), "period", max=400)}
    known = pandas.read_csv(PERIODS, sep="\t", dtype=str, comment="#").iloc[:, :3].values
    checked = 0
    for code, preperiod, period in known:
        if code in rows and 2 * (int(preperiod) + int(period)) + 4 <= 400:
            assert (rows[code]["preperiod"], rows[code]["period"]) == (int(preperiod), int(period)), code
            checked += 1
    assert len(rows) == 512 and checked > 250


def test_a_game_that_fails_or_runs_out_is_a_row(run, tmp_path):
    rows = run(["kayles", "wythof", "missing.game", "0.6", "wythoff", "kayles", 0.77], "period", max=500)
    assert [row["status"] for row in rows] == [
        "proved",
        "bad-input",
        "bad-input",
        "undecided",
        "bad-input",
        "bad-input",
    ]
    assert (
        all(row["message"] for row in rows[1:])
        and jianshi.read_survey(tmp_path / "out.jsonl").summary() == rows.summary()
    )


def test_a_rerun_retries_only_what_a_larger_budget_may_decide(run, tmp_path):
    first = run(["0.77", "0.07", "0.3"], "period", max=100)
    assert [row["status"] for row in first] == ["undecided", "undecided", "proved"]
    assert run(["0.77", "0.07", "0.3"], "period", max=90, time=5) == first
    second = run(["0.77", "0.3", "0.33"], "period", max=1000)
    assert second[0]["period"] == 12 and second[1] == first[2]
    assert games_in(tmp_path / "out.jsonl") == ["0.07", "0.3", "0.33", "0.77"]


def test_a_grid_is_counted_and_an_edited_file_is_asked_again(run, tmp_path):
    path = tmp_path / "take.game"
    for rules, counts in [("n -> n - k if k <= m", [31, 21, 16]), ("n -> n - m", [31, 31, 31])]:
        path.write_text(f"param m = 1\n{rules}")
        assert [row["count"] for row in run(jianshi.parameter_grid(path, m=range(1, 4)), "count", max=60)] == counts
    assert run([Game("bash:1", misere=True)], "count", max=10**40)[0]["count"] == 10**40 // 2
    assert len(games_in(tmp_path / "out.jsonl")) == 4


@pytest.mark.parametrize("victim", ["survey", "worker"])
def test_a_kill_halfway_loses_no_row_and_doubles_none(cluster, tmp_path, victim):
    out = tmp_path / "out.jsonl"
    arguments = [*SURVEY, "period", *ENDLESS, "--time=0.2", "--out", out, "--scheduler", cluster.scheduler_address]
    with subprocess.Popen(arguments, stdout=subprocess.DEVNULL) as process:
        wait_for_rows(out, 2)
        with pytest.raises(jianshi.BadInput, match="another survey"):
            survey(["nim"], "period", out)
        if victim == "survey":
            process.kill()
        else:
            next(iter(cluster.workers.values())).process.process._process.kill()
    before = jianshi.read_survey(out)
    assert (len(before) < len(ENDLESS)) == (victim == "survey")
    assert subprocess.run(arguments, capture_output=True, text=True).stdout == "undecided: 16\n"
    assert games_in(out) == ENDLESS and jianshi.read_survey(out)[: len(before)] == before


def test_a_plain_script_gets_a_local_cluster(tmp_path):
    script = tmp_path / "script.py"
    script.write_text("import jianshi\nprint(jianshi.survey(['bash:2'], 'prove', 'out.jsonl', workers=1)[0]['law'])")
    ran = subprocess.run([sys.executable, script], cwd=tmp_path, capture_output=True, text=True, timeout=120)
    assert (ran.stdout, ran.stderr) == ("n % 3 == 0\n", "")


def test_the_command_takes_each_family(cluster, tmp_path):
    common = ["--out", tmp_path / "out.jsonl", "--scheduler", cluster.scheduler_address, "--json"]
    family = ["param m = 1; n -> n - m", "--grid", "m=1..3,9", "--octal=1", "--subtract=3"]
    ran = subprocess.run([*SURVEY, "count", *family, "--max=10^2", *common], capture_output=True)
    assert json.loads(ran.stdout) == {"statuses": {"counted": 4 + 8 + 7}}
    ran = subprocess.run([*SURVEY, "count", "--octal=99", *common], capture_output=True)
    assert ran.returncode == 2 and "at most" in json.loads(ran.stdout)["error"]["message"]


@pytest.mark.parametrize(
    "saved",
    [
        lambda text: text.encode(),
        lambda text: text.replace("\n", "\r\n").encode("utf-16"),
        lambda text: f"\ufeff{text.strip()}".encode(),
        lambda text: (text + text[:5]).encode(),
        lambda text: (text + text[:90]).encode(),
    ],
)
def test_a_file_of_version_1_opens_and_resumes_however_it_was_left(run, tmp_path, saved):
    out = tmp_path / "out.jsonl"
    out.write_bytes(saved((DATA / "survey-1.jsonl").read_text()))
    old = jianshi.read_survey(out)
    assert old == jianshi.read_survey(DATA / "survey-1.jsonl")
    assert [row["status"] for row in old] == ["proved", "undecided", "proved", "counted"] and old[0]["period"] == 12
    assert run(["kayles", "0.3"], "period", max=500)[0] == old[0]
    assert jianshi.read_survey(out)[:4] == old and len(games_in(out)) == 5


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [('"version": 1', '"version": 2', "upgrade"), ('"12"', '"twelve"', ":1 has a missing"), ("{", "a,b", ":1 is not")],
)
def test_a_file_that_is_not_a_sound_survey_is_left_alone(run, tmp_path, old, new, words):
    out = Path(shutil.copy(DATA / "survey-1.jsonl", tmp_path / "out.jsonl"))
    out.write_text(text := out.read_text().replace(old, new))
    with pytest.raises(jianshi.BadInput, match=words):
        run(["nim"], "period")
    assert out.read_text() == text
