//! Makes random positions that a game of one variant could have.

use fastrand::Rng;

use crate::{
    Piece, Position, Side, Square, Variant,
    jobs::chance,
    rules::{Kind, MAX_STACKED_PIECES},
    table::Bitboard,
};

/// A position whose captures take more jumps than this to list is passed over.
const MAX_JUMPS: u32 = 1 << 9;
const LONGEST_GAME: usize = 150;

/// A sampler gives positions without end. No side has more pieces than it starts with, or a kind
/// that it cannot get.
pub(crate) struct Sampler {
    variant: Variant,
    random: Rng,
    /// For each playing square, lists all of them, the nearest first.
    surroundings: Vec<Vec<Square>>,
    armies: [Army; 2],
    /// Holds a game of random moves, with its length so far.
    game: (Position, usize),
}

/// An army is what one side may have in a position.
struct Army {
    most_pieces: usize,
    kinds: Vec<Kind>,
    /// A man cannot stand on these squares.
    zone: Vec<Square>,
    goal: Vec<Square>,
}

impl Sampler {
    pub fn new(variant: &Variant, seed: u64) -> Self {
        let (variant, rules) = (Self::quick(variant), variant.rules_of_play());
        let squares = Vec::from_iter(rules.board.squares());
        let around = |&centre: &Square| {
            let mut all = squares.clone();
            all.sort_by_key(|&it| {
                let (columns, rows) = centre.offset_to(it);
                columns * columns + rows * rows
            });
            all
        };
        let army = |side| {
            let those = |is_wanted: &dyn Fn(Square) -> bool| {
                Vec::from_iter(rules.board.squares().filter(|&it| is_wanted(it)))
            };
            Army {
                most_pieces: rules.starting_pieces(side),
                kinds: rules.kinds_in_play(side).iter().collect(),
                zone: those(&|it| rules.crowns_on(side, it)),
                goal: those(&|it| rules.goal_of(it).contains(&side)),
            }
        };
        Self {
            random: Rng::with_seed(seed),
            surroundings: squares.iter().map(around).collect(),
            armies: Side::each(army),
            game: (variant.start(), 0),
            variant,
        }
    }

    /// Gives the same variant, which soon gives up on a position that has very many captures.
    /// The sampler's positions are of this form of their variant.
    pub fn quick(variant: &Variant) -> Variant {
        variant.altered_within(MAX_JUMPS, |_| {})
    }

    /// Gives a position of any sort. Most are skirmishes, since most settings are about captures.
    pub fn any(&mut self) -> Position {
        match self.random.u8(..16) {
            0 => self.in_a_game(),
            1 => self.ending(),
            _ => self.skirmish(),
        }
    }

    /// Gives a later position of a game of random moves, or of the next such game.
    pub fn in_a_game(&mut self) -> Position {
        for _ in 0..self.random.u8(1..8) {
            let (position, plies) = &self.game;
            let goes_on = *plies < LONGEST_GAME && position.result().is_none();
            let moves = position.moves().unwrap_or_default();
            self.game = match chance::choice(&moves, &mut self.random).filter(|_| goes_on) {
                Some(mv) => (position.after(mv), plies + 1),
                None => (self.variant.start(), 0),
            };
        }
        self.game.0.clone()
    }

    /// Gives a few pieces of the side to move, among more of the other's.
    pub fn skirmish(&mut self) -> Position {
        let mover = self.side();
        let room = self.below(44) + 4;
        let mut area = self.area(room);
        let most_own = [1, 2, 3, 6][self.below(4)];
        let own = self.below(most_own) + 1;
        let enemies = self.below((area.len() / 2).clamp(1, 14)) + 1;

        let mut position = Position::from_pieces(&self.variant, mover, Vec::new());
        self.scatter(&mut position, mover, own, &mut area);
        self.scatter(&mut position, mover.opponent(), enemies, &mut area);
        self.with_the_rest(position)
    }

    /// Gives a position in which the game may be over: by the numbers of pieces, by pieces on
    /// their goals, or for want of room.
    pub fn ending(&mut self) -> Position {
        let mover = self.side();
        let mut position = Position::from_pieces(&self.variant, mover, Vec::new());
        let room = self.below(self.surroundings.len()) + 3;
        let mut area = self.area(room);
        for side in [mover, mover.opponent()] {
            let army = &self.armies[side as usize];
            let (mut goal, most) = (army.goal.clone(), army.most_pieces.max(1));
            chance::shuffle(&mut goal, &mut self.random);
            let pieces = [1, self.below(4) + 1, self.below(most) + 1, most][self.below(4)];
            if !goal.is_empty() && self.random.bool() {
                // One piece may still be on its way.
                let arrived = (pieces - self.below(2)).min(goal.len() - self.below(2));
                self.scatter(&mut position, side, arrived, &mut goal);
                area.splice(0..0, goal);
                self.scatter(&mut position, side, 1, &mut area);
            } else {
                let pieces = pieces.min(area.len().saturating_sub(usize::from(side == mover)));
                self.scatter(&mut position, side, pieces, &mut area);
            }
        }
        self.with_the_rest(position)
    }

    fn below(&mut self, limit: usize) -> usize {
        self.random.u32(..limit as u32) as usize
    }

    fn side(&mut self) -> Side {
        Side::BOTH[self.below(2)]
    }

    /// Gives so many squares that are close together, in a random order.
    fn area(&mut self, squares: usize) -> Vec<Square> {
        let centre = self.below(self.surroundings.len());
        let mut area = Vec::from_iter(self.surroundings[centre].iter().copied().take(squares));
        chance::shuffle(&mut area, &mut self.random);
        area
    }

    /// Puts up to `pieces` of `side` on the last squares of `area`, and takes those out of it.
    fn scatter(
        &mut self,
        position: &mut Position,
        side: Side,
        pieces: usize,
        area: &mut Vec<Square>,
    ) {
        let is_over_with_king = self.variant.rules_of_play().goal.ends_at_first_king();
        let percent_crowned = match is_over_with_king {
            true => 2,
            false => [0, 30, 50, 100][self.below(4)],
        };
        let army = &self.armies[side as usize];
        let placed = |it: &Position| it.state.pieces(side).len() as usize;
        let wanted = (placed(position) + pieces).min(army.most_pieces);
        while placed(position) < wanted
            && let Some(square) = area.pop()
        {
            let (men, crowned) = army.kinds.split_at(usize::from(army.kinds[0] == Kind::Man));
            let is_crowned = self.random.u8(..100) < percent_crowned;
            let kind = match men.first().filter(|_| !army.zone.contains(&square)) {
                Some(man) if !is_crowned || crowned.is_empty() => Some(man),
                _ => chance::choice(crowned, &mut self.random),
            };
            if let Some(&kind) = kind.filter(|_| position.piece_at(square).is_none()) {
                let bit = Bitboard::bit(self.variant.layout().bit(square));
                position.state.put(bit, side, kind);
            }
        }
    }

    /// Adds what else the rules keep in a position: men in hand, columns, a streak or an offender.
    fn with_the_rest(&mut self, mut position: Position) -> Position {
        let variant = self.variant.clone();
        let rules = variant.rules_of_play();
        let pieces = Vec::from_iter(position.pieces());
        let mut spare = Side::each(|side| {
            self.armies[side as usize].most_pieces - position.state.pieces(side).len() as usize
        });

        if rules.has_hand() && self.below(3) == 0 {
            for side in Side::BOTH {
                let most = spare[side as usize].min(rules.hand.men.of(side).into());
                position.state.off_board.hands[side as usize] = self.below(most + 1) as u8;
            }
        }
        if rules.has_stacks() && spare.iter().sum::<usize>() + pieces.len() <= MAX_STACKED_PIECES {
            for &(square, top) in &pieces {
                // A column has its owner's pieces on top, and their prisoners under them.
                let mut under = Vec::new();
                for side in [top.side, top.side.opponent()] {
                    if self.below(4) == 0 && spare[side as usize] > 0 {
                        spare[side as usize] -= 1;
                        under.push(Piece::man(side));
                    }
                }
                position = position.with_piles([(square, under.into_iter().collect())]);
            }
        }
        if let Some(&(square, piece)) = chance::choice(&pieces, &mut self.random) {
            let streak = rules
                .streak
                .map(|it| it.saturating_sub(self.random.u16(..3)));
            if let Some(moves @ 1..) = streak {
                position = position.with_streak(square, moves as u8);
            }
            let mover = position.side_to_move();
            if rules.refuse_offender(Some(piece), mover, "").is_ok() && self.random.bool() {
                position = position.with_offenders(&[square]);
            }
        }
        position
    }
}
