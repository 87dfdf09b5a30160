//! Who wins, and what to do.

messages! {
    loses() => "The player to move loses, if the other plays well.", "先手必败（只要对方不出错）。";
    wins_without_moving() => "The player to move wins, by having no move left.", "先手已无法行动，按反常规则获胜。";
    wins_by(step) => "The player to move wins: {step}.", "先手必胜：{step}。";
    wins_only_by(step) => "The player to move wins: {step}. No other move wins.", "先手必胜：{step}。这是唯一的必胜走法。";
    wins_by_any(count) => "The player to move wins, by any of these {count} moves:", "先手必胜，共有 {count} 种必胜走法：";
    listed(step) => "  {step}", "  {step}";
    grundy_value(value) => "The Grundy value is {value}.", "SG 值为 {value}。";
    by_theorem() => "This follows from a theorem.", "依据：定理。";
    by_period() => "This follows from a period of the Grundy values, which was proved.", "依据：已证明的 SG 值周期。";
    by_law(system) => "This follows from a law in {system}, which was proved.", "依据：在 {system} 记数法下已证明的规律。";
    by_search() => "This was found by exhaustive search.", "依据：穷举搜索。";

    take(amount) => "take {amount}", "取走 {amount} 个";
    take_from(amount, heap) => "take {amount} from heap {heap}", "从第 {heap} 堆取走 {amount} 个";
    take_from_both(amount) => "take {amount} from both heaps", "从两堆各取走 {amount} 个";
    take_from_each(amount) => "take {amount} from every heap", "从每堆各取走 {amount} 个";
    take_and_allow(amount, left, most) =>
        "take {amount}, leaving {left}, of which the other player may take up to {most}",
        "取走 {amount} 个，剩下 {left}，对方最多可取 {most} 个";
    heap(number) => "heap {number}", "第 {number} 堆";
    split(what, pieces) => "split {what} into {pieces}", "把{what}拆成 {pieces}";
    take_and_split(amount, what, pieces) => "take {amount} from {what} and split the rest into {pieces}", "从{what}中取走 {amount} 个，并把其余的拆成 {pieces}";
    change(what, result) => "change {what} to {result}", "把{what}变成 {result}";
    move_down(amount, step) => "move {amount} down from step {step}", "把第 {step} 级台阶上的 {amount} 个移到下一级";
    and() => " and ", "，同时";
    in_game(number, name, action) => "in game {number} ({name}), {action}", "在第 {number} 个游戏（{name}）中{action}";
    leaving(action, position) => "{action}, leaving {position}", "{action}，剩下 {position}";
}
