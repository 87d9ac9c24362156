//! Defines the handle on a folder of tablebases that engines and solvers are given.

use std::{
    env, fmt,
    path::{Path, PathBuf},
    sync::{Arc, Mutex, OnceLock, PoisonError},
};

use super::{
    Prober, Reader,
    cache::Caches,
    ending::{StoredEnding, paths_ending_in},
    file::{owner, read_header},
    symbols::Contents,
};
use crate::{
    Variant,
    diagnostics::{Code, Diagnostic, Error, Result, printable, quote},
    envelope::Owner,
    movegen::{Generator, Storage},
};

const VARIABLE: &str = "DRAUGHTSMAN_TABLEBASES";
const DEFAULT_MEMORY: usize = 256 << 20;

/// `Tablebases` is a folder of files that [`Plan::build`](super::Plan::build) has written, for any number of
/// variants. The default is no folder at all.
///
/// Its clones share the blocks that have been read. Whatever uses it takes the files of its own rules, and does
/// without if there are none. A damaged file makes the work fail.
#[derive(Clone, Default)]
pub struct Tablebases(Option<Arc<Folder>>);

struct Folder {
    path: PathBuf,
    memory: usize,
    caches: OnceLock<Arc<Caches>>,
    opened: Mutex<Vec<(Owner, Vec<Arc<StoredEnding>>)>>,
}

impl Tablebases {
    /// Opens `folder`. It fails if that cannot be read.
    pub fn open(folder: impl AsRef<Path>) -> Result<Self> {
        paths_ending_in(folder.as_ref(), Contents::Values.word())?;
        Ok(Self::at(folder.as_ref(), DEFAULT_MEMORY))
    }

    /// Opens the folder that the environment variable `DRAUGHTSMAN_TABLEBASES` names, if it names one.
    pub fn from_env() -> Result<Self> {
        let Some(name) = env::var_os(VARIABLE).filter(|it| !it.is_empty()) else {
            return Ok(Self::default());
        };
        let hinted = |error: Error| {
            error
                .first()
                .clone()
                .more_help(format!("{VARIABLE} names this one"))
                .into()
        };
        Self::named(name).map_err(hinted)
    }

    /// Reads what a user gives for tablebases: a folder, or `none`.
    pub fn named(name: impl AsRef<Path>) -> Result<Self> {
        match name.as_ref().as_os_str() == "none" {
            true => Ok(Self::default()),
            false => Self::open(name),
        }
    }

    /// Opens the tablebases that a user has chosen for `variant`, as the command line does. A folder that is given
    /// must have files for it. With none given, the [environment](Self::from_env) decides.
    pub fn chosen(name: Option<&Path>, variant: &Variant) -> Result<Self> {
        let Some(name) = name else {
            return Self::from_env();
        };
        let tablebases = Self::named(name)?;
        tablebases.check(variant).map(|()| tablebases)
    }

    fn at(path: &Path, memory: usize) -> Self {
        let (path, caches, opened) = (path.to_owned(), OnceLock::new(), Mutex::default());
        Self(Some(Arc::new(Folder {
            path,
            memory,
            caches,
            opened,
        })))
    }

    /// Sets the most bytes that the blocks which have been read may take. The default is 256 MB.
    #[must_use]
    pub fn with_memory(self, bytes: usize) -> Self {
        self.path()
            .map_or_else(Self::default, |path| Self::at(path, bytes))
    }

    /// Gives the folder, if there is one.
    pub fn path(&self) -> Option<&Path> {
        self.0.as_ref().map(|folder| &*folder.path)
    }

    /// Fails if the folder has no files for the rules of `variant`, or one whose header is damaged.
    pub fn check(&self, variant: &Variant) -> Result<()> {
        match self.path() {
            Some(path) if self.endings(variant)?.is_empty() => Err(refusal_of_empty(path, variant)),
            _ => Ok(()),
        }
    }

    /// Gives itself if it has files for all of `variants`, and otherwise none, so that one engine plays them all.
    pub fn shared_by(&self, variants: &[&Variant]) -> Result<Self> {
        for variant in variants {
            if self.endings(variant)?.is_empty() {
                return Ok(Self::default());
            }
        }
        Ok(self.clone())
    }

    /// Makes a prober of the files for `variant`.
    pub fn prober(&self, variant: &Variant) -> Result<Prober> {
        Ok(Prober::new(variant, &self.endings(variant)?))
    }

    /// Makes a reader of the files for `variant`, if there are any.
    pub(crate) fn reader<const N: usize, S: Storage>(
        &self,
        variant: &Variant,
        generator: &Generator<N, S>,
    ) -> Result<Option<Reader<N, S>>> {
        if const { !Reader::<N, S>::CAN_EXIST } {
            return Ok(None);
        }
        let endings = self.endings(variant)?;
        Ok((!endings.is_empty()).then(|| Reader::new(variant, generator, &endings)))
    }

    fn endings(&self, variant: &Variant) -> Result<Vec<Arc<StoredEnding>>> {
        let Some(folder) = self.0.as_ref().filter(|_| !cfg!(target_os = "unknown")) else {
            return Ok(Vec::new());
        };
        let owner = owner(variant);
        let mut opened = folder.opened.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some((_, endings)) = opened.iter().find(|(it, _)| it.plays_as(&owner)) {
            return Ok(endings.clone());
        }
        let caches = folder
            .caches
            .get_or_init(|| Arc::new(Caches::new(folder.memory)));
        let endings = StoredEnding::open_all(&folder.path, &owner, caches)?;
        if !endings.is_empty() {
            opened.push((owner, endings.clone()));
        }
        Ok(endings)
    }
}

/// Says that `folder` has nothing for `variant`, and what it has instead.
fn refusal_of_empty(folder: &Path, variant: &Variant) -> Error {
    let name = folder.display().to_string();
    let mut message = format!(
        "`{}` has no tablebases for {}",
        printable(&name),
        quote(variant.title())
    );
    let others = paths_ending_in(folder, Contents::Values.word()).unwrap_or_default();
    if let Some(path) = others.first()
        && let Ok((other, ..)) = read_header(path, Contents::Values)
    {
        let name = path.display().to_string();
        message = format!(
            "{message}; {}",
            other.refusal(&name, &owner(variant)).message()
        );
    }
    let help = "tablebases hold only for the same moves, wins and draws";
    Diagnostic::error(Code::NoTablebase, message)
        .in_file(name)
        .help(help)
        .into()
}

impl fmt::Debug for Tablebases {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.debug_tuple("Tablebases").field(&self.path()).finish()
    }
}
