//! The boundary between `page/worker.js` and [`jianshi::service`]. Only numbers cross it. Text lies in the module's
//! memory, and is named by its address and its length.
#![cfg(target_family = "wasm")]
#![allow(unsafe_code)]

use std::cell::RefCell;
use std::time::Duration;

use jianshi::{Budget, Language, service};

// SAFETY: the worker defines each with these types. None writes to the module's memory or calls back into it.
#[link(wasm_import_module = "worker")]
unsafe extern "C" {
    /// Milliseconds since some fixed moment.
    safe fn now() -> f64;
    safe fn progress(done: f64, total: f64);
    /// Copies the answer, which is UTF-8, before it returns.
    safe fn reply(address: *const u8, length: usize);
    /// Tells a fault in jianshi from a lack of memory, which ends the module without a panic.
    safe fn panicked();
}

thread_local! {
    static REQUEST: RefCell<Vec<u8>> = const { RefCell::new(Vec::new()) };
}

/// The address of so many bytes, where the worker is to write a route, a space and a body before it calls [`answer`].
// SAFETY: nothing else in the module is exported under these names.
#[unsafe(no_mangle)]
pub extern "C" fn request(length: usize) -> *mut u8 {
    REQUEST.with_borrow_mut(|request| {
        *request = vec![0; length];
        request.as_mut_ptr()
    })
}

/// Answers the request within so many `seconds` and `bytes`, through `reply`.
#[unsafe(no_mangle)]
pub extern "C" fn answer(seconds: u32, bytes: u32) {
    std::panic::set_hook(Box::new(|_| panicked()));
    service::install_clock(|| Duration::from_secs_f64(now() / 1000.0));
    service::impose_caps();
    let request = REQUEST.take();
    let request = String::from_utf8_lossy(&request);
    let (route, body) = request.split_once(' ').unwrap_or_default();
    let budget = Budget::default()
        .time(Duration::from_secs(seconds.into()))
        .memory(bytes.into())
        .on_progress(|done, total| progress(done as f64, total as f64));
    let answer = service::answer(route, body, Language::English, &budget).unwrap_or_else(|fault| fault.json);
    reply(answer.as_ptr(), answer.len());
}
