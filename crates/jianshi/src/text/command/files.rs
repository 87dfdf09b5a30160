//! Files that a command must not write.

messages! {
    same_file(output, other) => "{output} and {other} are the same file; write to another", "{output}与{other}是同一个文件；请写入别的文件";
    flag_and_path(flag, path) => "--{flag} '{path}'", "--{flag}“{path}”";
    the_rules(path) => "the rules '{path}'", "规则“{path}”";
    the_certificate(path) => "the certificate '{path}'", "证书“{path}”";
    the_input(path) => "the input '{path}'", "输入“{path}”";
    standard_input() => "standard input", "标准输入";
    standard_output() => "standard output", "标准输出";
    standard_error() => "standard error", "标准错误";

    in_use(path) =>
        "'{path}' is locked, in use by another run; wait for that to end, or name another file",
        "“{path}”已被锁定，另一次运行正在使用它；请等它结束，或指定别的文件";
    not_locked(path, reason) =>
        "'{path}' cannot be locked ({reason}), so start no second run on it",
        "无法锁定“{path}”（{reason}），请不要同时用它再运行一次";
    replaced_meanwhile(path) =>
        "'{path}' has been replaced by another file during this run, so nothing was saved over it",
        "“{path}”在本次运行期间被换成了别的文件，因此没有覆盖它";
}
