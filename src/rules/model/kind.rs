//! Defines the kinds of piece, and the names that a rule file gives them.

use super::Material;
use crate::diagnostics::{and_list, grouped};

/// A kind is a man, a king, or one of the named kinds that `piece` blocks add, in the order of those
/// blocks.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) enum Kind {
    Man,
    King,
    Third,
    Fourth,
    Fifth,
    Sixth,
}

impl Kind {
    pub const COUNT: usize = 6;
    pub const ALL: [Self; Self::COUNT] = [
        Self::Man,
        Self::King,
        Self::Third,
        Self::Fourth,
        Self::Fifth,
        Self::Sixth,
    ];
    /// Every game has these two.
    pub const BOTH: [Self; 2] = [Self::Man, Self::King];
    pub const NAMED: [Self; 4] = [Self::Third, Self::Fourth, Self::Fifth, Self::Sixth];

    #[inline]
    pub fn king_if(is_king: bool) -> Self {
        if is_king { Self::King } else { Self::Man }
    }

    #[inline]
    pub const fn is_named(self) -> bool {
        !matches!(self, Self::Man | Self::King)
    }
}

/// A kind set holds any of the kinds.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct KindSet(u8);

impl KindSet {
    pub const ALL: Self = Self((1 << Kind::COUNT) - 1);
    pub const MEN: Self = Self(1);

    #[inline]
    pub fn has(self, kind: Kind) -> bool {
        self.0 >> kind as u8 & 1 != 0
    }

    #[inline]
    pub fn with(self, kind: Kind) -> Self {
        Self(self.0 | 1 << kind as u8)
    }

    #[inline]
    pub fn union(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    #[inline]
    pub fn meets(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }

    pub fn iter(self) -> impl Iterator<Item = Kind> {
        Kind::ALL.into_iter().filter(move |&kind| self.has(kind))
    }
}

impl FromIterator<Kind> for KindSet {
    fn from_iter<I: IntoIterator<Item = Kind>>(kinds: I) -> Self {
        kinds.into_iter().fold(Self::default(), Self::with)
    }
}

/// The kind names are those of a game's named kinds, in lower case.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct KindNames(Vec<String>);

impl KindNames {
    /// Lists the game's kinds, with the man and the king.
    pub fn all(&self) -> &'static [Kind] {
        &Kind::ALL[..Kind::BOTH.len() + self.0.len()]
    }

    pub fn named(&self) -> &'static [Kind] {
        &Kind::NAMED[..self.0.len()]
    }

    pub fn has(&self, kind: Kind) -> bool {
        self.all().contains(&kind)
    }

    /// Gives the kind called `name`, and adds it if it is new and there is room.
    pub fn add(&mut self, name: &str) -> Option<Kind> {
        if let Some(&known) = self.all().iter().find(|&&kind| self.name(kind) == name) {
            return Some(known);
        }
        let kind = *Kind::NAMED.get(self.0.len())?;
        self.0.push(name.to_owned());
        Some(kind)
    }

    /// Finds the kind that has `word` as its name or its plural. A named kind's name with an `s` is a plural
    /// too, whatever English says.
    pub fn find(&self, word: &str) -> Option<Kind> {
        let is_meant = |&kind: &Kind| {
            let is_with_s = kind.is_named() && word.strip_suffix('s') == Some(self.name(kind));
            self.name(kind) == word || self.plural(kind) == word || is_with_s
        };
        self.all().iter().copied().find(is_meant)
    }

    /// Gives the name of `kind`. One that the game lacks is a `piece`.
    pub fn name(&self, kind: Kind) -> &str {
        match kind {
            Kind::Man => "man",
            Kind::King => "king",
            _ => self
                .0
                .get(kind as usize - Kind::BOTH.len())
                .map_or("piece", String::as_str),
        }
    }

    pub fn plural(&self, kind: Kind) -> String {
        plural_of(self.name(kind))
    }

    /// Writes `a man` or `an ideal`.
    pub fn one(&self, kind: Kind) -> String {
        let name = self.name(kind);
        let is_like_you = ["uni", "eu", "usu"].iter().any(|it| name.starts_with(it));
        let has_vowel = name.starts_with(['a', 'e', 'i', 'o', 'u']) && !is_like_you;
        format!("{} {name}", if has_vowel { "an" } else { "a" })
    }

    /// Writes `1 man` or `2 damones`.
    pub fn count(&self, number: u16, kind: Kind) -> String {
        match number {
            1 => format!("1 {}", self.name(kind)),
            _ => format!("{} {}", grouped(number), self.plural(kind)),
        }
    }

    /// Writes `1 damone, 2 kings and 5 men`.
    pub fn material(&self, material: Material) -> String {
        let kinds = Kind::ALL
            .into_iter()
            .rev()
            .filter(|&it| material.of(it) > 0);
        match material.pieces() {
            0 => self.count(0, Kind::King),
            _ => and_list(kinds.map(|kind| self.count(material.of(kind), kind))),
        }
    }
}

/// Gives the plural of a kind's name, by the regular rules of English.
pub(crate) fn plural_of(name: &str) -> String {
    let is_hissed = ["s", "x", "z", "ch", "sh"]
        .iter()
        .any(|it| name.ends_with(it));
    match name.strip_suffix('y') {
        _ if name == "man" => "men".to_owned(),
        Some(stem) if !stem.is_empty() && !stem.ends_with(['a', 'e', 'i', 'o', 'u']) => {
            format!("{stem}ies")
        }
        _ if is_hissed => format!("{name}es"),
        _ => format!("{name}s"),
    }
}
