//! What the command says about its arguments, files and input.

pub(crate) mod files;
pub(crate) mod sheets;

messages! {
    error(message) => "error: {message}", "错误：{message}";
    undecided(message) => "undecided: {message}", "未能判定：{message}";
    rejected(message) => "rejected: {message}", "证书无效：{message}";
    note(message) => "note: {message}", "提示：{message}";

    answered(method, time) => "{method}: answered in {time}", "{method}：已给出答案，用时 {time}";
    declined(method, time, reason) => "{method}: declined in {time}: {reason}", "{method}：不适用，用时 {time}：{reason}";
    gave_up(method, time, reason) => "{method}: gave up after {time}: {reason}", "{method}：已放弃，用时 {time}：{reason}";
    see_verbose(message) => "{message}\n`--verbose` shows what was tried.", "{message}\n用 `--verbose` 可查看尝试过的方法。";

    see_help(fault) => "{fault}; see --help", "{fault}；请参阅 --help";
    did_you_mean(fault, hint) => "{fault}; did you mean '{hint}'?", "{fault}；是不是“{hint}”？";
    flag_of(fault, commands) => "{fault}; that flag belongs to {commands}", "{fault}；这个选项属于 {commands}";
    survey_is_in_python() =>
        "`survey` comes with the Python package; install that with its `survey` extra, and run `python -m jianshi survey`",
        "`survey` 由 Python 包提供；请连同 `survey` 附加依赖一起安装该包，再运行 `python -m jianshi survey`";
    unknown_command(name) => "unknown command '{name}'", "未知的命令“{name}”";
    unexpected_argument(argument) => "unexpected argument '{argument}'", "多余或未知的参数“{argument}”";
    negative_argument(argument) => "the number that starts '{argument}' is negative", "以“{argument}”开头的数是负数";
    missing_argument(argument) => "{argument} is missing", "缺少 {argument}";
    missing_value(flag) => "'{flag}' needs a value", "“{flag}”需要一个值";
    takes_no_value(flag) => "'{flag}' takes no value", "“{flag}”不带值";
    invalid_value(value, flag, choices) => "'{flag}' is one of {choices}, not '{value}'", "“{flag}”只能是 {choices} 之一，而不是“{value}”";
    conflict(first, second) => "'{first}' cannot be used with '{second}'", "“{first}”不能与“{second}”同时使用";
    argument_not_text() => "an argument is not UTF-8 text", "有一个参数不是 UTF-8 文本";
    in_flag(flag, fault) => "in --{flag}, {fault}", "在 --{flag} 中，{fault}";
    must_be_positive() => "use 1 or more", "请用 1 或更大的数";
    not_a_size(text) => "'{text}' is not a size above 0; write it like 512M or 2G", "“{text}”不是大于 0 的内存大小；请写成 512M 或 2G 的形式";
    not_a_time(text) => "'{text}' is not a time above 0; give seconds, like 10 or 0.5", "“{text}”不是大于 0 的时间；请给出秒数，如 10 或 0.5";

    cannot_read(path, reason) => "cannot read '{path}': {reason}", "无法读取“{path}”：{reason}";
    cannot_read_input(reason) => "cannot read the input: {reason}", "无法读取输入：{reason}";
    cannot_write_file(path, reason) => "cannot write '{path}': {reason}", "无法写入“{path}”：{reason}";
    plot_extension(path) => "the name of a plot must end in .png or .svg, and '{path}' does not", "图片的文件名必须以 .png 或 .svg 结尾，而“{path}”不是";
    largest_value(value, position) => "The largest value is {value}, first at {position}.", "最大的 SG 值是 {value}，首次出现在 {position}。";
    saved_up_to(max, path) =>
        "the heaps up to {max} are saved in '{path}'; the same command goes on from there",
        "不超过 {max} 的各堆已保存在“{path}”中；再次运行同一命令即可继续";
    gap_in_b_file(heap) =>
        "heap {heap} is not legal, so the b-file has a gap there; the OEIS wants consecutive indices",
        "大小为 {heap} 的堆不合法，因此 b 文件在此处有空缺；OEIS 要求下标连续";
    genus_flags() => "a genus belongs to one heap and has several numbers, so --genus takes neither more --heaps nor --format bfile", "属是针对单堆的，且含有多个数，因此 --genus 不能与更多的 --heaps 或 --format bfile 同用";
    no_positions() => "No position of this size is legal.", "这个范围内没有合法的局面。";
    cannot_write(reason) => "cannot write the output: {reason}", "无法写出结果：{reason}";
    binary_file(byte) => "this is binary data, not text (it holds the byte {byte}); save it as plain text or CSV", "这是二进制数据而不是文本（含有字节 {byte}）；请另存为纯文本或 CSV";
    at_line(line, fault) => "line {line}: {fault}", "第 {line} 行：{fault}";
    position_cut_short(count, found) => "the input ends inside a position: its count is {count}, and the input has only {found} more", "输入在一个局面中途结束：堆数是 {count}，但后面只有 {found} 个数";
    too_few_cases(cases, found) => "the first number promises {cases} positions, but the input ends after {found}", "第一个数表示有 {cases} 个局面，但输入在 {found} 个之后就结束了";
    too_few_for_one_case() => "the first number promises 1 position, but the input ends before it", "第一个数表示有 1 个局面，但输入在它之前就结束了";
    more_than_one_case() => "the first number promises 1 position, so the input after it was not read", "第一个数表示有 1 个局面，因此其后的输入没有读取";
    more_than_cases(cases) => "the first number promises {cases} positions, so the input after them was not read", "第一个数表示有 {cases} 个局面，因此其后的输入没有读取";
    no_case_count() => "the count of positions is missing", "缺少局面的个数";
    no_numbers() => "no line of the input has a number", "输入中没有任何一行含有数字";

    game_list(table) =>
        "Two players move in turn, and whoever cannot move loses. A move is:\n\n{table}\n\n`jianshi games NAME` prints the rules of one, as a start for your own.",
        "两人轮流行动，无法行动的一方输。每一步可以：\n\n{table}\n\n用 `jianshi games 名称` 查看某个游戏的规则，可据此编写自己的游戏。";
    game_page(usage, a_move, law, example) => "{usage}: {a_move}.\n{law}\nTry: {example}", "{usage}：{a_move}。\n{law}\n试一试：{example}";
}
