"""The `jianshi` command as the package installs it: the native one, and `survey`."""

import argparse
import json
import signal
import sys
from collections import Counter
from collections.abc import Iterable

from . import _native
from ._arguments import integer
from ._families import hexadecimal_codes, octal_codes, parameter_grid, subtraction_sets
from ._game import Recipe
from ._rows import QUESTIONS
from ._survey import survey
from ._text import bad_input, say, set_language

BAD_INPUT, INTERRUPTED = 2, 130


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="jianshi survey",
        description=say("Ask one question of a family of games, on Dask.", "在 Dask 上对一族游戏逐个回答同一个问题。"),
        epilog="jianshi survey period --octal 3 --max 2^17 --out octal.jsonl",
    )
    add = parser.add_argument
    add("question", choices=list(QUESTIONS))
    add("games", nargs="*", metavar="GAME", help=say("games, as other commands take them", "游戏，写法与其他命令相同"))
    add("--octal", metavar="DIGITS", help=say("all octal codes of this length", "这个长度的全部八进制编码"))
    add("--hexadecimal", metavar="DIGITS", help=say("likewise, with digits up to F", "同上，但各位可以到 F"))
    add("--subtract", metavar="MAX", help=say("all subtraction sets within this bound", "不超过此上限的全部减法集合"))
    grid = say("each GAME with these values, such as m=1..5,8", "让每个游戏的参数取遍这些值，如 m=1..5,8")
    add("--grid", metavar="NAME=VALUES", action="append", default=[], help=grid)
    add(
        "--out",
        metavar="FILE",
        required=True,
        help=say("the results; a rerun goes on from it", "结果文件；再次运行时从中继续"),
    )
    add(
        "--max",
        metavar="N",
        help=say("the largest heap of a period, a quotient or a count", "求周期、反常商或计数时最大的堆"),
    )
    add("--heaps", metavar="D", help=say("how many numbers a position has", "每个局面有几个数"))
    add("--numeral", metavar="SYSTEM", help=say("prove in this system only", "只在这个记数系统中证明"))
    add("--claim", metavar="COND", help=say("prove or refute this law", "证明或否定这条规律"))
    add("--misere", action="store_true", help=say("whoever cannot move wins", "无法行动的一方获胜"))
    add("--time", metavar="SECONDS", type=float, default=60, help=say("for each game (60)", "每个游戏的时限（60）"))
    add("--memory", metavar="SIZE", default="1G", help=say("for each game (1G)", "每个游戏的内存上限（1G）"))
    add("--scheduler", metavar="ADDRESS", help=say("a Dask scheduler", "Dask 调度器的地址"))
    add("--workers", metavar="N", help=say("local processes (one for each core)", "本地进程数（默认每个核心一个）"))
    add("--json", action="store_true", help=say("print JSON", "输出 JSON"))
    add("--lang", choices=["en", "zh"])
    return parser


def _values(text: str) -> Iterable[int]:
    for item in text.split(","):
        low, _, high = item.partition("..")
        yield from range(integer(low), integer(high or low) + 1)


def _games(options: argparse.Namespace) -> list[str | Recipe]:
    games: list[str | Recipe] = list(options.games)
    if options.grid:
        axes = [axis.partition("=") for axis in options.grid]
        if not options.games or not all(sign for _, sign, _ in axes):
            raise bad_input(
                "--grid needs a written GAME, and NAME=VALUES", "--grid 需要写出规则的游戏，以及 NAME=VALUES"
            )
        grids = (parameter_grid(game, **{name: _values(text) for name, _, text in axes}) for game in options.games)
        games = [game for grid in grids for game in grid]
    games += [] if options.octal is None else octal_codes(options.octal)
    games += [] if options.hexadecimal is None else hexadecimal_codes(options.hexadecimal)
    games += [] if options.subtract is None else subtraction_sets(options.subtract)
    if not games:
        raise bad_input("name some games, or use --octal or --subtract", "请给出游戏，或使用 --octal 或 --subtract")
    return games


def _survey(arguments: list[str]) -> int:
    # The help must be in its language before it is parsed.
    early = argparse.ArgumentParser(prog="jianshi survey", add_help=False)
    early.add_argument("--lang", choices=["en", "zh"])
    if language := early.parse_known_args(arguments)[0].lang:
        set_language(language)
    options = _parser().parse_intermixed_args(arguments)
    names = ("max", "heaps", "numeral", "claim", "misere", "time", "memory", "scheduler", "workers")
    try:
        rows = survey(
            _games(options), options.question, options.out, **{name: getattr(options, name) for name in names}
        )
    except (_native.BadInput, ImportError) as error:
        if options.json:
            print(json.dumps({"error": {"kind": "bad-input", "message": str(error)}}))
        print(say(f"error: {error}", f"错误：{error}"), file=sys.stderr)
        return BAD_INPUT
    except KeyboardInterrupt:
        print(say("interrupted; run it again to go on", "已中断；再次运行即可继续"), file=sys.stderr)
        return INTERRUPTED
    print(json.dumps({"statuses": Counter(row["status"] for row in rows)}) if options.json else rows.summary())
    return 0


def main() -> int:
    arguments = sys.argv[1:]
    if arguments[:1] == ["survey"]:
        return _survey(arguments[1:])
    if arguments == ["help", "survey"]:
        return _survey(["--help"])
    # The native command handles Ctrl-C itself.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    status = _native.run(["jianshi", *arguments])
    if arguments in ([], ["help"], ["-h"], ["--help"]):
        print(
            say(
                "\nFor whole families of games, see `jianshi survey --help`.",
                "\n要调查一族游戏，见 `jianshi survey --help`。",
            )
        )
    return status
