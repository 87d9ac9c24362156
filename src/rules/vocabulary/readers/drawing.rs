//! Reads the `lines` of a drawn board.

use crate::{
    diagnostics::{Code, Diagnostic, Span, grouped, nearest, quote},
    rules::{
        model::{
            Choice, Drawing, Figure, Flaw, Line, MAX_LINES_AT_POINT, MAX_STRETCHES, Square, Stroke,
        },
        vocabulary::Values,
    },
    syntax::TokenKind,
};

const FORMS: &str = "write a line as `a1-c3`, with bends as `f5-c4-c1`, or many as `grid a1-e5`";

impl Drawing {
    /// Reads the lines. After an error it keeps the strokes that could be read, for a sketch.
    pub fn read(&mut self, values: &mut Values<'_>) -> Option<()> {
        *self = Self::default();
        let are_all_read = values.list_or_none(|values| {
            let stroke = Stroke::read(values)?;
            if self.strokes.len() <= MAX_STRETCHES {
                self.strokes.push(stroke);
            }
            Some(())
        });
        match Line::all_of(&self.strokes) {
            Ok(lines) => self.lines = lines,
            Err(flaw) if are_all_read.is_some() => {
                return values.fail(flaw_error(&self.strokes, flaw));
            }
            Err(_) => {}
        }
        are_all_read.map(|_| ())
    }
}

impl Stroke {
    fn read(values: &mut Values<'_>) -> Option<Self> {
        let start = values.peek();
        let figure: Option<Figure> = values.take_choice();
        // A word may hold the hyphens itself.
        let mut text = values.expect(TokenKind::Word, "a line")?.text.clone();
        while values.take(TokenKind::Range).is_some() {
            text.push('-');
            text += &values.expect(TokenKind::Word, "a square")?.text;
        }
        let span = start?.span.to(&values.last_span());
        let square = |name| Square::from_name(name).and_then(|it| Square::new(it.column, it.row));
        let squares = text.split('-').map(|name| square(name).ok_or(name));
        let squares: Vec<Square> = match squares.collect() {
            Ok(squares) => squares,
            Err(name) => return values.fail(not_a_square(name, &span)),
        };
        if let Some(error) = figure.and_then(|figure| misshapen(figure, &squares, &span)) {
            return values.fail(error);
        }
        Some(Self {
            figure,
            squares,
            written_at: Some(span),
        })
    }
}

fn not_a_square(name: &str, span: &Span) -> Diagnostic {
    let span = span.narrowed_to(name);
    let message = format!("{} is not a square of any board", quote(name));
    let error = Diagnostic::error(Code::BadLine, message).at(&span, "not a square");
    match nearest(name, Figure::WORDS.iter().map(|&(word, _)| word)) {
        Some(figure) if figure != name => error.suggest(&span, figure),
        _ => error.help(FORMS),
    }
}

/// Gives the error of a figure whose `corners` cannot hold it.
fn misshapen(figure: Figure, corners: &[Square], span: &Span) -> Option<Diagnostic> {
    let word = figure.word();
    let error =
        |message: String, label: &str| Diagnostic::error(Code::BadLine, message).at(span, label);
    let &[first, last] = corners else {
        let message = format!("`{word}` takes two corners of a rectangle");
        return Some(error(message, "not two squares").help(format!("write `{word} a1-e5`")));
    };
    let (columns, rows) = first.offset_to(last);
    let [width, height] = [columns, rows].map(|it| it.abs() + 1);
    let message = format!("`{word}` cannot fill {width} x {height} squares");
    if width == 1 || height == 1 {
        let help = format!("for one line, leave out `{word}`");
        Some(error(message, "these are not opposite corners").help(help))
    } else if figure != Figure::Grid && (width % 2 == 0 || height % 2 == 0) {
        let help = "give each side an odd number of squares, or draw the diagonals one by one \
                    over a `grid`";
        Some(
            error(
                message,
                "a side is even, so no diagonal would reach some corners",
            )
            .help(help),
        )
    } else {
        None
    }
}

fn flaw_error(strokes: &[Stroke], flaw: Flaw) -> Diagnostic {
    let span = |index: usize| strokes[index].written_at.as_ref();
    let error = |message: String| Diagnostic::error(Code::BadLine, message);
    match flaw {
        Flaw::OnePoint(stroke, square) => error("a line needs two points".to_owned())
            .at(span(stroke), format!("this goes nowhere from {square}"))
            .help(FORMS),
        Flaw::SharedStretch([first, second], [start, end]) => {
            error(format!("the stretch from {start} to {end} is drawn twice"))
                .at(span(second), "drawn again here")
                .at(span(first).filter(|_| first != second), "first here")
                .help("draw it once; lines that meet end to end in a straight line become one")
        }
        Flaw::PointTwice(mut made_of, point) => {
            made_of.sort_unstable();
            made_of.dedup();
            let mut error = error(format!("one line passes {point} twice"));
            for &stroke in made_of.iter().take(4) {
                let is_alone = made_of.len() == 1;
                error = error.at(
                    span(stroke),
                    if is_alone { "this line" } else { "part of it" },
                );
            }
            error.help(
                "only a ring comes back, to its start; end the line at a bend, and start another",
            )
        }
        Flaw::Crowded(point) => {
            let last = strokes.iter().rposition(|it| it.squares.contains(&point));
            error(format!(
                "the lines at {point} pass the limit of {MAX_LINES_AT_POINT} for one point"
            ))
            .at(span(last.unwrap_or(strokes.len() - 1)), "in these lines")
            .help("draw fewer lines there")
        }
        Flaw::TooLong(stroke) => error(format!(
            "these lines pass the limit of {} stretches",
            grouped(MAX_STRETCHES)
        ))
        .at(span(stroke), "from here on")
        .help("a stretch runs from one square of the paper to the next that its line meets"),
    }
}
