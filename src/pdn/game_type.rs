//! Reads and writes the value of the `GameType` tag: `20`, or the long form `20,W,10,10,N2,0`.

use std::fmt;

use super::names::{MIRRORED_NAMES, variant_named, variant_numbered};
use crate::{
    Side, Variant,
    rules::{Origin, Pattern, Rules, SquareNames},
};

/// The corners are in the order of their digits, when White moves first. The corner is as the first
/// player sees it.
const CORNERS: [Origin; 4] = [
    Origin::BottomLeft,
    Origin::BottomRight,
    Origin::TopLeft,
    Origin::TopRight,
];

#[derive(Clone, Copy, Debug)]
pub(super) struct GameType {
    pub number: u16,
    /// The short form has none.
    pub long: Option<LongForm>,
}

/// The long form adds these facts to the number.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct LongForm {
    first: Side,
    width: u8,
    height: u8,
    squares: SquareNames,
    /// Square 1, or a1, is in this corner, as White sees the board.
    origin: Origin,
    is_mirrored: Option<bool>,
}

impl GameType {
    pub fn read(value: &str) -> Option<Self> {
        let value = value.to_uppercase();
        let fields: Vec<&str> = value.split(',').map(str::trim).collect();
        let number = fields[0].parse().ok()?;
        let [_, first, width, height, notation, ref invert @ ..] = fields[..] else {
            return Some(Self { number, long: None });
        };
        let first = Side::BOTH
            .into_iter()
            .find(|side| first.starts_with(side.letter()))?;
        let corner = "0123".find(notation.get(1..2)?)?;
        let long = LongForm {
            first,
            width: width.parse().ok()?,
            height: height.parse().ok()?,
            squares: if notation.starts_with('N') {
                SquareNames::Numeric
            } else {
                SquareNames::Algebraic
            },
            origin: CORNERS[if first == Side::White {
                corner
            } else {
                3 - corner
            }],
            is_mirrored: invert.first().map(|&flag| flag == "1"),
        };
        Some(Self {
            number,
            long: Some(long),
        })
    }

    /// Gives the variant's own number, or else its nearest ancestor's, in the long form if the
    /// number alone would mislead.
    pub fn of(variant: &Variant) -> Option<Self> {
        let rules = variant.rules();
        // A number says how results are written, so one that says otherwise than `points` is not
        // borrowed.
        let scores_alike = |&number: &u16| {
            Self { number, long: None }
                .points()
                .is_none_or(|it| it == rules.notation.points)
        };
        let number = rules
            .labels
            .game_type
            .or(variant.resolved().ancestor_game_type.filter(scores_alike))?;
        let usual = variant_numbered(number).map(|usual| LongForm::of(usual.rules()));
        let long =
            Some(LongForm::of(rules)).filter(|&long| usual.is_some_and(|usual| usual != long));
        Some(Self { number, long })
    }

    /// Gives the variant that the number alone stands for.
    pub fn usual(self) -> Option<&'static Variant> {
        variant_numbered(self.number)
    }

    /// Gives the variant that PDN gives this very long form to.
    pub fn named_by_long_form(self) -> Option<&'static Variant> {
        let (long_form, name) = MIRRORED_NAMES;
        variant_named(name).filter(|_| self.to_string() == long_form)
    }

    /// Gives the points of a win, where PDN fixes them for this number.
    pub fn points(self) -> Option<u16> {
        let rules = self.usual()?.rules();
        rules.labels.game_type.map(|_| rules.notation.points)
    }

    /// Gives `variant`, laid out as this says. It gives `None` if it cannot be.
    pub fn applied_to(self, variant: &Variant) -> Option<Variant> {
        let Some(long) = self.long else {
            return Some(variant.clone());
        };
        let fits = (long.width, long.height) == (variant.width(), variant.height())
            && (long.squares == SquareNames::Numeric || long.origin == Origin::BottomLeft);
        fits.then(|| {
            variant.altered(|rules| {
                rules.play.first = long.first;
                rules.notation.squares = long.squares;
                if long.squares == SquareNames::Numeric {
                    rules.notation.origin = long.origin;
                }
                if let Some(is_mirrored) = long
                    .is_mirrored
                    .filter(|_| rules.play.board.has_two_colours())
                {
                    rules.play.board.pattern = if is_mirrored {
                        Pattern::Mirrored
                    } else {
                        Pattern::Checkered
                    };
                }
            })
        })
    }

    /// Says whether this is a true thing to say of `variant`.
    pub fn is_right_for(self, variant: &Variant) -> bool {
        // Squares are never written that way.
        if self.named_by_long_form().is_some() {
            return false;
        }
        let wanted = Self::of(variant);
        let Some(usual) = self.usual() else {
            return wanted.is_some_and(|wanted| wanted.number == self.number);
        };
        let is_of_family = wanted
            .and_then(Self::usual)
            .is_some_and(|wanted| wanted.name() == usual.name());
        let long = self
            .applied_to(usual)
            .map(|said| LongForm::of(said.rules()));
        let has_form = long.or(self.long) == Some(LongForm::of(variant.rules()));
        has_form && (is_of_family || usual.plays_as(variant))
    }
}

impl LongForm {
    pub fn of(rules: &Rules) -> Self {
        Self {
            first: rules.play.first,
            width: rules.play.board.width,
            height: rules.play.board.height,
            squares: rules.notation.squares,
            origin: if rules.notation.squares == SquareNames::Numeric {
                rules.notation.origin
            } else {
                Origin::BottomLeft
            },
            is_mirrored: Some(rules.play.board.pattern == Pattern::Mirrored),
        }
    }
}

impl fmt::Display for GameType {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{}", self.number)?;
        let Some(LongForm {
            first,
            width,
            height,
            squares,
            origin,
            is_mirrored,
        }) = self.long
        else {
            return Ok(());
        };
        let corner = CORNERS
            .iter()
            .position(|&corner| corner == origin)
            .unwrap_or_default();
        let corner = if first == Side::White {
            corner
        } else {
            3 - corner
        };
        let notation = if squares == SquareNames::Numeric {
            'N'
        } else {
            'A'
        };
        let flag = u8::from(is_mirrored == Some(true));
        write!(
            out,
            ",{},{width},{height},{notation}{corner},{flag}",
            first.letter()
        )
    }
}

#[test]
fn the_long_forms_are_those_of_the_standard() {
    let published = [
        "20,W,10,10,N2,0",
        "21,B,8,8,N1,0",
        "22,W,8,8,N2,1",
        "23,B,8,8,N1,0",
        "24,W,8,8,N1,1",
        "25,W,8,8,A0,0",
        "26,W,8,8,A0,0",
        "27,W,12,12,N2,0",
        "28,W,8,8,N1,1",
        "29,W,8,8,A0,0",
        "30,W,8,8,A0,0",
        "31,B,8,8,N2,0",
        "40,W,10,10,N2,0",
        "41,W,10,8,A0,0",
    ];
    for text in published {
        let read = GameType::read(text).unwrap();
        let variant = read.usual().unwrap();
        assert_eq!(
            GameType {
                long: Some(LongForm::of(variant.rules())),
                ..read
            }
            .to_string(),
            text
        );
        assert!(read.is_right_for(variant), "{text}");
    }
}
