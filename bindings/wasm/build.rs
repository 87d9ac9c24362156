//! Sets the stack's size, and lists the weights that the site can fetch.

use std::{env, fs, io};

const WEIGHTS: &str = "../../weights";

fn main() -> io::Result<()> {
    // The search and the solver recurse as deeply as they do on a thread of their own.
    if env::var("CARGO_CFG_TARGET_ARCH").is_ok_and(|it| it == "wasm32") {
        println!("cargo::rustc-link-arg=-zstack-size={}", 8 << 20);
    }

    let mut names = Vec::new();
    for entry in fs::read_dir(WEIGHTS)? {
        names.push(entry?.file_name().to_string_lossy().into_owned());
    }
    names.sort();
    println!("cargo::rerun-if-changed={WEIGHTS}");
    println!("cargo::rustc-env=WEIGHTS_NAMES={}", names.join(" "));
    Ok(())
}
