//! Requests about the game on the board.

use std::time::{Duration, Instant};

use serde::Deserialize;
use serde_json::{Map, Value, json};

use super::{Workbench, editing::pointer};
use crate::{
    Game, Move, Position, Variant,
    analysis::search::{Engine, Level},
    front::json,
    rules::{Choice, Pattern, SquareNames},
    text::{Code, Diagnostic, Result, grouped},
};

const MAX_PLIES: usize = 2000;
const REPLAY_TIME: Duration = Duration::from_secs(5);
const MOVE_TIME: Duration = Duration::from_secs(1);
/// With more moves than this, each is offered by one of its routes only.
const MANY_MOVES: usize = 100;
/// Any others can still be typed.
const MAX_OFFERED: usize = 2000;

/// A game as the page keeps it. The rules may have changed since its moves were made.
#[derive(Deserialize)]
pub(super) struct Sheet {
    rules: String,
    fen: Option<String>,
    moves: Vec<String>,
    /// How many of the moves are on the board.
    ply: usize,
}

/// As much of a sheet as its rules allow.
struct Replayed {
    game: Game,
    moves: Vec<Move>,
    /// Why the rest is left out.
    notice: Option<String>,
}

impl Sheet {
    fn replay(&self, workbench: &Workbench, plies: usize) -> Result<Replayed> {
        let (variant, started) = (workbench.document.variant(&self.rules)?, Instant::now());
        let start = match self.fen.as_deref().map(|fen| variant.position(fen)).transpose() {
            Ok(start) => start.unwrap_or_else(|| variant.start()),
            Err(error) => {
                return Ok(Replayed {
                    game: Game::new(variant.start()),
                    moves: Vec::new(),
                    notice: Some(error.first().message().to_owned()),
                });
            }
        };
        let mut replayed = Replayed { game: Game::new(start), moves: Vec::new(), notice: None };
        for text in self.moves.iter().take(plies) {
            if replayed.moves.len() >= MAX_PLIES || started.elapsed() > REPLAY_TIME {
                let message = format!(
                    "the game passes the workbench's limit of {} plies, or of five seconds to replay",
                    grouped(MAX_PLIES)
                );
                return Err(Diagnostic::error(Code::OutOfRange, message).into());
            }
            let position = replayed.game.position();
            match position.read_explained(text) {
                Ok(ply) => {
                    replayed.moves.push(position.to_move(&ply)?);
                    replayed.game.push(ply);
                }
                Err(error) => return Ok(Replayed { notice: Some(error.first().message().to_owned()), ..replayed }),
            }
        }
        Ok(replayed)
    }

    /// Up to the position on the board.
    pub fn game(&self, workbench: &Workbench) -> Result<Game> {
        Ok(self.replay(workbench, self.ply)?.game)
    }

    pub fn whole_game(&self, workbench: &Workbench) -> Result<Game> {
        Ok(self.replay(workbench, usize::MAX)?.game)
    }
}

/// Names a move whatever the notation, so that a game outlives a change of it.
pub(super) fn key(played: &Move) -> String {
    played.path().map(|square| square.to_string()).collect::<Vec<_>>().join(if played.ply().is_capture() {
        "x"
    } else {
        "-"
    })
}

pub(super) fn view(workbench: &Workbench, sheet: Sheet) -> Result<Value> {
    let Replayed { mut game, moves, notice } = sheet.replay(workbench, usize::MAX)?;
    while game.plies().len() > sheet.ply {
        game.undo();
    }
    let (position, start, ply) = (game.position(), game.start(), game.plies().len());
    let line = moves
        .iter()
        .enumerate()
        .map(|(plies, played)| json!({ "text": played.to_string(), "number": start.move_number(plies) }));
    let pieces = position
        .pieces()
        .map(|(square, piece)| (square.to_string(), json!({ "side": piece.side().word(), "isKing": piece.is_king() })));
    let outcome = game.outcome()?;
    Ok(json!({
        "variant": describe(game.variant()),
        "line": line.collect::<Value>(),
        "ply": ply,
        "notice": notice,
        "fen": position.written_fen(),
        "startFen": start.fen(),
        "side": position.side_to_move().word(),
        "pieces": pieces.collect::<Map<_, _>>(),
        "last": ply.checked_sub(1).map(|index| json::one_move(&moves[index])),
        "routes": if outcome.is_some() { json!([]) } else { routes(position)? },
        "outcome": outcome.map(|outcome| outcome.describe(game.variant().rules())),
    }))
}

fn describe(variant: &Variant) -> Value {
    let rules = variant.rules();
    json!({
        "title": rules.title,
        "about": rules.about,
        "width": variant.width(),
        "height": variant.height(),
        "isPlain": rules.board.pattern == Pattern::Plain,
        "isNumeric": rules.squares == SquareNames::Numeric,
        "first": rules.first.word(),
        "hasParent": variant.files().len() > 1,
        "squares": rules.board.squares().map(|square| (square.to_string(), json!(variant.square_name(square)))).collect::<Map<_, _>>(),
        "rules": rules.describe(),
    })
}

/// Every way to make each legal move. A route's `steps` are the squares that each of its jumps may land on.
fn routes(position: &Position) -> Result<Value> {
    let (layout, moves) = (position.variant().layout(), position.moves()?);
    let mut routes: Vec<_> = moves.iter().map(|legal| (legal, legal.route.clone())).collect();
    if moves.len() <= MANY_MOVES {
        let all = position
            .routes(|route| Some((route.ply, route.jumps.iter().map(|jump| jump.landing).collect::<Vec<_>>())))?;
        routes.retain(|(legal, _)| !legal.ply().is_capture());
        routes.extend(
            all.into_values()
                .take(MAX_OFFERED)
                .filter_map(|route| Some((moves.iter().find(|legal| *legal.ply() == route.ply)?, route))),
        );
    }
    let entries = routes.into_iter().take(MAX_OFFERED).map(|(legal, route)| {
        let names = |squares| layout.squares(squares).map(|square| square.to_string()).collect::<Vec<_>>();
        let steps: Vec<_> = route.jumps.iter().map(|jump| names(jump.landings)).collect();
        json!({
            "key": key(legal),
            "text": legal.to_string(),
            "from": legal.from().to_string(),
            "steps": if steps.is_empty() { vec![vec![legal.to().to_string()]] } else { steps },
            "captured": route.jumps.iter().map(|jump| layout.square(jump.victim).to_string()).collect::<Vec<_>>(),
        })
    });
    Ok(entries.collect())
}

#[derive(Deserialize)]
pub(super) struct Judge {
    sheet: Sheet,
    text: String,
}

pub(super) fn judge(workbench: &Workbench, request: Judge) -> Result<Value> {
    let game = request.sheet.game(workbench)?;
    let (position, variant) = (game.position(), game.variant());
    Ok(match position.judge(&request.text)? {
        Ok(ply) => json!({ "key": key(&position.to_move(&ply)?) }),
        Err(refusal) => {
            json!({ "refusal": pointer(&refusal.diagnostic(position, &request.text), &variant.resolved().source, Some(variant)) })
        }
    })
}

#[derive(Deserialize)]
pub(super) struct Think {
    sheet: Sheet,
    level: u8,
}

pub(super) fn think(workbench: &Workbench, request: Think) -> Result<Value> {
    let (game, level) = (request.sheet.game(workbench)?, Level(request.level));
    let thought = Engine::new(game.variant(), level.style(fastrand::u64(..))).think(&game, level.limits(MOVE_TIME))?;
    Ok(json!({ "key": key(&game.position().to_move(&thought.line[0])?) }))
}
