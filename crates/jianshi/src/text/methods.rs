//! The methods that are tried on a question, and why one declines.

messages! {
    theorem() => "theorem", "定理";
    period() => "period", "周期";
    law() => "law", "规律";
    law_in(system) => "law in {system}", "{system} 记数法下的规律";
    sieve() => "sieve", "筛法";
    sweep() => "sweep", "扫描";
    grid() => "grid", "逐格填表";
    flats() => "lines of losers", "按直线记录必败局面";
    flat_values() => "lines of values", "按直线记录 SG 值";
    steps() => "steps of a limit", "按上限分段";
    amounts() => "blocks of heaps", "分块计算";
    search() => "search", "搜索";
    search_of_parts() => "search of each part", "对各部分的搜索";
    retrograde() => "retrograde analysis", "逆向分析";
    search_of_sums() => "search of whole sums", "对整个和的搜索";
    single_heaps() => "values of single heaps", "单堆的 SG 值";
    one_by_one() => "positions one by one", "逐个判定局面";
    briefly(method) => "{method}, briefly", "{method}（简短尝试）";
    heap_by_heap(method) => "{method}, heap by heap", "{method}（逐堆计算）";

    no_theorem() => "none covers this question", "没有适用于此问题的定理";
    not_at_hand() => "what it has worked out does not reach this position", "已算出的结果不包含这个局面";
    not_its_question() => "it does not answer this kind of question", "它不处理这类问题";
    not_one_heap() => "a position is not one heap", "局面不是单独的一堆";
    not_a_sum() => "a position is not a sum of heaps whose values add up", "局面不是可以按 SG 值相加的各堆之和";
    not_one_part() => "a position is not several numbers that move together", "局面不是一起变化的多个数";
    not_fixed_amounts() => "the moves do not take fixed amounts", "走法不是取走固定的数量";
    below_threshold() => "a heap this small has other moves than the large ones", "这么小的堆与大堆的走法不同";
    no_misere_period() => "the values of these rules do not say who wins misère play", "这些规则的 SG 值不能决定反常规则下的胜负";
    theorem_is_quicker() => "a theorem gives each position", "每个局面都可由定理判定";
    table_is_quicker() => "a table is quicker for this", "这种情况下制表更快";
    not_rays_and_offsets() => "the moves depend on the position", "走法依赖于局面";
    outcomes_only() => "it finds outcomes, and Grundy values are needed", "它只求胜负，而这里需要 SG 值";
    values_only() => "it finds Grundy values, and only outcomes are needed", "它求的是 SG 值，而这里只需要胜负";
    not_linear() => "it could not state the moves as a few linear cases on two to four numbers that never rise", "未能把走法写成两到四个永不增大的数上的少数几种线性情形";
    no_whole_line() => "no move was shown to reach all that lies before it on a line", "未能证明有哪种走法能到达直线上在它之前的所有局面";
    part_of_a_line() => "some move may reach only part of a line", "某种走法可能只到达直线的一部分";
    too_many_offsets() => "a move with two choices has too many offsets", "有两个选择量的走法，偏移量太多";
    no_limit() => "it found no number that is only a linear limit, which each move sets anew", "没有找到只充当线性上限、并由每一步重新设定的数";
    not_a_list_of_amounts() => "the moves are not a list of scattered amounts", "走法不是一列零散的数量";
    values_too_large() => "the values are too large for its cells", "SG 值太大，它的表格存不下";
    has_start() => "the typed numbers go through a start rule", "输入的数要经过 start 规则";
    no_order() => "no order was found in which every move goes down", "找不到使每一步都下降的次序";
    few_reachable() => "play visits too few positions for a table to pay", "对局经过的局面太少，不值得制表";
    leaves_the_box() => "play leads out of the table", "对局会走到表外";
    tried_already() => "it has been tried as hard before", "之前已经同样努力地尝试过";
    rules_fail_elsewhere() => "the rules fail at some position of its tables", "规则在它的表中某个局面上出错";
    found_sooner() => "another system gave the law first", "另一种记数法先给出了规律";
    selection_too_large() => "the automaton of these positions is too large", "这些局面的自动机太大";
    nothing_applies() => "no method applies to this question", "没有适用于此问题的方法";
    sum_needs_value(part, cause) => "a sum needs the Grundy value of {part}, but {cause}", "求和需要 {part} 的 SG 值，但{cause}";
    writing_out() => "the list written out as numbers", "把列表展开成若干个数";
    cannot_be_written_out() => "a move changes the list's length, or uses a form that compiled rules lack", "有走法改变列表的长度，或用到了编译后的规则所没有的写法";
    gave_only_values() => "it could give no more than values", "它至多只能给出 SG 值";
}
