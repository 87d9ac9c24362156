//! A move generator that goes square by square and shares nothing with the real one.

use std::collections::{BTreeMap, BTreeSet};

use crate::{plain_lines::Lines, plain_results::Reach};

/// Two of the letters are also those of columns, and one is the sign of a capture.
pub const LETTERS: [&str; 6] = ["", "K", "D", "X", "A", "V"];
pub const KINDS: [&str; 6] = ["man", "king", "duke", "ox", "archer", "viper"];

/// Column and row, from 0.
pub type Square = (i32, i32);

pub fn name((column, row): Square) -> String {
    format!("{}{}", char::from(b'a' + column as u8), row + 1)
}

/// A step as White sees it, and the word before its direction, if it has one, such as `flying`.
pub type Way = (Square, &'static str);

#[derive(Clone, PartialEq)]
pub struct PieceRules {
    pub moves: Vec<Way>,
    pub captures: Vec<Way>,
    pub landing: &'static str,
    /// The kinds that it cannot take.
    pub spared: Vec<usize>,
    pub value: u64,
    pub hops: &'static str,
    pub takes: &'static str,
    pub range: Option<usize>,
    /// The kind that it becomes, and on which of its own rows, or else on capture.
    pub becomes: Option<(usize, Option<i32>)>,
    pub taken: Option<usize>,
}

pub struct Rules {
    pub width: i32,
    pub height: i32,
    pub pattern: &'static str,
    pub goal: &'static str,
    pub holes: Vec<Square>,
    /// Black's, then White's: the man's, the king's, then those of the named kinds.
    pub pieces: [Vec<PieceRules>; 2],
    pub streak: Option<u32>,
    pub obligation: &'static str,
    pub continuation: &'static str,
    pub removal: &'static str,
    pub reversal: &'static str,
    pub priority: Vec<&'static str>,
    pub prisoners: &'static str,
    pub bonus: &'static str,
    pub zone: Zone,
    pub timing: &'static str,
    pub lines: Lines,
    /// Black's, then White's.
    pub hands: [usize; 2],
    pub moving: &'static str,
    pub closed_to_hands: Vec<Square>,
    pub turning: &'static str,
    pub revisiting: &'static str,
    pub first: &'static str,
    pub ending: &'static str,
    pub reaches: Vec<Reach>,
    pub reply: &'static str,
    pub blocked: &'static str,
}

pub enum Zone {
    Rows(i32),
    /// Black's, then White's.
    Squares([Vec<Square>; 2]),
}

#[derive(Clone, Copy, PartialEq)]
pub struct Piece {
    pub is_white: bool,
    /// 0 is a man, and 1 a king.
    pub kind: usize,
}

#[derive(Clone, Default)]
pub struct Board {
    pub pieces: BTreeMap<Square, Piece>,
    /// What lies under those, from the top down.
    pub under: BTreeMap<Square, Vec<Piece>>,
    pub is_white_to_move: bool,
    /// Black's, then White's: the king's square and its moves in a row.
    pub streaks: [Option<(Square, u32)>; 2],
    /// Black's, then White's.
    pub hands: [usize; 2],
    pub offenders: BTreeSet<Square>,
}

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub struct Route {
    /// A placing starts where it ends.
    pub from: Square,
    pub to: Square,
    pub crowns: bool,
    /// Each piece taken, and the nearest square that the jump could land on.
    pub jumps: Vec<(Square, Square)>,
    /// For each jump, the kind that it takes.
    pub kinds: Vec<usize>,
    /// The piece that it huffs, or removes as a bonus.
    pub removed: Option<Square>,
    pub is_huff_alone: bool,
    /// The offenders that it leaves.
    pub offenders: BTreeSet<Square>,
}

/// Where a capture in progress has been.
#[derive(Clone)]
struct Trail {
    /// Its start, and each landing.
    stops: Vec<Square>,
    /// The square that it passed last.
    came_from: Option<Square>,
}

/// One jump: the pieces that it takes, and each landing with the square before it.
struct Jump {
    victims: Vec<(Square, Piece)>,
    landings: Vec<(Square, Square)>,
}

impl Route {
    pub fn quiet(from: Square, to: Square, crowns: bool) -> Self {
        Self {
            from,
            to,
            crowns,
            jumps: Vec::new(),
            kinds: Vec::new(),
            removed: None,
            is_huff_alone: false,
            offenders: BTreeSet::new(),
        }
    }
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
        let letter =
            |piece: &Piece| [["b", "B"], ["w", "W"]][usize::from(piece.is_white)][piece.kind];
        let item = |&square: &Square| {
            let under: String = self.column(square)[1..].iter().map(letter).collect();
            let king = LETTERS[self.pieces[&square].kind];
            let mark = if self.offenders.contains(&square) {
                "~"
            } else {
                ""
            };
            let slash = if under.is_empty() { "" } else { "/" };
            format!("{mark}{king}{}{slash}{under}", name(square))
        };
        let [white, black] = [true, false].map(|is_white| {
            let own = squares
                .iter()
                .filter(|it| self.pieces[it].is_white == is_white);
            let men = self.hands[usize::from(is_white)];
            let hand = (men > 0).then(|| format!("@{men}"));
            own.map(item).chain(hand).collect::<Vec<_>>().join(",")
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
            "drawn" => self.lines.has((column, row)),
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

    pub fn crowns(&self, is_white: bool, kind: usize, square: Square) -> bool {
        self.timing != "never"
            && match (self.piece(is_white, kind).becomes, &self.zone) {
                (Some((_, row)), _) => row == Some(self.row_for(is_white, square)),
                _ if kind > 0 => false,
                (_, Zone::Rows(rows)) => self.row_for(is_white, square) > self.height - rows,
                (_, Zone::Squares(lists)) => lists[usize::from(is_white)].contains(&square),
            }
    }

    fn crowned(&self, is_white: bool, kind: usize) -> usize {
        self.piece(is_white, kind)
            .becomes
            .map_or(1, |(next, _)| next)
    }

    fn piece(&self, is_white: bool, kind: usize) -> &PieceRules {
        &self.pieces[usize::from(is_white)][kind]
    }

    /// For each line that leaves `from` in the direction of `step`: the squares ahead, and those behind.
    fn lines(&self, from: Square, step: Square, is_white: bool) -> Vec<[Vec<Square>; 2]> {
        let mut lines = match self.pattern {
            "drawn" => self.lines.through(from),
            _ => vec![[step, (-step.0, -step.1)].map(|it| self.line(from, it, is_white))],
        };
        let sign = if is_white { 1 } else { -1 };
        let has_direction = |next: &Square| {
            (
                sign * (next.0 - from.0).signum(),
                sign * (next.1 - from.1).signum(),
            ) == step
        };
        lines.retain(|[ahead, _]| {
            ahead
                .first()
                .is_some_and(|it| self.pattern != "drawn" || has_direction(it))
        });
        lines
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

    /// The routes that have no huff or bonus. If `is_free`, any capture may be chosen or stopped.
    pub fn bare_routes(&self, board: &Board, is_free: bool) -> BTreeSet<Route> {
        let has_hand = board.hands[usize::from(board.is_white_to_move)] > 0;
        let must_place = has_hand && self.moving == "after";
        let own = || {
            board
                .pieces
                .iter()
                .filter(|(_, piece)| piece.is_white == board.is_white_to_move && !must_place)
        };
        let mut routes = BTreeSet::new();
        for (&from, piece) in own() {
            let trail = Trail {
                stops: vec![from],
                came_from: None,
            };
            routes.extend(
                self.jump_on(
                    board,
                    &Route::quiet(from, from, false),
                    &trail,
                    piece.kind,
                    is_free,
                )
                .1,
            );
        }
        for criterion in self.priority.iter().filter(|_| !is_free) {
            let best = routes
                .iter()
                .map(|route| self.merit(board, route, criterion))
                .max();
            routes.retain(|route| Some(self.merit(board, route, criterion)) == best);
        }
        if routes.is_empty() || self.obligation == "optional" || is_free {
            own().for_each(|(&from, &piece)| routes.extend(self.quiet_moves(board, from, piece)));
            let all =
                (0..self.width).flat_map(|column| (0..self.height).map(move |row| (column, row)));
            let is_open = |it: &Square| {
                has_hand
                    && self.is_playable(*it)
                    && !board.pieces.contains_key(it)
                    && !self.closed_to_hands.contains(it)
            };
            routes.extend(all.filter(is_open).map(|it| Route::quiet(it, it, false)));
        }
        routes
    }

    pub fn moves(&self, board: &Board) -> BTreeSet<Route> {
        let without_order = |mut route: Route| {
            route.jumps.iter_mut().for_each(|jump| jump.1 = (0, 0));
            route.jumps.sort();
            if self.prisoners == "removed" {
                route.kinds.clear();
            }
            route
        };
        let mut results = BTreeSet::new();
        let is_new = |it: &Route| {
            !self.has_removals() || results.insert((it.from, it.to, self.play(board, it).fen()))
        };
        self.routes(board)
            .into_iter()
            .map(without_order)
            .filter(is_new)
            .collect()
    }

    fn quiet_moves(&self, board: &Board, from: Square, piece: Piece) -> Vec<Route> {
        if self
            .streak
            .is_some_and(|limit| board.streaks[usize::from(piece.is_white)] == Some((from, limit)))
        {
            return Vec::new();
        }
        let rules = self.piece(piece.is_white, piece.kind);
        let mut ends = self.hop_ends(board, from, piece);
        for &(step, stride) in &rules.moves {
            for [ahead, _] in self.lines(from, step, piece.is_white) {
                let line = ahead
                    .into_iter()
                    .skip_while(|it| stride == "in-line" && board.pieces.get(it) == Some(&piece));
                ends.extend(line.take_while(|it| !board.pieces.contains_key(it)).take(
                    match stride {
                        "flying" => rules.range.unwrap_or(usize::MAX),
                        "hopping" => 0,
                        _ => 1,
                    },
                ));
            }
        }
        let crowns = |to| self.crowns(piece.is_white, piece.kind, to);
        ends.into_iter()
            .map(|to| Route::quiet(from, to, crowns(to)))
            .collect()
    }

    fn hop_ends(&self, board: &Board, from: Square, piece: Piece) -> BTreeSet<Square> {
        let rules = self.piece(piece.is_white, piece.kind);
        let standing = |square: &Square| board.pieces.get(square).filter(|_| *square != from);
        let is_hurdle = |it: &Piece| {
            !rules.hops.starts_with(if it.is_white == piece.is_white {
                "enemy"
            } else {
                "own"
            })
        };
        let (mut ends, mut left) = (BTreeSet::new(), vec![from]);
        while let Some(at) = left.pop() {
            for &(step, _) in rules.moves.iter().filter(|it| it.1 == "hopping") {
                for [ahead, _] in self.lines(at, step, piece.is_white) {
                    if let [over, to, ..] = ahead[..]
                        && standing(&over).is_some_and(is_hurdle)
                        && standing(&to).is_none()
                        && ends.insert(to)
                        && !rules.hops.ends_with("once")
                    {
                        left.push(to);
                    }
                }
            }
        }
        ends.remove(&from);
        ends
    }

    /// The jumps that can follow `so_far`.
    fn jumps(&self, board: &Board, so_far: &Route, trail: &Trail, piece: &PieceRules) -> Vec<Jump> {
        let is_white = board.is_white_to_move;
        let times_taken = |square: Square| so_far.jumps.iter().filter(|it| it.0 == square).count();
        let is_lifted = |square| {
            let stays = |it: &Piece| self.piece(it.is_white, it.kind).taken.is_some();
            self.removal == "immediate" && !board.pieces.get(&square).is_some_and(stays)
        };
        let range = piece.range.unwrap_or(usize::MAX);
        let standing = |square: Square| {
            let gone = if is_lifted(square) {
                times_taken(square)
            } else {
                0
            };
            board
                .column(square)
                .get(gone)
                .copied()
                .filter(|_| square != so_far.from)
        };
        let is_empty = |square: &&Square| standing(**square).is_none();
        let prey = |&square: &Square| {
            let it = standing(square)
                .filter(|it| it.is_white != is_white && !piece.spared.contains(&it.kind))?;
            (is_lifted(square) || times_taken(square) == 0).then_some((square, it))
        };
        let mut jumps = Vec::new();
        for &(step, manner) in &piece.captures {
            for [ahead, behind] in self.lines(so_far.to, step, is_white) {
                let gap = if manner == "flying" {
                    ahead.iter().take(range - 1).take_while(is_empty).count()
                } else {
                    0
                };
                let most = if piece.takes == "line" { usize::MAX } else { 1 };
                let (victims, most, first_landing) = match manner {
                    "approaching" => (&ahead[1..], most, 0),
                    "withdrawing" => (&behind[..], most, 0),
                    _ => (&ahead[gap..], 1, gap + 1),
                };
                let lands_far = manner == "flying" && piece.landing != "behind";
                let passed = [so_far.to].into_iter().chain(ahead.iter().copied());
                let landings = ahead
                    .iter()
                    .zip(passed)
                    .skip(first_landing)
                    .take_while(|(to, _)| is_empty(to));
                let landings = landings.take(if lands_far { range } else { 1 });
                let is_allowed = |(to, _): &(&Square, Square)| {
                    self.revisiting == "allowed" || !trail.stops.contains(to)
                };
                let jump = Jump {
                    victims: victims.iter().map_while(prey).take(most).collect(),
                    landings: landings
                        .filter(is_allowed)
                        .map(|(&to, before)| (to, before))
                        .collect(),
                };
                if !jump.victims.is_empty()
                    && !jump.landings.is_empty()
                    && self.may_follow(trail, &ahead, &behind)
                {
                    jumps.push(jump);
                }
            }
        }
        jumps
    }

    fn may_follow(&self, trail: &Trail, ahead: &[Square], behind: &[Square]) -> bool {
        let Some(came_from) = &trail.came_from else {
            return true;
        };
        let is_turn = behind.first() != Some(came_from);
        self.continuation != "none"
            && self.turning != if is_turn { "forbidden" } else { "required" }
            && (self.reversal == "allowed" || ahead[0] != *came_from)
    }

    /// Whether the piece can jump again, and the complete captures that go on from `so_far`.
    fn jump_on(
        &self,
        board: &Board,
        so_far: &Route,
        trail: &Trail,
        kind: usize,
        is_free: bool,
    ) -> (bool, Vec<Route>) {
        let is_white = board.is_white_to_move;
        let piece = self.piece(is_white, kind);
        let jumps = self.jumps(board, so_far, trail, piece);
        let mut routes = Vec::new();
        for Jump { victims, landings } in &jumps {
            let must_stop_behind = piece.landing == "behind-last"
                || (piece.landing == "behind-last-king" && victims[0].1.kind > 0);
            let (mut goes_on, mut stops) = (false, Vec::new());
            for (index, &(to, came_from)) in landings.iter().enumerate() {
                let is_in_zone = !so_far.crowns && self.crowns(is_white, kind, to);
                let crowns = so_far.crowns || (is_in_zone && self.timing != "at-rest");
                let mut route = Route {
                    to,
                    crowns,
                    ..so_far.clone()
                };
                route
                    .jumps
                    .extend(victims.iter().map(|it| (it.0, landings[0].0)));
                route.kinds.extend(victims.iter().map(|it| it.1.kind));
                if !(is_in_zone && self.timing == "ends-move") {
                    let trail = Trail {
                        stops: [&trail.stops[..], &[to]].concat(),
                        came_from: Some(came_from),
                    };
                    let kind = if is_in_zone && self.timing == "immediate" {
                        self.crowned(is_white, kind)
                    } else {
                        kind
                    };
                    let (can, longer) = self.jump_on(board, &route, &trail, kind, is_free);
                    goes_on |= can;
                    routes.extend(longer);
                }
                if index == 0 || !must_stop_behind {
                    stops.push(Route {
                        crowns: crowns || is_in_zone || matches!(piece.becomes, Some((_, None))),
                        ..route
                    });
                }
            }
            if !goes_on || self.continuation == "optional" || is_free {
                routes.extend(stops);
            }
        }
        (!jumps.is_empty(), routes)
    }

    fn merit(&self, board: &Board, route: &Route, criterion: &str) -> u64 {
        let kinds = route.kinds.iter().map(|&kind| u64::from(kind > 0));
        match criterion {
            "most-pieces" => route.jumps.len() as u64,
            "most-kings" => kinds.sum(),
            "most-value" => route
                .kinds
                .iter()
                .map(|&kind| self.piece(!board.is_white_to_move, kind).value)
                .sum(),
            "with-king" => (board.pieces[&route.from].kind > 0).into(),
            "with-man" => (board.pieces[&route.from].kind == 0).into(),
            _ => kinds
                .zip((0..64).rev())
                .map(|(kind, place)| kind << place)
                .sum(),
        }
    }

    pub fn play(&self, board: &Board, route: &Route) -> Board {
        let mut next = Board {
            is_white_to_move: !board.is_white_to_move,
            offenders: route.offenders.clone(),
            ..board.clone()
        };
        if let Some(huffed) = route.removed.filter(|_| self.obligation == "huff") {
            next.put(huffed, &[]);
        }
        if route.is_huff_alone {
            return next;
        }
        let mut column = next.column(route.from);
        if column.is_empty() {
            next.hands[usize::from(board.is_white_to_move)] -= 1;
            column.push(Piece {
                is_white: board.is_white_to_move,
                kind: 0,
            });
        }
        let piece = column[0];
        if route.crowns {
            column[0].kind = self.crowned(piece.is_white, piece.kind);
        }
        next.put(route.from, &[]);
        for &(square, _) in &route.jumps {
            let victim = next.pieces[&square];
            match self.piece(victim.is_white, victim.kind).taken {
                Some(kind) => next.put(square, &[Piece { kind, ..victim }]),
                None => next.put(square, &next.column(square)[1..]),
            }
        }
        if let Some(bonus) = route.removed.filter(|_| self.bonus == "one") {
            next.put(bonus, &[]);
        }
        if self.prisoners == "stacked" {
            let is_white = !piece.is_white;
            column.extend(route.kinds.iter().map(|&kind| Piece { is_white, kind }));
        }
        next.put(route.to, &column);
        let streak = &mut next.streaks[usize::from(piece.is_white)];
        let before = streak
            .filter(|&(square, _)| square == route.from)
            .map_or(0, |(_, moves)| moves);
        let is_counted = self.streak.is_some() && piece.kind == 1 && route.jumps.is_empty();
        *streak = is_counted.then_some((route.to, before + 1));
        for is_white in [false, true] {
            let has_man = next
                .pieces
                .values()
                .any(|piece| piece.is_white == is_white && piece.kind == 0);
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
