//! The `new` command writes a commented rule file to start from.

use std::path::{self, Path, PathBuf};

use clap::Args;

use super::console::{Console, Status};
use crate::{
    Variant,
    diagnostics::{Code, Diagnostic, Result, printable, quote},
    front::{input, save},
    syntax::string_literal,
};

/// A file that extends nothing starts from this, the plainest game.
const STARTER: &str = r#"
variant "Starter"
board 8 x 8 checkered
setup rows 1-3
man { move forward-diagonal; capture forward-diagonal }
king { move diagonal; capture diagonal }
draw { repetition 3; no-progress 40 }
"#;

#[derive(Args)]
pub(super) struct New {
    /// The file to write, with or without .rules
    name: PathBuf,
    /// Extend this variant, and list its settings as comments
    #[arg(long, value_name = "VARIANT")]
    from: Option<PathBuf>,
}

impl New {
    pub fn run(self, console: &mut Console) -> Status {
        let (path, title) = self.path_and_title()?;
        let text = match &self.from {
            Some(parent) => {
                let parent = input::variant(parent)?;
                parent.template(&title, Some(&reference(&parent, &path)))
            }
            None => Variant::from_text(STARTER)?.template(&title, None),
        };
        save::create(&path, |output| output.write(text))?;
        let name = printable(&path.display().to_string());
        let word = if name
            .contains(|letter: char| !letter.is_alphanumeric() && !"-_./".contains(letter))
        {
            format!("\"{name}\"")
        } else {
            name
        };
        writeln!(
            console,
            "Wrote {word}. Edit it, then:\n  draughtsman check {word}\n  draughtsman judge {word}\n  draughtsman play {word}"
        )
    }

    fn path_and_title(&self) -> Result<(PathBuf, String)> {
        let typed = self.name.to_string_lossy();
        let file = self
            .name
            .file_name()
            .filter(|_| !typed.ends_with(path::is_separator))
            .unwrap_or_default()
            .to_string_lossy();
        let stem = file.strip_suffix(".rules").unwrap_or(&file);
        let words = printable(stem).replace(['-', '_'], " ");
        let mut letters = words.trim().chars();
        let Some(first) = letters.next() else {
            let error = Diagnostic::error(
                Code::Unwritable,
                format!("{} is not a name for a variant", quote(&typed)),
            );
            return Err(error
                .help("for example: `draughtsman new my-variant`")
                .into());
        };
        Ok((
            self.name.with_file_name(format!("{stem}.rules")),
            first.to_uppercase().chain(letters).collect(),
        ))
    }
}

/// Returns what `extends` must say in the file at `child` to find `parent`.
pub(super) fn reference(parent: &Variant, child: &Path) -> String {
    let Some(path) = &parent.files()[0].path else {
        return parent.name().to_owned();
    };
    let folder = child.parent().unwrap_or(Path::new("")).join(".");
    let relative = path
        .canonicalize()
        .ok()
        .zip(folder.canonicalize().ok())
        .and_then(|(path, folder)| pathdiff::diff_paths(path, folder));
    let text = relative
        .as_ref()
        .unwrap_or(path)
        .to_string_lossy()
        .replace(path::MAIN_SEPARATOR, "/");
    string_literal(&if text.ends_with(".rules") {
        text
    } else {
        format!("./{text}")
    })
}
