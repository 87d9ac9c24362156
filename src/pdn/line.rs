//! Gathers a game's main line, or a variation, for the parser.
//!
//! Nothing is dropped here but move numbers that prove to be such. All other text is an item, so
//! that it is written again.

use std::ops::Range;

use super::{Item, lexer::skip_space};

const LARGEST_FIRST_NUMBER: usize = 100_000;

#[derive(Default)]
pub(super) struct ParsedLine {
    /// Its bracket opens at this offset.
    pub start: usize,
    pub items: Vec<Item>,
    pub strays: Vec<Range<usize>>,
    pub has_moves: bool,
    pub has_signless_moves: bool,
    /// This number was written before the first move.
    pub first_number: Option<usize>,
    numbers: Numbers,
    /// A pending number stays among the items, as a comment, unless a move comes next.
    pending: Option<PendingNumber>,
}

#[derive(Clone, Copy, Default)]
struct Numbers {
    last: Option<usize>,
    moves_since: usize,
    /// This number was out of sequence. If the next follows on from it, the sequence has really
    /// jumped.
    odd: Option<usize>,
}

struct PendingNumber {
    item: usize,
    value: usize,
}

impl ParsedLine {
    pub fn variation(&self, start: usize) -> Self {
        Self {
            start,
            numbers: self.numbers,
            ..Self::default()
        }
    }

    /// Says whether a move could have this number here.
    pub fn expects_number(&self, value: usize) -> bool {
        let Numbers {
            last,
            moves_since,
            odd,
        } = self.numbers;
        let last = last.unwrap_or(0);
        (last.saturating_sub(1)..=last + 1 + moves_since / 2).contains(&value)
            || odd.is_some_and(|odd| odd + 1 == value)
    }

    pub fn has_numbers(&self) -> bool {
        self.numbers.last.is_some()
    }

    /// Says whether the last number has had fewer than its two moves.
    pub fn is_move_due(&self) -> bool {
        self.pending.is_some() || (self.numbers.last.is_some() && self.numbers.moves_since < 2)
    }

    pub fn add_number(&mut self, value: usize, span: Range<usize>) {
        self.pending = Some(PendingNumber {
            item: self.items.len(),
            value,
        });
        self.items.push(Item::Comment(span));
    }

    pub fn add_move(&mut self, span: Range<usize>) {
        if let Some(PendingNumber { item, value }) = self.pending.take() {
            let is_first = self.numbers.last.is_none() && self.numbers.moves_since == 0;
            if self.expects_number(value) || (is_first && value < LARGEST_FIRST_NUMBER) {
                self.items.remove(item);
                self.numbers = Numbers {
                    last: Some(value),
                    ..Numbers::default()
                };
                self.first_number = self
                    .first_number
                    .or(Some(value).filter(|&value| !self.has_moves && value > 0));
            } else {
                self.numbers.odd = Some(value).filter(|&value| value < LARGEST_FIRST_NUMBER);
            }
        }
        self.numbers.moves_since += 1;
        self.has_moves = true;
        self.items.push(Item::Move(span));
    }

    pub fn add_setup(&mut self, span: Range<usize>) {
        self.numbers = Numbers::default();
        self.pending = None;
        self.has_moves = true;
        self.items.push(Item::Setup(span));
    }

    /// Gives the part of `text` between the last item and `offset`, if that item is stray words.
    pub fn gap_after_stray<'a>(&self, text: &'a str, offset: usize) -> Option<&'a str> {
        match (self.items.last()?, self.strays.last()?) {
            (Item::Comment(comment), stray) if comment == stray => Some(&text[stray.end..offset]),
            _ => None,
        }
    }

    /// Adds stray words, and joins them to the stray words or the number just before them.
    pub fn add_stray(&mut self, text: &str, mut span: Range<usize>) {
        let follows_number = self
            .pending
            .take()
            .is_some_and(|number| number.item + 1 == self.items.len());
        if self
            .gap_after_stray(text, span.start)
            .is_some_and(|gap| skip_space(gap).is_empty())
        {
            self.items.pop();
            span.start = self
                .strays
                .pop()
                .map_or(span.start, |earlier| earlier.start);
        } else if follows_number && let Some(Item::Comment(number)) = self.items.pop() {
            span.start = number.start;
        }
        self.items.push(Item::Comment(span.clone()));
        self.strays.push(span);
    }
}
