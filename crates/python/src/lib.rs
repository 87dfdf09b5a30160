//! The native part of the Python package. It deals in plain values; `python/jianshi` gives them their classes.

mod call;
mod game;
mod integers;

use pyo3::prelude::*;

#[pymodule]
mod _native {
    use std::ffi::OsString;
    use std::path::PathBuf;

    use jianshi::binding::{self, Work};
    use jianshi::{Certificate, Numeral, Target};
    use pyo3::prelude::*;

    #[pymodule_export]
    use super::call::{BadInput, Rejected, Undecided, is_chinese, set_chinese};
    use super::call::{Limits, OrRaise};
    #[pymodule_export]
    use super::game::{Game, solve};
    use super::integers::{Int, int, number};

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");

    /// Runs the command, and returns its exit status.
    #[pyfunction]
    fn run(py: Python, arguments: Vec<OsString>) -> u8 {
        py.detach(|| jianshi::cli::run(arguments))
    }

    #[pyfunction]
    fn read_game(text: &str) -> PyResult<Option<(String, &str)>> {
        binding::read_game(text).or_raise()
    }

    #[pyfunction]
    fn read_defaults(py: Python, source: String) -> PyResult<Vec<(String, String)>> {
        Limits::default().run(py, Work::Sized, move |_| binding::defaults(&source))
    }

    #[pyfunction]
    fn read_numbers<'py>(py: Python<'py>, text: &str) -> PyResult<Vec<Int<'py>>> {
        py.detach(|| binding::numbers(text)).or_raise()?.iter().map(|number| int(py, number)).collect()
    }

    #[pyfunction]
    fn read_number<'py>(py: Python<'py>, text: &str) -> PyResult<Int<'py>> {
        int(py, &py.detach(|| text.parse()).or_raise()?)
    }

    #[pyfunction]
    fn read_bytes(text: &str) -> PyResult<u64> {
        binding::bytes(text).or_raise()
    }

    #[pyfunction]
    fn save(path: PathBuf, contents: &[u8]) -> PyResult<()> {
        binding::save(&path, contents).or_raise()
    }

    #[pyfunction]
    fn encode(py: Python, numbers: Vec<Int>, system: &str, limits: Limits) -> PyResult<Vec<String>> {
        let system: Numeral = system.parse().or_raise()?;
        let numbers = numbers.iter().map(number).collect::<PyResult<Vec<_>>>()?;
        limits.run(py, Work::Sized, move |budget| numbers.iter().map(|number| system.encode(number, budget)).collect())
    }

    #[pyfunction]
    fn decode<'py>(py: Python<'py>, numeral: String, system: &str, limits: Limits) -> PyResult<Int<'py>> {
        let system: Numeral = system.parse().or_raise()?;
        int(py, &limits.run(py, Work::Sized, move |budget| system.decode(&numeral, budget))?)
    }

    #[pyfunction]
    fn check(py: Python, path: PathBuf, limits: Limits) -> PyResult<()> {
        limits.run(py, Work::OneAnswer, move |budget| binding::read_certificate(&path, budget)?.check(budget))
    }

    /// `None` if there is no such target.
    #[pyfunction]
    fn export(py: Python, certificate: String, target: &str, limits: Limits) -> PyResult<Option<String>> {
        let targets =
            [("walnut", Target::Walnut), ("cpp", Target::Cpp), ("python", Target::Python), ("dot", Target::Dot)];
        let Some((_, target)) = targets.into_iter().find(|(name, _)| *name == target) else { return Ok(None) };
        limits.run(py, Work::OneAnswer, move |budget| {
            certificate.parse::<Certificate>()?.export(target, budget).map(Some)
        })
    }
}
