//! Reads the values of `setup`, `zone` and `holes`.

use crate::{
    diagnostics::{Code, Diagnostic, quote},
    rules::{
        model::{
            Board, Kind, ListItem, ListedSquares, Lists, Piece, Prefix, Region, RulesOfPlay, Setup,
            Shorthand, Side, Square, Zone,
        },
        vocabulary::Values,
    },
    syntax::TokenKind,
};

impl Setup {
    /// Reads a setup, whose pieces have the letters that `play` gives them.
    pub fn read(values: &mut Values<'_>, play: &RulesOfPlay) -> Option<Self> {
        // With nothing but numbers after it, `rows` applies to them all.
        if !values.has_words() && (values.take_word("row") || values.take_word("rows")) {
            values.take(TokenKind::Assign);
            let ranges = values.list(|values| values.range("a row", 1..=Board::MAX_SIZE.into()))?;
            return Some(Self::Rows(
                ranges.into_iter().flatten().map(|row| row as u8).collect(),
            ));
        }
        let [white, black] = Side::each(|side| {
            let prefix = |&kind: &Kind| {
                let column = play.letter_of(Piece { side, kind })? as u8 - b'A';
                Some(Prefix { kind, column })
            };
            Vec::from_iter(play.kinds.all().iter().filter_map(prefix))
        });
        let lists = Lists::read(values, Code::SetupSquare, [&white, &black])?;
        if let Some(home) = lists.items.iter().find(|item| item.is_home()) {
            let error = Diagnostic::error(Code::SetupSquare, "a setup cannot refer to itself")
                .at(home.written_at.as_ref(), "the squares of the setup")
                .help("list the squares, as in `a1-d3` or `rows 1-2`");
            return values.fail(error);
        }
        Some(Self::Squares(lists))
    }
}

impl Zone {
    pub fn read(values: &mut Values<'_>) -> Option<Self> {
        if let Some(word) = values.peek().filter(|it| it.kind == TokenKind::Word) {
            if !Lists::could_start_with(word) {
                let error =
                    Diagnostic::error(Code::Syntax, "expected a number or a list of squares");
                return values.fail(error.at(&word.span, "after `zone`").help(
                    "write `zone 2` for the far two rows, `zone white b8, d8 black a1` for \
                     squares, or `timing never` for no zone",
                ));
            }
            return Lists::read_some(values, Code::ZoneSquare).map(Self::Squares);
        }
        let most = u16::from(Board::MAX_SIZE) - 1;
        values.number("`zone`", 1..=most).map(Self::Rows)
    }
}

impl Lists {
    /// Reads the squares that are taken off a board.
    pub fn read_holes(values: &mut Values<'_>) -> Option<Self> {
        const WRITE_NAMES: &str = "write a letter and a row, as in `holes d4, e5`";
        let mut items: Vec<ListItem> = Vec::new();
        values.list(|values| {
            let mut item = ListItem::read(values, Side::White, Code::HoleSquare, &[Prefix::KING])?;
            item.squares =
                match item.squares {
                    ListedSquares::Unsettled(Shorthand::AlongRow(ends)) => {
                        ListedSquares::Rectangle([*ends.start(), *ends.end()])
                    }
                    ListedSquares::Unsettled(Shorthand::PieceOrColumn {
                        prefix, number, ..
                    }) if let Some(square) = prefix.square(number) => ListedSquares::One(square),
                    ListedSquares::Unsettled(Shorthand::PiecesOrColumn {
                        prefix,
                        ref numbers,
                        ..
                    }) if let [Some(first), Some(last)] =
                        [*numbers.start(), *numbers.end()].map(|it| prefix.square(it)) =>
                    {
                        ListedSquares::Rectangle([first, last])
                    }
                    squares => squares,
                };
            let (what, help) = match item.squares {
                ListedSquares::Named(Region::None) => return Some(()),
                ListedSquares::Unsettled(_) => (
                    "not an algebraic square",
                    format!("a hole has no number: {WRITE_NAMES}"),
                ),
                _ if item.is_home() => ("not known before the holes are", WRITE_NAMES.to_owned()),
                _ if item.piece.is_king() => ("not a square of any board", WRITE_NAMES.to_owned()),
                ListedSquares::One(it) if Square::new(it.column, it.row).is_none() => {
                    ("not a square of any board", WRITE_NAMES.to_owned())
                }
                ListedSquares::One(_) if items.contains(&item) => {
                    ("listed twice", "remove one".to_owned())
                }
                _ => {
                    items.push(item);
                    return Some(());
                }
            };
            let span = item.written_at?;
            let message = format!("{} is {what}", quote(span.text()));
            let error = Diagnostic::error(Code::HoleSquare, message).at(&span, what);
            values.fail(error.help(help))
        })?;
        Some(Self {
            items,
            is_for_both: true,
            ..Self::default()
        })
    }
}
