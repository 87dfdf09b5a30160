//! Misère quotients, tame games and the genus.

messages! {
    the_quotient() => "the misère quotient", "反常商";
    still_growing(heap) => "time ran out while the misère quotient was growing to take in heap {heap}", "反常商正在为大小为 {heap} 的堆扩充时，时间用完了";
    out_of_time_at(heap) => "time ran out at heap {heap}, with no period of the misère quotient proved", "算到大小为 {heap} 的堆时时间用完了，尚未证明反常商的周期";
    solved_up_to(heap, order) =>
        "All sums of heaps up to {heap} are solved, by a quotient of order {order}",
        "各堆不超过 {heap} 的所有和都已解决，其商的阶为 {order}";
    may_not_end() => "play can return to a position that it has left", "对局可能回到先前的局面";
    not_tame() => "some part is not tame", "有的部分不是驯顺的";
    too_large_to_test() => "a heap is too large to be tested heap by heap", "有的堆太大，无法逐堆检验";
    no_large_heap() => "no heap is large enough, in a game whose moves take bounded amounts", "没有足够大、且每步所取数量有界的堆";
    needs_one_heap(game) =>
        "a quotient and a genus belong to single heaps, and a position of '{game}' has more numbers",
        "反常商和属（genus）是针对单堆而言的，而“{game}”的局面不止一个数";
    needs_plain_play(game) =>
        "a quotient and a genus need the same moves for both players until none is left, and '{game}' has lists, `win`, `draws` or sides",
        "反常商和属（genus）要求双方走法相同，且走到无法行动为止，而“{game}”含有列表、`win`、`draws` 或区分双方的走法";
    no_theorem(game) =>
        "no periodicity theorem covers '{game}', so its quotient can be worked out only up to some heap",
        "没有适用于“{game}”的周期性定理，因此它的商只能算到某个大小的堆为止";
    give_max(max) => "Name the largest heap with {max}", "请用{max}指定最大的堆";
    genus_known_up_to(heap) => "The genus of the heaps up to {heap} is within reach", "不超过 {heap} 的各堆的属可以算出";

    by_quotient() => "This follows from the misère quotient, which was worked out exhaustively up to these heaps.", "依据：反常商，已对不超过这些堆的情形穷尽算出。";
    by_periodic_quotient() => "This follows from the misère quotient and its period, which was proved.", "依据：反常商及其已证明的周期。";
    by_tameness() => "This follows from the theorem on tame games, since every part was shown to be tame.", "依据：驯顺博弈的定理，每个部分都已被证明是驯顺的。";
    by_large_heaps(heap) =>
        "This follows from normal play, since a sum with a heap above {heap} was proved to have the same outcome.",
        "依据：常规规则下的结果；已证明含有大于 {heap} 的堆的和，在两种规则下胜负相同。";

    what_classes_are(order) =>
        "In misère play Grundy values do not add up. But two sums that have the same outcome beside\nany third are of one class, and the class of a sum is the product of its parts' classes.\nThe count of classes here is {order}.",
        "在反常规则下 SG 值不能相加。但若两个和与任何第三个和相加时胜负都相同，它们就属于同一类，\n而和的类等于各部分的类之积。这里共有 {order} 个类。";
    classes_repeat(period, preperiod) =>
        "The classes have period {period} from heap {preperiod} on.",
        "从大小为 {preperiod} 的堆起，各堆的类以 {period} 为周期。";
    class_heading() => "class", "类";
    product_loses(product) => "The product is {product}, a losing class.", "乘积是 {product}，这是必败类。";
    product_wins(product) => "The product is {product}, which is not a losing class.", "乘积是 {product}，这不是必败类。";
    move_makes(part, class, product) =>
        "The move turns part {part} into the class {class}. The product is then {product}, which loses.",
        "这一步把第 {part} 部分变成类 {class}，乘积随之变为 {product}，这是必败类。";
    the_losing_classes(classes) => "The losing classes are: {classes}.", "必败类有：{classes}。";
    what_tame_is() =>
        "Every part is tame. It is fickle if, like a Nim heap of 0 or 1, its misère value and its Grundy\nvalue are 0 and 1 in some order. Otherwise the two are equal, and it is firm. A sum loses when\nits Grundy values xor to 0, unless all its parts are fickle. Then it loses when they xor to 1.",
        "每个部分都是驯顺的。若它像 0 个或 1 个石子的尼姆堆那样，反常值与 SG 值一个为 0、一个为 1，\n就称为易变的；否则两值相等，称为稳固的。SG 值的异或为 0 时和必败；\n但若所有部分都是易变的，则异或为 1 时必败。";
    fickle() => "fickle", "易变";
    firm() => "firm", "稳固";
    values_xor_to(total) => "The values xor to {total}.", "各 SG 值的异或为 {total}。";
    plays_normally(heap) =>
        "The misère quotient shows that a sum with a heap above {heap} has the same outcome as in normal\nplay. So this one is Nim on the Grundy values of its parts.",
        "反常商表明，含有大于 {heap} 的堆的和，其胜负与常规规则下相同。\n因此这个局面相当于以各部分的 SG 值为各堆的尼姆游戏。";

    whole_quotient(game, order) => "The misère quotient of {game} has order {order}.", "{game} 的反常商的阶为 {order}。";
    partial_quotient(game, max, order) =>
        "The misère quotient of {game}, for heaps up to {max}, has order {order}.",
        "对不超过 {max} 的各堆，{game} 的反常商的阶为 {order}。";
    proved_from(max) =>
        "This is proved by the periodicity theorem, from the heaps up to {max}.",
        "依据：周期性定理，由不超过 {max} 的各堆的类证得。";
    worked_out() => "This was worked out exhaustively. Larger heaps may need more classes.", "依据：穷尽计算。更大的堆可能需要更多的类。";
    generators(count) => "Generators ({count}):", "生成元（{count} 个）：";
    relations(count) => "Relations ({count}):", "关系（{count} 条）：";
    losing_classes(count) => "Losing classes ({count}):", "必败类（{count} 个）：";
    classes_of_heaps() => "The class of each heap:", "各堆的类：";
    heap_heading() => "heap", "堆";
    genus_heading() => "genus", "属";

    list_parameter() =>
        "a certificate cannot hold a parameter that is a list; write the list into the rules",
        "证书无法保存列表形式的参数；请把列表直接写进规则";
    not_exported() => "the certificate of a misère quotient has no automaton to export", "反常商的证书没有可导出的自动机";
    valid(order, positions: "position", rules) =>
        "The certificate is valid. Its monoid, of order {order}, is the misère quotient of the {positions} that it lists, in:\n{rules}",
        "证书有效。其中阶为 {order} 的幺半群，是下列规则中它所列出的 {positions} 个局面的反常商：\n{rules}";
    valid_for_all(order, period, preperiod, rules) =>
        "The certificate is valid. Its monoid, of order {order}, is the misère quotient of all heaps, with period {period} from heap {preperiod} on, in:\n{rules}",
        "证书有效。其中阶为 {order} 的幺半群，是下列规则中所有堆的反常商；从大小为 {preperiod} 的堆起以 {period} 为周期：\n{rules}";
    not_plain_play() => "its rules have lists, `win`, `draws` or sides", "其规则含有列表、`win`、`draws` 或区分双方的走法";
    bad_products(order) => "each generator must have {order} products, all below that order", "每个生成元必须有 {order} 个乘积，且都小于这个阶";
    bad_losing() => "its losing classes must ascend, from 1 or more to below its order", "其必败类必须递增，至少为 1 且小于它的阶";
    not_commutative(first, second) => "generators {first} and {second} do not commute", "第 {first} 个与第 {second} 个生成元不可交换";
    not_generated() => "some class is no product of its heaps' classes", "有的类不是各堆的类的乘积";
    not_reduced(first, second) => "classes {first} and {second} lose beside the same classes, so they are one", "类 {first} 与类 {second} 同任何类相乘的胜负都相同，因此它们是同一个类";
    bad_entry(entry) => "entry {entry} of its heaps must be a new legal position, and then a class", "其 heaps 的第 {entry} 项必须是一个新的合法局面，后接一个类";
    option_not_listed(position) => "a move from {position} leaves a position that is not listed before it", "从 {position} 出发的某一步留下了未列在它之前的局面";
    stuck_is_not_identity(position) => "{position} has no move, so its class must be 0", "{position} 无法行动，因此它的类必须是 0";
    loser_to_loser(position) => "a move in {position} leads from one losing sum to another", "在 {position} 中的某一步从一个必败的和走到另一个必败的和";
    no_winning_move(position) => "some sum with {position} is not called losing, and has no move to one that is", "某个含有 {position} 的和既未被判为必败，也无法走到必败的和";
    no_periodicity_theorem() => "no periodicity theorem covers its rules, or its heaps are not 0, 1, 2 and so on", "没有适用于其规则的周期性定理，或者它的各堆不是 0、1、2……";
    too_few_heaps(needed) => "its period needs the classes of {needed} heaps", "其周期需要 {needed} 个堆的类才能证明";
    not_the_period() => "that is not the least period and preperiod of its classes", "这不是其各类的最小周期和最小前周期";
}
