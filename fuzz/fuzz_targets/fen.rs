#![no_main]

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    if let [variant, bytes @ ..] = input {
        draughtsman::fuzzing::fen(*variant, &String::from_utf8_lossy(bytes));
    }
});
