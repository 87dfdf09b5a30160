//! Faults in written rules, each with its fix.

messages! {
    at_place(line, column, fault, picture) => "line {line}, column {column}: {fault}\n{picture}", "第 {line} 行第 {column} 列：{fault}\n{picture}";
    expected(wanted, found) => "expected {wanted}, but found {found}", "这里应当是{wanted}，却遇到了{found}";
    symbol(text) => "'{text}'", "“{text}”";
    the_end() => "the end of the statement", "语句的结尾";
    a_name() => "a name", "一个名字";
    a_number() => "a number or a name", "一个数或名字";
    an_operator() => "an operator", "一个运算符";
    a_set() => "a set such as 1..5 or {{1, 3, 4}}", "形如 1..5 或 {{1, 3, 4}} 的集合";

    bad_character(character, hint) => "'{character}' cannot be used in rules{hint}", "规则中不能使用“{character}”{hint}";
    use_and_or() => "; write `and` or `or`", "；请写 `and` 或 `or`";
    use_round_brackets() => "; write a position as (a, b), and a set as {{1, 3}} or 1..3", "；局面请写成 (a, b)，集合请写成 {{1, 3}} 或 1..3";
    use_stars() => "; write a power as k**2", "；乘方请写成 k**2";
    no_meaning() => "", "";
    decimal_point() => "rules use whole numbers only; write a ratio with * and /, or use floor(x * phi)", "规则中只能用整数；比例请用 * 和 / 表示，或使用 floor(x * phi)";
    missing_times(left, right) => "an operator is missing; write {left}*{right}", "缺少运算符；请写成 {left}*{right}";
    foreign_operator(word, own) => "'{word}' is not an operator here; write {own}", "“{word}”在这里不是运算符；请写 {own}";
    unclosed(open, close) => "expected '{close}' to close this '{open}'", "这个“{open}”缺少与之对应的“{close}”";
    space_in_arrow() => "the arrow has a space in it; write ->", "箭头中间有空格；请写 ->";
    bare_sqrt() => "write isqrt(x) for the root rounded down, or floor(x * sqrt(D))", "向下取整的平方根请写 isqrt(x)，或写 floor(x * sqrt(D))";
    bracket_the_factor() =>
        "what multiplies phi or sqrt needs brackets, as in floor((x/2) * sqrt(2))",
        "与 phi 或 sqrt 相乘的式子要加括号，如 floor((x/2) * sqrt(2))";
    caret() => "'^' means power to some and xor to others; write ** or xor", "“^”既可能指乘方也可能指异或；请写 ** 或 xor";
    single_equals() => "write == to compare", "比较是否相等请写 ==";
    condition_for_number() => "this is a condition, but a number belongs here", "这是一个条件，但这里需要一个数";
    number_for_condition() => "this is a number, but a condition belongs here; compare it, as in x != 0", "这是一个数，但这里需要一个条件；请写成比较，如 x != 0";
    constant_too_large() => "this number is too large for a rule, which computes below 2^65536", "这个数太大；规则中只能计算小于 2^65536 的数";
    no_value() => "this parameter's default has no value", "这个参数的默认值没有意义";
    floor_form() => "write floor(x * phi) or floor(x * sqrt(D)); the division / rounds down by itself", "请写成 floor(x * phi) 或 floor(x * sqrt(D))；除法 / 本身就向下取整";
    unknown_function(name, hint, known) => "unknown function '{name}'{hint} The functions are {known}", "未知的函数“{name}”{hint}可用的函数有 {known}";
    or_more(count) => "{count} or more", "{count} 个或更多";
    argument_count(name, wanted, given) => "the count of arguments of '{name}' must be {wanted}, not {given}", "“{name}”的参数个数应为 {wanted}，而不是 {given}";

    unknown_statement(word, hint) => "unknown statement '{word}'; did you mean '{hint}'?", "未知的语句“{word}”；是不是“{hint}”？";
    unknown_name(name, known) => "unknown name '{name}'; the names here are: {known}", "未知的名字“{name}”；这里可用的名字有：{known}";
    misspelt_name(name, hint) =>
        "unknown name '{name}'{hint} A choice is one letter, unless `for` declares it",
        "未知的名字“{name}”{hint}未经 `for` 声明的选择量只能是一个字母";
    wrong_case(name, other) => "'{name}' differs from '{other}' only in letter case; write '{other}', or choose another letter", "“{name}”与“{other}”只有大小写不同；请写“{other}”，或换一个字母";
    name_in_use(name) => "the name '{name}' is already in use", "名字“{name}”已被使用";
    bracket_coordinates() => "put the coordinates in brackets, as in (a, b)", "请把各坐标放在括号里，如 (a, b)";
    coordinate_count(given, first: "coordinate") => "the first move has {first}, but this one has {given}", "第一条走法有 {first} 个坐标，而这一条有 {given} 个";
    result_count(given, wanted: "coordinate") =>
        "a position has {wanted}, but this has {given}; to leave several positions, write split(…)",
        "局面有 {wanted} 个坐标，而这里有 {given} 个；要留下多个局面请写 split(…)";
    set_uses_later(name) => "the set of '{name}' may use only coordinates and earlier choices", "“{name}”的集合只能使用坐标和在它之前的选择量";
    second_start() => "a game has only one start rule", "一个游戏只能有一条 start 规则";
    no_moves() => "the rules have no move; write one such as: n -> n - k if k <= 3", "规则中没有任何走法；请写一条，如：n -> n - k if k <= 3";
    changes_nothing() => "this move changes nothing: where it can be made, play may never end", "这条走法没有改变局面：只要能这样走，游戏就可能永不结束";
    can_change_nothing(position) =>
        "this move can leave {position} as it is, a cycle that never ends; make it take at least one",
        "这条走法可以让 {position} 保持不变，形成永不结束的循环；请让它至少取走一个";
    idle_choice(name) =>
        "'{name}' is not a coordinate, so it is the player's choice, yet it has no effect on the move; is it misspelt?",
        "“{name}”不是坐标，因此是玩家的选择量，但它对这步没有任何影响；是不是写错了？";
    unbounded(name, position) =>
        "the choice '{name}' has no bound at the position {position}; limit it with `if` or `for`, or check its spelling",
        "选择量“{name}”在局面 {position} 下没有上界；请用 `if` 或 `for` 限制它，或检查是否写错";
    too_long() => "the rules are longer than 1 MB", "规则超过了 1 MB";
    too_many_coordinates(most) => "a written game has at most {most} coordinates", "自定义游戏最多只能有 {most} 个坐标";
    only_in_a_claim() => "this may stand only in a claim that is to be proved", "这种写法只能用在待证明的断言中";
    bare_trailing(largest) =>
        "an automaton can follow only the remainder of a count of zeros; write trailing(x) % M, with M from 1 to {largest}",
        "自动机只能处理末尾 0 的个数的余数；请写成 trailing(x) % M，M 在 1 到 {largest} 之间";
    too_complex() => "the rules are too large once their lists and reorderings are written out", "把各个列表和各种排列展开之后，规则太大了";

    cycle(positions) => "these rules can cycle, so the game need not end: {positions}; if endless play is a draw, add `draws`", "这些规则会形成循环，游戏不一定结束：{positions}；若永不结束算作和局，请加上 `draws`";
    illegal(position) => "the position {position} does not exist, because it breaks a `legal` line", "局面 {position} 违反了 `legal` 条件，因此不存在";
    start_is_void(typed) => "the start rule has no value for {typed}", "start 规则对 {typed} 没有意义";
    numbers_too_large() => "no theorem applies, and the numbers are too large for any search", "没有定理可用，而且这些数大得无法搜索";
    too_many_heaps(heaps) =>
        "no theorem applies, and the rules on {heaps} heaps are too large to write out for a search",
        "没有定理可用，而 {heaps} 堆时的规则太大，无法展开以供搜索";
    endless_options() => "the position has endlessly many winning moves", "该局面有无穷多种必胜走法";
    unknown_parameter(name, known) => "there is no parameter '{name}'; the parameters are: {known}", "没有名为“{name}”的参数；可用的参数有：{known}";
    too_many_parameters(count: "`param` line") => "too many values; the rules have {count}", "给的值太多；规则中只有 {count} 条 `param`";
    no_parameters(name) => "'{name}' is no parameter: these rules have no `param` line", "“{name}”不是参数：这些规则里没有 `param` 行";
}
