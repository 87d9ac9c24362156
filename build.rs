//! Builds every file in `rules/` and `weights/` into the crate, so that a new variant is only a new
//! file.

use std::{env, error::Error, fmt::Write, fs, path::Path};

fn main() -> Result<(), Box<dyn Error>> {
    build_in("rules")?;
    build_in("weights")
}

/// Writes `KIND.rs`, a list of the name and the bytes of each file `KIND/NAME.KIND`.
fn build_in(kind: &str) -> Result<(), Box<dyn Error>> {
    println!("cargo::rerun-if-changed={kind}");
    let mut names = Vec::new();
    for entry in fs::read_dir(kind)? {
        let file = entry?.file_name().to_string_lossy().into_owned();
        if let Some(name) = file
            .strip_suffix(&format!(".{kind}"))
            .filter(|name| !name.starts_with('.'))
        {
            names.push(name.to_owned());
        }
    }
    names.sort();

    let mut list = String::from("&[\n");
    for name in names {
        let path = format!("/{kind}/{name}.{kind}");
        writeln!(
            list,
            r#"({name:?}, include_bytes!(concat!(env!("CARGO_MANIFEST_DIR"), {path:?}))),"#
        )?;
    }
    fs::write(
        Path::new(&env::var("OUT_DIR")?).join(format!("{kind}.rs")),
        list + "]",
    )?;
    Ok(())
}
