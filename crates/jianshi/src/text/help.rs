//! The lines of `--help`.

messages! {
    usage() => "Usage", "用法";
    commands() => "Commands", "命令";
    arguments() => "Arguments", "参数";
    options() => "Options", "选项";
    shared_options() => "Options of every command", "通用选项";
    examples() => "Examples", "示例";

    about() => "Solves take-away games exactly, at any size: who wins, how, and why.", "精确求解任意规模的取石子游戏：谁赢，怎么赢，为什么。";
    solve() => "Say who wins a position, and how", "判断一个局面的胜负，并给出走法";
    batch() => "Answer many positions, one a line", "批量求解，每行一个局面";
    table() => "List the losing positions", "列出必败局面";
    count() => "Count the losing positions", "统计必败局面的个数";
    play() => "Play a game against the computer or a friend", "与电脑或朋友对弈";
    serve() => "Serve a page to play, explore and prove in, on this computer only", "在本机提供网页，用于对弈、探索和证明";
    numeral() => "Write numbers in a numeral system, or read them back", "把数写成某种记数法，或者反过来";
    games() => "List the built-in games, or print the rules of one", "列出内置的游戏，或输出其中之一的规则";
    help_command() => "Print the help of a command", "显示某个命令的帮助";
    completions() => "Print a completion script for a shell", "输出命令补全脚本";

    game() =>
        "A name from `jianshi games`, an octal or hexadecimal code, a FILE.game, or rules such as \"n -> n - k*k\"",
        "`jianshi games` 列出的名称、八进制或十六进制编码、.game 文件，或 \"n -> n - k*k\" 这样的规则";
    misere() => "Whoever cannot move wins", "反常规则：无法行动的一方获胜";
    grundy() => "Give the Grundy value too", "同时给出 SG 值";
    condition() => "Only positions where COND holds, such as \"a + b <= 100\"", "只保留满足条件的局面，如 \"a + b <= 100\"";
    plot() => "Also draw a picture, in a .png or .svg file", "同时绘图，保存为 .png 或 .svg 文件";
    values() => "List Grundy values", "列出 SG 值";
    values_format() => "text (default), bfile, csv or json", "text（默认）、bfile、csv 或 json";
    summary() => "Print only the largest value, where it first occurs, and the period if one is proved", "只输出最大值、其首次出现的位置，以及已证明的周期";
    checkpoint() => "Save the run in FILE now and then and on Ctrl-C, and go on from it if it exists", "定期以及按下 Ctrl-C 时把进度保存到 FILE；若该文件已存在则从中继续";
    period() => "Prove the period of a game's Grundy values", "求出并证明 SG 值的周期";
    prove() => "Find the law of the losing positions, and prove it for all sizes", "找出必败局面的规律，并对任意规模加以证明";
    proof_numeral() => "Try only this system: binary, base:Q, fibonacci, pell, ostrowski:A, tribonacci or recurrence:2,2/1,3", "只尝试这种记数法：binary、base:Q、fibonacci、pell、ostrowski:A、tribonacci 或 recurrence:2,2/1,3";
    check() => "Check a certificate, trusting nothing in it", "检验证书，不信任其中任何内容";
    export() => "Write a program for a game, or a certificate for another tool", "为游戏生成程序，或把证书转成其他工具的格式";
    out() => "Save the proof in this file, for `check` and `export`", "把证明保存到此文件，供 `check` 和 `export` 使用";
    export_out() => "Write to this file instead of standard output", "写入此文件，而不是标准输出";
    certificate() => "A file that `prove --out` wrote", "由 `prove --out` 写出的文件";
    export_format() => "walnut, cpp, python or dot", "walnut、cpp、python 或 dot";
    walnut_part() => "Only one of Walnut's two files: automaton or script", "只输出 Walnut 的两个文件之一：automaton 或 script";
    claim() => "Prove or refute that the losing positions are exactly those where COND holds", "证明或否定：必败局面恰好是满足 COND 的局面";
    genus() => "Give each heap's genus, which has its misère values too", "给出每堆的属（genus），其中也含有它的反常值";
    quotient() => "Work out the misère quotient, which solves sums when the last move loses", "求出反常商，它能解决走最后一步者输时的和";
    quotient_max() => "Only for the heaps up to N (default: for all, which needs a period)", "只针对不超过 N 的堆（默认：所有的堆，这需要周期）";
    quotient_out() => "Save the quotient in this file, for `check`", "把商保存到此文件，供 `check` 使用";
    period_max() => "Look at no heap above N (default: as far as --time and --memory allow)", "只查看不超过 N 的堆（默认：在 --time 和 --memory 允许的范围内）";
    numbers() => "The heaps, of any size: 21, 1e6, 10^18+7. A lone + starts another GAME NUMBERS", "各堆的个数，大小不限：21、1e6、10^18+7。单独的 + 之后可再写一个游戏及其局面";
    all() => "Give every winning move", "给出所有必胜走法";
    explain() => "Show why", "说明理由";

    file() => "The input; standard input if absent or -", "输入文件；省略或写 - 表示标准输入";
    cases() => "The first number is the count of positions", "第一个数是局面的个数";
    counted() => "Each position is a count and then that many heaps, wherever the lines break", "每个局面先给堆数，再给各堆，可在任意位置换行";
    parts() => "Each position is a count and then that many parts, wherever the lines break", "每个局面先给部分的个数，再给各部分，可在任意位置换行";
    until_zero() => "A position of zeros, or a count of 0, ends the input", "遇到全为 0 的局面或堆数 0 即结束";
    words() => "What to print when the first player wins, when the second does, and perhaps for a draw", "先手胜、后手胜（以及和局）时分别输出的词";
    print() => "The answer to print: winner (default), grundy, move or move-count", "要输出的答案：winner（默认）、grundy、move 或 move-count";

    heaps() => "How many numbers a position has", "每个局面有几个数";
    max() => "No number exceeds N", "每个数都不超过 N";
    first() => "Stop after K rows", "只列出前 K 行";
    sorted() => "Only positions whose numbers do not decrease (default for interchangeable heaps)", "只保留各数不减的局面（各堆可互换时的默认值）";
    ordered() => "Every order of the numbers", "保留各数的所有排列";
    beside_numeral() => "Also write the numbers in this system; see `jianshi numeral --help`", "同时用这种记数法写出各数；见 `jianshi numeral --help`";
    table_format() => "text (default), csv, json, markdown or latex", "text（默认）、csv、json、markdown 或 latex";
    sum() => "Print the total of all their numbers instead", "改为输出这些局面中所有数的总和";
    list_winning() => "List the winning positions instead", "改为列出必胜局面";
    draws() => "Take the drawn positions instead", "改为只取和局";
    winning() => "Count the winning positions instead", "改为统计必胜局面";

    system() => "binary, base:Q, fibonacci, ostrowski:A, pell, tribonacci, recurrence:2,2/1,3, factorial, primes or basis:1,3,7,20", "binary、base:Q、fibonacci、ostrowski:A、pell、tribonacci、recurrence:2,2/1,3、factorial、primes 或 basis:1,3,7,20";
    numerals() => "The numbers to write, or with --decode the numerals to read", "要转换的数；使用 --decode 时是要还原的表示";
    decode() => "Read numerals, and print their values", "读入表示，输出其数值";
    shell() => "bash, zsh, fish, powershell or elvish", "bash、zsh、fish、powershell 或 elvish";

    first_player() => "Who moves first: you (default) or computer", "谁先走：you（默认）或 computer";
    level() => "perfect (default), hard, medium, easy or random", "perfect（默认）、hard、medium、easy 或 random";
    seed() => "Make the computer's slips repeat", "使电脑的失误可以重现";
    humans() => "Two people play each other", "两人对弈";
    port() => "The port to listen on (default: 7373; 0 picks a free one)", "监听的端口（默认 7373；0 表示自动选择）";

    json() => "Print JSON", "输出 JSON";
    lang() => "The language of messages (default: from the locale)", "消息的语言（默认取自系统区域设置）";
    verbose() => "List each method that is tried, how long it took, and why it declined", "列出尝试过的每种方法、所用时间以及不适用的原因";
    threads() => "Use at most T threads (default: every core)", "最多使用 T 个线程（默认使用所有核心）";
    time() => "Give up after this long (default: 60 for work with no known end, else never)", "超过这个时间就放弃（规模未知的计算默认 60 秒，其余不限）";
    memory() => "Use at most this much, such as 512M or 2G (default: half of what is allowed)", "内存上限，如 512M 或 2G（默认为可用内存的一半）";
    help() => "Print this help", "显示本帮助";
    version() => "Print the version", "显示版本";
    guess() => "Guess a formula from a table, and try to prove it", "根据表猜出公式，并尝试证明";
    prove_grundy() => "The law of the Grundy values; a claim then uses the name grundy", "证明 SG 值的规律；此时断言中用 grundy 表示 SG 值";
    prove_value() => "The law of the positions whose Grundy value is V", "证明 SG 值为 V 的局面的规律";
    guess_grundy() => "A formula for the Grundy values, not only for who wins", "猜 SG 值的公式，而不只是胜负";
    free() => "Treat this parameter of the rules as a variable; may be repeated", "把规则的这个参数当作变量；可以重复使用";
    narrowing() => "Speak only of positions and parameters where this holds", "只讨论满足该条件的局面和参数";
    obligations_out() => "Write the obligations of a proof to this file, as SMT-LIB", "把证明所需的各项条件以 SMT-LIB 格式写入该文件";
    conjecture() => "Where nothing certain answers, use a guessed formula, and say so", "没有确定的方法时，使用猜出的公式，并加以说明";
    exported() => "A game, as for batch, or a certificate that prove wrote", "游戏（写法同 batch），或 prove 写出的证书";
    promised_max() => "No number in the input exceeds this, which allows a table", "输入中的数都不超过 N，因此可以打表";
    promised_condition() => "Every position passes this, so a formula need hold only there", "所有局面都满足该条件，公式只需在此范围内成立";
    export_conjecture() => "Prefer a guessed formula to a search", "宁可使用猜出的公式，也不用搜索";
    read_parameter() => "Read this parameter after each position, as _ does; may be repeated", "在每个局面之后读入这个参数，作用同 _；可以重复使用";
}
