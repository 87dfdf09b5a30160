//! Why work stopped, and what would let it finish.

messages! {
    cancelled() => "interrupted", "已中断";
    out_of_time(seconds) => "the limit of {seconds} s has passed", "已超过 {seconds} 秒的时限";
    out_of_memory(what, needed, allowed) => "{what} would take {needed}, and {allowed} is allowed", "{what}需要 {needed} 内存，而限额是 {allowed}";
    beyond_memory(what) => "{what} would take more memory than is allowed", "{what}需要的内存超过了限额";
    beyond_any_memory(what) => "{what} would take more memory than there is", "{what}需要的内存超过了本机的全部内存";
    allocation_refused(needed) => "the system refused {needed} of memory", "系统拒绝分配 {needed} 内存";
    table_too_long() => "no theorem applies, and a table of the positions would take too long", "没有定理可用，而计算局面表所需的时间太长";
    too_many_to_visit() => "there are too many positions to visit one by one, in any time", "局面太多，无论多久都无法逐个处理";
    attempt_abandoned() => "this attempt was taking too long", "这次尝试耗时太久";

    sentence(statement) => "{statement}.", "{statement}。";
    two_sentences(first, second) => "{first}. {second}", "{first}。{second}";
    to_go_further(action) => "To go further, {action}", "若要继续，{action}";
    to_learn_what_fits(action) => "To learn what fits, {action}", "若想知道可行的规模，{action}";
    try_smaller() => "Smaller numbers may be within reach", "更小的数也许可以算出";
    try_fewer_heaps() => "Fewer heaps may be within reach", "堆数更少时也许可以算出";
    try_period(period) => "{period} may prove a period instead", "{period}也许能证明一个周期";
    try_table(table) => "{table} can still list the losing positions", "{table}仍然可以列出必败局面";
    try_values(values) => "{values} can still list the values", "{values}仍然可以列出 SG 值";

    the_table() => "no theorem applies, and a table of the positions", "没有定理可用，而局面表";
    the_shell(largest) => "sorting the rows whose largest number is {largest}", "为最大数是 {largest} 的各行排序";
    the_search() => "the search", "搜索";
    the_splits() => "a list of all the winning splits", "全部必胜拆分的列表";
    the_moves() => "a list of all the winning moves", "全部必胜走法的列表";
    the_count() => "a count this long", "位数这么多的计数";
    the_basis() => "the game's basis", "该游戏的基数列";
    the_move_list(count: "winning move") => "a list of at least {count}", "至少有 {count} 种必胜走法的列表";
    the_numeral(number) => "the numeral for {number}", "{number} 的表示";
    the_prime_numeral() => "a numeral with one digit for each smaller prime", "每个更小的素数都占一位的表示";
    the_rows() => "holding the rows", "保存各行";
    the_position() => "a position with this many heaps", "堆数这么多的局面";
    the_rules() => "compiling the rules", "编译规则";
    the_numbers() => "working with numbers this long", "处理这么长的数";
    the_values() => "no period was found, and the values of all the heaps", "没有找到周期，而全部各堆的 SG 值";
    the_line() => "a line this long", "这么长的一行";

    size_that_fits(largest) => "Numbers up to {largest} would fit", "各数不超过 {largest} 时可以放下";
    was_searching(positions: "position") => "The search had met {positions}", "搜索已经遇到 {positions} 个局面";
    size_in_time(size) => "Numbers up to about {size} would fit in that time", "各数不超过约 {size} 时可以在此时限内完成";
}
