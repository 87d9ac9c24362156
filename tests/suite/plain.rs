//! A move generator that goes square by square and shares nothing with the real one.

use std::collections::{BTreeMap, BTreeSet};

/// Column and row, from 0.
pub type Square = (i32, i32);

pub fn name((column, row): Square) -> String {
    format!("{}{}", char::from(b'a' + column as u8), row + 1)
}

pub struct PieceRules {
    /// Each step as White sees it, and whether it flies.
    pub moves: Vec<(Square, bool)>,
    pub captures: Vec<(Square, bool)>,
    pub landing: &'static str,
    pub targets: &'static str,
    pub value: u64,
}

pub struct Rules {
    pub width: i32,
    pub height: i32,
    pub pattern: &'static str,
    pub goal: &'static str,
    /// The man's, then the king's.
    pub pieces: [PieceRules; 2],
    pub streak: Option<u32>,
    pub obligation: &'static str,
    pub continuation: &'static str,
    pub removal: &'static str,
    pub reversal: &'static str,
    pub priority: Vec<&'static str>,
    pub zone: i32,
    pub timing: &'static str,
}

#[derive(Clone, Copy)]
pub struct Piece {
    pub is_white: bool,
    pub is_king: bool,
}

#[derive(Clone, Default)]
pub struct Board {
    pub pieces: BTreeMap<Square, Piece>,
    pub is_white_to_move: bool,
    /// Black's, then White's: the king's square and its moves in a row.
    pub streaks: [Option<(Square, u32)>; 2],
}

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub struct Route {
    pub from: Square,
    pub to: Square,
    pub crowns: bool,
    /// Each piece taken, and the direction of the jump.
    pub jumps: Vec<(Square, Square)>,
}

impl Rules {
    pub fn is_playable(&self, (column, row): Square) -> bool {
        let is_on_board = (0..self.width).contains(&column) && (0..self.height).contains(&row);
        is_on_board
            && (self.pattern == "plain"
                || ((column + row) % 2 == 0) == (self.pattern == "checkered"))
    }

    pub fn crowns(&self, is_white: bool, (_, row): Square) -> bool {
        self.timing != "never"
            && if is_white {
                row >= self.height - self.zone
            } else {
                row < self.zone
            }
    }

    fn line(&self, from: Square, (right, up): Square, is_white: bool) -> Vec<Square> {
        let sign = if is_white { 1 } else { -1 };
        let squares = (1..16).map(|distance| {
            (
                from.0 + sign * right * distance,
                from.1 + sign * up * distance,
            )
        });
        squares.filter(|&square| self.is_playable(square)).collect()
    }

    pub fn routes(&self, board: &Board) -> BTreeSet<Route> {
        if self.goal == "first-king" && board.pieces.values().any(|piece| piece.is_king) {
            return BTreeSet::new();
        }
        let own = || {
            board
                .pieces
                .iter()
                .filter(|(_, piece)| piece.is_white == board.is_white_to_move)
        };
        let mut routes = BTreeSet::new();
        for (&from, piece) in own() {
            routes.extend(
                self.jump_on(
                    board,
                    &Route {
                        from,
                        to: from,
                        crowns: false,
                        jumps: Vec::new(),
                    },
                    piece.is_king,
                )
                .1,
            );
        }
        for criterion in &self.priority {
            let best = routes
                .iter()
                .map(|route| self.merit(board, route, criterion))
                .max();
            routes.retain(|route| Some(self.merit(board, route, criterion)) == best);
        }
        if routes.is_empty() || self.obligation == "optional" {
            own().for_each(|(&from, &piece)| routes.extend(self.quiet_moves(board, from, piece)));
        }
        routes
    }

    pub fn moves(&self, board: &Board) -> BTreeSet<Route> {
        let without_order = |mut route: Route| {
            route.jumps.iter_mut().for_each(|jump| jump.1 = (0, 0));
            route.jumps.sort();
            route
        };
        self.routes(board).into_iter().map(without_order).collect()
    }

    fn quiet_moves(&self, board: &Board, from: Square, piece: Piece) -> Vec<Route> {
        if self
            .streak
            .is_some_and(|limit| board.streaks[usize::from(piece.is_white)] == Some((from, limit)))
        {
            return Vec::new();
        }
        let destinations = self.pieces[usize::from(piece.is_king)]
            .moves
            .iter()
            .flat_map(|&(step, flies)| {
                let line = self.line(from, step, piece.is_white).into_iter();
                line.take_while(|square| !board.pieces.contains_key(square))
                    .take(if flies { 16 } else { 1 })
            });
        destinations
            .map(|to| Route {
                from,
                to,
                crowns: !piece.is_king && self.crowns(piece.is_white, to),
                jumps: Vec::new(),
            })
            .collect()
    }

    /// Whether the piece can jump again, and the complete captures that go on from `so_far`.
    fn jump_on(&self, board: &Board, so_far: &Route, as_king: bool) -> (bool, Vec<Route>) {
        let (is_white, piece) = (board.is_white_to_move, &self.pieces[usize::from(as_king)]);
        let is_taken = |square: &Square| so_far.jumps.iter().any(|(taken, _)| taken == square);
        let is_empty = |square: &Square| {
            !board.pieces.contains_key(square)
                || *square == so_far.from
                || (self.removal == "immediate" && is_taken(square))
        };
        let (mut can_jump, mut routes) = (false, Vec::new());
        for &(step, flies) in &piece.captures {
            let turns_back = so_far
                .jumps
                .last()
                .is_some_and(|&(_, last)| last == (-step.0, -step.1));
            let line = self.line(so_far.to, step, is_white);
            let Some(distance) = line.iter().position(|square| !is_empty(square)) else {
                continue;
            };
            let (victim, prey) = (line[distance], board.pieces[&line[distance]]);
            let is_prey = prey.is_white != is_white
                && !is_taken(&victim)
                && !(prey.is_king && piece.targets == "men");
            if !is_prey || (distance > 0 && !flies) || (turns_back && self.reversal == "forbidden")
            {
                continue;
            }
            let reach = if flies && piece.landing != "behind" {
                16
            } else {
                1
            };
            let must_stop_behind = piece.landing == "behind-last"
                || (piece.landing == "behind-last-king" && prey.is_king);
            let (mut goes_on, mut stops) = (false, Vec::new());
            for (index, &to) in line[distance + 1..]
                .iter()
                .take_while(|square| is_empty(square))
                .take(reach)
                .enumerate()
            {
                can_jump = true;
                let is_in_zone = !as_king && self.crowns(is_white, to);
                let crowns = so_far.crowns || (is_in_zone && self.timing != "at-rest");
                let route = Route {
                    to,
                    crowns,
                    jumps: [&so_far.jumps[..], &[(victim, step)]].concat(),
                    ..*so_far
                };
                if !(is_in_zone && self.timing == "ends-move") {
                    let (can, longer) = self.jump_on(
                        board,
                        &route,
                        as_king || (is_in_zone && self.timing == "immediate"),
                    );
                    goes_on |= can;
                    routes.extend(longer);
                }
                if index == 0 || !must_stop_behind {
                    stops.push(Route {
                        crowns: crowns || is_in_zone,
                        ..route
                    });
                }
            }
            if !goes_on || self.continuation == "optional" {
                routes.extend(stops);
            }
        }
        (can_jump, routes)
    }

    fn merit(&self, board: &Board, route: &Route, criterion: &str) -> u64 {
        let kinds = route
            .jumps
            .iter()
            .map(|(square, _)| u64::from(board.pieces[square].is_king));
        match criterion {
            "most-pieces" => route.jumps.len() as u64,
            "most-kings" => kinds.sum(),
            "most-value" => kinds.map(|kind| self.pieces[kind as usize].value).sum(),
            "with-king" => board.pieces[&route.from].is_king.into(),
            "with-man" => (!board.pieces[&route.from].is_king).into(),
            _ => kinds
                .zip((0..64).rev())
                .map(|(kind, place)| kind << place)
                .sum(),
        }
    }

    pub fn play(&self, board: &Board, route: &Route) -> Board {
        let mut next = Board {
            is_white_to_move: !board.is_white_to_move,
            ..board.clone()
        };
        let piece = next.pieces.remove(&route.from).unwrap();
        next.pieces
            .retain(|square, _| route.jumps.iter().all(|(taken, _)| taken != square));
        next.pieces.insert(
            route.to,
            Piece {
                is_king: piece.is_king || route.crowns,
                ..piece
            },
        );
        let streak = &mut next.streaks[usize::from(piece.is_white)];
        let before = streak
            .filter(|&(square, _)| square == route.from)
            .map_or(0, |(_, moves)| moves);
        *streak = (piece.is_king && route.jumps.is_empty()).then_some((route.to, before + 1));
        for is_white in [false, true] {
            let has_man = next
                .pieces
                .values()
                .any(|piece| piece.is_white == is_white && !piece.is_king);
            let has_king = |square| {
                next.pieces
                    .get(&square)
                    .is_some_and(|piece| piece.is_white == is_white)
            };
            next.streaks[usize::from(is_white)]
                .take_if(|(square, _)| !has_man || !has_king(*square));
        }
        next
    }

    pub fn perft(
        &self,
        board: &Board,
        depth: u32,
        list: fn(&Self, &Board) -> BTreeSet<Route>,
    ) -> u64 {
        let moves = list(self, board);
        if depth == 1 {
            moves.len() as u64
        } else {
            moves
                .iter()
                .map(|it| self.perft(&self.play(board, it), depth - 1, list))
                .sum()
        }
    }
}
