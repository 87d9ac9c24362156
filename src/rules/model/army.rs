//! Describes material: exactly, or as an army that leaves some numbers open.

use std::{cmp::Ordering, fmt, ops::RangeInclusive};

use super::{Kind, KindNames};

pub(crate) const MAX_PIECES: u16 = 256;

/// Material counts one side's pieces of each kind. It displays a named kind as `piece`, and
/// [`Variant::describe_material`](crate::Variant::describe_material) gives the name.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Material {
    pub(crate) men: u16,
    pub(crate) kings: u16,
    pub(crate) named: [u16; Kind::NAMED.len()],
}

impl Material {
    /// Makes material of so many men and kings.
    pub fn new(men: u8, kings: u8) -> Self {
        Self {
            men: men.into(),
            kings: kings.into(),
            ..Self::default()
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
        let [third, fourth, fifth, sixth] = self.named;
        self.men + self.kings + third + fourth + fifth + sixth
    }

    #[inline]
    pub(crate) fn of(self, kind: Kind) -> u16 {
        match kind {
            Kind::Man => self.men,
            Kind::King => self.kings,
            _ => self.named[kind as usize - Kind::BOTH.len()],
        }
    }

    #[inline]
    pub(crate) fn of_mut(&mut self, kind: Kind) -> &mut u16 {
        match kind {
            Kind::Man => &mut self.men,
            Kind::King => &mut self.kings,
            _ => &mut self.named[kind as usize - Kind::BOTH.len()],
        }
    }
}

impl Ord for Material {
    /// Compares the men, and then each further kind. The solver looks up its tables by this.
    #[inline]
    fn cmp(&self, other: &Self) -> Ordering {
        match (self.men, self.kings).cmp(&(other.men, other.kings)) {
            Ordering::Equal if self.named != other.named => self.named.cmp(&other.named),
            order => order,
        }
    }
}

impl PartialOrd for Material {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl fmt::Display for Material {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(&KindNames::default().material(*self))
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
    /// Has one entry for each `Kind`.
    pub(crate) kinds: [Option<RangeInclusive<u16>>; Kind::COUNT],
    pub diagonal: Diagonal,
}

impl Army {
    #[inline]
    pub fn matches(&self, material: Material) -> bool {
        let kind_fits = |kind: Kind| match &self.kinds[kind as usize] {
            Some(amount) => amount.contains(&material.of(kind)),
            None => self.total.is_some() || material.of(kind) == 0,
        };
        self.total
            .as_ref()
            .is_none_or(|total| total.contains(&material.pieces()))
            && kind_fits(Kind::King)
            && kind_fits(Kind::Man)
            && Kind::NAMED.into_iter().all(kind_fits)
    }

    /// Lists the kinds that it counts, with the men last.
    pub fn stated(&self) -> impl Iterator<Item = (Kind, &RangeInclusive<u16>)> {
        let kinds = Kind::ALL.into_iter().zip(&self.kinds).rev();
        kinds.filter_map(|(kind, amount)| Some((kind, amount.as_ref()?)))
    }

    /// Gives the fewest pieces of `kind` that it can have.
    #[inline]
    pub fn least(&self, kind: Kind) -> u16 {
        self.kinds[kind as usize]
            .as_ref()
            .map_or(0, |amount| *amount.start())
    }

    pub fn may_have_king(&self) -> bool {
        let kings = self.kinds[Kind::King as usize].as_ref();
        kings.map_or(self.total.is_some(), |kings| *kings.end() > 0)
    }

    pub fn fewest_pieces(&self) -> u32 {
        let of_kinds = self
            .stated()
            .map(|(_, amount)| u32::from(*amount.start()))
            .sum();
        self.total
            .as_ref()
            .map_or(0, |total| u32::from(*total.start()))
            .max(of_kinds)
    }

    #[inline]
    pub fn most_pieces(&self) -> u32 {
        match &self.total {
            Some(total) => u32::from(*total.end()),
            None => self
                .kinds
                .iter()
                .flatten()
                .map(|amount| u32::from(*amount.end()))
                .sum(),
        }
    }

    /// Estimates how many losses and crownings would make this army of `material`, if any can.
    #[inline]
    pub fn steps_from(&self, material: Material) -> Option<u32> {
        let mut crownings = self.least(Kind::King).saturating_sub(material.kings);
        let mut surplus = 0;
        for kind in Kind::NAMED {
            if let Some(amount) = &self.kinds[kind as usize] {
                crownings += amount.start().saturating_sub(material.of(kind));
                surplus += u32::from(material.of(kind).saturating_sub(*amount.end()));
            }
        }
        let losses = u32::from(material.pieces())
            .saturating_sub(self.most_pieces())
            .max(surplus);
        let least = self.total.as_ref().map_or(0, |total| *total.start());
        let is_possible =
            crownings + self.least(Kind::Man) <= material.men && least <= material.pieces();
        is_possible.then_some(losses + u32::from(crownings))
    }

    /// Writes it as a rule file does.
    pub fn written(&self, names: &KindNames) -> String {
        let part = |(kind, amount)| write_amount(amount, names.name(kind), &names.plural(kind));
        let kinds = Vec::from_iter(self.stated().map(part)).join(" and ");
        let pieces = match self
            .total
            .as_ref()
            .map(|it| write_amount(it, "piece", "pieces"))
        {
            Some(total) if kinds.is_empty() => total,
            Some(total) => format!("{total} with {kinds}"),
            None => kinds,
        };
        pieces
            + match self.diagonal {
                Diagonal::Ignored => "",
                Diagonal::Held => " on long-diagonal",
                Diagonal::Reached => " once on long-diagonal",
                Diagonal::Alone => " alone on long-diagonal",
            }
    }
}

pub(super) fn write_amount(amount: &RangeInclusive<u16>, one: &str, many: &str) -> String {
    match (*amount.start(), *amount.end()) {
        (1, 1) => format!("1 {one}"),
        (least, most) if least == most => format!("{least} {many}"),
        (least, MAX_PIECES) => format!("{least}+ {many}"),
        (least, most) => format!("{least}-{most} {many}"),
    }
}
