//! What games and numeral systems are called.

use std::fmt::Display;

use super::message::{Language, Message};

messages! {
    nim() => "Nim", "尼姆博弈";
    bash() => "Bash's game", "巴什博弈";
    wythoff() => "Wythoff's game", "威佐夫博弈";
    fibonacci() => "Fibonacci Nim", "斐波那契博弈";
    subtract() => "Subtraction game", "减法博弈";
    squares() => "Take a square", "平方数博弈";
    octal() => "Octal game", "八进制博弈";
    hexadecimal() => "Hexadecimal game", "十六进制博弈";
    kayles() => "Kayles", "凯尔斯博弈";
    dawson() => "Dawson's chess", "道森棋";
    officers() => "Officers", "军官博弈";
    grundy() => "Grundy's game", "格兰迪博弈";
    lasker() => "Lasker's Nim", "拉斯克博弈";
    moore() => "Moore's Nim", "摩尔博弈";
    staircase() => "Staircase Nim", "阶梯博弈";
    euclid() => "Euclid's game", "欧几里得博弈";
    written() => "Written rules", "自定义规则";
}

/// A numeral system, from the name that a user types. English keeps that name.
pub(crate) fn system(name: impl Display) -> Message {
    let name = name.to_string();
    let chinese = match name.split_once(':').unwrap_or((&name, "")) {
        ("binary", _) => "二进制".to_owned(),
        ("base", "3") => "三进制".to_owned(),
        ("base", base) => format!("{base} 进制"),
        ("fibonacci", _) => "斐波那契进制".to_owned(),
        ("pell", _) => "佩尔进制".to_owned(),
        ("ostrowski", factor) => format!("奥斯特洛夫斯基进制（{factor}）"),
        ("recurrence", lists) => format!("递推记数法（{lists}）"),
        _ => format!("{name} 记数法"),
    };
    Message::build(|language| if language == Language::Chinese { chinese.clone() } else { name.clone() })
}

pub(crate) fn systems(names: impl IntoIterator<Item: Display>) -> Message {
    let comma = Message::build(|language| if language == Language::Chinese { "、" } else { ", " }.to_owned());
    Message::join(&names.into_iter().map(system).collect::<Vec<Message>>(), &comma)
}
