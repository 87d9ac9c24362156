//! Describes the material of an ending in plain English.

use std::ops::RangeInclusive;

use crate::{
    diagnostics::count,
    rules::model::{Armies, Army, Diagonal, MAX_PIECES, Unchanged},
};

type Amount = RangeInclusive<u16>;

impl Armies {
    /// Describes the armies, as in `at least 3 kings against 1 king`.
    pub(super) fn describe(&self) -> String {
        format!("{} against {}", self.0[0].describe(), self.0[1].describe())
    }
}

impl Unchanged {
    /// Describes the condition, as in `4 to 5 pieces on the board and kings on both sides`.
    pub(super) fn describe(&self) -> String {
        let kings = if self.needs_kings {
            " and kings on both sides"
        } else {
            ""
        };
        format!("{} on the board{kings}", so_many(&self.pieces, "piece"))
    }
}

impl Army {
    fn describe(&self) -> String {
        let kinds = [(&self.kings, "king"), (&self.men, "man")];
        let stated = kinds
            .into_iter()
            .filter_map(|(amount, noun)| Some((amount.as_ref()?, noun)));
        let mut conditions = Vec::new();
        let pieces: Vec<String> = match &self.total {
            None => stated.map(|(amount, noun)| so_many(amount, noun)).collect(),
            // Such a total only lets in the kind that is not named.
            Some(total) if self.follows_from_kinds(total) => {
                let of_kind = |(amount, noun): (&Option<Amount>, _)| {
                    so_many(amount.as_ref().unwrap_or(&(0..=MAX_PIECES)), noun)
                };
                kinds.map(of_kind).into()
            }
            Some(total) => {
                conditions.extend(stated.filter_map(|(amount, noun)| of_them(amount, noun)));
                vec![so_many(total, "piece")]
            }
        };
        let pieces = pieces.join(" and ");
        if let Some(position) = self.diagonal.describe() {
            if self.most_pieces() == 1 && conditions.is_empty() {
                return format!("{pieces} {position}");
            }
            conditions.push(format!("with a king {position}"));
        }
        if conditions.is_empty() {
            pieces
        } else {
            format!("{pieces} ({})", conditions.join(", "))
        }
    }

    fn follows_from_kinds(&self, total: &Amount) -> bool {
        let kinds = [&self.kings, &self.men].into_iter().flatten();
        let least: u16 = kinds.map(|amount| *amount.start()).sum();
        *total.end() == MAX_PIECES && least > 0 && *total.start() <= least
    }
}

impl Diagonal {
    fn describe(self) -> Option<&'static str> {
        match self {
            Self::Ignored => None,
            Self::Held => Some("on the long diagonal"),
            Self::Reached => Some("that has reached the long diagonal"),
            Self::Alone => Some("alone on the long diagonal"),
        }
    }
}

/// Writes an amount: `1 king`, `at least 2 men`, `1 to 3 pieces`.
fn so_many(amount: &Amount, noun: &str) -> String {
    let counted = |number: u16| count(number.into(), noun);
    match (*amount.start(), *amount.end()) {
        (0, 0) => format!("no {}", plural(noun)),
        (0, MAX_PIECES) => format!("any number of {}", plural(noun)),
        (least, most) if least == most => counted(least),
        (least, MAX_PIECES) => format!("at least {}", counted(least)),
        (0, most) => format!("at most {}", counted(most)),
        (least, most) => format!("{least} to {}", counted(most)),
    }
}

/// Writes a condition such as `at least 1 of them a king`, unless any number will do.
fn of_them(amount: &Amount, noun: &str) -> Option<String> {
    let (number, last) = match (*amount.start(), *amount.end()) {
        (0, MAX_PIECES) => return None,
        (0, 0) => ("none".to_owned(), 0),
        (least, most) if least == most => (format!("exactly {least}"), least),
        (least, MAX_PIECES) => (format!("at least {least}"), least),
        (0, most) => (format!("at most {most}"), most),
        (least, most) => (format!("{least} to {most}"), most),
    };
    Some(match last {
        1 => format!("{number} of them a {noun}"),
        _ => format!("{number} of them {}", plural(noun)),
    })
}

fn plural(noun: &str) -> String {
    if noun == "man" {
        "men".to_owned()
    } else {
        format!("{noun}s")
    }
}
