//! Integers cross as bytes: that takes linear time, and Python limits the length of decimal text.

use jianshi::Number;
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyInt};

pub(crate) type Int<'py> = Bound<'py, PyAny>;

pub(crate) fn number(int: &Int) -> PyResult<Number> {
    if let Ok(word) = int.extract::<u64>() {
        return Ok(word.into());
    }
    let bits: usize = int.call_method0("bit_length")?.extract()?;
    Ok(Number::from_le_bytes(int.call_method1("to_bytes", (bits.div_ceil(8), "little"))?.extract()?))
}

pub(crate) fn int<'py>(py: Python<'py>, number: &Number) -> PyResult<Int<'py>> {
    match number.to_u64() {
        Some(word) => Ok(PyInt::new(py, word).into_any()),
        None => py.get_type::<PyInt>().call_method1("from_bytes", (PyBytes::new(py, &number.to_le_bytes()), "little")),
    }
}

pub(crate) fn ints<'py>(py: Python<'py>, numbers: &[Number]) -> PyResult<Vec<Int<'py>>> {
    numbers.iter().map(|number| int(py, number)).collect()
}
