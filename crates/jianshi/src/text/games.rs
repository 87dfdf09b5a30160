//! The built-in games, and faults in naming a game or a position.

use super::Message;

messages! {
    unknown_game(name, hint) =>
        "unknown game '{name}'; did you mean '{hint}'? `jianshi games` lists them all",
        "未知的游戏“{name}”；是不是“{hint}”？用 `jianshi games` 可查看全部游戏";
    zero_limit() => "a limit of 0 allows no move; use 1 or more", "上限为 0 时无法行动；请用 1 或更大的数";
    zero_gap() => "two amounts cannot differ by less than 0; use 1 or more", "两个数量之差不可能小于 0；请用 1 或更大的数";
    zero_factor() => "a factor of 0 allows no second move; use 1 or more", "倍数为 0 时第二步无法行动；请用 1 或更大的数";
    hole_outside_batch() => "only `batch` can read a parameter written _; give a number", "只有 batch 能从输入中读取写作 _ 的参数；请给出具体的数";
    missing_parameters(count) => "the heaps must be followed by {count} more for the parameters written _", "各堆之后还需要 {count} 个数，作为写作 _ 的参数";
    mixed_conventions() => "only some games of this sum are misère; a sum has one convention, so add --misere", "这个和中只有部分游戏是反常规则；整个和只能用一种规则，请加上 --misere";
    either(first, second) => "{first} or {second}", "{first} 或 {second}";
    wrong_count(game, counts, given) => "a position of '{game}' has {counts} numbers, not {given}", "“{game}”的局面有 {counts} 个数，而不是 {given} 个";
    wrong_heaps(game, counts, given) => "--heaps is {given}, but a position of '{game}' has {counts} numbers", "--heaps 为 {given}，但“{game}”的局面有 {counts} 个数";
    heaps_out_of_range(most, given) => "--heaps must be from 1 to {most}, not {given}", "--heaps 必须在 1 到 {most} 之间，而不是 {given}";
    count_needs_max() => "a count needs a maximum", "计数需要给出上限";

    nim_move() => "take any number from one heap", "从一堆中取走任意多个";
    nim_law() => "A position loses when every binary column of its heaps has an even sum.", "各堆写成二进制后每一列之和都是偶数时，先手必败。";
    bash_move() => "take 1 to M from one heap", "从一堆中取走 1 到 M 个";
    bash_law() => "A heap loses when it is a multiple of M + 1. Several heaps are Nim on their remainders.", "一堆的个数是 M + 1 的倍数时先手必败。多堆时相当于用各堆的余数玩尼姆游戏。";
    wythoff_move() => "take from one heap, or equally from all (with A: amounts that differ by less than A)", "从一堆取，或从每堆取同样多（带 A 时：两堆所取之差小于 A）";
    wythoff_law() =>
        "Two heaps lose when the smaller is their difference times the golden ratio, rounded down. An odd number of heaps plays as Nim. For four, six or more no law is known, and jianshi searches.",
        "两堆时，较小的一堆等于两堆之差乘黄金比再向下取整，则先手必败。奇数堆时与尼姆游戏相同。四堆、六堆等尚无已知规律，由 jianshi 穷举。";
    fibonacci_move() => "take at most twice (or K times) the move before; the first move may not take all", "最多取上一步的两倍（或 K 倍）；第一步不能取完";
    fibonacci_law() =>
        "A fresh heap loses when it is a Fibonacci number. In mid-game, give the heap and the most that may be taken: it loses when the heap's smallest Zeckendorf term is more than that.",
        "开局的一堆是斐波那契数时先手必败。中局时请给出剩余个数和最多可取的个数：齐肯多夫分解的最小项超过后者时，先手必败。";
}

/// The counts of numbers that a game accepts.
pub(crate) fn counts(typed: usize, coordinates: usize) -> Message {
    if typed == coordinates { Message::verbatim(typed) } else { either(typed, coordinates) }
}
