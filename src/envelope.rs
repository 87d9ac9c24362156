//! Reads and writes the envelope of weights, training games and the headers of tablebases: the kind,
//! version, rules and checksum around their contents.
//!
//! A file is the line `draughtsman KIND VERSION`, then the fingerprint, the rules' title and the
//! contents in postcard's encoding, then the CRC-32 of all that, low byte first.

use std::path::Path;

use serde::{Serialize, de::DeserializeOwned};

use crate::{
    Variant,
    diagnostics::{Code, Diagnostic, Result, printable, quote, read_within},
};

/// A format describes one kind of file.
pub(crate) struct Format {
    pub kind: &'static str,
    /// Says what such a file is, with its article.
    pub description: &'static str,
    /// Says what to do about one that is damaged.
    pub remedy: &'static str,
    /// This release writes this version, and reads all up to it.
    pub version: u32,
    pub max_megabytes: u64,
    pub code: Code,
}

/// An owner identifies the rules that a file was made for.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, serde::Deserialize)]
pub(crate) struct Owner {
    fingerprint: u64,
    title: String,
}

impl Owner {
    /// Identifies the rules of `variant` as training sees them, without their draws.
    pub fn of(variant: &Variant) -> Self {
        Self::new(variant.fingerprint_without_draws(), variant)
    }

    pub fn new(fingerprint: u64, variant: &Variant) -> Self {
        Self {
            fingerprint,
            title: variant.title().to_owned(),
        }
    }

    pub fn fingerprint(&self) -> u64 {
        self.fingerprint
    }

    pub fn plays_as(&self, other: &Self) -> bool {
        self.fingerprint == other.fingerprint
    }

    /// Fails if the file called `name` was trained for other rules than those of `variant`.
    pub fn check(&self, name: &str, variant: &Variant) -> Result<()> {
        let wanted = Self::of(variant);
        if self.plays_as(&wanted) {
            return Ok(());
        }
        let help = "training holds for rules that differ only in names, notation and draws";
        Err(self.refusal(name, &wanted).help(help).into())
    }

    /// Says that the file called `name` was made for its rules, and not for those that are `wanted`.
    pub fn refusal(&self, name: &str, wanted: &Self) -> Diagnostic {
        let rules = match self.title == wanted.title {
            true => format!("another version of {}", quote(&self.title)),
            false => format!(
                "{}, and not for {}",
                quote(&self.title),
                quote(&wanted.title)
            ),
        };
        let message = format!("`{}` was made for {rules}", printable(name));
        Diagnostic::error(Code::OtherRules, message).in_file(name)
    }
}

impl Format {
    pub fn write(&self, owner: &Owner, contents: &impl Serialize) -> Result<Vec<u8>> {
        self.write_version(self.version, owner, contents)
    }

    /// Does as `write` does, for contents that only an earlier `version` can hold.
    pub fn write_version(
        &self,
        version: u32,
        owner: &Owner,
        contents: &impl Serialize,
    ) -> Result<Vec<u8>> {
        let heading = format!("draughtsman {} {version}\n", self.kind);
        let mut bytes = postcard::to_extend(&(owner, contents), heading.into_bytes())
            .map_err(|cause| Diagnostic::error(Code::Unwritable, cause.to_string()))?;
        bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
        Ok(bytes)
    }

    /// Reads the file at `path`, unless it is past the limit on size.
    pub fn load(&self, path: &Path) -> Result<Vec<u8>> {
        let Some(bytes) = read_within(path, self.max_megabytes)? else {
            let error = format!(
                "is past the limit of {} MB for {}",
                self.max_megabytes, self.kind
            );
            return Err(self.refusal(&path.display().to_string(), &error).into());
        };
        Ok(bytes)
    }

    /// Reads only the file's owner, and checks nothing.
    pub fn peek(&self, bytes: &[u8]) -> Option<Owner> {
        let (_, body) = self.split_heading(bytes)?;
        Some(postcard::take_from_bytes(body).ok()?.0)
    }

    /// Reads only the file's version, and checks nothing.
    pub fn version_of(&self, bytes: &[u8]) -> Option<u32> {
        Some(self.split_heading(bytes)?.0)
    }

    /// Reads a file whose contents are a `T`, as those of its version must be.
    pub fn read<T: DeserializeOwned>(&self, name: &str, bytes: &[u8]) -> Result<(Owner, T)> {
        let Some((version, body)) = self.split_heading(bytes) else {
            let error = format!("is not {}", self.description);
            return Err(self.refusal(name, &error).into());
        };
        if !(1..=self.version).contains(&version) {
            let error = format!(
                "has format {version}, and this release reads none past {}",
                self.version
            );
            return Err(self
                .refusal(name, &error)
                .help("use the release that wrote it, or a later one")
                .into());
        }
        bytes
            .split_last_chunk()
            .filter(|(rest, checksum)| crc32fast::hash(rest).to_le_bytes() == **checksum)
            .and_then(|_| postcard::from_bytes(body).ok())
            .ok_or_else(|| self.damaged(name).into())
    }

    pub fn damaged(&self, name: &str) -> Diagnostic {
        self.refusal(name, "is damaged").help(self.remedy)
    }

    fn refusal(&self, name: &str, error: &str) -> Diagnostic {
        Diagnostic::error(self.code, format!("`{}` {error}", printable(name))).in_file(name)
    }

    fn split_heading<'a>(&self, bytes: &'a [u8]) -> Option<(u32, &'a [u8])> {
        let rest = bytes.strip_prefix(format!("draughtsman {} ", self.kind).as_bytes())?;
        let end = rest.iter().position(|&byte| byte == b'\n')?;
        let version = str::from_utf8(&rest[..end]).ok()?.trim().parse().ok()?;
        Some((version, &rest[end + 1..]))
    }
}
