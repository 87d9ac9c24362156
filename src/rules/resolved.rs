//! A variant's rules, with nothing left to inherit.

use std::{collections::BTreeSet, sync::Arc};

use super::{
    Board, Criterion, Directions, Duty, Ending, Example, Goal, Kind, Landing, Origin, Origins, Pattern, Removal,
    Reversal, Setup, Side, Square, SquareNames, Targets, Timing,
};
use crate::text::Source;

/// Rules that remember where each setting came from.
#[derive(Clone, Debug)]
pub(crate) struct Resolved {
    pub rules: Rules,
    pub origins: Origins,
    /// The `game-type` of the nearest ancestor that has one.
    pub ancestor_game_type: Option<u16>,
    pub examples: Vec<Example>,
    /// The file itself, as opposed to its parents.
    pub source: Arc<Source>,
}

/// The settings of the language; `vocabulary` says what each means.
#[derive(Clone, Debug)]
pub(crate) struct Rules {
    pub title: String,
    pub about: String,
    pub aliases: Vec<String>,
    pub board: Board,
    pub setup: Setup,
    pub first: Side,
    pub goal: Goal,

    /// By `Kind`.
    pub pieces: [PieceRules; 2],
    pub streak: Option<u16>,

    pub obligation: Duty,
    pub continuation: Duty,
    pub removal: Removal,
    pub reversal: Reversal,
    pub priority: Vec<Criterion>,

    pub zone: u16,
    pub timing: Timing,

    pub repetition: Option<u16>,
    pub no_progress: Option<u16>,
    pub kings_only: Option<u16>,
    pub endings: Vec<Ending>,

    pub squares: SquareNames,
    pub origin: Origin,
    pub capture_sign: char,
    pub points: u16,
    pub game_type: Option<u16>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct PieceRules {
    pub moves: Directions,
    pub captures: Directions,
    pub landing: Landing,
    pub targets: Targets,
    pub value: u16,
}

impl Default for Rules {
    /// The language's defaults. Required settings hold placeholders that validation never lets out.
    fn default() -> Self {
        let piece = PieceRules {
            moves: Directions::default(),
            captures: Directions::default(),
            landing: Landing::Anywhere,
            targets: Targets::All,
            value: 1,
        };
        Self {
            title: String::new(),
            about: String::new(),
            aliases: Vec::new(),
            board: Board { width: Board::MAX_SIZE, height: Board::MAX_SIZE, pattern: Pattern::Plain },
            setup: Setup::Rows(BTreeSet::new()),
            first: Side::White,
            goal: Goal::Normal,
            pieces: [piece; 2],
            streak: None,
            obligation: Duty::Mandatory,
            continuation: Duty::Mandatory,
            removal: Removal::AfterMove,
            reversal: Reversal::Forbidden,
            priority: Vec::new(),
            zone: 1,
            timing: Timing::EndsMove,
            repetition: None,
            no_progress: None,
            kings_only: None,
            endings: Vec::new(),
            squares: SquareNames::Algebraic,
            origin: Origin::TopLeft,
            capture_sign: 'x',
            points: 1,
            game_type: None,
        }
    }
}

impl Rules {
    pub fn piece(&self, kind: Kind) -> &PieceRules {
        &self.pieces[kind as usize]
    }

    pub fn piece_mut(&mut self, kind: Kind) -> &mut PieceRules {
        &mut self.pieces[kind as usize]
    }

    /// Whether a man of `side` is crowned on `square`.
    pub fn crowns_on(&self, side: Side, square: Square) -> bool {
        self.timing != Timing::Never && u16::from(self.board.advance(side.opponent(), square)) < self.zone
    }

    /// Whether a game from the setup can give a king a turn.
    pub fn kings_can_move(&self) -> bool {
        let starts_with_king = self.setup.pieces(self.board).iter().any(|(_, piece)| piece.is_king());
        self.goal != Goal::FirstKing && (self.timing != Timing::Never || starts_with_king)
    }

    pub fn has_draw_rule(&self) -> bool {
        self.repetition.or(self.no_progress).or(self.kings_only).is_some() || !self.endings.is_empty()
    }
}
