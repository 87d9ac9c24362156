//! A rule file, loaded and compiled.

use std::{fmt, path::Path, sync::Arc};

use super::Position;
use crate::{
    movegen::TooManyJumps,
    rules::{self, Disk, Files, Numbering, Resolved, RuleFile, Rules, Square, SquareNames, bundled},
    table::{AnyTable, Layout, MAX_JUMPS, with_table},
    text::{Code, Diagnostic, Error, Report, Result, grouped},
};

/// A set of rules, ready to play. Cloning one is cheap.
#[derive(Clone)]
pub struct Variant(Arc<Compiled>);

struct Compiled {
    resolved: Resolved,
    /// The file itself, then its parents.
    files: Vec<RuleFile>,
    layout: Layout,
    numbering: Numbering,
    table: AnyTable,
}

impl Variant {
    /// The names of the bundled variants.
    pub fn bundled_names() -> impl Iterator<Item = &'static str> {
        bundled::names()
    }

    /// A bundled variant, by name or alias in any letter case.
    pub fn bundled(name: &str) -> Result<Self> {
        Self::from_file(bundled::find(name).ok_or_else(|| RuleFile::unknown(name))?, &Disk::default())
    }

    /// Reads a `.rules` file, and its parents. The error holds every fault found.
    pub fn open(path: impl AsRef<Path>) -> Result<Self> {
        Self::from_file(RuleFile::open(path.as_ref())?, &Disk::default())
    }

    /// Reads the text of a `.rules` file. It can extend bundled variants only, and never reads the disk.
    pub fn from_text(text: &str) -> Result<Self> {
        Self::from_file(RuleFile::from_text("text", text)?, &Disk::default())
    }

    /// The name given by the `variant` setting.
    pub fn title(&self) -> &str {
        &self.rules().title
    }

    /// The board's columns.
    pub fn width(&self) -> u8 {
        self.rules().board.width
    }

    /// The board's rows.
    pub fn height(&self) -> u8 {
        self.rules().board.height
    }

    /// The position that a game starts from.
    pub fn start(&self) -> Position {
        Position::from_pieces(self, self.rules().first, self.rules().setup.pieces(self.rules().board))
    }

    /// A path, or else a bundled name or alias.
    pub(crate) fn find(name: &Path) -> Result<Self> {
        Self::from_file(RuleFile::find(name)?, &Disk::default())
    }

    pub(crate) fn from_file(file: RuleFile, parents: &dyn Files) -> Result<Self> {
        let mut report = Report::default();
        Self::load(file, parents, &mut report).ok_or_else(|| Error::from_report(report))
    }

    /// `None` if and only if it reports an error.
    pub(crate) fn load(file: RuleFile, parents: &dyn Files, report: &mut Report) -> Option<Self> {
        rules::load(file, parents, report).map(|(resolved, files)| Self::compile(resolved, files, MAX_JUMPS))
    }

    /// The same variant with some settings changed. The result is not validated.
    pub(crate) fn altered(&self, change: impl FnOnce(&mut Rules)) -> Self {
        self.altered_within(MAX_JUMPS, change)
    }

    /// As `altered`, and listing one position's captures gives up after `max_jumps`.
    pub(crate) fn altered_within(&self, max_jumps: u32, change: impl FnOnce(&mut Rules)) -> Self {
        let mut resolved = self.0.resolved.clone();
        change(&mut resolved.rules);
        Self::compile(resolved, self.0.files.clone(), max_jumps)
    }

    fn compile(resolved: Resolved, files: Vec<RuleFile>, max_jumps: u32) -> Self {
        let rules = &resolved.rules;
        let (layout, numbering) = (Layout::new(rules.board), Numbering::new(rules.board, rules.origin));
        let mut table = AnyTable::compile(rules, &layout);
        with_table!(&mut table, table => table.max_jumps = max_jumps);
        Self(Arc::new(Compiled { resolved, files, layout, numbering, table }))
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

    pub(crate) fn layout(&self) -> &Layout {
        &self.0.layout
    }

    pub(crate) fn numbering(&self) -> &Numbering {
        &self.0.numbering
    }

    pub(crate) fn table(&self) -> &AnyTable {
        &self.0.table
    }

    /// Whether they differ at most in their names and their notation.
    pub(crate) fn plays_as(&self, other: &Self) -> bool {
        let play = |rules: &Rules| {
            let Rules { squares, origin, capture_sign, points, .. } = Rules::default();
            Rules { squares, origin, capture_sign, points, ..rules.clone() }.worksheet("", "")
        };
        play(self.rules()) == play(other.rules())
    }

    pub(crate) fn bundled_name(&self) -> Option<&'static str> {
        self.0.files[0].bundled_name
    }

    /// Its bundled name, or its path, or for one that has neither its title.
    pub(crate) fn name(&self) -> &str {
        let file = &self.0.files[0];
        file.bundled_name.unwrap_or(if file.path.is_some() { &file.source.name } else { self.title() })
    }

    /// `square` as the variant's notation writes it.
    pub(crate) fn square_name(&self, square: Square) -> String {
        self.square_name_in(self.rules().squares, square)
    }

    pub(crate) fn square_name_in(&self, names: SquareNames, square: Square) -> String {
        match names {
            SquareNames::Algebraic => square.to_string(),
            SquareNames::Numeric => self.numbering().number(square).to_string(),
        }
    }

    /// Sorts squares as a reader of the variant's notation expects.
    pub(crate) fn reading_order(&self, square: Square) -> (u16, u8) {
        match self.rules().squares {
            SquareNames::Algebraic => (square.column.into(), square.row),
            SquareNames::Numeric => (self.numbering().number(square), 0),
        }
    }

    pub(crate) fn too_many_jumps(&self, TooManyJumps(state): TooManyJumps) -> Error {
        let fen = Position::new(self, *state).fen();
        let message = format!("listing the captures passes the limit of {} jumps in {fen}", grouped(MAX_JUMPS));
        let help = "fewer capture directions, `landing behind` or a smaller board keep the routes countable";
        Diagnostic::error(Code::TooManyJumps, message).help(help).into()
    }
}

impl fmt::Debug for Variant {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.debug_tuple("Variant").field(&self.title()).finish()
    }
}
