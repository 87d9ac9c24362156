//! Checks a recorded game against its rules.

use std::sync::LazyLock;

use super::{
    Note, Record, Writer,
    guess::{Guess, fitting_variants, nearest},
    identity::{IDENTITY_TAGS, RULES_TAG, VariantCache, renumbered},
    rewrite::rewrite,
    walk::Walk,
};
use crate::{
    Game, Move, Outcome, Route, Side, Variant,
    diagnostics::{Code, Diagnostic, Error, Result, and_list, quote},
    rules::SquareNames,
};

const NO_TAG: &str = "no tag names the variant";

/// A replay is a [`Record`] played through under its rules, as far as they allow.
#[derive(Clone, Debug)]
pub struct Replay {
    pub(crate) game: Option<Game>,
    /// The record's text was read under this variant, whose notation may differ from that of `game`.
    pub(super) read_as: Option<Variant>,
    /// These games are the main line up to each setup in it.
    pub(super) earlier_games: Vec<Game>,
    /// The main line has this many plies, of which `replayed` are legal.
    pub(crate) plies: usize,
    pub(crate) replayed: usize,
    pub(crate) error: Option<Diagnostic>,
    pub(crate) warnings: Vec<Diagnostic>,
    /// The game fits these bundled variants, when its tags name none that it does.
    pub(crate) fits: Option<Vec<&'static str>>,
    /// The game is here as clean PDN if that was asked for, it has no error, and the text rests on
    /// no open guess.
    pub(crate) clean: Option<Writer>,
    /// A game with an error is here as clean PDN as far as that, with the rest as a comment.
    pub(crate) salvaged: Option<Writer>,
}

impl Record {
    /// Replays the game under the variant that its tags name. If they name none, it is the bundled
    /// variant that the moves of its file fit best, and a warning says so.
    pub fn replay(&self) -> Replay {
        static BY_TAGS: LazyLock<Replayer> = LazyLock::new(|| Replayer::new(None));
        BY_TAGS.replay(self)
    }

    /// Replays the game under `variant`, whatever its tags say.
    pub fn replay_as(&self, variant: &Variant) -> Replay {
        Replayer::new(Some(variant.clone())).replay(self)
    }
}

pub(crate) struct Replayer {
    /// These rules override the tags.
    rules: Option<Variant>,
    cache: VariantCache,
    is_writing: bool,
    notes: Vec<Option<Note>>,
}

impl Replayer {
    pub fn new(rules: Option<Variant>) -> Self {
        Self {
            rules,
            cache: VariantCache::default(),
            is_writing: false,
            notes: Vec::new(),
        }
    }

    /// Makes a replayer that also writes each game anew.
    pub fn writing(rules: Option<Variant>) -> Self {
        Self {
            is_writing: true,
            ..Self::new(rules)
        }
    }

    /// Makes a replayer that writes one game, with a note or none for each move of its main line.
    pub fn annotating(rules: Option<Variant>, notes: Vec<Option<Note>>) -> Self {
        Self {
            notes,
            ..Self::writing(rules)
        }
    }

    pub fn rules(&self) -> Option<&Variant> {
        self.rules.as_ref()
    }

    pub fn replay(&self, record: &Record) -> Replay {
        if let Some(rules) = &self.rules {
            return self.walk_as_numbered(record, self.as_tags_lay_out(record, rules), true);
        }
        if let Some(guess) = &record.guess {
            return self.replay_guessed(record, guess);
        }
        let variant = match self.stated_variant(record) {
            Ok(Some(variant)) => variant,
            stated => return without_variant(record, stated.err()),
        };
        let claim = format!("the tags say {}", variant.name());
        let replay = self.walk_as_numbered(record, variant, record.find_tag(RULES_TAG).is_none());
        replay.with_other_fits(record, &claim)
    }

    /// Gives the variant that the tags name, if it is known.
    pub fn stated_variant(&self, record: &Record) -> Result<Option<Variant>> {
        Ok(likeliest(record, &self.cache.readings(record)?).cloned())
    }

    /// Gives `rules` as the tags lay them out. Tags that name the same bundled variant may still
    /// say that the game has its colours or numbers the other way.
    fn as_tags_lay_out(&self, record: &Record, rules: &Variant) -> Variant {
        let is_tagged = IDENTITY_TAGS
            .iter()
            .any(|name| record.find_tag(name).is_some());
        if !is_tagged
            || rules.bundled_name().is_none()
            || record.legality(rules, 2).legal_plies == 2
        {
            return rules.clone();
        }
        let tagged = self.cache.readings(record).unwrap_or_default();
        let same = tagged
            .iter()
            .filter(|reading| reading.bundled_name() == rules.bundled_name());
        let readings: Vec<Variant> = [rules].into_iter().chain(same).cloned().collect();
        likeliest(record, &readings).unwrap_or(rules).clone()
    }

    fn replay_guessed(&self, record: &Record, guess: &Guess) -> Replay {
        let mut replay = Replay {
            fits: Some(guess.fits.clone()),
            ..self.walk(record, &guess.variant, guess.is_certain)
        };
        if replay.clean.is_some() && !guess.is_certain {
            let names = guess.variant.notation().squares;
            let renames = record.names_used().any(|used| used != names);
            if renames || self.is_disputed(record, &replay, &guess.rivals, false) {
                replay.clean = None;
            }
        }
        replay.with_other_fits(
            record,
            &format!("the file is read as {}", guess.variant.name()),
        )
    }

    /// Walks the record. Where a variant has two numberings, the moves show which is meant.
    fn walk_as_numbered(&self, record: &Record, variant: Variant, is_to_be_named: bool) -> Replay {
        let is_numeric = record.square_names() == Some(SquareNames::Numeric);
        let Some(other) = is_numeric.then(|| renumbered(&variant)).flatten() else {
            return self.walk(record, &variant, is_to_be_named);
        };
        let readings = [variant, other];
        let meant = likeliest(record, &readings).unwrap_or(&readings[0]);
        let mut replay = self.walk(record, meant, is_to_be_named);
        if self.is_disputed(record, &replay, &readings, is_to_be_named) {
            replay.clean = None;
        }
        replay
    }

    /// Says whether the game is legal under one of `rivals` too, and is written otherwise there.
    fn is_disputed(
        &self,
        record: &Record,
        replay: &Replay,
        rivals: &[Variant],
        is_to_be_named: bool,
    ) -> bool {
        let text = |replay: &Replay| replay.clean.as_ref()?.text().ok();
        let own = text(replay);
        let mut others = rivals
            .iter()
            .filter_map(|rival| text(&self.walk(record, rival, is_to_be_named)));
        own.is_some_and(|own| others.any(|other| other != own))
    }

    fn walk(&self, record: &Record, variant: &Variant, is_to_be_named: bool) -> Replay {
        if self.is_writing {
            rewrite(record, variant, is_to_be_named, &self.notes)
        } else {
            Walk::through(record, variant, &mut ())
        }
    }
}

/// Gives the first of those under which most of the game is legal.
fn likeliest<'a>(record: &Record, readings: &'a [Variant]) -> Option<&'a Variant> {
    if let [only] = readings {
        return Some(only);
    }
    readings
        .iter()
        .rev()
        .max_by_key(|reading| record.legality(reading, usize::MAX).reach())
}

/// Gives the replay of a game whose variant is not known. `error` is what is wrong with the rules
/// that it carries.
fn without_variant(record: &Record, error: Option<Error>) -> Replay {
    let mut replay = Replay::unplayed(record);
    let tag = IDENTITY_TAGS
        .into_iter()
        .find_map(|name| record.find_tag(name));
    let span = tag
        .map(|tag| &tag.span)
        .or(record.moves().next())
        .or(record.find_tag("FEN").map(|tag| &tag.span));
    // With no move and no position, there is nothing that depends on the variant.
    let Some(span) = span.filter(|_| replay.error.is_none()) else {
        return replay;
    };
    let span = record.source.span(span.clone());
    let unstated =
        |message: &str, label| Diagnostic::error(Code::VariantNotStated, message).at(&span, label);
    let error = match (error, tag) {
        (Some(error), _) => error
            .first()
            .clone()
            .within("the rules in this game")
            .first_at(&span, "in this tag"),
        (None, Some(tag)) => unstated(
            &format!("no bundled variant has {} {}", tag.name, quote(&tag.value)),
            "unknown",
        ),
        (None, None) => nearest_error(record)
            .unwrap_or_else(|| unstated(NO_TAG, "no GameType or Variant tag before this")),
    };
    let fits = fitting_variants(record);
    replay.error = Some(error.more_help(fit_advice(&fits)));
    replay.fits = Some(fits);
    replay
}

/// Says where a game with no tags and no guess goes wrong under the variant that comes nearest.
fn nearest_error(record: &Record) -> Option<Diagnostic> {
    let variant = nearest(record)?;
    let error = Walk::through(record, variant, &mut ()).error?;
    let span = error.spans().find(|span| span.is_in(&record.source));
    let help = format!("if it is {}: {}", variant.name(), error.message());
    let error = Diagnostic::error(Code::VariantNotStated, NO_TAG);
    Some(error.at(span, "it may go wrong here").help(help))
}

impl Replay {
    /// Gives the main line up to its last legal move. If the record sets up a new position among
    /// its moves, this starts from the last of those. It gives `None` if the variant or the start
    /// is not known.
    pub fn game(&self) -> Option<&Game> {
        self.game.as_ref()
    }

    /// Gives what stops the main line short, such as an illegal move. It gives `None` if all of it
    /// is legal.
    pub fn error(&self) -> Option<&Diagnostic> {
        self.error.as_ref()
    }

    /// Gives what is odd about the record, such as a wrong result or an illegal move in a
    /// variation.
    pub fn warnings(&self) -> &[Diagnostic] {
        &self.warnings
    }

    /// Gives the legal moves of the main line, from its start and across its setups.
    pub fn moves(&self) -> Vec<Move> {
        self.games().flat_map(Game::moves).copied().collect()
    }

    /// Traces the legal moves of the main line, from its start and across its setups.
    pub fn routes(&self) -> Result<Vec<Route>> {
        let mut moves = Vec::new();
        for game in self.games() {
            moves.extend(game.routes()?);
        }
        Ok(moves)
    }

    /// Gives how the rules end the game, if all of it is legal and its last position is an end.
    pub(crate) fn outcome(&self) -> Option<Outcome> {
        self.game().filter(|_| self.error.is_none())?.outcome()
    }

    /// Gives its `outcome` as a sentence, such as "White wins: Black has no move."
    pub(crate) fn ending(&self) -> Option<String> {
        Some(
            self.outcome()?
                .describe(self.game()?.variant().rules_of_play()),
        )
    }

    /// Gives the side that opens a game of its variant, or White if that is not known.
    pub(crate) fn first_side(&self) -> Side {
        self.game()
            .map_or(Side::White, |game| game.variant().rules_of_play().first)
    }

    /// Gives the main line, with a game for each of its setups.
    pub(crate) fn games(&self) -> impl Iterator<Item = &Game> {
        self.earlier_games.iter().chain(&self.game)
    }

    pub(super) fn unplayed(record: &Record) -> Self {
        let error = record.error.clone();
        let warnings = record
            .warnings
            .iter()
            .cloned()
            .chain(record.result_conflict())
            .collect();
        Self {
            game: None,
            read_as: None,
            earlier_games: Vec::new(),
            plies: record.moves().count(),
            replayed: 0,
            error,
            warnings,
            fits: None,
            clean: None,
            salvaged: None,
        }
    }

    /// Says which variants would allow a game that has an illegal move. `claim` is why it was read
    /// otherwise.
    fn with_other_fits(self, record: &Record, claim: &str) -> Self {
        let Some(error) = self.error.clone().filter(|_| record.error.is_none()) else {
            return self;
        };
        let fits = fitting_variants(record);
        let error = if fits.is_empty() {
            error
        } else {
            error.more_help(format!("{claim}, but {}", fit_advice(&fits)))
        };
        Self {
            error: Some(error),
            fits: Some(fits),
            ..self
        }
    }
}

fn fit_advice(fits: &[&str]) -> String {
    match fits {
        [] => "the game fits no bundled variant".to_owned(),
        _ => format!("the game fits {}", and_list(fits)),
    }
}
