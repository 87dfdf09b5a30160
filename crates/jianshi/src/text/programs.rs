//! Programs that stand alone. Their own comments are in English, which every judge accepts.

messages! {
    answers_by(basis) => "Written by jianshi. It answers by {basis}.", "由 jianshi 生成，依据是{basis}。";
    theorem() => "a theorem, for all sizes", "定理，适用于任意大小";
    period() => "a proved period of the Grundy values, for all sizes", "已证明的 SG 值周期，适用于任意大小";
    automaton(system) => "an automaton that reads {system}, which was proved right for all sizes", "读入{system}的自动机，已对任意大小证明";
    proved_formula() => "a proved formula, for all sizes", "已证明的公式，适用于任意大小";
    conjecture(positions: "position", bounds) =>
        "a conjecture: a formula that is right on {positions} with {bounds}, and may be wrong beyond",
        "猜想：该公式在 {positions} 个局面（{bounds}）上成立，超出此范围可能有误";
    only_where(basis, condition) => "{basis}, and only where {condition}", "{basis}，且仅限于 {condition}";
    table(max) => "a table, for numbers up to {max}", "表，适用于不超过 {max} 的数";
    search() => "a memoised search, for positions that are small enough to search", "记忆化搜索，适用于小到可以搜索的局面";
    searches_sums() => "That serves a position as it is first typed, if it has one part. Any other must be small.", "这只适用于只有一部分的初始局面；其他局面不能太大。";
    tries_every_move() => "It tries every move to find those that win, so a position must not have too many.", "它逐一尝试所有走法来找必胜走法，因此走法不能太多。";
    word_limit() => "It reads numbers up to 10^18. If one grows too large to work with, it stops with an error.", "可以读入不超过 10^18 的数；中间结果过大时会报错退出。";
    the_game(fate) => "In this game, whoever cannot move {fate}:", "在这个游戏里，无法行动者{fate}：";
    loses() => "loses", "输";
    wins() => "wins", "赢";
    parameters(names) => "Each position is followed by {names}.", "每个局面之后给出 {names}。";

    a_period() => "a period", "周期";
    an_automaton() => "an automaton", "自动机";
    a_formula() => "a formula", "公式";
    a_table() => "a table", "表";
    too_long() => "it does not fit a short program", "简短的程序容纳不下";
    no_formula_serves() => "no formula could serve here", "这里无法使用公式";
    not_under_draws() =>
        "under `draws`, a program can print the winner or the count of winning moves, but no move or value",
        "有 `draws` 时，程序只能输出胜负或必胜走法的数目，不能输出走法或 SG 值";
    needs_counts(counted) =>
        "a program reads two lists, or a list that is a parameter, only with their counts, so add {counted}",
        "程序读入两个列表或列表参数时，需要先读到各自的长度，请加上{counted}";
    rules_unwritable() =>
        "the moves cannot be written as code: a number is beyond 2^63, or a choice has no plain bound such as `for k in 1..n`",
        "无法把走法写成代码：有数超过了 2^63，或者某个选择没有 `for k in 1..n` 这样明确的范围";
    try_max_or_conjecture(ways) => "A table or a guess may serve instead, with {ways}", "也许可以改用表或猜想，请加上{ways}";
    only_from_a_certificate(format) =>
        "--to {format} needs a certificate, which `jianshi prove GAME --out FILE` writes",
        "--to {format} 需要证书，可以用 `jianshi prove GAME --out FILE` 生成";
    not_for_a_certificate(flag) => "--{flag} is for a game, and this is a certificate", "--{flag} 只适用于游戏，而这是一份证书";
    only_code() => "a game is exported as C++ or Python", "游戏只能导出为 C++ 或 Python";
}
