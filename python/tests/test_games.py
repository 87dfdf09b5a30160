"""The questions about one game."""

import doctest
import os
import pickle
import signal
import subprocess
import sys
import sysconfig
import threading
from decimal import Decimal
from fractions import Fraction
from pathlib import Path

import numpy as np
import pandas
import pytest

import jianshi
from jianshi import Game

ROOT = Path(__file__).parents[2]
COMMAND = Path(sysconfig.get_path("scripts")) / "jianshi"


def command(*arguments, **options):
    return subprocess.run([COMMAND, *arguments], capture_output=True, text=True, **options)


def test_the_manual_and_the_docstrings_are_true(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    results = [
        doctest.testfile(str(ROOT / "docs" / page), module_relative=False, encoding="utf-8")
        for page in ("python.md", "surveys.md")
    ]
    runner = doctest.DocTestRunner()
    for test in doctest.DocTestFinder().find(jianshi):
        runner.run(test)
    assert all(failed == 0 and attempted > 0 for failed, attempted in [*results, runner.summarize()])


def test_everything_public_has_a_docstring():
    for name in jianshi.__all__:
        item = getattr(jianshi, name)
        methods = [method for key, method in vars(item).items() if callable(method) and not key.startswith("_")]
        assert all(each.__doc__ for each in [item, *methods]), name


@pytest.mark.parametrize(
    "numbers",
    [
        (3, 5),
        ([3, 5],),
        (np.array([3, 5], dtype=np.uint8),),
        (np.int64(3), np.array(5)),
        ("3 5",),
        (3.0, "2^2+1"),
        (iter([3, 5]),),
        (np.float32(3), np.array(5.0)),
        (np.float16(3), np.longdouble(5)),
        (np.array([[3, 5]]).view(np.matrix),),
        (pandas.DataFrame([[3, 5]]),),
        (Fraction(6, 2), Decimal(5)),
    ],
)
def test_a_position_may_be_given_in_any_form(numbers):
    assert Game("wythoff").at(*numbers).terms[0][1] == (3, 5)


def test_ints_of_any_size_go_in_and_out():
    huge = 7**20_000
    solution = Game("nim").solve(huge, 2**64, grundy=True)
    assert solution.grundy == huge ^ 2**64
    assert solution.moves == [(0, (huge,), ((2**64,),))]
    assert "…" in repr(solution.moves)
    assert repr(jianshi.Table([(10**5000,), (1,)], ["n"], None)) == f"[(1{'0' * 5000},), (1,)]"
    assert Game("bash:1").count(max=huge, time=huge, memory=huge) == huge // 2 + 1
    assert jianshi.decode(jianshi.numeral(huge, "binary"), "binary") == huge


def test_values_are_the_mex_of_the_options():
    values = Game("symmetric; (a, b) -> (a - k, b); (a, b) -> (a - k, b - k); legal a != 3").values(max=9)
    assert values.shape == (10, 10) and values.mask.sum() == 19
    for (a, b), value in np.ma.ndenumerate(values):
        diagonal = [values[a - k, b - k] for k in range(1, min(a, b) + 1)]
        options = {int(option) for option in [*values[:a, b], *values[a, :b], *diagonal] if option is not np.ma.masked}
        assert value == min(set(range(99)) - options)
    plain = Game("0.77").values(max=1e3)
    assert type(plain) is np.ndarray and plain.flags.writeable and (plain[71:-12] == plain[83:]).all()


@pytest.mark.parametrize(
    ("ask", "arguments"),
    [
        (lambda: Game("wythof"), ["solve", "wythof", "1"]),
        (lambda: Game("n -> n - sqare"), ["solve", "n -> n - sqare", "1"]),
        (lambda: Game("missing.game"), ["solve", "missing.game", "1"]),
        (lambda: Game("euclid").solve(1, 2, 3), ["solve", "euclid", "1", "2", "3"]),
        (lambda: Game("nim", misere=True).values(5), ["values", "nim", "--max=5", "--misere"]),
        (lambda: jianshi.numeral(5, "roman"), ["numeral", "roman", "5"]),
    ],
)
@pytest.mark.parametrize("language", ["en", "zh"])
def test_bad_input_has_the_commands_message(ask, arguments, language):
    jianshi.set_language(language)
    with pytest.raises(ValueError) as raised:
        ask()
    ran = command(*arguments, "--lang", language, encoding="utf-8")
    assert raised.type is jianshi.BadInput and ran.returncode == 2 and str(raised.value) in ran.stderr


@pytest.mark.parametrize(
    "number",
    [-1, -(10**5000), 2.5, 1e30, float("nan"), None, "x", b"3", bytearray(b"3"), [], Fraction(1, 2), Decimal("0.5")]
    + [np.float32(1.5), np.float32(2**24 + 1), np.float16(2049), np.ma.MaskedArray([[1.0, 2.0]], [[0, 1]])],
    ids=type,
)
def test_what_is_not_a_heap_is_refused(number):
    with pytest.raises(jianshi.BadInput):
        Game("nim").solve(number)


@pytest.mark.parametrize(
    "limits", [{"time": 0}, {"time": -1}, {"memory": "lots"}, {"threads": 0}, {"heaps": -1}, {"heaps": 10**30}]
)
def test_a_bad_limit_is_refused(limits):
    with pytest.raises(jianshi.BadInput):
        Game("nim").count(5, **limits)


def test_what_does_not_fit_is_undecided():
    for ask in [
        lambda: Game("0.6").period(max=1000),
        lambda: Game("squares").prove(),
        lambda: Game("wythoff").prove(heaps=4, time=0.2),
        lambda: Game("nim").values(max=10**30),
        lambda: Game("nim").table(max=10**6, memory="1M"),
    ]:
        with pytest.raises(jianshi.Undecided):
            ask()


def test_messages_name_keywords_and_not_flags():
    with pytest.raises(jianshi.BadInput, match="with max= or first="):
        Game("nim").table()
    with pytest.raises(jianshi.Undecided, match="raise time="):
        Game("dawson", misere=True).solve(300, time=0.2)
    with pytest.raises(jianshi.Undecided, match="raise memory="):
        Game("nim").table(max=10**6, memory="1M")


def test_games_and_results_pickle_without_their_files(tmp_path):
    path = tmp_path / "take.game"
    path.write_text("param m = 3\r\nn -> n - k if k <= m", encoding="utf-16")
    game = Game(path, m=5, misere=True)
    path.unlink()
    results = [
        game.at(3),
        game.solve(7),
        game.table(20, numeral="binary"),
        game.prove(),
        game.prove("n == 0"),
        game.plot(20),
    ]
    for item in [game, *results, Game("kayles").period()]:
        copy = pickle.loads(pickle.dumps(item))
        assert copy == item and vars(copy).keys() == vars(item).keys()
    assert pickle.loads(pickle.dumps(game)).table(13) == [(1,), (7,), (13,)]
    assert type(pickle.loads(pickle.dumps(jianshi.Undecided("why")))) is jianshi.Undecided


def test_notebooks_get_tables_and_pictures_and_rules_stay_text():
    game = Game("n -> n - k if k <= 2 # <script>")
    shown = [item._repr_html_() for item in (game, game.table(999), game.prove(), game.solve(5, explain=True))]
    assert "<img" in shown[0] and "&lt;script&gt;" in shown[0] and not any("<script>" in text for text in shown)
    assert shown[1].count("<tr>") == 41 and "294 more" in shown[1] and "<table>" in shown[2]
    assert game.plot(30, values=True)._repr_png_().startswith(b"\x89PNG")


def test_a_saved_proof_is_checked_and_a_changed_one_is_rejected(tmp_path):
    path = tmp_path / "proof.json"
    Game("bash:3").prove().save(path)
    assert jianshi.check(path) and command("check", path).returncode == 0
    path.write_text(path.read_text().replace("normal", "misere"))
    with pytest.raises(jianshi.Rejected):
        jianshi.check(path)


def test_a_table_becomes_a_frame_and_latex():
    table = Game("wythoff").table(2, numeral="fibonacci")
    frame = table.to_pandas()
    assert frame.to_dict("list") == {"a": [0, 1], "b": [0, 2], "a (numeral)": ["0", "1"], "b (numeral)": ["0", "10"]}
    assert frame["a"].dtype == np.int64 and jianshi.Table([(2**63,)], ["n"], None).to_pandas()["n"][0] == 2**63
    game = Game("my_n -> my_n - 1")
    assert game.table(4).to_latex() == command("table", "my_n -> my_n - 1", "--max=4", "--format=latex").stdout
    assert table.to_latex().splitlines()[-2] == r"1 & 1 & 2 & 1 & 10 \\"
    assert game.table(first=100).to_latex().startswith(r"\begin{longtable}")


@pytest.mark.parametrize("values", [False, True])
def test_a_plot_takes_a_title(values):
    plain, titled = (Game("wythoff").plot(9, values=values, title=title) for title in (None, "a < b"))
    assert ">a &lt; b</text>" in titled.svg and "wythoff" not in titled.svg and titled.png != plain.png


def test_a_proof_has_its_automaton():
    automaton = Game("bash:2").prove(numeral="binary").automaton
    steps = {(state, digit): after for state, (digit,), after in automaton["transitions"]}
    for number in range(20):
        state = automaton["start"]
        for digit in f"{number:b}":
            state = steps[state, int(digit)]
        assert (state in automaton["accepting"]) == (number % 3 == 0)
    assert Game("bash:2").prove("n == 0").automaton is None


def test_a_verdict_has_its_formula_and_the_parameters_that_it_fixed():
    game = Game("param m = 3; param t = -1; start n -> n - t; n -> n - k if k <= m", m=2)
    proof, refuted = game.prove(), game.prove("n == 0")
    assert proof.formula == "n % 3 == 2" and game.prove(proof.formula).status == "proved"
    assert proof.parameters == refuted.parameters == {"m": 2, "t": -1}
    assert refuted.formula is None and Game("nim").prove().parameters == {}


def test_nothing_is_saved_over_the_rules(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("take.game").write_text(rules := "param m = 1; n -> n - m")
    os.link("take.game", "plot.svg")
    game = Game("take.game:2")
    monkeypatch.chdir(tmp_path.parent)
    for result, name in [(game.prove(), "take.game"), (game.plot(9), "plot.svg")]:
        with pytest.raises(jianshi.BadInput, match="holds the rules"):
            result.save(tmp_path / name)
        assert (tmp_path / name).read_text() == rules


def test_other_threads_run_during_a_long_call():
    def prove():
        with pytest.raises(jianshi.Undecided):
            Game("wythoff").prove(heaps=4, time=2)

    thread, answers = threading.Thread(target=prove), 0
    thread.start()
    while thread.is_alive() and answers < 20:
        answers += Game("nim").solve(1, 1).outcome == "P"
    thread.join()
    assert answers == 20


@pytest.mark.skipif(sys.platform != "linux", reason="it counts threads in /proc")
def test_ctrl_c_stops_the_call_and_its_work():
    script = """
import os, signal, time, jianshi
game = jianshi.Game("0.6")
signal.signal(signal.SIGALRM, signal.default_int_handler)
signal.setitimer(signal.ITIMER_REAL, 0.5)
try:
    game.period(time=3600)
except KeyboardInterrupt:
    while len(os.listdir("/proc/self/task")) > 1:
        time.sleep(0.01)
    print("stopped")
"""
    assert (
        subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, timeout=60).stdout == "stopped\n"
    )


def test_the_installed_command_is_the_whole_command():
    assert command("batch", "nim", input="1 2 3\n1 2\n").stdout == "second\nfirst\n"
    assert command("play", "nim", "1", input="0\n").stdout.endswith("You win.\n")
    assert command("prove", "nim", "--claim", "a == b").returncode == 1
    assert "survey" in command("--help").stdout
    with subprocess.Popen([COMMAND, "serve", "--port=0"], stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as server:
        assert server.stdout.readline().startswith(b"http://127.0.0.1:")
        server.send_signal(signal.SIGINT)
    assert server.returncode == 130


def test_a_draw_is_no_loss():
    solution = Game("draws; param next = [[], [0], [1, 3], [2]]; u -> v for v in next[u]").solve(2, grundy=True)
    assert (solution.outcome, solution.moves, solution.grundy) == ("D", [], None)
    assert [move.to for move in solution.drawing] == [((3,),)]


def test_a_formula_is_guessed_for_a_free_parameter():
    found = jianshi.Game("bash:3").guess(grundy=True, free="m")
    assert (found.formula, found.status == "proved") == ("n % (m + 1)", found.proof == "z3")
    assert found.tested["further"]["max"]["n"] > found.tested["fitted"]["max"]["n"]
    assert "(check-sat)" in found.obligations
    assert pickle.loads(pickle.dumps(found)) == found
    refuted = jianshi.Game("bash:3").prove("n % m == 0", free=["m"], where="m > 0")
    assert (refuted.status, refuted.parameters) == ("refuted", {"m": 1})


def test_an_exported_program_reads_its_parameter():
    program = jianshi.Game("bash:3").export("python", free="m", cases=True, words="Yes,No")
    ran = subprocess.run(
        [sys.executable, "-c", program], input="2\n8 3\n8 4\n", capture_output=True, text=True, check=True
    )
    assert ran.stdout == "No\nYes\n"
    with pytest.raises(jianshi.BadInput, match="move-count"):
        jianshi.Game("nim").export("cpp", print="all")


def test_a_misere_quotient_its_certificate_and_the_genus(tmp_path):
    kayles = jianshi.Game("kayles", misere=True)
    quotient = kayles.quotient()
    assert (quotient.order, quotient.losing, quotient.preperiod, quotient.period) == (40, 9, 71, 12)
    assert quotient.class_of(10**30) == quotient.classes[76]
    assert pickle.loads(pickle.dumps(quotient)) == quotient
    quotient.save(tmp_path / "kayles.json")
    assert jianshi.check(tmp_path / "kayles.json")
    assert (kayles.quotient(4).period, kayles.quotient(4).class_of(5)) == (None, None)
    assert kayles.genus(5)[5] == (4, (1, 4, 6))
    assert kayles.solve(10**18, 10**9, 27).moves[0].to == ((1,), (25,))
