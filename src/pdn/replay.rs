//! Checks a recorded game against its rules.

use super::{Catalogue, RULES_TAG, Record, Writer, walk::Walk};
use crate::{
    Game, Variant,
    text::{Code, Diagnostic, Result, and_list, quote},
};

pub(crate) struct Replayed {
    /// Up to the last legal ply, from the last setup. `None` if the variant or the start is not known.
    pub game: Option<Game>,
    /// The plies of the main line, and how many of them are legal.
    pub plies: usize,
    pub replayed: usize,
    pub error: Option<Diagnostic>,
    pub warnings: Vec<Diagnostic>,
    /// The bundled variants that the game fits, when its tags name none that it does.
    pub fits: Option<Vec<&'static str>>,
    /// The game as clean PDN, if that was asked for and it has no error.
    pub clean: Option<Writer>,
}

pub(crate) struct Replayer {
    /// Overrides the tags.
    rules: Option<Variant>,
    catalogue: Catalogue,
    is_writing: bool,
}

impl Replayer {
    pub fn new(rules: Option<Variant>, is_writing: bool) -> Self {
        Self { rules, catalogue: Catalogue::default(), is_writing }
    }

    pub fn replay(&self, record: &Record) -> Replayed {
        // The catalogue costs a moment to load, which `--rules` alone has no need of.
        let tagged = if self.rules.is_none() || self.is_writing { self.catalogue.variant_of(record) } else { Ok(None) };
        let Some(variant) = self.rules.clone().or(tagged.clone().unwrap_or_default()) else {
            return self.without_variant(record, tagged);
        };
        let mut writer = self.is_writing.then(|| Writer::from_tags(record));
        let is_tagged = matches!(&tagged, Ok(Some(tagged)) if self.rules.is_none() || tagged.rules().flat_on_one_line() == variant.rules().flat_on_one_line());
        if let Some(writer) = writer.as_mut().filter(|_| !is_tagged) {
            writer.set_variant(&variant);
        }
        let mut replay = Walk::through(record, &variant, writer);
        if self.rules.is_none() && record.fault.is_none() && replay.error.is_some() {
            let fits = self.fitting(record);
            if !fits.is_empty() {
                let long_form = record.value("GameType").filter(|value| value.contains(','));
                let details = long_form.map(|value| format!(" with the colours and numbering of {}", quote(value)));
                let advice = format!(
                    "the tags say {}{}, but {}",
                    variant.name(),
                    details.unwrap_or_default(),
                    fit_advice(&fits)
                );
                replay.error = replay.error.map(|error| error.more_help(advice));
            }
            replay.fits = Some(fits);
        }
        replay
    }

    fn without_variant(&self, record: &Record, tagged: Result<Option<Variant>>) -> Replayed {
        let mut replay = Replayed::unplayed(record);
        let tag = [RULES_TAG, "GameType", "Variant"].into_iter().find_map(|name| record.tag(name));
        let span = tag.map(|tag| &tag.span).or(record.moves().next()).or(record.tag("FEN").map(|tag| &tag.span));
        // With no move and no position, there is nothing that depends on the variant.
        let Some(span) = span.filter(|_| replay.error.is_none()) else { return replay };
        let place = record.source.place(span.clone());
        let fault = match (tagged, tag) {
            (Err(error), _) => error.first().clone().within("the rules in this game").first_at(&place, "in this tag"),
            (_, Some(tag)) => Diagnostic::error(
                Code::VariantNotStated,
                format!("no bundled variant has {} {}", tag.name, quote(&tag.value)),
            )
            .at(&place, "unknown"),
            (_, None) => Diagnostic::error(Code::VariantNotStated, "this game does not say which variant it is of")
                .at(&place, "no GameType or Variant tag before this"),
        };
        let fits = self.fitting(record);
        (replay.error, replay.fits) = (Some(fault.more_help(fit_advice(&fits))), Some(fits));
        replay
    }

    fn fitting(&self, record: &Record) -> Vec<&'static str> {
        self.catalogue
            .bundled()
            .iter()
            .filter(|variant| Walk::fits(record, variant))
            .filter_map(Variant::bundled_name)
            .collect()
    }
}

impl Replayed {
    pub(super) fn unplayed(record: &Record) -> Self {
        let (error, warnings) =
            (record.fault.clone(), record.warnings.iter().cloned().chain(record.result_conflict()).collect());
        Self { game: None, plies: record.moves().count(), replayed: 0, error, warnings, fits: None, clean: None }
    }
}

fn fit_advice(fits: &[&str]) -> String {
    match fits {
        [] => "the game fits no bundled variant; name its rule file with `--rules`".to_owned(),
        [only] => format!("the game fits {only}; say so with `--rules {only}`"),
        _ => format!("the game fits {}; choose with `--rules`", and_list(fits)),
    }
}
