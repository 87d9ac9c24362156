#![no_main]

libfuzzer_sys::fuzz_target!(|text: &str| draughtsman::fuzzing::dxp(text));
