//! The files of the page, inside the binary.

macro_rules! files {
    ($($name:literal)*) => { &[$(($name, include_str!(concat!("../../page/", $name)))),*] };
}

static FILES: &[(&str, &str)] = files!(
    "index.html" "style.css" "icon.svg" "main.js" "api.js" "dom.js" "state.js" "words.js"
    "play.js" "boards.js" "explore.js" "plot.js" "prove.js" "editor.js" "automaton.js"
);

/// The media type and the text of the file at `path`.
pub(super) fn file(path: &str) -> Option<(&'static str, &'static str)> {
    let wanted = if path == "/" { "index.html" } else { path.strip_prefix('/')? };
    let (name, text) = FILES.iter().find(|(name, _)| *name == wanted)?;
    let kind = match name.rsplit('.').next()? {
        "html" => "text/html; charset=utf-8",
        "css" => "text/css; charset=utf-8",
        "svg" => "image/svg+xml",
        _ => "text/javascript; charset=utf-8",
    };
    Some((kind, text))
}
