//! Writes the best candidates as rule files.

use std::{
    fs,
    path::{Path, PathBuf},
};

use crate::{
    Variant,
    diagnostics::{Result, count},
    explore::{Candidate, Exploration},
    front::{cli::new::reference, input, save},
};

/// These are the new files that the best candidates will have, in their order.
pub(super) struct RuleFiles(Vec<PathBuf>);

impl RuleFiles {
    /// Makes `folder`, and fails if one of the files is there already.
    pub fn in_folder(folder: &Path, variant: &Variant, files: u16) -> Result<Self> {
        fs::create_dir_all(folder).map_err(|cause| save::unwritable(folder, &cause))?;
        let stem = Path::new(variant.name()).file_stem().unwrap_or_default();
        let path = |rank| folder.join(format!("{}-{rank}.rules", stem.to_string_lossy()));
        let paths = Vec::from_iter((1..=files).map(path));
        paths.iter().try_for_each(|it| save::check_creatable(it))?;
        Ok(Self(paths))
    }

    /// Writes a file for each of the best that has played, and gives their paths.
    pub fn write(self, exploration: &Exploration) -> Result<Vec<PathBuf>> {
        let played = exploration.candidates().iter().filter(|it| it.games() > 0);
        let mut written = Vec::new();
        for ((rank, candidate), path) in (1..).zip(played).zip(self.0) {
            let text = text_of(candidate, rank, exploration.variant(), &path)?;
            save::create(&path, |output| output.write(text))?;
            written.push(path);
        }
        Ok(written)
    }
}

fn text_of(candidate: &Candidate, rank: usize, parent: &Variant, path: &Path) -> Result<String> {
    let title = format!("{} {rank}", parent.title());
    let mut text = candidate.rule_file(&title, &reference(parent, path));
    // A file in that folder may have the bundled parent's name, and other rules.
    let read_back = Variant::load(path, &input::files().with(path, &text));
    if !read_back.is_ok_and(|it| it.plays_as(candidate.variant())) {
        text = candidate.variant().changed(&title, &[])?.rules_text();
    }
    let figures = candidate.first_player_score().zip(candidate.draw_rate());
    let comment = figures.map_or(String::new(), |(score, draws)| {
        let games = count(candidate.games(), "game");
        format!("# In {games}, the first player scored {score:.0}, and {draws:.0} were drawn.\n")
    });
    Ok(comment + &text)
}
