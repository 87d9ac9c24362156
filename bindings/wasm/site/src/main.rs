//! Builds the workbench as a static site, in the folder that is named, or else in `target/site`.

use std::{
    env, fs,
    io::Write,
    path::{Path, PathBuf},
    process::Command,
};

use anyhow::{Context, Result, ensure};
use flate2::{Compression, write::GzEncoder};
use wasm_bindgen_cli_support::Bindgen;

#[path = "../../../../web/files.rs"]
mod page;

const TARGET: &str = "wasm32-unknown-unknown";

fn main() -> Result<()> {
    let project = Path::new(env!("CARGO_MANIFEST_DIR")).ancestors().nth(3);
    let project = project.context("this crate is not inside the project")?;
    let site = env::args_os().nth(1);
    let site = site.map_or_else(|| project.join("target/site"), PathBuf::from);

    let module = compile(project)?;
    let web = project.join("web");
    for path in page::files(&web)? {
        write(&site.join(&path), fs::read(web.join(&path))?)?;
    }
    let transport = "export * from \"./workers.js\";\n";
    write(&site.join("page/transport/chosen.js"), transport)?;
    bind(&module, &site.join("page/transport"))?;
    println!("{}", site.display());
    Ok(())
}

/// Gives the path of the module.
fn compile(project: &Path) -> Result<PathBuf> {
    let target = env::var_os("CARGO_TARGET_DIR");
    let target = target.map_or_else(|| project.join("target/wasm"), PathBuf::from);
    let built = Command::new(env::var_os("CARGO").unwrap_or("cargo".into()))
        .args(["build", "--release", "--locked", "--target", TARGET])
        .args([
            "--config",
            &format!("target.{TARGET}.rustflags = ['-Ctarget-feature=+simd128']"),
        ])
        .arg("--manifest-path")
        .arg(project.join("bindings/wasm/Cargo.toml"))
        .arg("--target-dir")
        .arg(&target)
        .status()?;
    ensure!(
        built.success(),
        "the wasm was not built; it needs `rustup target add {TARGET}`"
    );
    Ok(target.join(TARGET).join("release/draughtsman_wasm.wasm"))
}

/// Writes the module and its JavaScript. The module is compressed here, since not every host would.
fn bind(module: &Path, folder: &Path) -> Result<()> {
    let mut bound = Bindgen::new()
        .input_path(module)
        .web(true)?
        .remove_name_section(true)
        .generate_output()?;
    write(&folder.join("wasm.js"), bound.js())?;
    let mut packed = GzEncoder::new(Vec::new(), Compression::best());
    packed.write_all(&bound.wasm_mut().emit_wasm())?;
    write(&folder.join("service.wasm.gz"), packed.finish()?)
}

fn write(path: &Path, contents: impl AsRef<[u8]>) -> Result<()> {
    let folder = path.parent().map_or(Ok(()), fs::create_dir_all);
    folder
        .and_then(|()| fs::write(path, contents))
        .with_context(|| format!("cannot write {}", path.display()))
}
