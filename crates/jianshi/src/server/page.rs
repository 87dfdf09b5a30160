//! The files of the page, inside the binary.

use crate::text::Language;

macro_rules! files {
    ($($name:literal)*) => { &[$(($name, include_str!(concat!("../../page/", $name)))),*] };
}

/// All but those that only the static site loads.
static FILES: &[(&str, &str)] = files!(
    "index.html" "style.css" "icon.svg" "main.js" "host.js" "api.js" "server.js" "jobs.js" "dom.js" "state.js"
    "words.js" "setup.js" "play.js" "record.js" "advice.js" "boards.js" "draft.js" "explore.js" "tables.js" "plot.js"
    "quotient.js" "guess.js" "prove.js" "editor.js" "automaton.js" "lesson.js" "lesson-words.js"
);

/// The media type and the text of the file at `path`, for a page that opens in this `language`.
pub(super) fn file(path: &str, language: Option<Language>) -> Option<(&'static str, String)> {
    let wanted = if path == "/" { "index.html" } else { path.strip_prefix('/')? };
    let (name, text) = FILES.iter().find(|(name, _)| *name == wanted)?;
    let kind = match name.rsplit('.').next()? {
        "html" => "text/html; charset=utf-8",
        "css" => "text/css; charset=utf-8",
        "svg" => "image/svg+xml",
        _ => "text/javascript; charset=utf-8",
    };
    let text = match language {
        Some(language) if *name == "host.js" => {
            let code = if language == Language::Chinese { "zh" } else { "en" };
            text.replace(r#"language: """#, &format!(r#"language: "{code}""#))
        }
        _ => (*text).to_owned(),
    };
    Some((kind, text))
}
