//! Tells Cargo which folders are built into the crate, and sets the stack's size on Windows.

use std::env::{self, VarError};

fn main() -> Result<(), VarError> {
    // `include_dir!` cannot tell Cargo that a new file in a folder calls for a new build.
    for folder in ["rules", "weights", "web/page"] {
        println!("cargo::rerun-if-changed={folder}");
    }

    // Windows gives the main thread 1 MB, where others give the 8 MB that the limits on depth assume.
    if env::var("CARGO_CFG_TARGET_OS")? == "windows" && env::var_os("CARGO_FEATURE_CLI").is_some() {
        let option = match env::var("CARGO_CFG_TARGET_ENV")?.as_str() {
            "msvc" => "/STACK:",
            _ => "-Wl,--stack,",
        };
        println!("cargo::rustc-link-arg-bins={option}{}", 8 << 20);
    }
    Ok(())
}
