//! Draws a position for a terminal.

mod canvas;
mod hexagons;
mod points;
mod squares;

use std::collections::BTreeSet;

use anstyle::{Ansi256Color, Style};
use canvas::Canvas;

use crate::{
    Piece, Position, Route, Side, Square,
    diagnostics::or_list,
    rules::{Board, Kind, Pattern, SquareNames},
};

mod paint {
    use anstyle::Ansi256Color;

    pub const LIGHT: Ansi256Color = Ansi256Color(223);
    pub const DARK: Ansi256Color = Ansi256Color(137);
    /// On a plain board the two shades only help the eye along a line.
    pub const SHADES: [Ansi256Color; 2] = [DARK, Ansi256Color(173)];
    pub const MOVED: Ansi256Color = Ansi256Color(71);
    pub const TAKEN: Ansi256Color = Ansi256Color(167);
    pub const LINE: Ansi256Color = Ansi256Color(237);
    pub const WHITE: Ansi256Color = Ansi256Color(231);
    pub const BLACK: Ansi256Color = Ansi256Color(16);
}

/// No more men in hand than this are drawn.
const MOST_MEN_DRAWN: usize = 24;

pub(crate) struct Diagram<'a> {
    pub position: &'a Position,
    pub last_move: Option<&'a Route>,
    pub bottom: Side,
    pub has_colour: bool,
}

impl Diagram<'_> {
    pub const KEY: &'static str = "w and b are men, W and B kings. The last move left *, ended in \
                                   [ ], and took the pieces on x.";
    pub const COLOUR_KEY: &'static str = "○ and ● are men, ♔ and ♚ kings. The last move is green, \
                                          and the pieces that it took are red.";

    pub const STACKS_KEY: &'static str = "A number is a column's height, and + is ten or more. Its \
        pieces are listed beside the board, from the top down.";

    /// Draws the board with coordinates, and beside it the squares' numbers if moves use those.
    pub fn draw(&self) -> String {
        let board = match self.board().pattern {
            Pattern::Checkered | Pattern::Mirrored | Pattern::Plain => self.draw_squares(),
            Pattern::Alquerque | Pattern::Drawn => self.draw_points(),
            Pattern::Hexagonal => self.draw_hexagons(),
        };
        board + &self.key_to_pieces() + &self.key_to_markings() + &self.hands()
    }

    /// Gives a line that explains the letters of named kinds and the mark of an offender, if there are any.
    fn key_to_pieces(&self) -> String {
        let rules = self.position.variant().rules_of_play();
        let meaning = |&kind: &Kind| {
            let [white, black] = Side::each(|side| rules.letter_of(Piece { side, kind }));
            let letters = or_list(BTreeSet::from_iter(white.into_iter().chain(black)));
            white.map(|_| format!("{letters} is {}", rules.kinds.one(kind)))
        };
        let mut meanings = Vec::from_iter(rules.kinds.named().iter().filter_map(meaning));
        meanings.extend(
            self.position
                .offenders()
                .next()
                .map(|_| "~ may be huffed".to_owned()),
        );
        key_line(&meanings)
    }

    /// Gives the sign of a named crowning square or of a goal, and what it means.
    fn marking(&self, square: Square) -> Option<(char, &'static str)> {
        let rules = self.position.variant().rules_of_play();
        let crowning = match rules.named_crowning(square)[..] {
            [] => None,
            [Side::White] if rules.has_kinds() => Some(('^', "crowns a White piece")),
            [Side::Black] if rules.has_kinds() => Some(('v', "crowns a Black piece")),
            _ if rules.has_kinds() => Some(('=', "crowns a piece of each side")),
            [Side::White] => Some(('^', "crowns White's men")),
            [Side::Black] => Some(('v', "crowns Black's men")),
            _ => Some(('=', "crowns both sides' men")),
        };
        let goal = match rules.goal_of(square)[..] {
            [] => None,
            [Side::White] => Some(('>', "is White's goal")),
            [Side::Black] => Some(('<', "is Black's goal")),
            _ => Some(('%', "is both sides' goal")),
        };
        goal.or(crowning)
    }

    /// Gives a line that explains the signs of marked squares, if the board has any.
    fn key_to_markings(&self) -> String {
        let signs = self.board().squares().filter_map(|it| self.marking(it));
        let meanings: Vec<String> = BTreeSet::from_iter(signs)
            .into_iter()
            .map(|(sign, meaning)| format!("{sign} {meaning}"))
            .collect();
        key_line(&meanings)
    }

    /// Gives a line that shows the men in hand, if there are any.
    fn hands(&self) -> String {
        let hand = |side| {
            let men = usize::from(self.position.in_hand(side));
            let row: String = vec![self.sign(Piece::man(side)); men.min(MOST_MEN_DRAWN)]
                .into_iter()
                .collect();
            let style = self.painted(Self::ink(Some(Piece::man(side))), paint::DARK);
            let more = if men > MOST_MEN_DRAWN { "..." } else { "" };
            (men > 0)
                .then(|| format!("    {side} has {men} in hand: {style}{row}{style:#}{more}\n"))
        };
        Side::BOTH.into_iter().filter_map(hand).collect()
    }

    fn board(&self) -> Board {
        self.position.variant().rules_of_play().board
    }

    /// Gives the place of `square` from the left and from the top, as the board is turned.
    fn place(&self, square: Square) -> (usize, usize) {
        let board = self.board();
        let (across, level) = board.as_drawn(square);
        let (x, y) = match self.bottom {
            Side::White => (across, board.levels() - 1 - level),
            Side::Black => (board.width - 1 - across, level),
        };
        (x.into(), y.into())
    }

    /// Writes the numbers beside the board, laid out as the squares' contents `start`.
    fn add_numbers(&self, canvas: &mut Canvas, start: impl Fn(Square) -> (usize, usize)) {
        let variant = self.position.variant();
        if variant.notation().squares == SquareNames::Numeric {
            let shift = canvas.width();
            for square in self.board().squares() {
                let (x, y) = start(square);
                let number = format!("{:>3}", variant.square_name(square));
                canvas.write((x + shift, y), &number, Style::new());
            }
        }
    }

    /// Writes a square's sign, and the height of a column or the letter of a named kind. It is three
    /// letters wide, or four for either of those in brackets.
    fn contents(&self, square: Square) -> String {
        let is_last = |is_there: &dyn Fn(&Route) -> bool| self.last_move.is_some_and(is_there);
        let marking = self.marking(square).map(|(sign, _)| sign);
        let sign = match self.position.piece_at(square) {
            Some(piece) => self.sign(piece),
            None if self.is_taken(square) => 'x',
            None if !self.has_colour && is_last(&|last| last.from() == square) => '*',
            None if let Some(sign) = marking => sign,
            // A dot would be lost among the dots of a curve.
            None if self.board().is_drawn() => '+',
            None if self.has_colour && self.board().pattern == Pattern::Alquerque => '·',
            None if self.has_colour => ' ',
            None => '.',
        };
        let named = self
            .position
            .piece_at(square)
            .filter(|piece| piece.kind.is_named());
        let detail = match self.position.column(square).count() {
            0 | 1 => String::from_iter(
                named.and_then(|it| self.position.variant().rules_of_play().letter_of(it)),
            ),
            height @ 2..=9 => height.to_string(),
            _ => "+".to_owned(),
        };
        let offence = self
            .position
            .offenders()
            .any(|it| it == square)
            .then_some('~');
        if !self.has_colour && is_last(&|last| last.as_move().to() == Some(square)) {
            format!("{}{sign}{detail}]", offence.unwrap_or('['))
        } else {
            let lead = offence.or(marking.filter(|&it| it != sign)).unwrap_or(' ');
            format!("{lead}{sign}{detail:1}")
        }
    }

    /// Lists each of `squares` that has a column: its name, and the pieces from the top down.
    fn columns(&self, squares: impl Iterator<Item = Square>) -> String {
        let column = |square| {
            let signs = self.position.column(square).map(|piece| {
                let style = self.painted(Self::ink(Some(piece)), paint::DARK);
                format!("{style}{}{style:#}", self.sign(piece))
            });
            let name = self.position.variant().square_name(square);
            format!("{name} {}", signs.collect::<String>())
        };
        let tall = squares.filter(|&square| self.position.column(square).nth(1).is_some());
        tall.map(column).collect::<Vec<_>>().join("   ")
    }

    /// Gives the canvas as text, with each square's column spelled out on the line where it
    /// `start`s.
    fn finish(&self, mut canvas: Canvas, start: impl Fn(Square) -> (usize, usize)) -> String {
        self.add_numbers(&mut canvas, &start);
        let mut squares = Vec::from_iter(self.board().squares());
        squares.sort_by_key(|&square| start(square));
        canvas.text(|y| self.columns(squares.iter().copied().filter(|&it| start(it).1 == y)))
    }

    fn is_taken(&self, square: Square) -> bool {
        self.last_move.is_some_and(|last| {
            let mv = last.as_move();
            last.captured()
                .chain(mv.huffed())
                .chain(mv.bonus())
                .any(|it| it == square)
        })
    }

    /// Gives the style for the contents of a square whose usual colour is `ground`.
    fn style(&self, square: Square, ground: Ansi256Color) -> Style {
        let ink = Self::ink(self.position.piece_at(square));
        let style = self.painted(ink, self.ground(square, ground));
        if self.has_colour { style.bold() } else { style }
    }

    fn ink(piece: Option<Piece>) -> Ansi256Color {
        match piece.map(Piece::side) {
            Some(Side::White) => paint::WHITE,
            _ => paint::BLACK,
        }
    }

    fn ground(&self, square: Square, usual: Ansi256Color) -> Ansi256Color {
        if self
            .last_move
            .is_some_and(|last| last.path().any(|it| it == square))
        {
            paint::MOVED
        } else if self.is_taken(square) {
            paint::TAKEN
        } else {
            usual
        }
    }

    fn painted(&self, ink: Ansi256Color, ground: Ansi256Color) -> Style {
        let colour = |colour: Ansi256Color| self.has_colour.then_some(colour.into());
        Style::new().fg_color(colour(ink)).bg_color(colour(ground))
    }

    /// Gives the sign of a man or a king. A named kind has the man's, before its letter.
    fn sign(&self, piece: Piece) -> char {
        let piece = if piece.is_king() {
            piece
        } else {
            Piece::man(piece.side)
        };
        // The sides differ in shape as well as colour, which is lost when a board is copied.
        if self.has_colour {
            [['○', '♔'], ['●', '♚']][piece.side as usize][piece.kind as usize]
        } else {
            piece.letter()
        }
    }
}

fn key_line(meanings: &[String]) -> String {
    match meanings {
        [] => String::new(),
        _ => format!("    {}\n", meanings.join(", ")),
    }
}
