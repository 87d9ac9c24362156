//! Describes material: exactly, or as an army that leaves some numbers open.

use std::{fmt, ops::RangeInclusive};

use crate::diagnostics::count;

pub(crate) const MAX_PIECES: u16 = 256;

/// Material counts one side's men and kings.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Material {
    pub(crate) men: u16,
    pub(crate) kings: u16,
}

impl Material {
    /// Makes material of so many men and kings.
    pub fn new(men: u8, kings: u8) -> Self {
        Self {
            men: men.into(),
            kings: kings.into(),
        }
    }

    /// Returns the number of men.
    pub fn men(self) -> u16 {
        self.men
    }

    /// Returns the number of kings.
    pub fn kings(self) -> u16 {
        self.kings
    }

    #[inline]
    pub(crate) fn pieces(self) -> u16 {
        self.men + self.kings
    }
}

impl fmt::Display for Material {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (
            count(self.kings.into(), "king"),
            count(self.men.into(), "man"),
        ) {
            (kings, _) if self.men == 0 => write!(out, "{kings}"),
            (_, men) if self.kings == 0 => write!(out, "{men}"),
            (kings, men) => write!(out, "{kings} and {men}"),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Diagonal {
    Ignored,
    /// A king stands on the long diagonal all through the count.
    Held,
    /// The count starts when a king stands there.
    Reached,
    /// A king holds the long diagonal, as for `Held`, and no other piece stands there.
    Alone,
}

/// An army is a pattern that one side's material may match. A kind that is `None` is absent, unless
/// a total is given.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Army {
    pub(crate) total: Option<RangeInclusive<u16>>,
    pub(crate) kings: Option<RangeInclusive<u16>>,
    pub(crate) men: Option<RangeInclusive<u16>>,
    pub diagonal: Diagonal,
}

impl Army {
    #[inline]
    pub fn matches(&self, material: Material) -> bool {
        let kind_fits = |amount: &Option<RangeInclusive<u16>>, found: u16| match amount {
            Some(amount) => amount.contains(&found),
            None => self.total.is_some() || found == 0,
        };
        self.total
            .as_ref()
            .is_none_or(|total| total.contains(&material.pieces()))
            && kind_fits(&self.kings, material.kings)
            && kind_fits(&self.men, material.men)
    }

    pub fn may_have_king(&self) -> bool {
        self.kings
            .as_ref()
            .map_or(self.total.is_some(), |kings| *kings.end() > 0)
    }

    pub fn fewest_pieces(&self) -> u32 {
        let fewest = |amount: &Option<RangeInclusive<u16>>| {
            amount
                .as_ref()
                .map_or(0, |amount| u32::from(*amount.start()))
        };
        fewest(&self.total).max(fewest(&self.kings) + fewest(&self.men))
    }

    pub fn most_pieces(&self) -> u32 {
        let most = |amount: &Option<RangeInclusive<u16>>| {
            amount.as_ref().map(|amount| u32::from(*amount.end()))
        };
        most(&self.total).unwrap_or(most(&self.kings).unwrap_or(0) + most(&self.men).unwrap_or(0))
    }

    /// Estimates how many losses and crownings would make this army of `material`, if any can.
    pub fn steps_from(&self, material: Material) -> Option<u32> {
        let least =
            |amount: &Option<RangeInclusive<u16>>| amount.as_ref().map_or(0, |it| *it.start());
        let crownings = least(&self.kings).saturating_sub(material.kings);
        let losses = u32::from(material.pieces()).saturating_sub(self.most_pieces());
        let is_possible =
            crownings + least(&self.men) <= material.men && least(&self.total) <= material.pieces();
        is_possible.then_some(losses + u32::from(crownings))
    }
}

pub(super) fn write_amount(amount: &RangeInclusive<u16>, one: &str, many: &str) -> String {
    match (*amount.start(), *amount.end()) {
        (least, most) if least == most => count(least.into(), one),
        (least, MAX_PIECES) => format!("{least}+ {many}"),
        (least, most) => format!("{least}-{most} {many}"),
    }
}

impl fmt::Display for Army {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let part = |amount: &Option<RangeInclusive<u16>>, one: &str, many: &str| {
            amount
                .as_ref()
                .map(|amount| write_amount(amount, one, many))
        };
        let kinds = [
            part(&self.kings, "king", "kings"),
            part(&self.men, "man", "men"),
        ];
        let kinds = kinds
            .into_iter()
            .flatten()
            .collect::<Vec<_>>()
            .join(" and ");
        match part(&self.total, "piece", "pieces") {
            Some(total) if kinds.is_empty() => write!(out, "{total}")?,
            Some(total) => write!(out, "{total} with {kinds}")?,
            None => write!(out, "{kinds}")?,
        }
        out.write_str(match self.diagonal {
            Diagonal::Ignored => "",
            Diagonal::Held => " on long-diagonal",
            Diagonal::Reached => " once on long-diagonal",
            Diagonal::Alone => " alone on long-diagonal",
        })
    }
}
