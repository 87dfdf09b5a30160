"""Surveys, on a real scheduler and worker processes."""

import json
import os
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
        lambda text: text.encode() + bytes(4096),
        lambda text: (text + text[:5]).encode() + bytes(1),
        lambda text: text.strip().encode("utf-16-le") + bytes(333),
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


def test_a_file_of_nothing_but_nul_bytes_is_empty(tmp_path):
    for size in (1, 2, 5, 4096):
        (tmp_path / "out.jsonl").write_bytes(bytes(size))
        assert jianshi.read_survey(tmp_path / "out.jsonl") == []


def test_a_file_in_utf_16_keeps_its_chinese(tmp_path):
    out = tmp_path / "out.jsonl"
    out.write_text((DATA / "survey-1.jsonl").read_text().replace("kayles", "游戏.game"), encoding="utf-16")
    assert jianshi.read_survey(out)[0]["game"] == "游戏.game"


def test_each_claim_and_each_numeral_has_its_own_row(run, tmp_path):
    games = ["bash:2", "bash:3"]
    plain, ternary = run(games, "prove"), run(games, "prove", numeral="base:3")
    claimed = run(games, "prove", claim="n % 3 == 0")
    assert [rows[1]["numeral"] for rows in (plain, ternary)] == ["binary", "base:3"]
    assert [(row["status"], row["counterexample"], row["outcome"]) for row in claimed] == [
        ("proved", None, None),
        ("refuted", (3,), "N"),
    ]
    saved = jianshi.read_survey(tmp_path / "out.jsonl")
    assert len(saved) == 6 and all(row in saved for row in plain + ternary + claimed)
    assert run(games, "prove", claim="n % 3 == 0") == claimed and "(3,)" in claimed._repr_html_()
    for question, options in [
        ("period", {"claim": "n == 0"}),
        ("prove", {"numeral": "roman"}),
        ("prove", {"claim": 1}),
    ]:
        with pytest.raises(jianshi.BadInput):
            run(games, question, **options)


def test_the_command_takes_a_claim_and_a_numeral(cluster, tmp_path):
    common = ["--out", tmp_path / "out.jsonl", "--scheduler", cluster.scheduler_address]
    asked = ["prove", "bash:2", "bash:3", "--claim", "n % 3 == 0", "--numeral", "base:3"]
    assert (
        subprocess.run([*SURVEY, *asked, *common], capture_output=True, text=True).stdout == "proved: 1, refuted: 1\n"
    )
    assert {row["numeral"] for row in jianshi.read_survey(tmp_path / "out.jsonl")} == {"base:3", None}


def test_a_frame_has_a_typed_column_for_each_parameter(cluster, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("take.game").write_text("param low = 1; param count = 2; param t = -1; n -> n - k for k in low..count")
    games = [*jianshi.parameter_grid("take.game", low=[1, 2], count=[2, 3]), "take.game:3,2^2", "take.game", "nim:x"]
    frame = survey(games, "count", max=11, scheduler=cluster).to_pandas()
    assert os.listdir() == ["take.game"]
    assert frame["parameters"][0] == "low=1,count=2" and frame["t"][0] == -1
    assert frame[["low", "param count"]][4:6].values.tolist() == [[3, 4], [1, 2]]
    assert frame[:4].pivot(index="low", columns="param count", values="count").values.tolist() == [[4, 3], [6, 6]]
    types = {"low": "Int64", "max": "int64", "seconds": "float64", "misere": "bool", "status": "string"}
    assert {name: str(frame[name].dtype) for name in types} == types


def test_a_count_of_any_size_is_shown_and_kept_exact(run):
    rows = run(["bash:1"], "count", max=2 * 10**5000)
    assert f"'count': 1{'0' * 4999}1," in repr(rows) and rows.to_pandas()["count"][0] == 10**5000 + 1


def test_the_file_is_never_the_rules(run, tmp_path):
    rules = tmp_path / "empty.game"
    rules.touch()
    os.link(rules, tmp_path / "out.jsonl")
    with pytest.raises(jianshi.BadInput, match="holds the rules"):
        run([f"{rules}:3"], "period")
    assert rules.read_bytes() == b""


@pytest.mark.skipif(sys.platform == "win32", reason="it makes a named pipe")
def test_a_pipe_gets_the_rows_and_stays_a_pipe(run, tmp_path):
    out = tmp_path / "out.jsonl"
    os.mkfifo(out)
    with subprocess.Popen(["cat", out], stdout=subprocess.PIPE) as reader:
        run(["kayles", "0.3"], "period", max=500)
        assert sorted(json.loads(line)["game"] for line in reader.stdout) == ["0.3", "kayles"]
    assert out.is_fifo()


def test_a_law_that_was_worded_without_its_start_rule_is_asked_again(run, tmp_path):
    rules = "start n -> n + 1; n -> n - k if k <= 2"
    old = json.loads((DATA / "survey-1.jsonl").read_text().splitlines()[2])
    stale = {**old, "game": rules, "rules": rules, "parameters": "", "law": "n % 3 == 0"}
    (tmp_path / "out.jsonl").write_text(f"{json.dumps(old)}\n{json.dumps(stale)}\n")
    kept, mended = run([Game(old["rules"], m=4), rules], "prove")
    assert kept == old and mended["formula"] == "n % 3 == 2"


@pytest.mark.skipif(sys.platform == "win32", reason="it makes a link and sets a mode")
def test_every_output_keeps_its_link_and_its_mode(run, tmp_path):
    game = Game("bash:2")
    writers = {"out.jsonl": lambda _: run([game], "period"), "law.json": game.prove().save, "a.svg": game.plot(9).save}
    for name, write in writers.items():
        link, target = tmp_path / name, tmp_path / f"private-{name}"
        # A blank line makes a survey rewrite its file.
        target.write_text("\n")
        target.chmod(0o600)
        link.symlink_to(target)
        write(link)
        assert link.is_symlink() and target.read_text().strip() and target.stat().st_mode & 0o777 == 0o600


def test_a_survey_of_quotients(tmp_path):
    games = ["0.75", "0.07", jianshi.hexadecimal_codes(2)[0xB3]]
    jianshi.survey(games, "quotient", tmp_path / "quotients.jsonl", max=30, workers=1)
    rows = {
        row["game"]: (row["status"], row["order"], row["period"])
        for row in jianshi.read_survey(tmp_path / "quotients.jsonl")
    }
    assert rows["0.75"] == ("proved", 8, 2)
    assert rows["0.07"] == ("partial", 360, None)
    assert rows["0.B3"][0] == "proved"
