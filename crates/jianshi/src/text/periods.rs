//! Periods, and the long runs that look for them.

messages! {
    periodic(period, preperiod) =>
        "The values have period {period} from heap {preperiod} on.",
        "从大小为 {preperiod} 的堆起，SG 值以 {period} 为周期。";
    rising(period, preperiod, saltus) =>
        "The values have period {period} and saltus {saltus} from heap {preperiod} on: G(n + {period}) = G(n) + {saltus}.",
        "从大小为 {preperiod} 的堆起，SG 值的周期为 {period}，每周期增量为 {saltus}：G(n + {period}) = G(n) + {saltus}。";
    proved_from(max) =>
        "This is proved by the periodicity theorem, from the heaps up to {max}.",
        "依据：周期性定理，由不超过 {max} 的各堆的 SG 值证得。";
    needs_one_heap(game) =>
        "a period belongs to the values of one heap, and a position of '{game}' has more numbers",
        "周期是针对单堆的 SG 值而言的，而“{game}”的局面不止一个数";
    no_theorem(game) =>
        "no periodicity theorem covers '{game}', so no values were looked at; one needs moves that take fixed amounts, and perhaps split the rest anywhere",
        "没有适用于“{game}”的周期性定理，因此没有查看任何 SG 值；定理要求每步取走固定的数量，也可以再把剩余部分任意拆开";
    none_up_to(max) => "the heaps up to {max} prove no period", "不超过 {max} 的各堆还不能证明任何周期";
    looked_up_to(max) => "The heaps up to {max} prove no period", "不超过 {max} 的各堆还不能证明任何周期";
    more_values() => "holding more values", "保存更多的 SG 值";
    value_too_large(heap) =>
        "the value of heap {heap} exceeds 65535, the most that is stored for an octal game",
        "大小为 {heap} 的堆的 SG 值超过了 65535，这是八进制游戏能存储的最大值";

    families(heap, families) =>
        "In the heap of {heap}, these families of moves win:\n{families}",
        "在大小为 {heap} 的堆中，下列各族走法必胜：\n{families}";
    split_family(taken, smaller, period, last) =>
        "take {taken} and split off {smaller} + {period}*i, for i from 0 to {last}",
        "取走 {taken} 个并拆出 {smaller} + {period}*i 个，i 从 0 到 {last}";
    take_family(taken, period, last) => "take {taken} + {period}*i, for i from 0 to {last}", "取走 {taken} + {period}*i 个，i 从 0 到 {last}";
    more_families(count) => "and {count} more", "还有 {count} 族";

    no_checkpoints(game) =>
        "checkpoints are for octal games, Grundy's game and sets of under 65536 amounts, one heap at a time, and '{game}' is none of these",
        "检查点只用于单堆的八进制游戏、Grundy 游戏和少于 65536 个数量的减法游戏，而“{game}”不是";
    in_checkpoint(path, fault) => "cannot resume from '{path}': {fault}. The file is unchanged", "无法从“{path}”继续：{fault}。该文件未被改动";
    not_a_checkpoint() => "it is not a checkpoint; name a new file to start afresh", "它不是检查点文件；若要从头开始，请指定一个新文件";
    unknown_version(found, known) =>
        "it has format version {found}, and this jianshi reads version {known}; it is damaged, or from a newer jianshi",
        "它的格式版本是 {found}，而本程序读取的版本是 {known}；文件已损坏，或来自更新的 jianshi";
    damaged(sign) => "it is damaged, since {sign}; name a new file to start afresh", "文件已损坏（{sign}）；若要从头开始，请指定一个新文件";
    cut_short() => "it ends too soon", "内容不完整";
    bad_header() => "its header cannot be read", "文件头无法读取";
    wrong_length(count) => "its length is not that of {count} values", "长度与 {count} 个值不符";
    wrong_checksum() => "its checksum is wrong", "校验和不符";
    other_game(game) => "it belongs to another game, '{game}'", "它属于另一个游戏“{game}”";
    unreadable(reason) => "{reason}", "{reason}";
    its_header() => "reading its header", "读取其文件头";
    its_values(count) => "holding its {count} values", "保存其中的 {count} 个值";
}
