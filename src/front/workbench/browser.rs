//! Opens the workbench in the user's browser.

use std::{io, path};

use super::DataFolder;

/// Starts the browser on a private file that leads to `address`. Every account can read a command's
/// arguments, so the secret must not be among them.
pub(in crate::front) fn open_browser(
    address: &str,
    port: u16,
    folder: &DataFolder,
) -> io::Result<()> {
    let page = format!(
        "<!doctype html>\n<title>Draughtsman</title>\n\
         <meta http-equiv=\"refresh\" content=\"0; url={address}\">\n\
         <a href=\"{address}\">Open the workbench</a>\n"
    );
    let file = folder.replace(&format!("open-{port}.html"), &page)?;
    open::that_detached(path::absolute(file)?)
}
