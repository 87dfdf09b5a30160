//! The sentences of `--explain`.

messages! {
    heap(number) => "heap {number}", "第 {number} 堆";
    part(number) => "part {number}", "第 {number} 部分";
    value_heading() => "value", "SG 值";
    column_sums() => "sums", "列和";
    odd() => "odd", "奇数列";
    nothing_left() => "Nothing is left to take, so there is no move.", "已经没有石子可取，因此无法行动。";
    after_the_move() => "After the winning move:", "走出必胜的一步之后：";

    lone_heap() => "There is one heap and no limit, so take it all.", "只有一堆，而且不限个数，全部取走即可。";
    mirrored() =>
        "The two heaps are equal. Whatever is taken from one, the other player takes the same\nfrom the other. That mirror move is always there, so the other player moves last.",
        "两堆一样多。无论先手从一堆取多少，后手都从另一堆取同样多。\n这样的模仿总是可行的，所以最后一步属于后手。";
    mirror(size) =>
        "Make the heaps equal, {size} each. Then mirror the other player: whatever is taken from\none heap, take the same from the other. You always have that reply, so you move last.",
        "先让两堆一样多，各 {size} 个。然后模仿对方：对方从一堆取多少，就从另一堆取同样多。\n你总有应对的一步，所以最后一步属于你。";
    heaps_in_binary() => "Write the heaps in binary, and add up each column:", "把各堆写成二进制，逐列相加：";
    even_columns_lose() =>
        "A position loses when every sum is even. Any move from such a position makes some sum odd,\nthe reply can make them all even again, and the empty position is one of them.",
        "每列之和都是偶数的局面必败：任何一步都会使某列变成奇数，\n对方总能把它们恢复成偶数，而取完石子的局面正是这样的局面。";
    all_even() => "Here every sum is even.", "这里每列之和都是偶数。";
    flip_odd_columns(heap, from, to) =>
        "Heap {heap} has a 1 in the leftmost odd column. Flip its digits in all the odd columns:\n{from} becomes {to}, and every sum is even.",
        "第 {heap} 堆在最左边的奇数列上是 1。把它在所有奇数列上的数位翻转：\n{from} 变成 {to}，每列之和就都是偶数了。";

    bash_rounds(limit, period) =>
        "A move takes 1 to {limit}, so a move and its reply can always take {period} together.\nDivide the heap by {period}:",
        "每步取 1 到 {limit} 个，所以一来一回总能恰好取走 {period} 个。\n用 {period} 去除这一堆：";
    bash_loses(period) =>
        "There is no remainder. If the player to move takes x, the other takes {period} − x, which\nrestores a multiple of {period}, and so on down to 0.",
        "没有余数。先手取 x 个，后手就取 {period} − x 个，\n剩下的仍是 {period} 的倍数，如此直到取完。";
    bash_wins(rest, period) =>
        "Take the remainder, {rest}. From then on, when the other player takes x, take {period} − x.\nYou always leave a multiple of {period}, and the last of those is 0.",
        "先取走余数 {rest}。此后对方取 x 个，你就取 {period} − x 个。\n你留下的总是 {period} 的倍数，最后就是 0。";
    bash_values(period) =>
        "A move can give a heap any other remainder modulo {period}, and a move that raises the\nremainder can be undone. So each heap is worth a Nim heap the size of its remainder:",
        "一步可以把一堆除以 {period} 的余数变成任何别的余数，而使余数变大的一步可以被抵消。\n所以每堆相当于大小等于其余数的尼姆堆：";
    grundy_values() =>
        "Each part is worth a Nim heap. The size of that heap is the part's Grundy value: the least\nnumber that is not the value of any position one move away.",
        "每个部分都相当于一个尼姆堆，其大小就是该部分的 SG 值：\n一步所能到达的局面都不具有的最小的值。";
    values_in_binary() => "Write the values in binary, and add up each column:", "把各值写成二进制，逐列相加：";
    values_cancel() => "Every sum is even. Any move changes one value and makes some sum odd, so the position loses.", "每列之和都是偶数。任何一步都会改变一个值，使某列变成奇数，所以这个局面必败。";
    value_must_become(part, from, to) =>
        "A position loses when every sum is even. The winning move makes it so, by changing\nthe value of part {part} from {from} to {to}.",
        "每列之和都是偶数的局面必败。必胜的一步把第 {part} 部分的值\n从 {from} 变成 {to}，正好做到这一点。";

    wythoff_law() =>
        "Write the heaps in Fibonacci numerals, whose places are 1, 2, 3, 5, 8, … A pair loses when\nthe smaller ends in an even number of zeros, and the larger is the same with one more zero.\nEqually: the smaller is the difference times the golden ratio φ = 1.618…, rounded down.",
        "把两堆写成斐波那契记数法（各位的权是 1、2、3、5、8……）。若较小的数末尾有偶数个 0，\n较大的数恰是它再添一个 0，则先手必败。\n等价地说：较小的数等于两数之差乘黄金比 φ = 1.618… 再向下取整。";
    wide_wythoff_law(gap) =>
        "With A = {gap}, a pair loses when its difference is A × n and its smaller heap is n × α\nrounded down, where α = (2 − A + √(A² + 4)) / 2.",
        "A = {gap} 时，若两堆之差是 A × n，且较小的一堆等于 n × α 向下取整，则先手必败，\n其中 α = (2 − A + √(A² + 4)) / 2。";
    this_pair() => "This pair:", "当前局面：";
    final_zeros(count) => "zeros at the end: {count}", "末尾有 {count} 个 0";
    shifted() => "the same with one more zero", "恰是上面的数再添一个 0";
    not_shifted() => "not the same with one more zero", "不是上面的数再添一个 0";
    pair_matches(difference, formula) => "The difference is {difference}, and {formula} is the smaller heap. This pair loses.", "两堆之差是 {difference}，而 {formula} 正是较小的一堆。这个局面必败。";
    pair_differs(difference, formula, small) => "The difference is {difference}, and {formula} is not {small}. This pair wins.", "两堆之差是 {difference}，而 {formula}，不等于 {small}。这个局面必胜。";
    difference_not_multiple(difference, gap) => "The difference {difference} is not a multiple of {gap}. This pair wins.", "两堆之差 {difference} 不是 {gap} 的倍数。这个局面必胜。";
    no_pair_reaches_another() =>
        "No two losing pairs share a heap or a difference, so no move leads from one to another.",
        "任何两个必败局面都没有相同的堆，差也不同，所以一步不可能从一个走到另一个。";
    wythoff_odd() =>
        "On an odd number of heaps the losing positions are Nim's. Taking k from every heap flips\neach heap's digit under the last 1 of k, an odd number of flips in one column.",
        "堆数为奇数时，必败局面与尼姆游戏相同：从每堆取走 k 个，会翻转每堆在 k 的最低位 1\n所在列上的数位，也就是在同一列翻转奇数次。";
    wythoff_empty_heap() => "One heap is empty, so nobody can take from all. What remains is Nim.", "有一堆是空的，不能再从每堆同时取，剩下的就是尼姆游戏。";
    wythoff_open() =>
        "No law is known for an even number of heaps above two, so the smaller positions were\nworked out in turn: one loses exactly when no move leads from it to a losing one.",
        "堆数是大于 2 的偶数时尚无已知规律，所以逐个算出了更小的局面：\n一个局面必败，当且仅当它一步走不到任何必败局面。";
    searched_loses() => "No move from here leads to a losing position.", "从这里一步走不到任何必败局面。";
    searched_wins(position) => "From here a move leads to {position}, which loses.", "从这里一步可以走到必败局面 {position}。";

    by_definition() =>
        "A position wins if some move leads to a losing position, and loses otherwise.",
        "一步能走到必败局面的局面是必胜的，否则是必败的。";
    misere_search() =>
        "In misère play a position with no move wins. Any other wins if some move leads to a losing\nposition. Values do not add up here, so a sum is worked out as a whole.",
        "在反常规则下，无法行动的局面是必胜的；其余局面若一步能走到必败局面则必胜。\n此时 SG 值不能相加，所以多个游戏的和要整体计算。";
    misere_nim_law() =>
        "Misère Nim is played as Nim until no heap exceeds 1. From then on every move is forced,\nand the player who faces an odd number of ones must take the last, and loses.",
        "反常尼姆的走法与尼姆相同，直到每堆都不超过 1 个。此后每一步都别无选择，\n面对奇数个 1 的一方只能取走最后一个，因而输掉。";
    misere_values(values) =>
        "A heap of a subtraction game acts as the Nim heap of its Grundy value, even in misère play (Ferguson's theorem), so this is: {values}.",
        "即使在反常规则下，减法游戏的一堆也相当于大小等于其 SG 值的尼姆堆（Ferguson 定理），所以这个局面相当于：{values}。";
    in_game(game, statement) => "{game}: {statement}", "{game}：{statement}";
    value_of_heap(heap, value) => "So a heap of {heap} has the Grundy value {value}. A heap loses when its value is 0.", "因此大小为 {heap} 的堆的 SG 值是 {value}。SG 值为 0 的堆必败。";
    misere_remainders(values) => "A heap of Bash's game acts as the Nim heap of its remainder, so this is: {values}.", "巴什博弈的一堆相当于大小等于其余数的尼姆堆，所以这个局面相当于：{values}。";
    count_of_ones(count) => "Here no heap exceeds 1, and the count of ones is {count}.", "这里每堆都不超过 1 个，1 的个数是 {count}。";
    one_large_heap() => "Only one heap exceeds 1. Cut it to 0 or 1, whichever leaves an odd number of ones.", "只有一堆超过 1 个。把它取到剩 0 个或 1 个，使 1 的个数为奇数。";
    make_all_even() => "Some sum is odd, and the winning move makes them all even.", "有的列和是奇数，必胜的一步把它们都变成偶数。";
    moore_law(modulus) =>
        "A position loses when every sum is a multiple of {modulus}. A move changes fewer than {modulus} heaps, so it\nspoils the leftmost column that it touches, and the reply can mend all the columns.",
        "每列之和都是 {modulus} 的倍数的局面必败。一步改变的堆数少于 {modulus}，\n必然破坏它所涉及的最左一列，而对方总能把各列恢复。";
    step(number) => "step {number}", "第 {number} 级";
    staircase_law() =>
        "Coins moved onto the first, third, fifth... step can be moved straight off again, so only those\nsteps count, and they are played as Nim:",
        "移到第 1、3、5……级上的硬币可以立刻再移走，所以只有这些台阶起作用，\n它们构成一个尼姆游戏：";
    euclid_law() =>
        "A pair loses when it holds a 0, or when the larger is above the smaller but below φ = 1.618…\ntimes it. Such a pair has only one move, which leaves that range; any other pair can enter it.",
        "含有 0，或较大的数大于较小的数而小于它的 φ = 1.618… 倍时，先手必败。\n这样的局面只有一种走法，而且必然离开这个范围；其余局面都能一步进入这个范围。";

    zeckendorf_terms() =>
        "Write the heap as a sum of Fibonacci numbers, always taking the largest that fits.\nEach of these Zeckendorf terms is more than twice the next:",
        "把这一堆写成斐波那契数之和，每次取不超过剩余部分的最大者（齐肯多夫分解）。\n每一项都大于后一项的两倍：";
    basis_terms(factor) =>
        "Write the heap as a sum of losing fresh heaps, always taking the largest that fits.\nEach term is more than {factor} times the next:",
        "把这一堆写成开局必败的堆之和，每次取不超过剩余部分的最大者。\n每一项都大于后一项的 {factor} 倍：";
    take_smallest_term(term, most, factor) =>
        "The smallest term is {term}, and up to {most} may be taken, so take it. Any next term is more than\n{factor} times as large, so the other player cannot take it whole. After each reply, write\nthe heap this way again and take its smallest term: it is always within reach.",
        "最小项是 {term}，而最多可取 {most} 个，所以取走它。再大的项都超过它的 {factor} 倍，\n对方无法整项取走。对方每走一步，就重新分解并取走最小项：它总在允许的范围内。";
    smallest_term_out_of_reach(term, most) =>
        "The smallest term is {term}, but at most {most} may be taken. Any move breaks that term,\nand leaves a new smallest term that the other player can take whole.",
        "最小项是 {term}，但最多只能取 {most} 个。任何一步都会拆开这一项，\n留下的新的最小项恰好能被对方整项取走。";
}
