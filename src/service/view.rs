//! Gives all that it takes to draw a game, and to let someone make its next move.

use indexmap::IndexMap;
use serde::Serialize;

use super::{
    Request, Workspace,
    gallery::Paragraph,
    game_state::{Cut, GameState, Replayed},
    pickable::{PickableRoute, routes},
    reply,
};
use crate::{
    Piece, Route, Side, Square, Variant,
    diagnostics::Result,
    render::{
        figure::{Figure, SideName},
        outline,
    },
    rules::{Kind, SquareNames},
};

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub(crate) struct View {
    pub variant: VariantView,
    /// The line is the game's moves, as far as the rules allow them.
    pub line: Vec<NumberedMove>,
    /// The notice says why they go no further.
    pub notice: Option<String>,
    /// Says whether that is a limit of the workbench, and not the rules.
    pub is_at_limit: bool,
    pub ply: usize,
    /// The FEN is in the variant's notation.
    pub fen: String,
    /// Gives the same FEN as a move gives it.
    pub position: String,
    pub start_fen: String,
    pub side: SideName,
    pub pieces: IndexMap<String, PieceView>,
    pub hands: Hands,
    /// The side to move may huff one of these.
    pub offenders: Vec<String>,
    pub last: Option<reply::Move>,
    pub routes: Vec<PickableRoute>,
    pub outcome: Option<String>,
}

/// Counts the men that each side has in hand.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Hands {
    pub white: u8,
    pub black: u8,
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct NumberedMove {
    pub text: String,
    pub number: String,
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
#[cfg_attr(test, ts(rename = "Piece"))]
pub(crate) struct PieceView {
    pub side: SideName,
    pub is_king: bool,
    /// A piece of a named kind has that name.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    pub kind: Option<String>,
    /// Lists the rest of its column, from the top down.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    pub under: Option<Vec<PieceView>>,
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
#[cfg_attr(test, ts(rename = "Variant"))]
pub(crate) struct VariantView {
    pub title: String,
    pub about: String,
    pub figure: Figure,
    pub is_numeric: bool,
    pub has_stacks: bool,
    /// These sides start with men in hand.
    pub sides_with_hands: Vec<SideName>,
    /// Says whether a piece captures by approach or withdrawal.
    pub takes_by_steps: bool,
    pub first: SideName,
    pub has_parent: bool,
    /// These sides can have a king on the board while the game goes on.
    pub sides_with_kings: Vec<SideName>,
    pub named_kinds: Vec<NamedKind>,
    /// Each playable square has its name in the variant's notation.
    pub squares: IndexMap<String, String>,
    pub rules: Vec<Paragraph>,
}

/// A named kind is one that a `piece` block adds, as one side has it.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct NamedKind {
    pub side: SideName,
    pub name: String,
    pub letter: char,
    /// The outline is an SVG path around the origin, within 24 units each way.
    pub outline: &'static str,
}

impl Request for GameState {
    type Reply = View;

    fn answer(self, _: &Workspace) -> Result<View> {
        let Replayed {
            mut game,
            moves,
            cut,
        } = self.whole_game()?;
        while game.moves().len() > self.ply {
            game.undo();
        }
        let position = game.position();
        let start = game.start();
        let ply = game.moves().len();
        let numbered = |(plies, played): (usize, &Route)| NumberedMove {
            text: played.to_string(),
            number: start
                .move_number(self.earlier_plies as usize + plies)
                .to_string(),
        };
        let placed = |(square, top): (Square, Piece)| {
            let under: Vec<PieceView> = position
                .column(square)
                .skip(1)
                .map(|piece| PieceView::new(piece, game.variant()))
                .collect();
            let under = Some(under).filter(|under| !under.is_empty());
            (
                square.to_string(),
                PieceView {
                    under,
                    ..PieceView::new(top, game.variant())
                },
            )
        };
        let outcome = game.outcome();
        let is_at_limit = matches!(cut, Some(Cut::Limit(_)));
        Ok(View {
            variant: game.variant().into(),
            line: moves.iter().enumerate().map(numbered).collect(),
            notice: cut.as_ref().map(Cut::message),
            is_at_limit,
            ply,
            fen: position.written_fen(),
            position: position.fen(),
            start_fen: start.fen(),
            side: position.side_to_move().into(),
            pieces: position.pieces().map(placed).collect(),
            hands: Hands {
                white: position.in_hand(Side::White),
                black: position.in_hand(Side::Black),
            },
            offenders: position
                .offenders()
                .map(|square| square.to_string())
                .collect(),
            last: moves[..ply].last().map(reply::Move::from),
            routes: if outcome.is_some() || (is_at_limit && ply == moves.len()) {
                Vec::new()
            } else {
                routes(position)?
            },
            outcome: outcome.map(|outcome| outcome.describe(game.variant().rules_of_play())),
        })
    }
}

impl PieceView {
    fn new(piece: Piece, variant: &Variant) -> Self {
        Self {
            side: piece.side().into(),
            is_king: piece.is_king(),
            kind: piece
                .kind
                .is_named()
                .then(|| variant.kind_name(piece).to_owned()),
            under: None,
        }
    }
}

impl From<&Variant> for VariantView {
    fn from(variant: &Variant) -> Self {
        let rules = variant.rules();
        let named = |square: Square| (square.to_string(), variant.square_name(square));
        let named_kind = |(side, kind): (Side, Kind)| {
            Some(NamedKind {
                side: side.into(),
                name: rules.play.kinds.name(kind).to_owned(),
                letter: rules.play.letter_of(Piece { side, kind })?,
                outline: outline(kind)?,
            })
        };
        let sides = || Side::BOTH.into_iter();
        let with_hands = sides().filter(|&side| rules.play.hand.men.of(side) > 0);
        let with_kings = sides().filter(|&side| rules.play.king_can_move(side));
        Self {
            title: rules.labels.title.clone(),
            about: rules.labels.about.clone(),
            figure: Figure::new(&rules.play),
            is_numeric: rules.notation.squares == SquareNames::Numeric,
            has_stacks: rules.play.has_stacks(),
            sides_with_hands: with_hands.map(SideName::from).collect(),
            takes_by_steps: rules.play.takes_by_steps(),
            first: rules.play.first.into(),
            has_parent: variant.files().len() > 1,
            named_kinds: rules.play.each_piece().filter_map(named_kind).collect(),
            sides_with_kings: with_kings.map(SideName::from).collect(),
            squares: rules.play.board.squares().map(named).collect(),
            rules: Paragraph::all(rules),
        }
    }
}
