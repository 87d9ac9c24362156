//! Gives all that it takes to draw a game, and to let someone make its next move.

use indexmap::IndexMap;
use serde::Serialize;

use super::{
    Request, Workspace,
    gallery::Paragraph,
    game_state::{Cut, GameState, Replayed, key},
    reply,
};
use crate::{
    Piece, Position, Route, Side, Square, Variant,
    diagnostics::Result,
    movegen::{self, Distinction, Jump, RouteQuery},
    render::figure::{Figure, SideName},
    rules::SquareNames,
};

/// With more moves than this, each is offered by one of its routes only.
const MANY_MOVES: usize = 100;
/// At most this many routes are offered. Any others can still be typed.
const MAX_OFFERED: usize = 2000;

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
    /// Each playable square has its name in the variant's notation.
    pub squares: IndexMap<String, String>,
    pub rules: Vec<Paragraph>,
}

/// A pickable route is one way to make a move.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct PickableRoute {
    pub key: String,
    pub text: String,
    /// A placing has no start.
    pub from: Option<String>,
    /// Lists, for each step, the squares that it may land on.
    pub steps: Vec<Vec<String>>,
    /// Lists, for each step of a capture, the pieces that it takes.
    pub victims: Vec<Vec<String>>,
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
                .map(PieceView::from)
                .collect();
            let under = Some(under).filter(|under| !under.is_empty());
            (
                square.to_string(),
                PieceView {
                    under,
                    ..top.into()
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

impl From<Piece> for PieceView {
    fn from(piece: Piece) -> Self {
        Self {
            side: piece.side().into(),
            is_king: piece.is_king(),
            under: None,
        }
    }
}

impl From<&Variant> for VariantView {
    fn from(variant: &Variant) -> Self {
        let rules = variant.rules();
        let named = |square: Square| (square.to_string(), variant.square_name(square));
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
            sides_with_kings: with_kings.map(SideName::from).collect(),
            squares: rules.play.board.squares().map(named).collect(),
            rules: Paragraph::all(rules),
        }
    }
}

/// Lists every way to make each legal move.
fn routes(position: &Position) -> Result<Vec<PickableRoute>> {
    let moves = position.routes()?;
    let by_own_route = |legal: &Route| PickableRoute::new(legal, &legal.raw);
    if moves.len() > MANY_MOVES {
        return Ok(moves.iter().take(MAX_OFFERED).map(by_own_route).collect());
    }
    let quiet = moves
        .iter()
        .filter(|legal| !legal.as_move().is_capture())
        .map(by_own_route);
    let captures = position.raw_routes(RouteQuery::one_for_each(Distinction::ListOfLandings))?;
    let captures = captures.iter().filter_map(|route| {
        let legal = moves.iter().find(|legal| legal.raw.mv == route.mv)?;
        Some(PickableRoute::new(legal, route))
    });
    Ok(quiet.chain(captures).take(MAX_OFFERED).collect())
}

impl PickableRoute {
    fn new(legal: &Route, route: &movegen::RawRoute) -> Self {
        let layout = legal.variant.layout();
        let names = |squares| {
            layout
                .squares(squares)
                .map(|square| square.to_string())
                .collect()
        };
        let victims = |jump: &Jump| {
            jump.victims()
                .map(|bit| layout.square(bit).to_string())
                .collect()
        };
        let mut steps: Vec<_> = route
            .jumps
            .iter()
            .map(|jump| names(jump.landings))
            .collect();
        if steps.is_empty() {
            steps.push(vec![legal.to().to_string()]);
        }
        Self {
            key: key(legal),
            text: legal.to_string(),
            from: legal.as_move().from().map(|square| square.to_string()),
            steps,
            victims: route.jumps.iter().map(victims).collect(),
        }
    }
}
