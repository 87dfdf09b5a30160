//! Laws, their proofs, and claims about them.

messages! {
    proved(system, states, names) =>
        "Proved for all sizes. Write {names} in {system}. The losing positions are those that this automaton of {states} states accepts:",
        "已对任意规模证明。把 {names} 写成 {system} 记数法，必败局面恰好是下面这个有 {states} 个状态的自动机所接受的局面：";
    how_to_read() =>
        "It starts in state 0 and reads one digit of every number at a time, from the left. It accepts if it ends in a state marked *.",
        "它从状态 0 开始，从左往右每次读入每个数的一位数字；若最后停在带 * 的状态，则接受。";
    too_large_to_show() => "It is too large to show here; --json lists it.", "自动机太大，这里不再显示；可用 --json 列出。";
    none_loses() => "Proved for all sizes: no position loses.", "已对任意规模证明：没有必败局面。";
    loses_when(claim, system) =>
        "Proved for all sizes, in {system}: a position loses exactly when {claim}.",
        "已在 {system} 记数法下对任意规模证明：局面必败当且仅当 {claim}。";
    is_one_of(positions) => "it is one of {positions}", "它是 {positions} 之一";
    even_columns(xor) => "every column of the binary digits has an even sum, so that {xor} == 0", "各数的二进制每一列之和都是偶数，即 {xor} == 0";
    column_multiples(modulus) => "every column of the binary digits adds up to a multiple of {modulus}", "各数的二进制每一列之和都是 {modulus} 的倍数";
    shifted(system) =>
        "the smaller number has an even count of trailing zeros in {system}, and the larger is it shifted left by one place",
        "在 {system} 记数法下，较小数末尾有偶数个 0，而较大数是它左移一位";
    is_any() => "it is any position", "它是任一局面";
    even_zeros(name, system) => "{name} is positive and has an even count of trailing zeros in {system}", "{name} 为正，且在 {system} 记数法下末尾有偶数个 0";
    odd_zeros(name, system) => "{name} is positive and has an odd count of trailing zeros in {system}", "{name} 为正，且在 {system} 记数法下末尾有奇数个 0";
    below_last_term(own, other, system) =>
        "{own} is 0, or {other} is less than the smallest place value that {own} uses in {system}",
        "{own} 为 0，或 {other} 小于 {own} 在 {system} 记数法下用到的最小位值";
    beatty_pairs(gap, ratio) =>
        "the numbers are floor(t*r) and floor(t*r) + {gap}*t for some t >= 0, where r = {ratio}",
        "存在 t >= 0，使两数为 floor(t*r) 和 floor(t*r) + {gap}*t，其中 r = {ratio}";
    that_is(words, formula) => "{words}, so that {formula}", "{words}，即 {formula}";
    also_losing(law, positions) => "{law}; these lose as well: {positions}", "{law}；此外这些局面也必败：{positions}";
    yet_winning(law, positions) => "{law}; but these win: {positions}", "{law}；但这些局面必胜：{positions}";
    wrongly_included(position) =>
        "The claim is false. It holds at {position}, but the player to move wins there.",
        "该断言不成立：它在 {position} 处为真，但该局面先手必胜。";
    wrongly_left_out(position) =>
        "The claim is false. It fails at {position}, but the player to move loses there.",
        "该断言不成立：它在 {position} 处为假，但该局面先手必败。";

    not_for_proofs(numeral, largest) =>
        "no automaton can add in '{numeral}'; use binary, base:Q, fibonacci, pell or ostrowski:A, with digits below {largest}",
        "自动机无法在“{numeral}”下做加法；请用 binary、base:Q、fibonacci、pell 或 ostrowski:A，且各位数字小于 {largest}";
    splits() =>
        "a move splits a heap, which no automaton can follow; for one heap, try `jianshi period`",
        "有的走法会拆分一堆，自动机无法处理；单堆游戏可以试试 `jianshi period`";
    inexpressible(operation, systems) =>
        "the rules use {operation}, so no automaton can follow them in {systems}",
        "规则用到了{operation}，因此在 {systems} 记数法下都没有自动机能处理它们";
    product() => "a product or power of variables", "变量的乘积或幂";
    variable_divisor() => "division by a variable", "以变量为除数的除法";
    may_not_end() =>
        "an automaton fits the moves, but no measure that every move lowers was found, so play may not end",
        "已找到与走法相符的自动机，但找不到每一步都会减小的度量，因此游戏可能不会结束";
    largest_table() => "the search has used its largest table, which --memory limits", "搜索已经用到了最大的表，其大小受 --memory 限制";
    no_law(tried) => "No law was proved: {tried}", "没有证明出规律：{tried}";
    nothing_tried() => "No numeral system could be tried", "没有可以尝试的记数法";
    tried(system, digits) => "{system} up to {digits} digits", "{system} 试到 {digits} 位";
    tried_in_doubt(system, digits, states) =>
        "{system} up to {digits} digits (a guess of {states} states is neither proved nor refuted)",
        "{system} 试到 {digits} 位（有一个 {states} 个状态的猜想，尚未证明也未被否定）";
    comma() => ", ", "，";
    claim_inexpressible() => "no automaton can follow both the claim and the rules, so the claim can only be tested", "没有自动机能同时处理该断言和规则，因此只能检验而无法证明";
    claim_holds_up_to(max) => "The claim holds for all numbers up to {max}, which leaves it a conjecture", "该断言在各数不超过 {max} 时都成立，因此仍只是猜想";
    attempted(reason) => "A law was looked for too: {reason}", "也尝试过寻找规律：{reason}";
    accepts_this(system, states) =>
        "The losing positions have a law in {system}, an automaton of {states} states, which is proved for all sizes. `jianshi prove` shows it.",
        "必败局面在 {system} 记数法下有规律，即一个有 {states} 个状态的自动机，已对任意规模证明。可用 `jianshi prove` 查看。";
}
