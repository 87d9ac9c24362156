//! The secret in the workbench's address keeps the machine's other accounts out.
//!
//! It starts every path. A cookie would not do, since a browser sends that to every port.

use std::{fmt, fs, io, path::Path};

use constant_time_eq::constant_time_eq;
use hmac_sha256::HMAC;

use super::DataFolder;

const FILE: &str = "secret";
const DIGITS: usize = 32;

/// A secret is 128 random bits, in hexadecimal.
#[derive(Clone)]
pub(in crate::front) struct Secret(String);

impl Secret {
    pub fn new() -> io::Result<Self> {
        let mut bytes = [0; 16];
        getrandom::fill(&mut bytes).map_err(io::Error::other)?;
        Ok(Self(format!("{:0DIGITS$x}", u128::from_le_bytes(bytes))))
    }

    /// Gives the same secret at each start, so that open tabs and bookmarks go on working.
    pub fn kept_in(folder: &DataFolder) -> io::Result<Self> {
        let path = folder.path().join(FILE);
        if !path.exists() {
            folder.create(FILE, &Self::new()?.0)?;
        }
        let bytes = fs::read(&path)?;
        let text = String::from_utf8_lossy(&bytes);
        let is_whole = text.len() == DIGITS && text.bytes().all(|it| it.is_ascii_hexdigit());
        if is_whole && is_private(&path)? {
            return Ok(Self(text.into_owned()));
        }
        let secret = Self::new()?;
        folder.replace(FILE, &secret.0)?;
        Ok(secret)
    }

    /// Says whether it is the first part of a request's `path`.
    pub(super) fn starts(&self, path: &str) -> bool {
        let given = path.split('/').nth(1).unwrap_or_default();
        constant_time_eq(given.as_bytes(), self.0.as_bytes())
    }

    /// Proves to a page that this server has the secret, if `path` is `/proof/NONCE/SIGNATURE` and
    /// so proves the same of the page. Neither gives the secret away.
    ///
    /// Both sign the port too, so that a program at another cannot pass the question on.
    pub(super) fn proof_for(&self, path: &str, port: u16) -> Option<String> {
        let (nonce, signature) = path.strip_prefix("/proof/")?.split_once('/')?;
        let signed_as = |role: &str| -> String {
            let bytes = HMAC::mac(format!("{role} {port} {nonce}"), &self.0);
            bytes.iter().map(|byte| format!("{byte:02x}")).collect()
        };
        let is_page = constant_time_eq(signature.as_bytes(), signed_as("page").as_bytes());
        is_page.then(|| signed_as("server"))
    }
}

impl fmt::Display for Secret {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(&self.0)
    }
}

#[cfg(unix)]
fn is_private(path: &Path) -> io::Result<bool> {
    use std::os::unix::fs::PermissionsExt;

    Ok(fs::metadata(path)?.permissions().mode() & 0o077 == 0)
}

/// Gives true, since on Windows a user's data folder is closed to other accounts as a whole.
#[cfg(not(unix))]
fn is_private(_: &Path) -> io::Result<bool> {
    Ok(true)
}
