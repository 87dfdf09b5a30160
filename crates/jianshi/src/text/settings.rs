//! The words that differ among the front ends: a method of the library, a flag, a Python keyword, or plain
//! words on the page. No other message of the core names any of those.

use super::message::Message;

/// Declares phrases: `name => library, command, Python, page;`, each as `["English", "中文"]`.
macro_rules! phrases {
    ($($name:ident => $($texts:expr),*;)*) => {$(
        #[cold]
        #[cfg_attr(not(feature = "cli"), allow(dead_code, reason = "only the full build says everything"))]
        pub(crate) fn $name() -> Message {
            Message::by_interface([$($texts),*])
        }
    )*};
}

phrases! {
    raise_time =>
        ["give the budget more time", "请给 Budget 更多的时间"],
        ["raise --time", "请调大 --time"],
        ["raise time=", "请调大 time="],
        ["ask on the command line, where you set the time", "请改用命令行，在那里可以自行设定时限"];
    numeral =>
        ["Thesis::numeral", " Thesis::numeral "],
        ["--numeral", " --numeral "],
        ["numeral=", " numeral= "],
        ["the list of numeral systems", "记数法列表"];
    raise_memory =>
        ["give the budget more memory", "请给 Budget 更多的内存"],
        ["raise --memory", "请调大 --memory"],
        ["raise memory=", "请调大 memory="],
        ["ask on the command line, where you set the memory", "请改用命令行，在那里可以自行设定内存限额"];
    lower_memory =>
        ["give the budget less memory", "请调小 Budget 的内存"],
        ["lower --memory", "请调小 --memory"],
        ["lower memory=", "请调小 memory="],
        ["try smaller numbers", "请试试更小的数"];
    raise_max =>
        ["raise the maximum", "请调大上限"],
        ["raise --max", "请调大 --max"],
        ["raise max=", "请调大 max="],
        ["raise the largest heap", "请调大堆的上限"];
    add_misere =>
        ["call `misere` on each", "请对每个游戏都调用 `misere`"],
        ["add --misere", "请加上 --misere"],
        ["give each misere=True", "请给每个游戏都加上 misere=True"],
        ["choose misère play", "请选择反常规则"];
    heaps =>
        ["the count of heaps", "堆数"],
        ["--heaps", "--heaps"],
        ["heaps=", "heaps="],
        ["the count of heaps", "堆数"];
    max =>
        ["a maximum", "上限"],
        ["--max", " --max "],
        ["max=", " max= "],
        ["the box for the maximum", "“上限”一栏"];
    max_or_first =>
        ["a maximum", "上限"],
        ["--max N or --first K", "--max N 或 --first K"],
        ["max= or first=", "max= 或 first="],
        ["'max' or 'first'", "“max”或“first”"];
    list_of_games =>
        ["`jianshi games`", " `jianshi games`"],
        ["`jianshi games`", " `jianshi games`"],
        ["`jianshi games`", " `jianshi games`"],
        ["The menu of games", "游戏菜单"];
    period =>
        ["`Game::period`", "`Game::period`"],
        ["`jianshi period`", "`jianshi period`"],
        ["`Game.period`", "`Game.period`"],
        ["Exploring its Grundy values", "查看它的 SG 值"];
    table =>
        ["`Game::table`", "`Game::table`"],
        ["`jianshi table`", "`jianshi table`"],
        ["`Game.table`", "`Game.table`"],
        ["The Explore view", "“探索”页"];
    values =>
        ["`Game::values`", "`Game::values`"],
        ["`jianshi values`", "`jianshi values`"],
        ["`Game.values`", "`Game.values`"],
        ["The Explore view", "“探索”页"];
    prove =>
        ["`Game::prove`", "`Game::prove`"],
        ["`jianshi prove`", "`jianshi prove`"],
        ["`Game.prove`", "`Game.prove`"],
        ["The Prove view", "“证明”页"];
    guess =>
        ["`Game::guess`", "`Game::guess`"],
        ["`jianshi guess`", "`jianshi guess`"],
        ["`Game.guess`", "`Game.guess`"],
        ["The Guess view", "“猜想”页"];
    conjecture =>
        [", and `Question::conjecture` would use it", "，`Question::conjecture` 可以使用它"],
        [", and --conjecture would use it", "，加上 --conjecture 即可使用它"],
        [", and conjecture=True would use it", "，加上 conjecture=True 即可使用它"],
        ["", ""];
    narrowing =>
        ["`Thesis::such_that`", " `Thesis::such_that` "],
        ["--where", " --where "],
        ["where=", " where= "],
        ["a condition", "条件"];
    freeing =>
        ["`Thesis::free`", " `Thesis::free` "],
        ["--free", " --free "],
        ["free=", " free= "],
        ["the free parameters", "“自由参数”"];
    counted =>
        ["`Export::counted`", " `Export::counted`"],
        ["--counted", " --counted"],
        ["counted=True", " counted=True"],
        ["counts to the input", "“先给出堆数”"];
    max_or_conjecture =>
        ["`Export::max` or `Export::conjecture`", " `Export::max` 或 `Export::conjecture`"],
        ["--max or --conjecture", " --max 或 --conjecture"],
        ["max= or conjecture=True", " max= 或 conjecture=True"],
        ["a largest number or the conjecture", "上限或允许使用猜想"];
}
