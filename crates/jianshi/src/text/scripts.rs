//! Faults in rules with lists, `win`, `draws` or sides, and what is said of their positions.

messages! {
    a_number() => "a number", "一个数";
    a_list() => "a list of numbers", "数的列表";
    a_list_of_lists() => "a list of lists", "列表的列表";
    a_condition() => "a condition", "一个条件";
    conditions() => "a comprehension of conditions, such as x > 0 for x in p", "条件的推导式，如 x > 0 for x in p";
    wrong_type(found, wanted) => "this is {found}, but {wanted} belongs here", "这是{found}，而此处需要{wanted}";
    one_or_two() => "1 or 2", "1 或 2";
    used_too_soon(name) => "'{name}' is used before its `for`; a set may use only coordinates and earlier choices", "“{name}”出现在它的 `for` 之前；集合只能使用坐标和更早的选择量";
    unlike_branches() => "`if … else` must choose between two numbers, or two lists of one kind", "`if … else` 的两边必须都是数，或是同一类的列表";
    else_needs_brackets() => "`x if COND else y` must stand directly inside brackets", "`x if 条件 else y` 必须直接写在括号里";
    bits_of_conditions() => "& and | work on the bits of numbers; between conditions, write `and` or `or`", "& 和 | 是对数的按位运算；连接条件请写 `and` 或 `or`";
    adding_lists() => "lists cannot be added or subtracted; to join two, write [..x, ..y]", "列表不能相加减；连接两个列表请写 [..x, ..y]";
    ordering_lists() => "lists have == and !=, but no order", "列表只能用 == 和 != 比较，不能比较大小";
    unlike_member() => "a number can be in a range or a list of numbers, and a list in a list of lists", "数只能属于范围或数的列表，列表只能属于列表的列表";
    mixed_members() => "the members of a list must be all numbers or all lists", "列表的成员必须都是数，或都是列表";
    range_in_a_list() => "a range stands only straight after `in`; for a list, write [i for i in 1..3]", "范围只能紧跟在 `in` 之后；需要列表请写 [i for i in 1..3]";
    comprehension_stands_alone() => "a comprehension stands alone in its brackets; to add to it, write [a, ..[x for x in p]]", "推导式必须独占一对括号；要添加成员请写 [a, ..[x for x in p]]";
    literal_too_large() => "this number is too large for a position", "这个数太大，不能出现在局面中";
    other_shape(found, first) =>
        "this has the shape ({found}), but the first move's is ({first}); a whole list is written [..p] or {{..p}}",
        "这里的形状是 ({found})，而第一条走法的形状是 ({first})；整个列表要写成 [..p] 或 {{..p}}";
    unknown_side(word) => "unknown side '{word}'; write `first:` or `second:`", "未知的一方“{word}”；请写 `first:` 或 `second:`";
    needs_a_bound(name) =>
        "the choice '{name}' is in no number that the result writes out, so it has no bound; give it a set with `for`, or a bound with `if`",
        "选择量“{name}”没有出现在结果中直接写出的数里，因此没有上界；请用 `for` 给出集合，或用 `if` 加以限制";
    start_needs_whole_names() => "`start` must name each coordinate whole: n, [..p] or {{..p}}", "`start` 必须给每个坐标整体命名：n、[..p] 或 {{..p}}";
    start_leaves_nothing(typed) => "the start rule leaves no part for {typed}", "start 规则对 {typed} 没有给出任何部分";
    wrong_parameter(name, wanted) => "the parameter '{name}' must be {wanted}", "参数“{name}”必须是{wanted}";
    symmetric_lists() => "`symmetric` cannot reorder lists; for heaps in no order, use a bag {{…}}", "`symmetric` 不能用于列表；不计次序的各堆请用 {{…}}";
    draws_with_splits() => "`draws` cannot go with a move that splits", "`draws` 不能与拆分的走法同时使用";
    win_in_misere() => "`win` cannot go with misère play", "`win` 不能与反常规则同时使用";
    too_many_numbers(most) => "a list may have at most {most} numbers", "一个列表最多只能有 {most} 个数";
    builds_too_much(most) => "play builds a list or a split of more than {most} members", "游戏过程中产生了成员超过 {most} 个的列表或拆分";

    only_searched() =>
        "no automaton or period can follow these rules, for they use lists, `win`, `draws`, sides or a function that only a search has",
        "这些规则用到了列表、`win`、`draws`、分方走法或只有搜索才支持的函数，自动机和周期都无法处理";
    no_values_with_sides() => "Grundy values need the same moves for both players; rules with `first:` or `second:` have none", "SG 值要求双方的走法相同；带 `first:` 或 `second:` 的规则没有 SG 值";
    too_few_numbers(shape, least: "number", given) => "a position of the shape ({shape}) has at least {least}, not {given}", "形状为 ({shape}) 的局面至少有 {least} 个数，而不是 {given} 个";
    needs_brackets(shape) => "a position has the shape ({shape}), so each list needs its [ ], as in [1,2] [3]", "局面的形状是 ({shape})，因此每个列表都要加 [ ]，如 [1,2] [3]";
    unclear_parameters() =>
        "this line does not show where the position ends and its parameters begin; a list parameter is a count and then its numbers, and with --counted or --parts the position has a count too",
        "看不出这一行的局面到哪里结束、参数从哪里开始；列表参数应先给个数再给各数，加上 --counted 或 --parts 后局面也先给个数";
    position_cut_short() => "the input ends within a position", "输入在一个局面的中途结束";
    table_needs_heaps(setting) => "a position is a list, so say how many numbers it has, with {setting}", "局面是一个列表，请用 {setting} 指定它有多少个数";
    table_of_two_lists() => "a position with two or more lists cannot be tabulated", "含有两个或更多列表的局面无法打表";
    drawn_position() => "the position is a draw, which an `Outcome` cannot say; call `Position::analyse`", "该局面是和局，`Outcome` 无法表示；请调用 `Position::analyse`";

    move_to(to) => "move to {to}", "走到 {to}";
    change(from, to) => "change {from} to {to}", "把 {from} 变成 {to}";
    in_part(number, action) => "in part {number}, {action}", "在第 {number} 部分中{action}";
    nothing() => "nothing", "空";
    draws() => "It is a draw: neither player can force a win.", "和局：双方都无法必胜。";
    draws_by(action) => "It is a draw: neither player can force a win. To keep it, {action}.", "和局：双方都无法必胜。要保持和局，可以{action}。";
    draws_by_any(count) => "It is a draw: neither player can force a win. These {count} moves keep it:", "和局：双方都无法必胜。以下 {count} 种走法可以保持和局：";
    no_value() => "It has no Grundy value.", "它没有 SG 值。";
    already_won() => "Whoever made a position that passes `win` has won.", "走出满足 `win` 的局面的一方即获胜。";
    definition_with_draws() =>
        "A position wins if some move leads to a losing position, and loses if every move leads to a winning one.\nA position that this never settles is a draw.",
        "能走到必败局面的是必胜局面；每一步都走到必胜局面的是必败局面。\n照此始终无法判定的局面是和局。";
    misere_ending() => "In misère play a position with no move wins.", "在反常规则下，无法行动的局面是必胜局面。";
    why_drawn() =>
        "Wins and losses were passed back from the ends of play, and none reached this position.\nNo move from it loses for the other player, and some move leads to another such position.",
        "从终局往回倒推胜负，始终推不到这个局面。\n从它走不到对方的必败态，但能走到另一个同样的局面。";
    hint_to_draw(action) => "No move wins, but this keeps the draw: {action}.", "没有必胜的走法，但这样可以保持和局：{action}。";
    draw_thrown_away(number, position, played, better) =>
        "The draw was thrown away at move {number}, from {position}.\n  played:  {played}\n  drawing: {better}",
        "第 {number} 步（局面 {position}）错失了和局。\n  实际走法：{played}\n  求和走法：{better}";
    one_formula() => "write one condition or number, on one line", "请写一个条件或一个数，并且写在一行里";
    formula_overflows() => "the formula meets a number that is too large to work with, or to factorise", "公式中出现了太大而无法计算或分解的数";
    formula_with_lists_of_lists() => "a formula cannot use a list of lists", "公式里不能使用列表的列表";
    is_over() => "This position is such a one, so play is over.", "这个局面正是如此，所以对局已经结束。";
    own_moves() => "Each player has their own moves, so what a position is depends on whose turn it is.", "双方各有各的走法，所以同一局面的胜负取决于轮到谁走。";
}
