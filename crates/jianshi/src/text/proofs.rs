//! Laws, their proofs, and claims about them.

messages! {
    proved_for_all_sizes() => "Proved for all sizes", "已对任意规模证明";
    in_system(proved, system) => "{proved}, in {system}", "{proved}（{system}）";
    with_parameters(statement, values) => "{statement}, with {values}", "{statement}，其中 {values}";
    parameter(setting) => "the parameter {setting}", "参数 {setting}";
    a_position() => "a position", "局面";
    a_legal_position() => "a legal position", "合法局面";
    loses_when(proved, position, law) => "{proved}: {position} loses exactly when {law}.", "{proved}：{position}必败当且仅当 {law}。";
    has_value_when(proved, position, value, law) =>
        "{proved}: {position} has the Grundy value {value} exactly when {law}.",
        "{proved}：{position}的 SG 值为 {value} 当且仅当 {law}。";
    value_obeys(proved, position, law) => "{proved}: the Grundy value of {position} obeys {law}.", "{proved}：{position}的 SG 值满足 {law}。";
    none_has(proved, value) => "{proved}: no position has the Grundy value {value}.", "{proved}：没有 SG 值为 {value} 的局面。";
    place_values(places) => "The place values are {places}, and so on.", "各位的位值依次是 {places}，等等。";
    followed_by(first, second) => "{first} {second}", "{first}{second}";
    automaton_accepts_value(proved, write, value, states: "state") =>
        "{proved}. {write} The positions of Grundy value {value} are those that this automaton of {states} accepts:",
        "{proved}。{write}SG 值为 {value} 的局面恰好是下面这个有 {states} 个状态的自动机所接受的局面：";
    automaton_gives_values(proved, write, states: "state") =>
        "{proved}. {write} The last number is the Grundy value of the position exactly when this automaton of {states} accepts:",
        "{proved}。{write}最后一个数是该局面的 SG 值，当且仅当下面这个有 {states} 个状态的自动机接受它们：";
    rounds_down() => "Here / rounds down.", "这里 / 表示向下取整的除法。";
    none_loses(proved) => "{proved}: no position loses.", "{proved}：没有必败局面。";
    write_in(names, system) => "Write {names} in {system}.", "把 {names} 写成{system}。";
    write_start_in(system) =>
        "Apply the start rule, and write the numbers that it gives in {system}.",
        "先应用 start 规则，再把得到的各数写成{system}。";
    automaton_accepts(proved, write, states: "state") =>
        "{proved}. {write} The losing positions are those that this automaton of {states} accepts:",
        "{proved}。{write}必败局面恰好是下面这个有 {states} 个状态的自动机所接受的局面：";
    how_to_read() =>
        "It starts in state 0 and reads one digit of every number at a time, from the left. It accepts if it ends in a state marked *.",
        "它从状态 0 开始，从左往右每次读入每个数的一位数字；若最后停在带 * 的状态，则接受。";
    too_many_to_show(transitions, most) =>
        "It has {transitions} transitions, and only an automaton with at most {most} is shown here. The JSON form lists them all.",
        "它有 {transitions} 条转移，而这里只显示不超过 {most} 条转移的自动机。JSON 形式会列出全部转移。";

    is_one_of(positions) => "it is one of {positions}", "它是 {positions} 之一";
    is_none_of(positions) => "it is none of {positions}", "它不是 {positions} 中的任何一个";
    even_columns() => "every column of the binary digits has an even sum", "各数的二进制每一列之和都是偶数";
    column_multiples(modulus) => "every column of the binary digits adds up to a multiple of {modulus}", "各数的二进制每一列之和都是 {modulus} 的倍数";
    shifted(system) =>
        "both numbers are 0, or the smaller has an even count of trailing zeros in {system} and the larger is it shifted left by one place",
        "两数都是 0，或在{system}下较小数末尾有偶数个 0 而较大数是它左移一位";
    a_place_value(name) => "{name} is 0 or a place value", "{name} 是 0 或某个位值";
    even_zeros(name, system) => "{name} is positive and has an even count of trailing zeros in {system}", "{name} 为正，且在{system}下末尾有偶数个 0";
    odd_zeros(name, system) => "{name} is positive and has an odd count of trailing zeros in {system}", "{name} 为正，且在{system}下末尾有奇数个 0";
    below_last_term(own, other, system) =>
        "{own} is 0, or {other} is less than the smallest place value that {own} uses in {system}",
        "{own} 为 0，或 {other} 小于 {own} 在{system}下用到的最小位值";
    beatty_pairs(t, r, gap, ratio) =>
        "the numbers, in either order, are floor({t}*{r}) and floor({t}*{r}) + {gap}*{t} for some integer {t} >= 0, where {r} = {ratio}",
        "存在整数 {t} >= 0，使两数（不计次序）为 floor({t}*{r}) 和 floor({t}*{r}) + {gap}*{t}，其中 {r} = {ratio}";
    that_is(words, formula) => "{words}, so that {formula}", "{words}，即 {formula}";
    except_losing(law, positions) => "{law}, except that it also loses at {positions}", "{law}，但 {positions} 例外，也是必败局面";
    except_winning(law, positions) => "{law}, except that it wins at {positions}", "{law}，但 {positions} 例外，是必胜局面";
    except_both(law, losing, winning) =>
        "{law}, except that it also loses at {losing}, and wins at {winning}",
        "{law}，但有例外：{losing} 也必败，而 {winning} 必胜";

    claim_is_false() => "The claim is false", "该断言不成立";
    wrongly_included(verdict, position) =>
        "{verdict}. It says that the player to move loses at {position}, but that player wins there.",
        "{verdict}。它断言局面 {position} 先手必败，但实际上先手必胜。";
    wrongly_left_out(verdict, position) =>
        "{verdict}. It says that the player to move wins at {position}, but that player loses there.",
        "{verdict}。它断言局面 {position} 先手必胜，但实际上先手必败。";
    fails_at_value(verdict, position, value) =>
        "{verdict}. It fails at {position}, whose Grundy value is {value}.",
        "{verdict}。它在局面 {position} 处出错，该局面的 SG 值为 {value}。";
    above(value) => "above {value}", "大于 {value} 的数";
    infinite() => "infinite", "无穷大";

    all_values_or_one() => "a proof is about all Grundy values or about one, so ask for just one of the two", "一次证明或者针对全部 SG 值，或者针对某一个值，请只选其一";
    value_too_large(largest) => "a proof can be about a Grundy value of at most {largest}", "能证明的 SG 值最大为 {largest}";
    claim_without_value() =>
        "a claim about the Grundy values must use the name grundy, as in grundy == a xor b",
        "关于 SG 值的断言必须用到 grundy 这个名字，例如 grundy == a xor b";
    cannot_be_narrowed() =>
        "with a free parameter or a condition, a claim must be a plain formula, or of the form grundy == …",
        "有自由参数或限定条件时，断言必须是普通公式，或写成 grundy == … 的形式";
    digits_need_a_system(numeral) =>
        "shift, lowest and trailing depend on the numeral system; name one with {numeral}",
        "shift、lowest 和 trailing 取决于记数法；请用{numeral}指定";
    cannot_shift(system) =>
        "shift has no meaning in {system}, where a numeral with a zero appended is not always a numeral",
        "shift 在{system}下没有意义：末尾添 0 之后不一定还是合法的写法";
    states_in(states, system) => "{states} in {system}", "{system}下 {states} 个";
    at_least(bounds) =>
        "The tables prove that an automaton for this law needs at least so many states: {bounds}",
        "由表可以证明，描述该规律的自动机至少需要这么多状态：{bounds}";
    candidate(states: "state", system) =>
        "An automaton of {states} in {system} was not refuted. It is only a conjecture, and the JSON form lists it",
        "{system}下有一个 {states} 个状态的自动机尚未被否定。它只是猜想，JSON 形式会列出它";

    not_for_proofs(numeral, largest) =>
        "no automaton can add in '{numeral}'; use binary, base:Q, fibonacci, pell, ostrowski:A or a recurrence, with digits below {largest}",
        "自动机无法在“{numeral}”下做加法；请用 binary、base:Q、fibonacci、pell、ostrowski:A 或 recurrence，且各位数字小于 {largest}";
    splits() => "a move splits a heap, which no automaton can follow", "有的走法会拆分一堆，自动机无法处理";
    inexpressible(operation, systems) =>
        "the rules use {operation}, so no automaton can follow them in {systems}",
        "规则用到了{operation}，因此在{systems}下都没有自动机能处理它们";
    product() => "a product or power of variables", "变量的乘积或幂";
    variable_divisor() => "division by a variable", "以变量为除数的除法";
    may_not_end() =>
        "an automaton fits the moves, but no measure that every move lowers was found, so play may not end",
        "已找到与走法相符的自动机，但找不到每一步都会减小的度量，因此游戏可能不会结束";
    moves_too_large() => "the automaton of this position's winning moves does not fit the memory", "该局面必胜走法的自动机超出了内存限制";
    largest_table() => "the search has used its largest table", "搜索已经用到了最大的表";
    no_law(tried) => "No law was proved: {tried}", "没有证明出规律：{tried}";
    and_no_law_in(first, systems) => "{first}; no law was proved in {systems}", "{first}；在{systems}下没有证明出规律";
    no_guess_held(digits: "digit") => "no guess from numbers of up to {digits} was proved", "由不超过 {digits} 位的数得到的猜想都未能证明";
    nothing_to_try() => "no numeral system can read so many numbers together and follow the condition", "没有记数法能同时读入这么多个数并处理该条件";
    nothing_tried() => "No numeral system could be tried", "没有可以尝试的记数法";
    tried(system, digits: "digit") => "{system} up to {digits}", "{system}试到 {digits} 位";
    tried_in_doubt(system, digits: "digit", states: "state") =>
        "{system} up to {digits} (a guess of {states} is neither proved nor refuted)",
        "{system}试到 {digits} 位（有一个 {states} 个状态的猜想，尚未证明也未被否定）";
    comma() => ", ", "，";
    claim_inexpressible() => "no automaton can follow both the claim and the rules, so the claim can only be tested", "没有自动机能同时处理该断言和规则，因此只能检验而无法证明";
    claim_holds_up_to(max) => "The claim holds for all numbers up to {max}, which leaves it a conjecture", "该断言在各数不超过 {max} 时都成立，因此仍只是猜想";
    accepts_this(system, states: "state", prove) =>
        "The losing positions have a law in {system}, an automaton of {states}, which is proved for all sizes. {prove} shows it.",
        "必败局面在{system}下有规律，即一个有 {states} 个状态的自动机，已对任意规模证明。可用{prove}查看。";
}
