//! Holds the parameters that the engine declares, and that `set-param` sets.

use super::{
    message::{Message, quoted},
    names::{ENGINE_STANDARD, SCAN_NAMES, rules_id, scan_name},
};
use crate::{
    Variant,
    diagnostics::{printable, quote},
    engine::{Evaluation, MAX_THREADS, Options},
    front::{by_number, input},
    pdn::{is_standard_name, variant_named},
    rules::{Choice, Origin},
    tablebase::Tablebases,
};

const MAX_HASH_MEGABYTES: usize = 4096;
const NORMAL: &str = SCAN_NAMES[0].0;

pub(super) struct Parameters {
    started_with: Variant,
    /// After a name that is not known, the error stands here, so that no move is given under other
    /// rules than were asked for.
    variant: Result<Variant, String>,
    /// An origin is set here for a client that numbers the squares of moves otherwise than those of
    /// positions.
    move_origin: Option<Origin>,
    pub options: Options,
    pub evaluation: Evaluation,
    pub tablebases: Tablebases,
    /// Says whether the client has set those, and so expects them to be used.
    pub has_set_tablebases: bool,
}

impl Parameters {
    pub fn new(
        variant: &Variant,
        options: Options,
        evaluation: Evaluation,
        tablebases: Tablebases,
    ) -> Self {
        Self {
            started_with: variant.clone(),
            variant: Ok(variant.clone()),
            move_origin: None,
            options,
            evaluation,
            tablebases,
            has_set_tablebases: false,
        }
    }

    /// Gives the variant, numbered as positions are.
    pub fn for_positions(&self) -> Result<Variant, String> {
        self.variant.clone()
    }

    /// Gives the variant, numbered as moves are.
    pub fn for_moves(&self) -> Result<Variant, String> {
        let variant = self.for_positions()?;
        Ok(match self.move_origin {
            Some(origin) => variant.altered(|rules| rules.notation.origin = origin),
            None => variant,
        })
    }

    /// Writes the `id` line. A rule file has no name that a client knows, so the line identifies
    /// its rules.
    pub fn identity(&self) -> String {
        let id = format!("id name=Draughtsman version={}", env!("CARGO_PKG_VERSION"));
        match self.started_with.bundled_name() {
            Some(_) => id,
            None => format!("{id} rules={}", rules_id(&self.started_with)),
        }
    }

    /// Writes the `param` lines.
    pub fn declarations(&self) -> Vec<String> {
        let variant = self.variant.as_ref().unwrap_or(&self.started_with);
        let name = scan_name(variant)
            .or(variant.bundled_name())
            .unwrap_or(NORMAL);
        let mut names = SCAN_NAMES.map(|(name, _)| name).to_vec();
        let carried = Variant::all_bundled()
            .iter()
            .filter(|it| beyond_hub(it).is_none());
        let is_new = |name: &&str| SCAN_NAMES.iter().all(|(scan, _)| scan != name);
        names.extend(carried.filter_map(Variant::bundled_name).filter(is_new));
        let origin = self.move_origin.unwrap_or(variant.notation().origin).word();
        let origins: Vec<&str> = Origin::VALUES.iter().map(|origin| origin.word()).collect();
        let folder = self
            .tablebases
            .path()
            .map_or("none".into(), |it| printable(&it.to_string_lossy()));
        let Options {
            memory_bytes,
            threads,
            seed,
            ..
        } = self.options;
        vec![
            format!(
                "param name=variant value={name} type=enum values={}",
                quoted(&names.join(" "))
            ),
            format!(
                "param name=hash value={} type=int min=1 max={MAX_HASH_MEGABYTES}",
                memory_bytes >> 20
            ),
            format!("param name=threads value={threads} type=int min=1 max={MAX_THREADS}"),
            format!(
                "param name=seed value={seed} type=int min=0 max={}",
                i32::MAX
            ),
            format!(
                "param name=move-origin value={origin} type=enum values={}",
                quoted(&origins.join(" "))
            ),
            format!(
                "param name=tablebases value={} type=string",
                quoted(&folder)
            ),
        ]
    }

    /// Sets a parameter. It gives false for another engine's, which is ignored, as the protocol
    /// asks.
    pub fn set(&mut self, line: &Message<'_>) -> Result<bool, String> {
        let (name, value) = line
            .get("name")
            .zip(line.get("value"))
            .ok_or("set-param needs name and value")?;
        match name {
            "hash" => {
                let megabytes: usize = line.number("value")?.unwrap_or(1);
                self.options.memory_bytes = megabytes
                    .clamp(1, MAX_HASH_MEGABYTES)
                    .saturating_mul(1 << 20);
            }
            "threads" => {
                self.options = self
                    .options
                    .with_threads(line.number("value")?.unwrap_or(1))
            }
            "seed" => self.options.seed = line.number("value")?.unwrap_or(0),
            "tablebases" => {
                let named = Tablebases::named(if value.is_empty() { "none" } else { value });
                self.tablebases = named.map_err(by_number::message)?;
                self.has_set_tablebases = true;
            }
            "move-origin" => {
                let origin = Origin::VALUES.iter().find(|origin| origin.word() == value);
                self.move_origin =
                    Some(*origin.ok_or_else(|| format!("{} is not a corner", quote(value)))?);
            }
            "variant" => {
                self.variant = self.variant_named(value).and_then(if_carried);
                self.for_positions()?;
            }
            _ => return Ok(false),
        }
        Ok(true)
    }

    fn variant_named(&self, name: &str) -> Result<Variant, String> {
        // A client that knows only Scan's names has no other way to ask for the rules that the
        // engine was started with.
        if name == NORMAL && scan_name(&self.started_with).is_none() {
            return Ok(self.started_with.clone());
        }
        let by_scan = match SCAN_NAMES.iter().find(|&&(scan, _)| scan == name) {
            Some(&(_, bundled)) => bundled,
            None if is_standard_name(name) => ENGINE_STANDARD,
            None => name,
        };
        if let Some(own) = input::own_variant(by_scan) {
            return own.map_err(by_number::message);
        }
        match variant_named(by_scan) {
            Some(variant) => Ok(variant.clone()),
            None => Variant::bundled(name).map_err(by_number::message),
        }
    }
}

/// Refuses rules whose positions the protocol cannot write.
pub(crate) fn if_carried(variant: Variant) -> Result<Variant, String> {
    match beyond_hub(&variant) {
        Some(what) => Err(format!("{} has {what}", quote(variant.name()))),
        None => Ok(variant),
    }
}

fn beyond_hub(variant: &Variant) -> Option<&'static str> {
    let rules = variant.rules_of_play();
    if rules.has_stacks() {
        Some("`prisoners stacked`, and Hub's positions cannot hold stacks")
    } else if rules.has_hand() {
        Some("a `hand`, and Hub's positions and moves cannot hold men in hand")
    } else if !rules.kinds.named().is_empty() {
        Some("a `piece` block, and Hub's positions hold only men and kings")
    } else if rules.has_removals() {
        Some("the huff or a `bonus`, and Hub's moves remove only the pieces that they jump")
    } else {
        None
    }
}
