//! The modules form layers, and each uses only those below it. `docs/design.md` draws them.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;

/// From the bottom up. Modules of one layer may use one another, but not in a circle.
const LAYERS: &[&[&str]] = &[
    &["text", "error", "clock", "budget", "caps", "threads", "simd", "number", "numeral"],
    &["model"],
    &["lang"],
    &["table", "search"],
    &["games"],
    &["sequence", "prove", "smt", "certificate"],
    &["export", "misere"],
    &["solve"],
    &["explain", "query", "play", "plot"],
    &["service"],
    FRONT_ENDS,
];
const FRONT_ENDS: &[&str] = &["host", "server", "binding", "cli"];
/// Only `solve` chooses among these, so no front end may name one.
const ENGINES: &[&str] = &["table", "search", "sequence", "misere", "prove", "smt"];

type Module = Vec<String>;

/// The code of every module under `directory`, without its comments and tests.
fn read_modules(directory: &Path, parent: &Module, modules: &mut BTreeMap<Module, String>) {
    for entry in fs::read_dir(directory).unwrap() {
        let path = entry.unwrap().path();
        let name = path.file_stem().unwrap().to_str().unwrap().to_owned();
        let is_parent = matches!(name.as_str(), "mod" | "lib" | "main");
        let module = if is_parent { parent.clone() } else { [parent.clone(), vec![name.clone()]].concat() };
        if path.is_dir() {
            read_modules(&path, &module, modules);
        } else if path.extension().is_some_and(|extension| extension == "rs") && name != "tests" {
            let text = fs::read_to_string(&path).unwrap();
            let code = text.split("#[cfg(test)]\nmod tests {").next().unwrap();
            let lines: Vec<&str> = code.lines().filter(|line| !line.trim_start().starts_with("//")).collect();
            modules.entry(module).or_default().push_str(&lines.join("\n"));
        }
    }
}

/// Reads one path from the start of `text`, with `a::{b, c}` as two, and returns the rest.
fn read_path<'a>(mut text: &'a str, mut path: Module, paths: &mut Vec<Module>) -> &'a str {
    loop {
        if let Some(mut list) = text.strip_prefix('{') {
            while !list.starts_with('}') {
                list = read_path(list.trim_start(), path.clone(), paths);
                list = list.trim_start_matches(|letter| letter != ',' && letter != '}').trim_start_matches(',');
            }
            return &list[1..];
        }
        let length = text.find(|letter: char| !letter.is_alphanumeric() && letter != '_').unwrap_or(text.len());
        match &text[..length] {
            "crate" => path.clear(),
            "super" => drop(path.pop()),
            name => path.push(name.to_owned()),
        }
        match text[length..].strip_prefix("::") {
            Some(rest) => text = rest,
            None => {
                paths.push(path);
                return &text[length..];
            }
        }
    }
}

/// Each pair of a module and one that it names, where neither holds the other.
fn uses() -> BTreeSet<(Module, Module)> {
    let mut modules = BTreeMap::new();
    read_modules(&Path::new(env!("CARGO_MANIFEST_DIR")).join("src"), &Module::new(), &mut modules);
    let mut uses = BTreeSet::new();
    for (module, code) in &modules {
        let mut paths = Vec::new();
        for (start, _) in code.match_indices("crate::").chain(code.match_indices("super::")) {
            let is_midway = code[..start].ends_with("::") || code[..start].ends_with("(in ");
            if !is_midway {
                read_path(&code[start..], module.clone(), &mut paths);
            }
        }
        for mut path in paths {
            let is_through_the_root = !modules.contains_key(&path[..1]);
            let is_front_end = module.first().is_some_and(|top| FRONT_ENDS.contains(&top.as_str()));
            assert!(is_front_end || !is_through_the_root, "{module:?} hides the home of {path:?}");
            while !modules.contains_key(&path) {
                path.pop();
            }
            if !path.starts_with(module) && !module.starts_with(&path) {
                uses.insert((module.clone(), path));
            }
        }
    }
    uses
}

#[test]
fn no_module_uses_a_higher_layer() {
    let layer = |module: &Module| {
        let layer = LAYERS.iter().position(|layer| layer.contains(&module[0].as_str()));
        layer.unwrap_or_else(|| panic!("{} is in no layer", module[0]))
    };
    let upward: Vec<_> = uses().into_iter().filter(|(user, used)| layer(user) < layer(used)).collect();
    assert_eq!(upward, []);
}

#[test]
fn no_front_end_uses_an_engine() {
    let is_front_end = |module: &Module| FRONT_ENDS.contains(&module[0].as_str()) || module[0] == "service";
    let mut reaching = uses();
    reaching.retain(|(user, used)| is_front_end(user) && ENGINES.contains(&used[0].as_str()));
    assert_eq!(reaching, BTreeSet::new());
}

/// At every depth: among the top modules, and among the children of each.
#[test]
fn no_modules_use_one_another_in_a_circle() {
    let as_siblings = |(user, used): (Module, Module)| {
        let shared = user.iter().zip(&used).take_while(|(left, right)| left == right).count();
        (user[..=shared].join("::"), used[..=shared].join("::"))
    };
    let mut uses: BTreeSet<(String, String)> = uses().into_iter().map(as_siblings).collect();
    // A use in a circle has another before it and another after it.
    loop {
        let (users, used): (BTreeSet<String>, BTreeSet<String>) = uses.iter().cloned().unzip();
        let before = uses.len();
        uses.retain(|(from, to)| used.contains(from) && users.contains(to));
        if uses.len() == before {
            break;
        }
    }
    assert_eq!(uses, BTreeSet::new());
}

#[test]
fn python_uses_the_command_only_to_run_it() {
    let mut modules = BTreeMap::new();
    read_modules(&Path::new(env!("CARGO_MANIFEST_DIR")).join("../python/src"), &Module::new(), &mut modules);
    let code: String = modules.into_values().collect();
    assert_eq!((code.matches("jianshi::cli").count(), code.matches("jianshi::cli::run(").count()), (1, 1));
}

/// WebAssembly has none of these, yet code that uses them compiles there, and panics when it runs.
#[test]
fn the_core_has_one_home_for_the_clock_and_one_for_threads_and_reads_no_file() {
    let mut modules = BTreeMap::new();
    read_modules(&Path::new(env!("CARGO_MANIFEST_DIR")).join("src"), &Module::new(), &mut modules);
    modules.retain(|module, _| module.first().is_some_and(|top| !FRONT_ENDS.contains(&top.as_str())));
    let naming = |word: &str| -> Vec<String> {
        let found = modules.iter().filter(|(_, code)| code.contains(word));
        found.map(|(module, _)| module.join("::")).collect()
    };
    assert_eq!(naming("Instant::now"), ["clock"]);
    assert_eq!(naming("thread::scope"), ["threads"]);
    for word in ["SystemTime", "thread::spawn", "thread::sleep", "std::fs", "std::net", "std::env", "stdout", "stderr"]
    {
        assert_eq!(naming(word), [""; 0], "{word}");
    }
}
