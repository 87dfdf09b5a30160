//! The questions of the page, as JSON in and JSON out.

pub(crate) mod request;
pub(crate) mod routes;
