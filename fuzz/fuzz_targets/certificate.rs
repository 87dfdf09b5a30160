//! Any text as a certificate: read, written out, read again and checked.
#![no_main]

use jianshi::Certificate;

libfuzzer_sys::fuzz_target!(|text: &str| {
    if let Ok(certificate) = text.parse::<Certificate>() {
        let again: Certificate = certificate.to_string().parse().unwrap();
        let _ = again.check(&jianshi_fuzz::budget());
    }
});
