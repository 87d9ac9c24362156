//! Defines all that decides which moves are legal and how a game ends.

use std::collections::BTreeSet;

use super::{
    Becomes, Blocked, Board, Bonus, Continuation, Criterion, Drawing, Duty, Ending, Goal, Hand,
    Hops, Kind, KindNames, Landing, Lists, MaterialWin, Pattern, Permission, Piece, PieceBlock,
    PieceBlocks, PieceRules, Pieces, PrisonerRule, Range, Reach, Removal, Reply, Reversal, Setup,
    Side, Square, SquareSet, Takes, Timing, Turning, Unchanged, Zone,
};

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct RulesOfPlay {
    pub board: Board,
    /// The board's holes follow from this list.
    pub listed_holes: Lists,
    pub drawing: Drawing,
    pub setup: Setup,
    pub first: Side,
    pub goal: Goal,

    pub hand: Hand,

    pub kinds: KindNames,
    pub pieces: PieceBlocks,
    pub streak: Option<u16>,

    pub obligation: Duty,
    pub continuation: Continuation,
    pub removal: Removal,
    pub reversal: Reversal,
    pub turning: Turning,
    pub revisiting: Permission,
    pub priority: Vec<Criterion>,
    pub prisoners: PrisonerRule,
    pub bonus: Bonus,

    pub zone: Zone,
    pub timing: Timing,

    pub wins: Vec<MaterialWin>,
    pub reaches: Vec<Reach>,
    pub reply: Reply,
    pub blocked: Blocked,

    pub repetition: Option<u16>,
    pub no_progress: Option<u16>,
    pub kings_only: Option<u16>,
    pub endings: Vec<Ending>,
    pub unchanged: Vec<Unchanged>,
}

impl Default for RulesOfPlay {
    /// Gives the language's defaults. Required settings hold placeholders that validation never
    /// lets out.
    fn default() -> Self {
        Self {
            board: Board {
                width: Board::MAX_SIZE,
                height: Board::MAX_SIZE,
                pattern: Pattern::Plain,
                holes: SquareSet::default(),
                points: SquareSet::default(),
            },
            drawing: Drawing::default(),
            listed_holes: Lists::default(),
            setup: Setup::Rows(BTreeSet::new()),
            first: Side::White,
            goal: Goal::Normal,
            hand: Hand::default(),
            kinds: KindNames::default(),
            pieces: PieceBlocks::default(),
            streak: None,
            obligation: Duty::Mandatory,
            continuation: Continuation::Mandatory,
            removal: Removal::AfterMove,
            reversal: Reversal::Forbidden,
            turning: Turning::Allowed,
            revisiting: Permission::Allowed,
            priority: Vec::new(),
            prisoners: PrisonerRule::Removed,
            bonus: Bonus::None,
            zone: Zone::Rows(1),
            timing: Timing::EndsMove,
            wins: Vec::new(),
            reaches: Vec::new(),
            reply: Reply::None,
            blocked: Blocked::AsGoal,
            repetition: None,
            no_progress: None,
            kings_only: None,
            endings: Vec::new(),
            unchanged: Vec::new(),
        }
    }
}

impl RulesOfPlay {
    pub fn piece(&self, side: Side, kind: Kind) -> PieceRules {
        self.rules_of(Pieces::of(side, kind))
    }

    /// Returns the block that outranks any other for these pieces.
    pub fn piece_mut(&mut self, side: Side, kind: Kind) -> &mut PieceBlock {
        self.pieces.block_mut(Pieces::of(side, kind))
    }

    pub fn rules_of(&self, pieces: Pieces) -> PieceRules {
        self.pieces.resolve(pieces, &self.board, &self.kinds)
    }

    /// Lists each side with each kind of the game.
    pub fn each_piece(&self) -> impl Iterator<Item = (Side, Kind)> + use<> {
        let kinds = self.kinds.all();
        Side::BOTH
            .into_iter()
            .flat_map(move |side| kinds.iter().map(move |&kind| (side, kind)))
    }

    /// Lists the rules of each side's pieces.
    pub fn all_pieces(&self) -> impl Iterator<Item = PieceRules> {
        self.each_piece().map(|(side, kind)| self.piece(side, kind))
    }

    /// Gives the capital that goes before the square of `piece` in a setup and a FEN. A man has none.
    pub fn letter_of(&self, piece: Piece) -> Option<char> {
        match piece.kind {
            Kind::Man => None,
            Kind::King => Some('K'),
            kind => self.pieces.letter(Pieces::of(piece.side, kind)),
        }
    }

    /// Finds the kind of `side` that has this capital for its letter.
    pub fn kind_with_letter(&self, side: Side, letter: char) -> Option<Kind> {
        let has_letter = |&kind: &Kind| self.letter_of(Piece { side, kind }) == Some(letter);
        self.kinds.all().iter().copied().find(has_letter)
    }

    /// Returns whether both sides' pieces of this kind follow the same rules.
    pub fn is_shared(&self, kind: Kind) -> bool {
        self.piece(Side::White, kind) == self.piece(Side::Black, kind)
    }

    pub fn has_stacks(&self) -> bool {
        self.prisoners == PrisonerRule::Stacked
    }

    /// Returns whether `piece` can stand on `square`. A man cannot stand where it would have been
    /// crowned, unless these rules may leave it there uncrowned.
    pub fn can_stand_on(&self, piece: Piece, square: Square) -> bool {
        !piece.is_man()
            || !self.crowns_on(piece.side, square)
            || self.has_stacks()
            || self.lets_men_stand_in_zone()
    }

    /// Returns whether a man may start in its own crowning zone, or come to stand there.
    pub fn lets_men_stand_in_zone(&self) -> bool {
        self.has_hand() || self.has_kinds() || self.has_range()
    }

    /// Returns whether a man of `side` is crowned on `square`.
    pub fn crowns_on(&self, side: Side, square: Square) -> bool {
        self.changes_on(side, Kind::Man, square)
    }

    /// Returns whether the men of `side` are crowned as `promotion { zone }` says.
    pub fn follows_promotion_zone(&self, side: Side) -> bool {
        self.becomes(Pieces::of(side, Kind::Man)).0 == Becomes::Nothing
    }

    /// Gives the sides that have a piece crowned on `square`, if the rules name the square. A board
    /// marks those, since no player could guess them. The far row of a `becomes` needs no mark.
    pub fn named_crowning(&self, square: Square) -> Vec<Side> {
        let crowns = |&side: &Side| {
            let is_named = |kind| match self.becomes(Pieces::of(side, kind)) {
                (Becomes::Nothing, _) => matches!(self.zone, Zone::Squares(_)),
                (_, zone) => !zone
                    .squares(self.board, side)
                    .eq(Zone::Rows(1).squares(self.board, side)),
            };
            self.kinds
                .all()
                .iter()
                .any(|&kind| self.changes_on(side, kind, square) && is_named(kind))
        };
        Side::BOTH.into_iter().filter(crowns).collect()
    }

    /// Returns whether `side` has a crowning zone.
    pub fn can_crown(&self, side: Side) -> bool {
        self.has_zone(side, Kind::Man)
    }

    /// Returns whether a game from the setup can give a king a turn.
    pub fn kings_can_move(&self) -> bool {
        self.has_turns(Kind::King)
    }

    /// Returns whether a game from the setup can give a piece of `kind` a turn.
    pub fn has_turns(&self, kind: Kind) -> bool {
        Side::BOTH
            .into_iter()
            .any(|side| self.gets_turn(side, kind))
    }

    /// Returns whether a game from the setup can give a king of `side` a turn.
    pub fn king_can_move(&self, side: Side) -> bool {
        self.gets_turn(side, Kind::King)
    }

    /// Returns whether a game from the setup can give a piece of this side and kind a turn.
    pub fn gets_turn(&self, side: Side, kind: Kind) -> bool {
        match kind {
            Kind::Man => true,
            Kind::King if self.goal.ends_at_first_king() => false,
            _ => self.kinds_of(side).has(kind),
        }
    }

    /// Returns whether some piece of `side` that can get a turn has rules that `are_wanted`.
    fn has_piece(&self, side: Side, are_wanted: impl Fn(PieceRules) -> bool) -> bool {
        let mut kinds = self.kinds.all().iter();
        kinds.any(|&kind| are_wanted(self.piece(side, kind)) && self.gets_turn(side, kind))
    }

    /// Returns whether `side` can ever have a piece that jumps.
    pub fn can_capture(&self, side: Side) -> bool {
        self.has_piece(side, |it| !it.captures.is_empty())
    }

    /// Returns whether a piece may leave its line between two jumps.
    pub fn can_turn(&self) -> bool {
        self.continuation != Continuation::None && self.turning != Turning::Forbidden
    }

    /// Returns whether some piece captures by approach or withdrawal.
    pub fn takes_by_steps(&self) -> bool {
        self.all_pieces().any(|it| it.captures.takes_by_steps())
    }

    /// Returns whether one step can take several pieces.
    pub fn takes_lines(&self) -> bool {
        self.all_pieces()
            .any(|it| it.captures.takes_by_steps() && it.takes == Takes::Line)
    }

    /// Returns whether a quiet move and a capture can pass the same landing squares.
    pub fn has_twin_moves(&self) -> bool {
        self.board.is_drawn() || self.all_pieces().any(|it| it.moves.hops())
    }

    /// Returns whether a line of `win { }` can end a game while there are moves to make.
    pub fn has_win_lines(&self) -> bool {
        !(self.wins.is_empty() && self.reaches.is_empty())
    }

    /// Returns whether a side that has pieces and no move loses.
    pub fn is_blocked_lost(&self) -> bool {
        match self.blocked {
            Blocked::AsGoal => self.goal.for_the_blocked() == Blocked::Loses,
            blocked => blocked == Blocked::Loses,
        }
    }

    /// Returns whether every move is a capture, as in Konane.
    pub fn has_only_captures(&self) -> bool {
        let can_move = |side| self.has_piece(side, |it| !it.moves.is_empty());
        !self.has_hand() && !Side::BOTH.into_iter().any(can_move)
    }

    /// Gives the side that has one move to equal a `reach`, if one has.
    pub fn replier(&self) -> Option<Side> {
        (self.reply == Reply::Allowed).then_some(self.first.opponent())
    }

    /// Gives the sides that win by standing on `square`.
    pub fn goal_of(&self, square: Square) -> Vec<Side> {
        let is_goal = |&side: &Side| {
            self.reaches
                .iter()
                .any(|it| it.has(&self.board, side, square))
        };
        Side::BOTH.into_iter().filter(is_goal).collect()
    }

    pub fn has_draw_rule(&self) -> bool {
        self.repetition
            .or(self.no_progress)
            .or(self.kings_only)
            .is_some()
            || !self.endings.is_empty()
            || !self.unchanged.is_empty()
    }

    /// Returns the same moves and wins, and no rule that draws.
    pub fn without_draws(&self) -> Self {
        Self {
            repetition: None,
            no_progress: None,
            kings_only: None,
            endings: Vec::new(),
            unchanged: Vec::new(),
            ..self.clone()
        }
    }

    /// Returns the same moves and wins from any position, with nothing said of where games start.
    pub fn without_start_or_draws(&self) -> Self {
        let Self { setup, first, .. } = Self::default();
        Self {
            setup,
            // The reply to a `reach` belongs to the second player.
            first: if self.reply == Reply::Allowed {
                self.first
            } else {
                first
            },
            ..self.without_draws()
        }
    }

    /// Returns the same game, with settings that can have no effect put back to their defaults.
    pub fn without_idle_settings(&self) -> Self {
        let mut play = self.clone();
        for pieces in Pieces::all_of(&self.kinds) {
            let flies_by_it = |side| {
                let is_outranked = pieces.side.is_none()
                    && self
                        .pieces
                        .block(Pieces::of(side, pieces.kind))
                        .landing
                        .is_some();
                !is_outranked && self.piece(side, pieces.kind).captures.flies()
            };
            let rules = || pieces.sides().map(|side| self.piece(side, pieces.kind));
            let block = play.pieces.block_mut(pieces);
            block.hops.take_if(|_| !rules().any(|it| it.moves.hops()));
            block
                .takes
                .take_if(|_| !rules().any(|it| it.captures.takes_by_steps()));
            block.range.take_if(|_| !rules().any(|it| it.flies()));
            block.landing.take_if(|_| !pieces.sides().any(flies_by_it));
            block
                .value
                .take_if(|_| !self.priority.contains(&Criterion::MostValue));
        }
        if !Side::BOTH
            .into_iter()
            .any(|side| self.follows_promotion_zone(side))
        {
            play.zone = Self::default().zone;
        }
        if play.reaches.is_empty() {
            play.reply = Reply::None;
        }
        if play.blocked == play.goal.for_the_blocked() {
            play.blocked = Blocked::AsGoal;
        }
        if !play.has_hand() {
            play.hand = Hand::default();
        }
        if play.continuation == Continuation::None {
            (play.turning, play.revisiting) = (Turning::Allowed, Permission::Allowed);
        }
        if play.removal == Removal::AfterMove || !play.can_turn() {
            play.reversal = Reversal::Forbidden;
        }
        play
    }

    /// Returns a form that is equal for two files that describe one game in different words.
    pub fn canonical(&self) -> Self {
        let play = self.without_idle_settings();
        let mut blocks = PieceBlocks::default();
        for pieces in Pieces::all_of(&self.kinds) {
            // The block for both sides is as White has it.
            let own = Pieces::of(pieces.side.unwrap_or(Side::White), pieces.kind);
            let mut piece = play.rules_of(own);
            if !piece.captures.flies() {
                piece.landing = Landing::Anywhere;
            }
            if !piece.moves.hops() {
                piece.hops = Hops::DEFAULT;
            }
            if !piece.captures.takes_by_steps() {
                piece.takes = Takes::One;
            }
            if !piece.flies() {
                piece.range = Range::ANY;
            }
            let zone = play.becomes(own).1.mapped(self.board, |square| square);
            *blocks.block_mut(pieces) = PieceBlock::stating(piece, play.pieces.letter(own), zone);
        }
        Self {
            pieces: blocks,
            listed_holes: Lists::default(),
            drawing: self.drawing.canonical(),
            hand: play.canonical_hand(),
            reaches: self
                .reaches
                .iter()
                .map(|it| it.mapped(self.board, |square| square))
                .collect(),
            setup: self.setup.by_squares(self.board),
            zone: play.zone.canonical(self.board),
            ..play
        }
    }
}
