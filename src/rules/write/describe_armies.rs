//! Describes the material of an ending in plain English.

use std::ops::RangeInclusive;

use crate::{
    diagnostics::{and_list, count},
    rules::model::{Armies, Army, Diagonal, Kind, KindNames, MAX_PIECES, Unchanged},
};

type Amount = RangeInclusive<u16>;

impl Armies {
    /// Describes the armies, as in `at least 3 kings against 1 king`.
    pub(super) fn describe(&self, names: &KindNames) -> String {
        self.0
            .each_ref()
            .map(|army| army.describe(names))
            .join(" against ")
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
        format!(
            "{} on the board{kings}",
            so_many(&self.pieces, None, &KindNames::default())
        )
    }
}

impl Army {
    /// Describes the army, as in `at least 3 kings`.
    pub fn describe(&self, names: &KindNames) -> String {
        let mut conditions = Vec::new();
        let pieces: Vec<String> = match &self.total {
            None if self.most_pieces() == 0 => vec!["no pieces at all".to_owned()],

            None => self
                .stated()
                .map(|(kind, amount)| so_many(amount, Some(kind), names))
                .collect(),
            // Such a total only lets in the kinds that are not named.
            Some(total) if self.follows_from_kinds(total) && names.named().is_empty() => {
                let of_kind = |kind: Kind| {
                    let amount = self.kinds[kind as usize].as_ref();
                    so_many(amount.unwrap_or(&(0..=MAX_PIECES)), Some(kind), names)
                };
                [Kind::King, Kind::Man].map(of_kind).into()
            }
            Some(total) => {
                conditions.extend(
                    self.stated()
                        .filter_map(|(kind, amount)| of_them(amount, kind, names)),
                );
                vec![so_many(total, None, names)]
            }
        };
        let pieces = and_list(pieces);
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
        let least: u16 = self.stated().map(|(_, amount)| *amount.start()).sum();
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
fn so_many(amount: &Amount, kind: Option<Kind>, names: &KindNames) -> String {
    let counted = |number: u16| kind.map_or(count(number, "piece"), |it| names.count(number, it));
    let plural = kind.map_or("pieces".to_owned(), |it| names.plural(it));
    match (*amount.start(), *amount.end()) {
        (0, 0) => format!("no {plural}"),
        (0, MAX_PIECES) => format!("any number of {plural}"),
        (least, most) if least == most => counted(least),
        (least, MAX_PIECES) => format!("at least {}", counted(least)),
        (0, most) => format!("at most {}", counted(most)),
        (least, most) => format!("{least} to {}", counted(most)),
    }
}

/// Writes a condition such as `at least 1 of them a king`, unless any number will do.
fn of_them(amount: &Amount, kind: Kind, names: &KindNames) -> Option<String> {
    let (number, last) = match (*amount.start(), *amount.end()) {
        (0, MAX_PIECES) => return None,
        (0, 0) => ("none".to_owned(), 0),
        (least, most) if least == most => (format!("exactly {least}"), least),
        (least, MAX_PIECES) => (format!("at least {least}"), least),
        (0, most) => (format!("at most {most}"), most),
        (least, most) => (format!("{least} to {most}"), most),
    };
    Some(match last {
        1 => format!("{number} of them {}", names.one(kind)),
        _ => format!("{number} of them {}", names.plural(kind)),
    })
}
