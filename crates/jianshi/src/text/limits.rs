//! Why work stopped, and what would let it finish.

messages! {
    cancelled() => "interrupted", "已中断";
    out_of_time(seconds) => "the limit of {seconds} s has passed; raise --time", "已超过 {seconds} 秒的时限；请调大 --time";
    out_of_memory(what, needed, allowed) =>
        "{what} would take {needed}, and {allowed} is allowed; raise --memory",
        "{what}需要 {needed} 内存，而限额是 {allowed}；请调大 --memory";
    beyond_memory(what) => "{what} would take more memory than is allowed; raise --memory", "{what}需要的内存超过了限额；请调大 --memory";
    beyond_any_memory(what) => "{what} is too large for any --memory", "{what}太大，无论 --memory 多大都放不下";
    allocation_refused(needed) =>
        "the system refused {needed} of memory; lower --memory to learn what fits",
        "系统拒绝分配 {needed} 内存；请调小 --memory 以查看可行的规模";
    after_trying(reason, attempt) => "{reason}. {attempt}", "{reason}。{attempt}";
    too_many_to_visit() => "there are too many positions to visit one by one, whatever --time allows; lower --max", "局面太多，无论 --time 多大都无法逐个处理；请调小 --max";
    attempt_abandoned() => "this attempt was taking too long", "这次尝试耗时太久";

    the_table() => "no theorem applies, and a table of the positions", "没有定理可用，而局面表";
    the_shell(largest) => "sorting the rows whose largest number is {largest}", "为最大数是 {largest} 的各行排序";
    the_search() => "the search", "搜索";
    the_splits() => "a list of all the winning splits", "全部必胜拆分的列表";
    the_moves() => "a list of all the winning moves", "全部必胜走法的列表";
    the_count() => "a count this long", "位数这么多的计数";
    the_basis() => "the game's basis", "该游戏的基数列";
    the_move_list(count: "winning move") => "a list of more than {count}", "多于 {count} 种必胜走法的列表";
    the_numeral(number) => "the numeral for {number}", "{number} 的表示";
    the_prime_numeral() => "a numeral with one digit for each smaller prime", "每个更小的素数都占一位的表示";
    the_rows() => "holding the rows", "保存各行";
    the_position() => "a position with this many heaps", "堆数这么多的局面";
    the_rules() => "compiling the rules", "编译规则";
    the_numbers() => "working with numbers this long", "处理这么长的数";
    the_values(max) => "holding the values of the heaps up to {max}", "保存不超过 {max} 的各堆的 SG 值";
    the_line() => "a line this long", "这么长的一行";

    size_that_fits(largest) => "Numbers up to {largest} would fit", "各数不超过 {largest} 时可以放下";
    was_searching(positions: "position") => "The search had met {positions}", "搜索已经遇到 {positions} 个局面";
    no_period(reason) => "A period was tried too: {reason}", "也尝试过寻找周期：{reason}";
    before_that(reason) => "Before that: {reason}", "在此之前：{reason}";
    was_partly_tabulated(largest, size) =>
        "The positions with numbers up to {largest} were being tabulated; numbers up to about {size} would fit",
        "当时正在为各数不超过 {largest} 的局面制表；各数不超过约 {size} 时可以完成";
    was_tabulating(largest) => "The positions with numbers up to {largest} were being tabulated", "当时正在为各数不超过 {largest} 的局面制表";
}
