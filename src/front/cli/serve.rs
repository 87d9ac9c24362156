//! The `serve` command opens the workbench in a browser.

use std::{
    io,
    net::{Ipv4Addr, SocketAddr, TcpListener},
    ops::Range,
    path::PathBuf,
};

use clap::Args;

use super::{
    console::{Console, Status},
    options::{TablebasesOption, WeightsOption},
};
use crate::{
    Variant,
    diagnostics::{Code, Diagnostic, printable},
    front::{
        input,
        workbench::{DataFolder, Document, Secret, open_browser, serve},
    },
    pdn::STANDARD,
};

/// A browser keeps work by address, so the same port is used whenever it is free.
const USUAL_PORT: u16 = 8764;
/// These are tried next, so that a second workbench has the same address each time too.
const SPARE_PORTS: Range<u16> = 8765..8774;

#[derive(Args)]
pub(super) struct Serve {
    /// A bundled variant to start from, or a .rules file to edit
    variant: Option<PathBuf>,
    /// The port on 127.0.0.1; 0 for any free one [default: 8764, or the next that is free]
    #[arg(long)]
    port: Option<u16>,
    #[command(flatten)]
    weights: WeightsOption,
    #[command(flatten)]
    tablebases: TablebasesOption,
    /// Only print the address, and open no browser
    #[arg(long)]
    no_open: bool,
}

impl Serve {
    pub fn run(self, console: &mut Console) -> Status {
        let document = self
            .variant
            .as_deref()
            .map(Document::open)
            .transpose()?
            .unwrap_or_default();
        let variant = || match &self.variant {
            Some(name) => input::variant(name),
            None => Variant::bundled(STANDARD),
        };
        // The page can change the rules, so the folder need have nothing for those that it starts with.
        let document = document.with_knowledge(
            self.weights.evaluation_for(variant)?,
            self.tablebases.open()?,
        );
        let failed = |cause: io::Error| {
            Diagnostic::error(
                Code::Unsupported,
                format!("cannot listen on port {}: {cause}", self.port.unwrap_or(0)),
            )
            .help("`--port 0` takes any free port")
        };
        let ports = match self.port {
            Some(port) => vec![port],
            None => [USUAL_PORT]
                .into_iter()
                .chain(SPARE_PORTS)
                .chain([0])
                .collect(),
        };
        let at = |port| SocketAddr::from((Ipv4Addr::LOCALHOST, port));
        let addresses: Vec<SocketAddr> = ports.into_iter().map(at).collect();
        let listener = TcpListener::bind(&addresses[..]).map_err(failed)?;
        let port = listener.local_addr().map_err(failed)?.port();
        let folder = DataFolder::find();
        let secret = secret(&folder, console).map_err(failed)?;
        let address = format!("http://{}:{port}/{secret}/", Ipv4Addr::LOCALHOST);
        writeln!(console, "{address}")?;
        console.remark(
            "The workbench is at that address until you press Ctrl-C. Keep it to yourself: its \
             long part is the password.",
        );
        if self.port.is_none() && port != USUAL_PORT {
            console.remark(format!(
                "Port {USUAL_PORT} is taken, so this is port {port}. A browser keeps work by \
                 address: My work offers to bring what you have made at another."
            ));
        }
        if !self.no_open {
            console.remark(match open_browser(&address, port, &folder) {
                Ok(()) => "If your browser does not show it, open the address yourself.",
                Err(_) => "No browser could be started: open the address yourself.",
            });
        }
        Ok(serve(listener, document, folder, secret).map_err(failed)?)
    }
}

/// Gives the kept secret. Where none can be kept, one for this run alone is as safe.
fn secret(folder: &DataFolder, console: &mut Console) -> io::Result<Secret> {
    Secret::kept_in(folder).or_else(|cause| {
        let folder = printable(&folder.path().display().to_string());
        console.remark(format!(
            "Nothing can be kept in `{folder}`: {cause}. The address will be another at the next \
             start; set DRAUGHTSMAN_DATA to a folder of your own."
        ));
        Secret::new()
    })
}
