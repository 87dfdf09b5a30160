//! Certificates: reading them, and what the checker finds.

messages! {
    malformed(fault) => "this is not a certificate: {fault}", "这不是证书：{fault}";
    other_format(law, quotient) => "its format is not '{law}' or '{quotient}'", "其 format 不是“{law}”或“{quotient}”";
    other_version(version, known) =>
        "the certificate has version {version}, and this jianshi reads versions up to {known}; a newer jianshi may read it",
        "证书的版本是 {version}，而此 jianshi 最高只能读取版本 {known}；较新的 jianshi 也许可以读取";
    too_long() => "the file is too large for the memory allowed", "文件太大，超出了允许的内存";
    too_wide() => "a condition has too many numbers or too large a factor for an automaton", "某个条件涉及的数太多或系数太大，自动机无法处理";
    too_long_for_walnut() => "a condition on digits is too long to write for Walnut", "某个关于各位数字的条件太长，无法写成 Walnut 的形式";
    not_for_walnut(numeral) =>
        "Walnut has no system {numeral} of its own; export the certificate as cpp, python or dot",
        "Walnut 没有内置 {numeral} 记数法；请把证书导出为 cpp、python 或 dot";
    values_only_drawn() =>
        "a certificate of Grundy values can be exported only as dot; for a program, give `export` the game itself",
        "SG 值的证书只能导出为 dot；若需要程序，请把游戏本身交给 `export`";
    start_inexpressible() =>
        "no automaton in this numeral system can follow the `start` rule, so a program could not read positions as `batch` does; remove that rule",
        "这种记数法下的自动机无法处理 `start` 规则，程序无法像 `batch` 那样读入局面；请删去该规则";

    uncheckable(flaw) => "a law was found, but its certificate could not be checked: {flaw}", "已找到规律，但其证书无法检验：{flaw}";

    valid(numeral, heaps, play, rules) =>
        "The certificate is valid. In {numeral}, its automaton accepts exactly the losing positions (heaps: {heaps}) in {play} play of:\n{rules}",
        "证书有效。在 {numeral} 记数法下，其自动机恰好接受下列规则在{play}玩法下的必败局面（{heaps} 堆）：\n{rules}";
    valid_for_values(numeral, heaps, rules) =>
        "The certificate is valid. In {numeral}, its automaton accepts exactly each position followed by its Grundy value (heaps: {heaps}) in:\n{rules}",
        "证书有效。在 {numeral} 记数法下，其自动机恰好接受下列规则的每个局面连同其 SG 值（{heaps} 堆）：\n{rules}";
    valid_up_to(numeral, last, heaps, rules) =>
        "The certificate is valid. In {numeral}, its automaton accepts exactly each position of Grundy value at most {last}, followed by that value (heaps: {heaps}) in:\n{rules}",
        "证书有效。在 {numeral} 记数法下，其自动机恰好接受下列规则中 SG 值不超过 {last} 的每个局面连同其 SG 值（{heaps} 堆）：\n{rules}";
    normal_play() => "normal", "常规";
    misere_play() => "misère", "反常";

    bad_rules(fault) => "its rules cannot be read: {fault}", "无法读取其中的规则：{fault}";
    unknown_numeral(numeral) => "no automaton can add in its numeral system, '{numeral}'", "自动机无法在其记数法“{numeral}”下做加法";
    wrong_heaps(heaps, coordinates) => "it says {heaps} heaps, but its rules have {coordinates}", "它声称有 {heaps} 堆，但其规则有 {coordinates} 堆";
    two_conventions() => "its rules say `misere`, but its convention is normal", "其规则写着 `misere`，而 convention 却是 normal";
    splits() => "a move of its rules splits a heap, which no automaton can follow", "其规则中有拆分一堆的走法，自动机无法处理";
    inexpressible(operation) => "its rules use {operation}, which no automaton in its numeral system can follow", "其规则用到了{operation}，这种记数法下的自动机无法处理";
    bad_digits(number, heaps, radix) => "transition {number} must have one digit below {radix} for each of {heaps} heaps", "第 {number} 条转移必须为 {heaps} 堆各给出一位小于 {radix} 的数字";
    two_ways(number) => "transition {number} contradicts an earlier one", "第 {number} 条转移与之前的某条矛盾";
    padding_matters() => "its automaton does not ignore leading zeros", "其自动机没有忽略前导零";
    accepts_illegal() => "its automaton accepts an illegal position, or digits that are no numeral", "其自动机接受了不合法的局面，或不合记数规则的数字串";
    accepts_stuck() => "its automaton accepts a position without a move, which wins in misère play", "其自动机接受了无法行动的局面，而这在反常玩法下是必胜局面";
    not_stable() => "a move leads from one accepted position to another", "存在从一个被接受的局面走到另一个被接受的局面的走法";
    not_absorbing() => "some position is not accepted, and has no move to an accepted one", "有的局面既不被接受，也无法走到被接受的局面";
    may_not_end() => "no measure was found that every move lowers, so play may not end", "找不到每一步都会减小的度量，因此游戏可能不会结束";
}
