//! The built-in games, and faults in naming a game or a position.

use super::message::Message;

messages! {
    unknown_game(name, hint, list) =>
        "unknown game '{name}'{hint} {list} lists them all",
        "未知的游戏“{name}”{hint}全部游戏见{list}";
    zero_limit() => "a limit of 0 allows no move; use 1 or more", "上限为 0 时无法行动；请用 1 或更大的数";
    zero_gap() => "two amounts cannot differ by less than 0; use 1 or more", "两个数量之差不可能小于 0；请用 1 或更大的数";
    zero_factor() => "a factor of 0 allows no second move; use 1 or more", "倍数为 0 时第二步无法行动；请用 1 或更大的数";
    hole_outside_batch() => "only `batch` can read a parameter written _; give a number", "只有 batch 能从输入中读取写作 _ 的参数；请给出具体的数";
    missing_parameters(count) => "the heaps must be followed by {count} more for the parameters written _", "各堆之后还需要 {count} 个数，作为写作 _ 的参数";
    mixed_conventions(action) => "only some games of this sum are misère; a sum has one convention, so {action}", "这个和中只有部分游戏是反常规则；整个和只能用一种规则，{action}";
    either(first, second) => "{first} or {second}", "{first} 或 {second}";
    wrong_count(game, counts: "number", given) => "a position of '{game}' has {counts}, not {given}", "“{game}”的局面有 {counts} 个数，而不是 {given} 个";
    wrong_heaps(setting, game, counts: "number", given) => "{setting} is {given}, but a position of '{game}' has {counts}", "{setting} 为 {given}，但“{game}”的局面有 {counts} 个数";
    heaps_out_of_range(setting, most, given) => "{setting} must be from 1 to {most}, not {given}", "{setting} 必须在 1 到 {most} 之间，而不是 {given}";
    table_needs_size(setting) => "say how much to list, with {setting}", "请用 {setting} 指定要列出多少";
    values_plot_needs_two(setting) => "values can be plotted for one or two numbers; set {setting} to 2, or plot the table", "只能为一个或两个数的局面绘制 SG 值；请把 {setting} 设为 2，或改为绘制必败局面";
    count_needs_max() => "a count needs a maximum", "计数需要给出上限";

    subtract_zero() => "taking 0 changes nothing; list amounts of 1 or more", "取 0 个不会改变局面；请列出 1 或更大的数";
    empty_range(low, high) => "the range {low}..{high} is empty; put the smaller end first", "范围 {low}..{high} 是空的；请把较小的数写在前面";
    bad_octal(code) =>
        "'{code}' is not an octal code, nor a hexadecimal one; write 0., 4., 8. or C. and then digits from 0 to F, as in 0.77 or 0.3F",
        "“{code}”不是八进制或十六进制编码；请写 0.、4.、8. 或 C.，后接 0 到 F 的数字，如 0.77 或 0.3F";
    rules_need_an_arrow(text) => "'{text}' looks like rules, which need -> and, in a shell, quotes: \"n -> n - k*k\"", "“{text}”像是规则；规则要用 ->，在命令行中还要加引号：\"n -> n - k*k\"";
    space_in_arrow(text) => "'{text}' looks like rules, but its arrow has a space in it; write ->", "“{text}”像是规则，但箭头中间有空格；请写 ->";
    no_misere_values() => "Grundy values belong to normal play; misère positions have none", "SG 值只适用于常规规则；反常规则下的局面没有 SG 值";

    bash_rule(limit) => "take 1 to {limit} from one heap", "从一堆中取走 1 到 {limit} 个";
    wythoff_rule() => "take any number from one heap, or the same number from every heap", "从一堆中取走任意多个，或从每堆取走同样多个";
    wythoff_rule_with(gap) => "take any number from one heap, or from both, in amounts that differ by less than {gap}", "从一堆中取走任意多个，或同时从两堆中取，所取之差小于 {gap}";
    fibonacci_rule(factor) => "take at most {factor} times as many as the move before; the first move may not take all", "最多取上一步的 {factor} 倍；第一步不能取完";
    subtract_rule(amounts) => "take one of these numbers from one heap: {amounts}", "从一堆中取，个数只能是 {amounts}";
    moore_rule(most) => "take any numbers from up to {most} heaps at once", "同时从至多 {most} 堆中各取任意多个";
    euclid_rule() => "subtract a multiple of the smaller number from the larger, until one of them is 0", "从较大的数中减去较小的数的倍数，直到有一个数为 0";
    octal_rule(taken, left) => "take {taken} from a heap, leaving {left} of it", "从一堆中取走 {taken} 个，使它{left}";
    octal_split() => "split a heap in two", "把一堆拆成两堆";
    split_in_three() => "split a heap in three", "把一堆拆成三堆";
    no_piece() => "nothing", "被取完";
    one_piece() => "one piece", "剩下一堆";
    two_pieces() => "two pieces", "分成两堆";
    three_pieces() => "three pieces", "分成三堆";
    or() => " or ", "或";
    or_else() => "; or ", "；或者";

    subtract_move() => "take a listed number; ranges such as 2..5 too", "取走列出的某个数目；也可以写 2..5 这样的范围";
    subtract_law() => "The Grundy values are eventually periodic.", "SG 值最终是周期的。";
    squares_move() => "take a square number", "取走一个完全平方数";
    squares_law() => "No law is known.", "尚无已知规律。";
    octal_move() => "take j, where bits 1, 2, 4, 8 of digit j allow leaving 0, 1, 2, 3 heaps; 4. allows a bare split", "取走 j 个，第 j 位的 1、2、4、8 分别允许留下 0、1、2、3 堆；4. 允许只拆不取";
    octal_law() => "The Grundy values are often eventually periodic; nobody knows whether they always are.", "SG 值往往最终是周期的；是否总是如此尚无人知道。";
    kayles_move() => "knock down one pin, or two neighbours, from a row (0.77)", "从一排瓶柱中击倒一个或相邻的两个（0.77）";
    kayles_law() => "The Grundy values have period 12 from 71.", "SG 值从 71 起以 12 为周期。";
    dawson_move() => "take a counter from a row, together with its neighbours (0.137)", "从一排棋子中取走一个及与它相邻的棋子（0.137）";
    dawson_law() => "The Grundy values have period 34 from 52.", "SG 值从 52 起以 34 为周期。";
    officers_move() => "take one, and leave one or two heaps (0.6)", "取走一个，留下一堆或两堆（0.6）";
    officers_law() => "No period is known.", "尚无已知周期。";
    grundy_move() => "split a heap into two unequal ones", "把一堆拆成个数不等的两堆";
    grundy_law() => "No period is known.", "尚无已知周期。";
    lasker_move() => "take any number from a heap, or split a heap in two", "从一堆中取走任意多个，或把一堆拆成两堆";
    lasker_law() => "A heap's Grundy value is its size, except that 4k + 3 and 4k + 4 swap values.", "一堆的 SG 值等于它的个数，只是 4k + 3 与 4k + 4 的值互换。";
    moore_move() => "take any numbers from up to K heaps at once", "同时从至多 K 堆中各取任意多个";
    moore_law() => "A position loses when every binary column sums to a multiple of K + 1.", "各堆写成二进制后每一列之和都是 K + 1 的倍数时，先手必败。";
    staircase_move() => "move any number one step down; the first step is next to the floor", "把任意多个移到下一级台阶；第一级台阶紧挨地面";
    staircase_law() => "It is Nim on the first, third, fifth... steps.", "相当于只用第 1、3、5……级台阶玩尼姆游戏。";
    euclid_move() => "subtract a multiple of the smaller number from the larger; making a zero wins", "从较大的数中减去较小的数的倍数；先得到 0 的一方获胜";
    euclid_law() => "With a <= b, a position loses when a = 0, or when b is above a but below a times the golden ratio.", "设 a <= b，则 a = 0，或 b 大于 a 而小于 a 乘黄金比时，先手必败。";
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
