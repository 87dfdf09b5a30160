//! What the server says.

messages! {
    running() => "Open that address in a browser. Ctrl-C stops the server.", "请在浏览器中打开上面的地址。按 Ctrl-C 停止服务。";
    bad_port() => "a port is a number up to 65535", "端口号不能超过 65535";
    cannot_listen(port, reason) => "cannot listen on port {port}: {reason}; --port 0 picks a free one", "无法监听端口 {port}：{reason}；用 --port 0 可自动选择空闲端口";
    foreign() => "only the server's own page may ask, at the address that it printed; a forwarded port must keep its number", "只接受来自本服务所给地址的请求；转发端口时，端口号必须保持不变";
    no_route(path) => "there is nothing at '{path}'", "“{path}”不存在";
    wrong_method(method) => "this route takes {method}", "此路径只接受 {method}";
    not_json() => "the body must be sent as application/json", "请求体的类型必须是 application/json";
    bad_body(reason) => "the body is not what this route takes: {reason}", "请求体不符合此路径的要求：{reason}";
    body_too_long(bytes) => "the body is longer than {bytes} bytes", "请求体超过了 {bytes} 字节";
    body_unfinished() => "the body did not arrive", "没有收到完整的请求体";
    busy() => "the server is busy with other long jobs; try again soon", "服务正忙于其他耗时的任务；请稍后再试";
    failed() => "the job failed through a fault in jianshi", "任务因 jianshi 自身的故障而失败";
    no_files() => "the page reads no files; paste the rules instead", "网页不读取文件；请直接粘贴规则";
    in_key(key, fault) => "in '{key}', {fault}", "在“{key}”中，{fault}";
    is_needed() => "a value is needed", "必须给出一个值";
    one_of(choices) => "use one of {choices}", "只能是 {choices} 之一";
    too_many_values(most) => "the page shows at most {most} values; the command line lists more", "网页最多显示 {most} 个值；更多的请用命令行列出";
}
