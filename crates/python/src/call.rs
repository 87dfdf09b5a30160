//! Runs work within its limits and outside the interpreter's lock, and raises its errors.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Arc, LazyLock};
use std::time::Duration;

use jianshi::binding::{self, Work};
use jianshi::{Budget, ErrorKind, Language};
use pyo3::exceptions::{PyException, PyRuntimeError, PyValueError};
use pyo3::prelude::*;

pyo3::create_exception!(jianshi, BadInput, PyValueError, "The question is malformed. The message names the cause.");
pyo3::create_exception!(jianshi, Rejected, PyValueError, "A certificate does not prove what it states.");
pyo3::create_exception!(
    jianshi,
    Undecided,
    PyException,
    "No method answered within the limits. The message names the cause and a remedy."
);

/// How often a waiting call looks for Ctrl-C.
const POLL: Duration = Duration::from_millis(50);
/// As much as the command has, since rules are walked by recursion.
const STACK_BYTES: usize = 8 << 20;

static IS_CHINESE: LazyLock<AtomicBool> = LazyLock::new(|| (binding::language() == Language::Chinese).into());

#[pyfunction]
pub(crate) fn is_chinese() -> bool {
    IS_CHINESE.load(Ordering::Relaxed)
}

#[pyfunction]
pub(crate) fn set_chinese(chinese: bool) {
    IS_CHINESE.store(chinese, Ordering::Relaxed);
}

pub(crate) fn language() -> Language {
    if is_chinese() { Language::Chinese } else { Language::English }
}

pub(crate) trait OrRaise<T> {
    fn or_raise(self) -> PyResult<T>;
}

impl<T> OrRaise<T> for jianshi::Result<T> {
    fn or_raise(self) -> PyResult<T> {
        self.map_err(|error| {
            let kind = error.kind();
            let message = binding::message(error, language());
            match kind {
                ErrorKind::BadInput => BadInput::new_err(message),
                ErrorKind::Rejected => Rejected::new_err(message),
                _ => Undecided::new_err(message),
            }
        })
    }
}

/// The time and the memory as the command line takes them, and the threads.
#[derive(Default, FromPyObject)]
pub(crate) struct Limits(Option<String>, Option<String>, Option<usize>);

impl Limits {
    /// Python handles signals only in the calling thread, so the work goes to another. After Ctrl-C
    /// that one is told to stop, and is not waited for.
    pub(crate) fn run<T: Send + 'static>(
        self,
        py: Python,
        kind: Work,
        work: impl FnOnce(&Budget) -> jianshi::Result<T> + Send + 'static,
    ) -> PyResult<T> {
        let (cancel, (done, mut result)) = (Arc::new(AtomicBool::new(false)), mpsc::channel());
        let budget = binding::budget(kind, self.0.as_deref(), self.1.as_deref()).or_raise()?;
        let budget = self.2.into_iter().fold(budget, Budget::threads).cancel_on(Arc::clone(&cancel));
        std::thread::Builder::new()
            .stack_size(STACK_BYTES)
            .spawn(move || drop(done.send(binding::within(&budget, work))))?;
        loop {
            // A receiver may be sent to another thread, but not shared with one.
            let result = &mut result;
            match py.detach(move || result.recv_timeout(POLL)) {
                Ok(result) => return result.or_raise(),
                Err(RecvTimeoutError::Timeout) => {
                    py.check_signals().inspect_err(|_| cancel.store(true, Ordering::Relaxed))?
                }
                Err(RecvTimeoutError::Disconnected) => {
                    return Err(PyRuntimeError::new_err("a fault in jianshi stopped the work"));
                }
            }
        }
    }
}
