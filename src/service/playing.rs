//! Requests about the game on the board.

use std::time::Duration;

use serde::Deserialize;
use serde_json::{Map, Value, json};

use super::{
    Workbench,
    editing::pointer,
    sheet::{Replayed, Sheet, key},
};
use crate::{
    Position, Variant,
    engine::{Engine, Level},
    explain::{Ruling, why},
    front::json,
    movegen::{Distinction, RouteQuery},
    rules::{Choice, Pattern, SquareNames},
    text::Result,
};

const MOVE_TIME: Duration = Duration::from_secs(1);
/// With more moves than this, each is offered by one of its routes only.
const MANY_MOVES: usize = 100;
/// Any others can still be typed.
const MAX_OFFERED: usize = 2000;

pub(super) fn view(workbench: &Workbench, sheet: Sheet) -> Result<Value> {
    let Replayed { mut game, moves, notice } = sheet.whole_game(workbench)?;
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
        "outcome": outcome.map(|outcome| outcome.describe(game.variant().play())),
    }))
}

fn describe(variant: &Variant) -> Value {
    let rules = variant.rules();
    json!({
        "title": rules.labels.title,
        "about": rules.labels.about,
        "width": variant.width(),
        "height": variant.height(),
        "isPlain": rules.play.board.pattern == Pattern::Plain,
        "isNumeric": rules.notation.squares == SquareNames::Numeric,
        "first": rules.play.first.word(),
        "hasParent": variant.files().len() > 1,
        "squares": rules.play.board.squares().map(|square| (square.to_string(), json!(variant.square_name(square)))).collect::<Map<_, _>>(),
        "rules": rules.describe(),
    })
}

/// Every way to make each legal move. A route's `steps` are the squares that each of its jumps may land on.
fn routes(position: &Position) -> Result<Value> {
    let (layout, moves) = (position.variant().layout(), position.moves()?);
    let mut routes: Vec<_> = moves.iter().map(|legal| (legal, legal.route.clone())).collect();
    if moves.len() <= MANY_MOVES {
        let all = position.routes(RouteQuery::one_for_each(Distinction::ListOfLandings))?;
        routes.retain(|(legal, _)| !legal.ply().is_capture());
        routes.extend(
            all.into_iter()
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
    Ok(match why(position, &request.text)? {
        Ruling::Legal(legal) => json!({ "key": key(&legal) }),
        Ruling::Illegal(refusal) => {
            json!({ "refusal": pointer(refusal.diagnostic(), &variant.resolved().source, Some(variant)) })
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
    let found = Engine::new(game.variant(), level.options(fastrand::u64(..))).search(&game, level.limits(MOVE_TIME))?;
    Ok(json!({ "key": key(&game.position().to_move(&found.line[0])?) }))
}
