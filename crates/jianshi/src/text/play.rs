//! What is said during a game.

messages! {
    rule(game, a_move) => "{game}: {a_move}", "{game}：{a_move}";
    with_code(title, code) => "{title} {code}", "{title} {code}";
    normal_goal() => "Whoever cannot move loses.", "无法行动的一方输。";
    misere_goal() => "Whoever cannot move wins.", "无法行动的一方赢。";
    at_most(amount) => "take at most {amount}", "最多取 {amount} 个";
    more_heaps(count: "more heap") => "and {count}", "还有 {count} 堆";
    how_to_replace(example) =>
        "Type a move as '{example}', or as the position that it leaves.\nOther commands: hint, why, undo, help, quit.",
        "走法可以写成“{example}”，也可以直接写出走后的局面。\n其他命令：提示、为什么、悔棋、帮助、退出。";
    how_to_move(example) =>
        "Type a move as '{example}', or type either half alone.\nOther commands: hint, why, undo, help, quit.",
        "走法可以写成“{example}”，也可以只写前一半或后一半。\n其他命令：提示、为什么、悔棋、帮助、退出。";
    help() =>
        "  1 4 5               the heaps after your move\n  take 2 from 1       take 2 from heap 1\n  take 3 from both    take 3 from each heap\n  split 2 into 1 4    split heap 2, where the rules allow it\n  hint                a winning move\n  why                 who wins from here, and why\n  undo                take your last move back\n  quit                leave the game",
        "  1 4 5               走完之后各堆的个数\n  从第1堆取2个        也可以写 take 2 from 1\n  两堆各取3个         也可以写 take 3 from both\n  把第2堆拆成 1 4     规则允许时拆分一堆\n  提示 (hint)         给出一步必胜走法\n  为什么 (why)        说明当前谁必胜及其理由\n  悔棋 (undo)         收回你的上一步\n  退出 (quit)         结束游戏";
    your_move() => "Your move> ", "请走棋> ";
    players_move(player) => "Player {player}> ", "玩家 {player}> ";
    my_move(action) => "I {action}.", "我{action}。";
    hint(action) => "Hint: {action}.", "提示：{action}。";
    no_hint() => "No move wins against perfect play. Take little, and hope for a slip.", "只要对方不出错，怎么走都赢不了。不妨少取一些，等对方失误。";
    nothing_to_undo() => "There is no move to take back.", "没有可以收回的走法。";
    you_win() => "You win.", "你赢了。";
    i_win() => "I win.", "我赢了。";
    player_wins(player) => "Player {player} wins.", "玩家 {player} 获胜。";
    never_winning() => "The loser never had a winning move.", "输的一方始终没有必胜走法。";
    thrown_away(number, position, played, better) =>
        "The win was thrown away at move {number}, from {position}.\n  played:  {played}\n  winning: {better}",
        "第 {number} 步（局面 {position}）错失了胜局。\n  实际走法：{played}\n  必胜走法：{better}";
    no_review(reason) => "The game could not be reviewed: {reason}.", "无法复盘：{reason}。";
    play_blind() => "`--level random` and `--humans` can play without solving it", "使用 `--level random` 或 `--humans` 则无需求解也能对弈";

    not_a_move(reason) => "That is not a move: {reason}.", "不能这样走：{reason}。";
    in_move(number, reason) => "in move {number}, {reason}", "第 {number} 步：{reason}";
    too_many_heaps() => "the game has too many heaps to write its moves out", "这个游戏的堆数太多，无法列出其走法";
    game_is_over() => "the game is over", "游戏已经结束";
    not_understood(text) =>
        "'{text}' is not understood; type the heaps after your move, or words such as 'take 2 from 1'",
        "无法理解“{text}”；请输入走完之后各堆的个数，或者“从第1堆取2个”这样的话";
    wrong_count(heaps: "number", given) =>
        "a position here has {heaps}, not {given}; to take stones, type for example 'take 2 from 1'",
        "这里的局面有 {heaps} 个数，而不是 {given} 个；若要取子，可以输入“从第1堆取2个”";
    nothing_changed() => "it changes nothing, and you may not pass", "局面没有变化，而且不能跳过不走";
    one_part_only() => "a move changes only one heap, or one game of a sum", "每步只能改变一堆，或者和中的一个游戏";
    no_such_heap(number, heaps) => "there is no heap {number}; they are numbered from 1 to {heaps}", "没有第 {number} 堆；各堆的编号是 1 到 {heaps}";
    which_heap() => "say which heap each amount comes from, as in 'take 2 from 1'", "请说明各从哪一堆取，如“从第1堆取2个”";
    not_so_many(heap, size) => "heap {heap} has only {size}", "第 {heap} 堆只有 {size} 个";
    pieces_differ(total, rest) => "the pieces add up to {total}, but {rest} are left", "拆出的各堆共有 {total} 个，而剩下的是 {rest} 个";
    halves_disagree(amount, action) => "you take {amount}, but that position means: {action}", "你说取 {amount} 个，但该局面对应的走法是：{action}";
    ambiguous(one, other) => "it fits several moves, so type every number, as in '{one}' or '{other}'", "符合的走法不止一种，请写出所有的数，如“{one}”或“{other}”";
    no_move_there() => "the rules allow no move there", "按规则那里已经无法行动";
    from_to(low, high) => "{low} to {high}", "{low} 到 {high}";
    may_take(amounts) => "from that heap you may take {amounts}", "那一堆可以取的个数是 {amounts}";
    or_take(amount) => "A bare number is what you leave. To take {amount}, type 'take {amount}'.", "单独一个数表示剩下的个数。若要取 {amount} 个，请输入“取{amount}个”。";
    against_the_rules(rules, example) => "the rules do not allow it ({rules}). One legal move: {example}", "规则不允许（{rules}）。合法走法举例：{example}";
}
