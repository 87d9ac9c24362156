//! Builds the workbench as a static site, in the folder that is named, or else in `target/site`.

use std::{
    env, fs,
    num::NonZero,
    path::{Path, PathBuf},
    process::Command,
};

use anyhow::{Context, Result, ensure};

use walkdir::WalkDir;
use wasm_bindgen_cli_support::Bindgen;

/// These files and folders of `web/` make up the page.
const PAGE: [&str; 5] = [
    "index.html",
    "board.html",
    "page",
    "vendor/codemirror.js",
    "vendor/LICENSES.txt",
];
const TARGET: &str = "wasm32-unknown-unknown";

fn main() -> Result<()> {
    let project = Path::new(env!("CARGO_MANIFEST_DIR")).ancestors().nth(3);
    let project = project.context("this crate is not inside the project")?;
    let site = env::args_os().nth(1);
    let site = site.map_or_else(|| project.join("target/site"), PathBuf::from);

    let module = compile(project)?;
    let web = project.join("web");
    copy_page(&web, &site)?;
    copy_weights(
        &project.join("weights"),
        &site.join("page/transport/weights"),
    )?;
    let transport = "export * from \"./workers.js\";\n";
    write(&site.join("page/transport/chosen.js"), transport)?;
    bind(&module, &site.join("page/transport"))?;
    println!("{}", site.display());
    Ok(())
}

fn copy_page(web: &Path, site: &Path) -> Result<()> {
    for entry in PAGE.iter().flat_map(|part| WalkDir::new(web.join(part))) {
        let path = entry?.into_path();
        let kind = path.extension().and_then(|it| it.to_str());
        if matches!(kind, Some("html" | "js" | "css" | "svg" | "txt")) {
            write(&site.join(path.strip_prefix(web)?), fs::read(&path)?)?;
        }
    }
    Ok(())
}

fn copy_weights(from: &Path, to: &Path) -> Result<()> {
    for entry in fs::read_dir(from)? {
        let entry = entry?;
        if entry.path().extension().is_some_and(|it| it == "weights") {
            write(&to.join(entry.file_name()), fs::read(entry.path())?)?;
        }
    }
    Ok(())
}

/// Gives the path of the module.
fn compile(project: &Path) -> Result<PathBuf> {
    let target = env::var_os("CARGO_TARGET_DIR");
    let target = target.map_or_else(|| project.join("target"), PathBuf::from);
    let built = Command::new(env::var_os("CARGO").unwrap_or("cargo".into()))
        .args(["build", "--profile", "wasm", "--locked", "--target", TARGET])
        .args([
            "--config",
            &format!("target.{TARGET}.rustflags = ['-Ctarget-feature=+simd128']"),
        ])
        .args(["--package", "draughtsman-wasm"])
        .current_dir(project)
        .arg("--target-dir")
        .arg(&target)
        .status()?;
    ensure!(
        built.success(),
        "the wasm was not built; it needs `rustup target add {TARGET}`"
    );
    Ok(target.join(TARGET).join("wasm/draughtsman_wasm.wasm"))
}

/// Writes the module and its JavaScript. The module is compressed here, since not every host would.
fn bind(module: &Path, folder: &Path) -> Result<()> {
    let mut bound = Bindgen::new()
        .input_path(module)
        .web(true)?
        .remove_name_section(true)
        .generate_output()?;
    write(&folder.join("wasm.js"), bound.js())?;
    // More iterations would take far longer, and save little.
    let options = zopfli::Options {
        iteration_count: NonZero::<u64>::MIN,
        maximum_block_splits: 50,
        ..zopfli::Options::default()
    };
    let (module, mut packed) = (bound.wasm_mut().emit_wasm(), Vec::new());
    zopfli::compress(options, zopfli::Format::Gzip, &module[..], &mut packed)?;
    write(&folder.join("service.wasm.gz"), packed)
}

fn write(path: &Path, contents: impl AsRef<[u8]>) -> Result<()> {
    let folder = path.parent().map_or(Ok(()), fs::create_dir_all);
    folder
        .and_then(|()| fs::write(path, contents))
        .with_context(|| format!("cannot write {}", path.display()))
}
