//! Faults in typed numbers and numerals.

messages! {
    in_text(text, fault) => "in '{text}', {fault}", "在“{text}”中，{fault}";
    in_claim(fault) => "in the claim, {fault}", "在断言中，{fault}";
    in_condition(fault) => "in the condition, {fault}", "在条件中，{fault}";
    did_you_mean(name) => "; did you mean '{name}'?", "；是不是“{name}”？";
    full_stop() => ".", "。";
    at_number(place, fault) => "number {place}: {fault}", "第 {place} 个数：{fault}";

    negative(text) => "'{text}' is negative; use 0 or more", "“{text}”是负数；请用 0 或正整数";
    fractional(text) => "'{text}' is not a whole number", "“{text}”不是整数";
    not_a_number(text) =>
        "'{text}' is not a number; write numbers like 1000, 1e6 or 10^18+7",
        "“{text}”不是数；请写成 1000、1e6 或 10^18+7 的形式";
    point_or_thousands(text) =>
        "the point in '{text}' may mark decimals or thousands; write a whole number without it",
        "“{text}”中的点可能是小数点，也可能是千位分隔符；请写成不带点的整数";
    rounded_by_spreadsheet(text) =>
        "'{text}' looks rounded by a spreadsheet; give all its digits, or drop the + if it is exact",
        "“{text}”像是被电子表格舍入过；请写出全部数位，若它是精确值请去掉 + 号";
    too_many_digits(text) => "'{text}' has more than 10 million digits", "“{text}”超过了一千万位";
    too_long_here(text, digits) => "'{text}' has more than {digits} digits; the command line takes longer numbers", "“{text}”超过了 {digits} 位；更长的数请在命令行中使用";
    parameters_need_rules(name) => "only written rules take parameters by name; give those of '{name}' after a colon", "只有写出的规则才能按名称给出参数；“{name}”的参数请写在冒号之后";
    numbers_too_large() => "these numbers have too many digits in all", "这些数的总位数太多";
    too_deep(limit) => "brackets or powers are nested more than {limit} deep", "括号或乘方的嵌套超过了 {limit} 层";
    unmatched_bracket(bracket) => "'{bracket}' closes nothing", "“{bracket}”没有对应的左括号";
    missing_bracket(bracket) => "'{bracket}' is missing", "缺少“{bracket}”";
    empty_cell() => "a number is missing between two separators", "两个分隔符之间缺少一个数";
    one_number_or_several(text, one, several) =>
        "'{text}' is ambiguous; write {one} for one number, or {several} for several",
        "“{text}”有歧义；若是一个数请写 {one}，若是多个数请写 {several}";
    commas_in_one_number(text, one) => "one number is needed, without commas; write {one} for '{text}'", "这里需要一个不带逗号的数；请把“{text}”写成 {one}";
    commas_separate_heaps(text, count, one) =>
        "'{text}' is read as {count} numbers; write {one} if it is one",
        "“{text}”按 {count} 个数读入；若是一个数请写 {one}";

    missing_game() => "a game is missing; write GAME NUMBERS, and + before any further game", "缺少游戏名；请写“游戏 数字”，多个游戏之间用 + 连接";
    missing_numbers(game) => "the numbers after '{game}' are missing; give the size of each heap", "“{game}”后面缺少数字；请给出每堆的大小";
    number_for_game(text) =>
        "'{text}' is a number, but a game belongs here, as in: nim 3 4 5. Write a sum such as 10^18+7 without spaces",
        "这里应当是游戏名（如 nim 3 4 5），而“{text}”是数。10^18+7 这样的算式中不要加空格";
    needs_parameter(name, example) => "'{name}' needs a parameter, as in {example}", "“{name}”需要参数，例如 {example}";
    takes_no_parameter(name) => "'{name}' takes no parameter; drop the colon and what follows", "“{name}”没有参数；请去掉冒号及其后的内容";

    unknown_numeral(name, hint) =>
        "unknown numeral system '{name}'{hint} The systems are binary, base:Q, fibonacci, ostrowski:A, pell, tribonacci, recurrence:2,2/1,3, factorial, primes and basis:1,3,7,20",
        "未知的记数法“{name}”{hint}可用的有 binary、base:Q、fibonacci、ostrowski:A、pell、tribonacci、recurrence:2,2/1,3、factorial、primes 和 basis:1,3,7,20";
    places_do_not_grow() => "the places would not increase; use 2 or more", "各位的权不会递增；请用 2 或更大的数";
    recurrence_form(coefficients, places) =>
        "write up to {coefficients} coefficients from -128 to 127 that do not end in 0, a slash, and up to {places} first places below 2^32, as in recurrence:2,2/1,3",
        "请依次写出至多 {coefficients} 个系数（-128 到 127，最后一个不为 0）、斜杠、至多 {places} 个小于 2^32 的起始位权，如 recurrence:2,2/1,3";
    too_few_places(count) => "list at least {count} first places, one for each coefficient", "请至少列出 {count} 个起始位权，与系数的个数相同";
    recurrence_may_not_grow() =>
        "the places may not grow; the coefficients must add up to 2 or more and, if one is negative, every sum c1 + … + ci must be positive",
        "各位的权未必增长；系数之和须不小于 2，若有负系数，则每个部分和 c1 + … + ci 都须为正";
    basis_start(first) => "a basis must start at 1, not at {first}", "基数列必须从 1 开始，而不是 {first}";
    basis_order(term, before) => "a basis must increase, but {term} follows {before}", "基数列必须递增，但 {before} 之后是 {term}";
    not_digits(text, place) =>
        "'{text}' is not a numeral, at character {place}; use 0 to 9, and brackets for a larger digit, as in 12(12)",
        "“{text}”的第 {place} 个字符不是数位；请用 0 到 9，更大的数位加括号，如 12(12)";
    not_greedy(text, system, value, greedy) =>
        "'{text}' is not the greedy form in {system}: its value {value} is written {greedy}",
        "“{text}”不是 {system} 中的贪心表示：它的值 {value} 应写作 {greedy}";
    more_digits_than_places(digits, places: "term") => "the numeral has {digits} digits, but the basis has only {places}", "这个表示有 {digits} 位，但基数列只有 {places} 项";
    value_too_large() => "the numeral's value has more than 10 million digits", "这个表示的值超过了一千万位";
    two_words(text) => "'{text}' is not two words with a comma between, like Yes,No; a third may follow, for a draw", "“{text}”不是用逗号隔开的两个词（可再加第三个表示和局），如 Yes,No";
}
