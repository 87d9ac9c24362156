//! Builds every file in `rules/` and `weights/` into the crate, so that a new variant is only a new
//! file; and likewise the workbench's page.

use std::{env, error::Error, fmt::Write, fs, path::Path};

#[path = "web/files.rs"]
mod page;

type Result<T = ()> = std::result::Result<T, Box<dyn Error>>;

fn main() -> Result {
    for kind in ["rules", "weights"] {
        println!("cargo::rerun-if-changed={kind}");
        write_list(kind, files_of(kind)?)?;
    }
    if env::var_os("CARGO_FEATURE_CLI").is_some() {
        for part in page::PARTS {
            println!("cargo::rerun-if-changed=web/{part}");
        }
        let files = page::files(Path::new("web"))?;
        let named = |path: String| (path.clone(), format!("web/{path}"));
        write_list("web", files.into_iter().map(named).collect())?;
    }
    widen_stack_on_windows()
}

/// Windows gives the main thread 1 MB, where others give the 8 MB that the limits on depth assume.
fn widen_stack_on_windows() -> Result {
    if env::var("CARGO_CFG_TARGET_OS")? == "windows" && env::var_os("CARGO_FEATURE_CLI").is_some() {
        let option = match env::var("CARGO_CFG_TARGET_ENV")?.as_str() {
            "msvc" => "/STACK:",
            _ => "-Wl,--stack,",
        };
        println!("cargo::rustc-link-arg-bins={option}{}", 8 << 20);
    }
    Ok(())
}

/// The name and the path of each file `KIND/NAME.KIND`.
fn files_of(kind: &str) -> Result<Vec<(String, String)>> {
    let mut files = Vec::new();
    for entry in fs::read_dir(kind)? {
        let file = entry?.file_name().to_string_lossy().into_owned();
        if let Some(name) = file
            .strip_suffix(&format!(".{kind}"))
            .filter(|name| !name.starts_with('.'))
        {
            files.push((name.to_owned(), format!("{kind}/{file}")));
        }
    }
    Ok(files)
}

/// Writes `LIST.rs`, with the name and the bytes of each file.
fn write_list(list: &str, mut files: Vec<(String, String)>) -> Result {
    files.sort();
    let mut text = String::from("&[\n");
    for (name, path) in files {
        writeln!(
            text,
            r#"({name:?}, include_bytes!(concat!(env!("CARGO_MANIFEST_DIR"), "/", {path:?}))),"#
        )?;
    }
    let target = Path::new(&env::var("OUT_DIR")?).join(format!("{list}.rs"));
    Ok(fs::write(target, text + "]")?)
}
