//! `--verbose`: a line on standard error for each method that is tried.

use std::collections::HashSet;
use std::io::{self, Write};
use std::mem::discriminant;
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

use super::Session;
use crate::budget::{Ending, Trial};
use crate::text::{Interface, command};

/// A table or a batch tries the same methods on many positions, so a repeat is shown only if it took this long.
const NOTABLE: Duration = Duration::from_millis(10);

fn shown(time: Duration) -> String {
    if time < Duration::from_secs(1) {
        format!("{:.1} ms", time.as_secs_f64() * 1000.0)
    } else {
        format!("{:.2} s", time.as_secs_f64())
    }
}

pub(super) fn printer(session: &Session) -> impl Fn(Trial) + Send + Sync + use<> {
    let language = session.language;
    let progress = Arc::clone(&session.progress);
    let seen = Mutex::new(HashSet::new());
    move |Trial { method, time, ending }| {
        let kind = (method.text(language).to_owned(), discriminant(&ending));
        let is_new = seen.lock().unwrap_or_else(PoisonError::into_inner).insert(kind);
        if !is_new && time < NOTABLE {
            return;
        }
        let line = match ending {
            Ending::Answered => command::answered(method, shown(time)),
            Ending::Declined(reason) => command::declined(method, shown(time), reason),
            Ending::GaveUp(reason) => command::gave_up(method, shown(time), reason),
        };
        progress.clear();
        let _ = writeln!(io::stderr(), "{}", line.text_for(Interface::Command, language));
    }
}
