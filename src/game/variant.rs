//! Loads and compiles a rule file.

use std::{fmt, path::Path, sync::Arc};

use super::{AnyState, Position, position::state_of};
use crate::{
    diagnostics::{Code, Diagnostic, Error, Report, Result, grouped, printable, quote},
    jobs::{Progress, cancelled},
    movegen::{AnyGenerator, AnyRawMove, MAX_JUMPS, TooManyJumps, with_generator},
    notation::{Fen, Numbering},
    rules::{
        self, Board, Change, Files, Loaded, Material, Notation, Piece, Resolved, RuleFile, Rules,
        RulesOfPlay, Side, Square, SquareNames, bundled,
    },
    table::Layout,
};

/// A variant is a set of rules, ready to play. Cloning one is cheap.
///
/// ```
/// use draughtsman::Variant;
///
/// let mine = Variant::from_text("variant \"Losing Russian\"; extends russian; goal giveaway")?;
/// assert_eq!((mine.title(), mine.width()), ("Losing Russian", 8));
/// assert_eq!(mine.start().routes()?.len(), 7);
/// # Ok::<(), draughtsman::Error>(())
/// ```
#[derive(Clone)]
pub struct Variant(Arc<Compiled>);

#[derive(Clone)]
struct Compiled {
    resolved: Resolved,
    /// The file itself comes first, and then its parents.
    files: Vec<RuleFile>,
    layout: Layout,
    numbering: Numbering,
    generator: AnyGenerator,
    canonical_play: RulesOfPlay,
    fingerprint: u64,
    /// Guessing a record's variant asks each candidate for its start, for every game.
    start: AnyState,
}

impl Variant {
    /// Gives the names of the bundled variants.
    pub fn bundled_names() -> impl Iterator<Item = &'static str> {
        bundled::names()
    }

    /// Gives a bundled variant, by name or alias in any letter case.
    pub fn bundled(name: &str) -> Result<Self> {
        Self::from_file(
            bundled::find(name).ok_or_else(|| RuleFile::unknown(name))?,
            &Files::in_memory(),
        )
    }

    /// Reads a `.rules` file, and its parents. The error holds every error found.
    pub fn open(path: impl AsRef<Path>) -> Result<Self> {
        Self::load(path, &Files::on_disk())
    }

    /// Does as [`open`](Self::open) does, with the file and its parents taken from `files`.
    pub fn load(path: impl AsRef<Path>, files: &Files) -> Result<Self> {
        Self::from_file(RuleFile::open(path.as_ref(), files)?, files)
    }

    /// Reads the text of a `.rules` file. It can extend bundled variants only, and never reads the
    /// disk.
    pub fn from_text(text: &str) -> Result<Self> {
        Self::from_file(RuleFile::from_text("text", text)?, &Files::in_memory())
    }

    /// Gives the name given by the `variant` setting.
    pub fn title(&self) -> &str {
        &self.rules().labels.title
    }

    /// Counts the board's columns.
    pub fn width(&self) -> u8 {
        self.rules_of_play().board.width
    }

    /// Counts the board's rows.
    pub fn height(&self) -> u8 {
        self.rules_of_play().board.height
    }

    /// Lists the playing squares, in the order of their numbers.
    pub fn squares(&self) -> &[Square] {
        self.numbering().squares()
    }

    /// Reads a playing square by its number or its name, such as `32` or `d4`.
    pub fn parse_square(&self, text: &str) -> Result<Square> {
        let square = self.numbering().read(text);
        square.map_err(|error| Diagnostic::error(Code::OutOfRange, printable(&error)).into())
    }

    /// Lists the names of its kinds of piece: `man`, `king`, and those of its `piece` blocks.
    pub fn kinds(&self) -> impl Iterator<Item = &str> {
        let names = &self.rules_of_play().kinds;
        names.all().iter().map(|&kind| names.name(kind))
    }

    /// Gives a piece of `side` whose kind is called `name`, if there is such a kind.
    ///
    /// ```
    /// use draughtsman::{Side, Variant};
    ///
    /// let variant = Variant::bundled("damone")?;
    /// let piece = variant.start().piece_at(variant.parse_square("h1")?).expect("h1 has a piece");
    /// assert_eq!(variant.kind_name(piece), "damone");
    /// assert_eq!(variant.piece(Side::White, "damone"), Some(piece));
    /// # Ok::<(), draughtsman::Error>(())
    /// ```
    pub fn piece(&self, side: Side, name: &str) -> Option<Piece> {
        let kind = self.rules_of_play().kinds.find(&name.to_lowercase())?;
        Some(Piece { side, kind })
    }

    /// Gives the name of the kind of one of its pieces.
    pub fn kind_name(&self, piece: Piece) -> &str {
        self.rules_of_play().kinds.name(piece.kind)
    }

    /// Reads White's material and Black's from text such as `1 damone vs 1 king and 1 man`.
    pub fn read_material(&self, text: &str) -> Result<[Material; 2]> {
        Material::read_pair_of(text, &self.rules_of_play().kinds)
    }

    /// Writes one side's material as [`read_material`](Self::read_material) reads it.
    pub fn describe_material(&self, material: Material) -> String {
        self.rules_of_play().kinds.material(material)
    }

    /// Writes its rules as one file that needs no parent, which [`from_text`](Self::from_text) reads.
    pub fn rules_text(&self) -> String {
        self.rules().flat()
    }

    /// Gives the position that a game starts from.
    pub fn start(&self) -> Position {
        Position::new(self, self.0.start)
    }

    /// Reads a FEN such as `W:W31-50:B1-20` or `B:Wc3,Kd4:Bb6`.
    pub fn position(&self, fen: &str) -> Result<Position> {
        let fen = Fen::read(fen, self.rules_of_play(), self.numbering()).map_err(|error| {
            let example = self.start().written_fen();
            let help = format!(
                "a FEN is the side to move, then each side's squares, with K before a king's: \
                 {example}"
            );
            Diagnostic::error(Code::BadFen, format!("bad FEN: {error}")).help(help)
        })?;
        let position = Position::from_pieces(self, fen.to_move, fen.pieces)
            .with_piles(fen.piles)
            .with_hands(fen.hands)
            .with_offenders(&fen.offenders);
        Ok(fen
            .streaks
            .into_iter()
            .fold(position, |position, (king, moves)| {
                position.with_streak(king, moves)
            }))
    }

    pub(crate) fn from_file(file: RuleFile, parents: &Files) -> Result<Self> {
        let mut report = Report::default();
        Self::reporting(file, parents, &mut report).ok_or_else(|| Error::from_report(report))
    }

    /// Loads a variant. It gives `None` if and only if it reports an error.
    pub(crate) fn reporting(file: RuleFile, parents: &Files, report: &mut Report) -> Option<Self> {
        rules::load(file, parents, report)
            .map(|Loaded { resolved, chain }| Self::compile(resolved, chain, MAX_JUMPS))
    }

    /// Loads the variant that it extends, if there is one. That can fail, since a parent need not be
    /// a whole game.
    pub fn parent(&self, files: &Files) -> Option<Result<Self>> {
        let file = self.0.files.get(1)?;
        Some(Self::from_file(file.clone(), files))
    }

    /// Loads a child of it that has this `title` and makes these `changes`, as a file would.
    pub(crate) fn changed(&self, title: &str, changes: &[Change]) -> Result<Self> {
        let text = Change::file(title, None, changes, &self.rules_of_play().kinds);
        let mut chain = vec![RuleFile::from_text("the changed rules", &text)?];
        chain.extend_from_slice(self.files());
        let mut report = Report::default();
        match rules::load_chain(chain, &mut report) {
            Some(Loaded { resolved, chain }) => Ok(Self::compile(resolved, chain, MAX_JUMPS)),
            None => Err(Error::from_report(report)),
        }
    }

    /// Gives the same variant with some settings changed. The result is not validated.
    pub(crate) fn altered(&self, change: impl FnOnce(&mut Rules)) -> Self {
        let mut resolved = self.0.resolved.clone();
        change(&mut resolved.rules);
        Self::compile(resolved, self.0.files.clone(), MAX_JUMPS)
    }

    /// Does as `altered` does, for a variant that gives up listing one position's captures after
    /// `max_jumps`.
    pub(crate) fn altered_within(
        &self,
        max_jumps: u32,
        change: impl FnOnce(&mut RulesOfPlay),
    ) -> Self {
        let mut resolved = self.0.resolved.clone();
        change(&mut resolved.rules.play);
        Self::compile(resolved, self.0.files.clone(), max_jumps)
    }

    /// Gives the same variant, in which listing a position's captures fails once `progress` is
    /// cancelled.
    pub(crate) fn until(&self, progress: &Progress) -> Self {
        let mut compiled = Compiled::clone(&self.0);
        with_generator!(&mut compiled.generator, generator => generator.stop_with(progress));
        Self(Arc::new(compiled))
    }

    /// Gives the same variant, with a layout in which it shares positions with `other`. Those are no
    /// positions of the variant itself.
    pub(crate) fn laid_out_beside(&self, other: &Self) -> Self {
        let layout = Layout::beside(self.rules_of_play().board, &other.rules_of_play().board);
        Self::compile_in(
            layout,
            self.0.resolved.clone(),
            self.0.files.clone(),
            MAX_JUMPS,
        )
    }

    fn compile(resolved: Resolved, files: Vec<RuleFile>, max_jumps: u32) -> Self {
        Self::compile_in(
            Layout::new(resolved.rules.play.board),
            resolved,
            files,
            max_jumps,
        )
    }

    fn compile_in(
        layout: Layout,
        resolved: Resolved,
        files: Vec<RuleFile>,
        max_jumps: u32,
    ) -> Self {
        let rules = &resolved.rules;
        let numbering = Numbering::new(rules.play.board, rules.notation);
        let generator = AnyGenerator::new(&rules.play, &layout, max_jumps);
        let mut start = state_of(
            &layout,
            rules.play.first,
            rules.play.setup.pieces(rules.play.board),
        );
        start.off_board.hands = rules.play.hand.men.0;
        let canonical_play = rules.play.canonical();
        let fingerprint = canonical_play.fingerprint();
        Self(Arc::new(Compiled {
            start,
            resolved,
            files,
            layout,
            numbering,
            generator,
            canonical_play,
            fingerprint,
        }))
    }

    pub(crate) fn resolved(&self) -> &Resolved {
        &self.0.resolved
    }

    pub(crate) fn rules(&self) -> &Rules {
        &self.0.resolved.rules
    }

    pub(crate) fn files(&self) -> &[RuleFile] {
        &self.0.files
    }

    /// Gives the key that lists moves by their huffs, their first squares, their last, and their bonuses.
    pub(crate) fn listing_order(&self, mv: &AnyRawMove) -> u64 {
        let removed = mv.penalties().removed;
        let place = |bit: u8| {
            let (major, minor) = self.reading_order(self.layout().square(bit));
            1 + u64::from(major) * u64::from(Board::MAX_SIZE) + u64::from(minor)
        };
        let [huff, bonus] = [removed.huffed(), removed.bonus()].map(|bit| bit.map_or(0, place));
        huff << 48 | place(mv.from) << 32 | place(mv.to) << 16 | bonus
    }

    pub(crate) fn layout(&self) -> &Layout {
        &self.0.layout
    }

    pub(crate) fn numbering(&self) -> &Numbering {
        &self.0.numbering
    }

    pub(crate) fn generator(&self) -> &AnyGenerator {
        &self.0.generator
    }

    /// Says whether they differ at most in their names and their notation.
    pub(crate) fn plays_as(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0) || self.0.canonical_play == other.0.canonical_play
    }

    /// Refuses a position whose moves these rules would get wrong.
    pub(crate) fn check_owns(&self, position: &Position) -> Result<()> {
        if self.plays_as(position.variant()) {
            return Ok(());
        }
        let [theirs, ours] = [position.variant(), self].map(|variant| quote(variant.title()));
        let message = format!("this is a position of {theirs}, and the rules in use are {ours}");
        Err(Diagnostic::error(Code::WrongVariant, message).into())
    }

    /// Gives a number that is equal for variants that play alike, on every machine and in every
    /// release.
    pub(crate) fn fingerprint(&self) -> u64 {
        self.0.fingerprint
    }

    /// Does as `fingerprint` does, and is equal too for variants that differ only in their draws.
    pub(crate) fn fingerprint_without_draws(&self) -> u64 {
        self.0.canonical_play.without_draws().fingerprint()
    }

    pub(crate) fn rules_of_play(&self) -> &RulesOfPlay {
        &self.rules().play
    }

    pub(crate) fn notation(&self) -> Notation {
        self.rules().notation
    }

    /// Gives the name that it is bundled under, or `None` for a variant from a file or from text.
    pub fn bundled_name(&self) -> Option<&'static str> {
        self.0.files[0].bundled_name
    }

    /// Gives its bundled name, or its path, or for one that has neither its title.
    pub(crate) fn name(&self) -> &str {
        let file = &self.0.files[0];
        file.bundled_name.unwrap_or(if file.path.is_some() {
            &file.source.name
        } else {
            self.title()
        })
    }

    /// Names `square` as the variant's notation does. One that has no number is named by its
    /// column and row.
    pub fn square_name(&self, square: Square) -> String {
        if !self.rules_of_play().board.is_playable(square) {
            return square.to_string();
        }
        self.numbering().name(square, self.notation().squares)
    }

    /// Sorts squares as a reader of the variant's notation expects.
    pub(crate) fn reading_order(&self, square: Square) -> (u16, u8) {
        match self.notation().squares {
            SquareNames::Algebraic => (square.column.into(), square.row),
            SquareNames::Numeric => (self.numbering().number(square), 0),
        }
    }

    pub(crate) fn too_many_jumps(&self, TooManyJumps(state): TooManyJumps) -> Error {
        if with_generator!(self.generator(), generator => generator.is_stopped()) {
            return cancelled();
        }
        let fen = Position::new(self, *state).fen();
        let message = format!(
            "listing the captures passes the limit of {} jumps in {fen}",
            grouped(MAX_JUMPS)
        );
        let help = "fewer capture directions, `landing behind` or a smaller board keep the routes \
                    countable";
        Diagnostic::error(Code::TooManyJumps, message)
            .help(help)
            .into()
    }
}

impl fmt::Debug for Variant {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.debug_tuple("Variant").field(&self.title()).finish()
    }
}

#[test]
fn a_slow_listing_of_captures_gives_up_when_it_is_cancelled() {
    let progress = Progress::new();
    let variant = Variant::bundled("singaporean-12x12")
        .unwrap()
        .until(&progress);
    // White has 780,402 routes.
    let fen = "W:WKa1,Kk1,Kl2,Kd4,Kl6,d10,Kl10,Ka11,Kl12:BKg1,Kb2,Kf2,Kh2,Kc3,Ke3,Ki3,Kk3,Kc5,Ke5,Ki5,\
               Kk5,Kb6,Kf6,Kh6,Ka7,Kk7,Kb8,Kf8,Kh8,Kj8,Kc9,Ke9,Ki9,Kh10,Kj10,Kc11,Ke11,Kg11,Kk11";
    progress.cancel();
    let refusal = variant.position(fen).unwrap().moves().unwrap_err();
    assert_eq!(refusal.code(), Code::Cancelled);
    assert!(variant.start().moves().is_ok());
}
