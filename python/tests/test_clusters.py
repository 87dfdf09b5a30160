"""Surveys on clusters that are empty, wrongly installed, or losing workers."""

import subprocess
import sys

import distributed
import pytest

import jianshi
from jianshi import survey
from jianshi._roster import Roster

LOCAL = {"host": "127.0.0.1", "dashboard_address": "127.0.0.1:0", "scheduler_kwargs": {"dashboard": False}}

#: On a worker that starts with this, the game 0.17 ends the process and the game 0.07 ends it once.
DEADLY = """
import os
from jianshi import _worker

def answer(row, answer=_worker._answer):
    if row["game"] == "0.07" and not os.path.exists({mark!r}):
        open({mark!r}, "w").close()
        os._exit(1)
    if row["game"] == "0.17":
        os._exit(1)
    return answer(row)

_worker._answer = answer
"""


def test_only_the_game_that_kills_its_worker_fails(tmp_path):
    preload = [DEADLY.format(mark=str(tmp_path / "mark"))]
    with distributed.LocalCluster(n_workers=1, threads_per_worker=2, preload=preload, **LOCAL) as cluster:
        rows = survey(jianshi.octal_codes(2)[:24], "period", max=100, scheduler=cluster)
    assert [(row["game"], row["message"]) for row in rows if row["status"] == "failed"] == [("0.17", "its worker died")]


def test_a_worker_is_asked_for_its_version_before_it_gets_a_game(tmp_path):
    out = tmp_path / "out.jsonl"
    with distributed.LocalCluster(n_workers=1, **LOCAL) as cluster, cluster.get_client() as client:
        for change, words in [
            ("import jianshi._worker; del jianshi._worker.PROTOCOL", "has another build"),
            ("import jianshi; jianshi.__version__ = '0.0.1'", "has jianshi 0.0.1"),
            ("import sys; sys.modules['jianshi'] = None", "cannot import jianshi"),
        ]:
            client.run(exec, change, {})
            with pytest.raises(jianshi.BadInput, match=f"the worker at tcp://127.0.0.1:.* {words}"):
                survey(["kayles"], "period", out, scheduler=client)
    assert jianshi.read_survey(out) == []


def test_a_wrong_worker_that_joins_later_is_left_out(capsys):
    with distributed.LocalCluster(n_workers=1, **LOCAL) as cluster, cluster.get_client() as client:
        roster = Roster(client)
        first = roster.present()
        cluster.scale(2)
        client.wait_for_workers(2)
        client.run(
            exec, "import sys; sys.modules['jianshi'] = None", {}, workers=list(client.nthreads().keys() - first)
        )
        assert roster.present() == roster.present() == first
    assert capsys.readouterr().err.count("note: the worker at") == 1


def test_a_scheduler_without_jianshi_is_refused(monkeypatch, tmp_path):
    with distributed.LocalCluster(n_workers=0, **LOCAL) as cluster:
        # The scheduler runs in this process.
        monkeypatch.setitem(sys.modules, "jianshi._worker", None)
        command = [sys.executable, "-m", "jianshi", "survey", "period", "kayles", "--out", tmp_path / "out.jsonl"]
        ran = subprocess.run([*command, "--scheduler", cluster.scheduler_address], capture_output=True, text=True)
    assert ran.returncode == 2 and "the scheduler at" in ran.stderr and "cannot import jianshi" in ran.stderr


def test_a_survey_says_that_it_waits_and_an_adaptive_cluster_answers(capsys):
    with distributed.LocalCluster(n_workers=0, **LOCAL) as cluster:
        cluster.adapt(minimum=0, maximum=1, interval="200ms")
        rows = survey(["kayles"], "period", scheduler=cluster)
    assert rows[0]["period"] == 12 and "waiting for a worker to join the scheduler at" in capsys.readouterr().err
