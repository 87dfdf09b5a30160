//! Formulas: how they were found, and what they rest on.

messages! {
    loses_when(formula) => "a position loses exactly when {formula}", "局面必败，当且仅当 {formula}";
    value_is(formula) => "the Grundy value is {formula}", "SG 值等于 {formula}";
    states(standing, statement) => "{standing}: {statement}", "{standing}：{statement}";
    conjecture() => "Conjecture", "猜想";
    proved_by_automata() => "Proved for all sizes by automata", "已用自动机对任意大小证明";
    proved_by_z3() => "Proved for all sizes by z3", "已用 z3 对任意大小证明";
    proved_for_every(names) => "Proved for all sizes and every {names} by z3", "已用 z3 对任意大小和任意的 {names} 证明";
    only_where(standing, condition) => "{standing}, where {condition}", "{standing}（限于 {condition}）";
    was_tested(fitted: "position", fitted_bounds, further, further_bounds) =>
        "It was fitted on {fitted} with {fitted_bounds}, and is right on {further} more with {further_bounds}.",
        "它在 {fitted} 个局面（{fitted_bounds}）上拟合得到，在另外 {further} 个局面（{further_bounds}）上也成立。";
    no_proof(reason) => "It is not proved: {reason}", "它尚未得到证明：{reason}";
    claim_holds_on(positions: "position", bounds) =>
        "The claim is right on {positions} with {bounds}, so it is a conjecture", "该命题在 {positions} 个局面（{bounds}）上成立，因此目前只是猜想";

    table_for_formulas() => "a table to fit on", "供拟合的表";
    search_of_formulas() => "a search of formulas", "搜索公式";
    proof_by_automata() => "a proof by automata", "用自动机证明";
    proof_by_z3() => "a proof by z3", "用 z3 证明";
    the_table() => "the table", "局面表";

    beyond_automata() => "no automaton was shown to agree with it", "没能证明某个自动机与它一致";
    moves_beyond_arithmetic() =>
        "z3 is given only games of a few numbers, without lists, splits, `start`, `win`, `draws` or sides",
        "z3 只用于局面是几个数的游戏，不支持列表、拆分、`start`、`win`、`draws` 和双方走法不同的规则";
    beyond_arithmetic() =>
        "z3 is given only sums, products, division, `min`, `max` and `abs`, and the rules or the formula use more",
        "z3 只用于加减、乘除、`min`、`max` 和 `abs`，而规则或公式还用到了别的运算";
    z3_may_prove() =>
        "z3 is not at hand. The `jianshi` command runs it if it is installed (`pip install z3-solver`), which may give a proof",
        "这里没有 z3。安装它（`pip install z3-solver`）之后，`jianshi` 命令会调用它，也许就能得到证明";
    z3_failed(fault) => "z3 could not be run: {fault}", "无法运行 z3：{fault}";
    z3_did_not_show(statement) => "z3 did not show that {statement}", "z3 未能证明{statement}";
    is_defined() => "the formula always has a value", "公式总有定义";
    play_ends() => "play ends, and stays among the positions in question", "对局必然结束，且不离开所讨论的局面";
    no_move_joins_losses() => "no move joins two losing positions", "必败局面之间没有走法";
    no_move_keeps_the_value() => "no move keeps the value", "任何走法都会改变 SG 值";
    wins_have_a_move() => "play can go from any other position to a losing one", "其他局面都能走到必败局面";
    smaller_values_are_reached() => "every smaller value can be reached", "每个更小的 SG 值都能走到";
    losses_have_a_move() => "every losing position has a move", "每个必败局面都还有走法";

    free_list() => "a parameter that is a list cannot be free", "列表参数不能作为自由参数";
    needs_a_claim(guess) =>
        "a proof for free parameters, or under a condition, needs a claim. {guess} looks for one",
        "带自由参数或限定条件的证明需要给出命题。{guess}可以寻找这样的命题";
    refused_at(values, fault, narrowing) =>
        "the rules fail at {values}, which {narrowing} can leave out: {fault}", "规则在 {values} 时出错，可以用{narrowing}排除这种情形：{fault}";
    too_many_numbers(most) => "a formula is looked for in at most {most} numbers, free parameters included", "寻找公式时，连同自由参数最多只能有 {most} 个数";
    too_few_rows(rows: "position") => "the table has only {rows}, which is too few to fit a formula on and test it", "表中只有 {rows} 个局面，不足以拟合并检验公式";
    try_wider(narrowing) => "The table has only small numbers, so {narrowing} must allow many of those", "表中只有较小的数，所以{narrowing}必须保留足够多的小局面";
    no_formula(rows: "position") => "no short formula fits a table of {rows} and passes a larger one", "没有哪个简短的公式既符合 {rows} 个局面的表，又通过更大的表的检验";
    none_so_far() => "No formula had been found", "此前尚未找到公式";
    narrow_or(narrowing, other) =>
        "If the smallest positions are special, leave them out with {narrowing}. {other}", "如果最小的局面是特例，可以用{narrowing}排除它们。{other}";
    beyond_the_table(number) =>
        "the rules hold the number {number}, which the table does not reach, and no formula was proved",
        "规则中的数 {number} 超出了表的范围，而且没有公式得到证明";
    try_a_parameter(freeing) => "Make that number a `param`, and name it under {freeing}", "请把这个数写成 `param`，并用{freeing}指定它";
    try_guess(guess) => "{guess} may find a formula that no automaton can state", "{guess}也许能找到自动机无法表达的公式";
    try_guess_and_conjecture(guess, conjecture) => "{guess} may find a formula{conjecture}", "{guess}也许能找到公式{conjecture}";

    uses_conjecture(statement, rows: "position") =>
        "answers may rest on this conjecture, which is right on {rows} but not proved: {statement}",
        "答案可能依据下面的猜想，它在 {rows} 个局面上成立，但未经证明：{statement}";
    by_conjecture() => "This rests on a conjecture, so it may be wrong.", "依据：未经证明的猜想，因此可能有误。";
    wins_somehow() => "The player to move wins, but no winning move was found.", "先手必胜，但没有找到必胜走法。";
    no_conjecture(reason) => "No conjecture serves either: {reason}", "也没有可用的猜想：{reason}";
    conjecture_does_not_apply() => "a formula for single positions does not decide this one", "针对单个局面的公式无法判定这个局面";
    too_many_options() => "the formula cannot be tried on every option", "无法对每一种走法都套用公式";
    conjecture_fails() => "the formula that was guessed calls this a win, but no move agrees, so it is false", "猜出的公式说这是必胜局面，却没有走法与之相符，所以公式不成立";
    no_obligations() => "no file was written, since this proof cannot be put as SMT-LIB", "这个证明无法写成 SMT-LIB，因此没有写出文件";
    no_certificate() => "no file was written, since only a proof by automata has a certificate", "只有自动机证明才有证书，因此没有写出文件";
}
