//! A move generator that goes square by square and shares nothing with the real one.

use std::collections::{BTreeMap, BTreeSet};

/// Column and row, from 0.
pub type Square = (i32, i32);

pub fn name((column, row): Square) -> String {
    format!("{}{}", char::from(b'a' + column as u8), row + 1)
}

/// A step as White sees it, and the word before its direction: none, `flying` or `in-line`.
pub type Way = (Square, &'static str);

#[derive(Clone)]
pub struct PieceRules {
    pub moves: Vec<Way>,
    pub captures: Vec<Way>,
    pub landing: &'static str,
    pub targets: &'static str,
    pub value: u64,
}

pub struct Rules {
    pub width: i32,
    pub height: i32,
    pub pattern: &'static str,
    pub goal: &'static str,
    pub holes: Vec<Square>,
    /// Black's, then White's: the man's, then the king's.
    pub pieces: [[PieceRules; 2]; 2],
    pub streak: Option<u32>,
    pub obligation: &'static str,
    pub continuation: &'static str,
    pub removal: &'static str,
    pub reversal: &'static str,
    pub priority: Vec<&'static str>,
    pub prisoners: &'static str,
    pub zone: Zone,
    pub timing: &'static str,
}

pub enum Zone {
    Rows(i32),
    /// Black's, then White's.
    Squares([Vec<Square>; 2]),
}

#[derive(Clone, Copy, PartialEq)]
pub struct Piece {
    pub is_white: bool,
    pub is_king: bool,
}

#[derive(Clone, Default)]
pub struct Board {
    pub pieces: BTreeMap<Square, Piece>,
    /// What lies under those, from the top down.
    pub under: BTreeMap<Square, Vec<Piece>>,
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
    /// For each jump, whether it takes a king.
    pub kings: Vec<bool>,
}

impl Board {
    fn column(&self, square: Square) -> Vec<Piece> {
        let under = self.under.get(&square).into_iter().flatten();
        self.pieces
            .get(&square)
            .into_iter()
            .chain(under)
            .copied()
            .collect()
    }

    fn put(&mut self, square: Square, column: &[Piece]) {
        self.pieces.remove(&square);
        self.under.remove(&square);
        if let [top, under @ ..] = column {
            self.pieces.insert(square, *top);
            self.under.insert(square, under.to_vec());
        }
    }

    pub fn fen(&self) -> String {
        let mut squares = Vec::from_iter(self.pieces.keys().copied());
        squares.sort_by_key(|&(column, row)| (row, column));
        let letter = |piece: &Piece| {
            [["b", "B"], ["w", "W"]][usize::from(piece.is_white)][usize::from(piece.is_king)]
        };
        let item = |&square: &Square| {
            let under: String = self.column(square)[1..].iter().map(letter).collect();
            let king = if self.pieces[&square].is_king {
                "K"
            } else {
                ""
            };
            let slash = if under.is_empty() { "" } else { "/" };
            format!("{king}{}{slash}{under}", name(square))
        };
        let [white, black] = [true, false].map(|is_white| {
            let own = squares
                .iter()
                .filter(|it| self.pieces[it].is_white == is_white);
            own.map(item).collect::<Vec<_>>().join(",")
        });
        let streak = |it: Option<(Square, u32)>| {
            it.map_or("0".to_owned(), |(king, moves)| {
                format!("{moves}{}", name(king))
            })
        };
        let streaks = match self.streaks {
            [None, None] => String::new(),
            [black, white] => format!(":+{}+{}", streak(white), streak(black)),
        };
        format!(
            "{}:W{white}:B{black}{streaks}",
            if self.is_white_to_move { "W" } else { "B" }
        )
    }
}

impl Rules {
    pub fn is_playable(&self, (column, row): Square) -> bool {
        let is_in_pattern = match self.pattern {
            "checkered" => (column + row) % 2 == 0,
            "mirrored" => (column + row) % 2 == 1,
            "hexagonal" => (column - row).abs() <= (self.width - 1) / 2,
            _ => true,
        };
        (0..self.width).contains(&column)
            && (0..self.height).contains(&row)
            && is_in_pattern
            && !self.holes.contains(&(column, row))
    }

    /// From 1 at that side's own edge or corner.
    pub fn row_for(&self, is_white: bool, (column, row): Square) -> i32 {
        let (column, row) = if is_white {
            (column + 1, row + 1)
        } else {
            (self.width - column, self.height - row)
        };
        if self.pattern == "hexagonal" {
            column.max(row)
        } else {
            row
        }
    }

    pub fn crowns(&self, is_white: bool, square: Square) -> bool {
        self.timing != "never"
            && match &self.zone {
                Zone::Rows(rows) => self.row_for(is_white, square) > self.height - rows,
                Zone::Squares(lists) => lists[usize::from(is_white)].contains(&square),
            }
    }

    fn piece(&self, is_white: bool, is_king: bool) -> &PieceRules {
        &self.pieces[usize::from(is_white)][usize::from(is_king)]
    }

    fn line(&self, from: Square, step: Square, is_white: bool) -> Vec<Square> {
        let is_diagonal = step.0 != 0 && step.1 != 0;
        let (right, up) = match (self.pattern, step) {
            ("alquerque", _) if is_diagonal && (from.0 + from.1) % 2 == 1 => return Vec::new(),
            ("checkered" | "mirrored", _) if !is_diagonal => (2 * step.0, 2 * step.1),
            ("hexagonal", (0, up)) => (up, up),
            ("hexagonal", (1, 1)) => (1, 0),
            ("hexagonal", (-1, 1)) => (0, 1),
            ("hexagonal", (1, -1)) => (0, -1),
            ("hexagonal", (-1, -1)) => (-1, 0),
            _ => step,
        };
        let sign = if is_white { 1 } else { -1 };
        let squares = (1..16).map(|distance| {
            (
                from.0 + sign * right * distance,
                from.1 + sign * up * distance,
            )
        });
        squares
            .take_while(|&square| self.is_playable(square))
            .collect()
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
                        kings: Vec::new(),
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
            if self.prisoners == "removed" {
                route.kings.clear();
            }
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
        let destinations = self
            .piece(piece.is_white, piece.is_king)
            .moves
            .iter()
            .flat_map(|&(step, reach)| {
                let line = self.line(from, step, piece.is_white).into_iter();
                line.skip_while(move |square| {
                    reach == "in-line" && board.pieces.get(square) == Some(&piece)
                })
                .take_while(|square| !board.pieces.contains_key(square))
                .take(if reach == "flying" { 16 } else { 1 })
            });
        destinations
            .map(|to| Route {
                from,
                to,
                crowns: !piece.is_king && self.crowns(piece.is_white, to),
                jumps: Vec::new(),
                kings: Vec::new(),
            })
            .collect()
    }

    /// Whether the piece can jump again, and the complete captures that go on from `so_far`.
    fn jump_on(&self, board: &Board, so_far: &Route, as_king: bool) -> (bool, Vec<Route>) {
        let is_white = board.is_white_to_move;
        let piece = self.piece(is_white, as_king);
        let is_taken = |square: &Square| so_far.jumps.iter().any(|(taken, _)| taken == square);
        let standing = |square: Square| {
            let jumped = so_far
                .jumps
                .iter()
                .filter(|(taken, _)| *taken == square)
                .count();
            let gone = if self.removal == "immediate" {
                jumped
            } else {
                0
            };
            board
                .column(square)
                .get(gone)
                .copied()
                .filter(|_| square != so_far.from)
        };
        let is_empty = |square: &Square| standing(*square).is_none();
        let (mut can_jump, mut routes) = (false, Vec::new());
        for &(step, reach) in &piece.captures {
            let flies = reach == "flying";
            let turns_back = so_far
                .jumps
                .last()
                .is_some_and(|&(_, last)| last == (-step.0, -step.1));
            let line = self.line(so_far.to, step, is_white);
            let Some(distance) = line.iter().position(|square| !is_empty(square)) else {
                continue;
            };
            let (victim, prey) = (line[distance], standing(line[distance]).unwrap());
            let is_prey = prey.is_white != is_white
                && !(self.removal == "after-move" && is_taken(&victim))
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
                    kings: [&so_far.kings[..], &[prey.is_king]].concat(),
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
        let kinds = route.kings.iter().map(|&is_king| u64::from(is_king));
        match criterion {
            "most-pieces" => route.jumps.len() as u64,
            "most-kings" => kinds.sum(),
            "most-value" => kinds
                .map(|kind| self.piece(!board.is_white_to_move, kind == 1).value)
                .sum(),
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
        let mut column = board.column(route.from);
        let piece = column[0];
        column[0].is_king |= route.crowns;
        next.put(route.from, &[]);
        for &(square, _) in &route.jumps {
            next.put(square, &next.column(square)[1..]);
        }
        if self.prisoners == "stacked" {
            let is_white = !piece.is_white;
            column.extend(
                route
                    .kings
                    .iter()
                    .map(|&is_king| Piece { is_white, is_king }),
            );
        }
        next.put(route.to, &column);
        let streak = &mut next.streaks[usize::from(piece.is_white)];
        let before = streak
            .filter(|&(square, _)| square == route.from)
            .map_or(0, |(_, moves)| moves);
        let is_counted = self.streak.is_some() && piece.is_king && route.jumps.is_empty();
        *streak = is_counted.then_some((route.to, before + 1));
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
