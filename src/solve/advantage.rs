//! Measures what one side can force from a position, as far as that is known.

use crate::endgame::Value;

/// An advantage is what one side can force, and greater is better for it. The least says that it is
/// proved not to win. Then come guesses at its lead in men, and then proved wins, the shortest
/// last.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Advantage(i16);

const LEAST_GUESS: i16 = -1;
const LARGEST_GUESS: i16 = 8;
const LONGEST_WIN: Advantage = Advantage(LARGEST_GUESS + 1);

impl Advantage {
    pub const NO_WIN: Self = Self(i16::MIN);

    /// Makes a guess from `score`, which is in hundredths of a man.
    pub fn guess(score: i16) -> Self {
        let men = (score + 50).div_euclid(100);
        Self(men.clamp(LEAST_GUESS, LARGEST_GUESS))
    }

    /// Gives the advantages of the side to move, and of the other.
    pub fn both(value: Value) -> [Self; 2] {
        let win = |plies: u16| Self(i16::MAX.saturating_sub_unsigned(plies)).max(LONGEST_WIN);
        match value {
            Value::Win(plies) => [win(plies), Self::NO_WIN],
            Value::Draw => [Self::NO_WIN; 2],
            Value::Loss(plies) => [Self::NO_WIN, win(plies)],
        }
    }

    /// Gives the most plies that the win takes, if it is one.
    pub fn plies(self) -> Option<u16> {
        (self >= LONGEST_WIN).then(|| i16::MAX.abs_diff(self.0))
    }

    pub fn is_proved(self) -> bool {
        self == Self::NO_WIN || self >= LONGEST_WIN
    }

    pub fn one_ply_earlier(self) -> Self {
        Self(self.0 - i16::from(self > LONGEST_WIN))
    }

    /// Counts by how many men it is behind `other`.
    pub fn short_of(self, other: Self) -> u16 {
        other.0.abs_diff(self.0)
    }
}
