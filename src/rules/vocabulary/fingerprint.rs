//! Computes the fingerprint by which stored files know their rules.

use super::{Key, Part};
use crate::rules::model::{Rules, RulesOfPlay};

impl RulesOfPlay {
    /// Computes a hash that is the same on every machine and in every release. `self` must be
    /// canonical.
    ///
    /// It is FNV-1a over the settings that are not at their defaults, so a new setting leaves old
    /// games' as they are.
    pub fn fingerprint(&self) -> u64 {
        const OFFSET: u64 = 0xcbf2_9ce4_8422_2325;
        const PRIME: u64 = 0x100_0000_01b3;
        let rules = Rules {
            play: self.clone(),
            ..Rules::default()
        };
        let stated = Key::all_of(&self.kinds)
            .filter(|key| key.part() == Part::Play && !key.is_default_in(&rules));
        let mut lines: Vec<String> = stated
            .map(|key| format!("{} {}\n", key.path(&self.kinds), key.value_in(&rules)))
            .collect();
        lines.sort();
        // Stored weights and games know a named kind by its place.
        lines.extend(
            self.kinds
                .named()
                .iter()
                .map(|&it| format!("piece {}\n", self.kinds.name(it))),
        );
        lines.concat().bytes().fold(OFFSET, |hash, byte| {
            (hash ^ u64::from(byte)).wrapping_mul(PRIME)
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{
        diagnostics::Report,
        rules::{Files, RuleFile, load},
    };

    fn play(changes: &str) -> RulesOfPlay {
        let file =
            RuleFile::from_text("test", &format!("variant \"Test\"; extends {changes}")).unwrap();
        load(file, &Files::in_memory(), &mut Report::default())
            .unwrap()
            .resolved
            .rules
            .play
    }

    #[test]
    fn one_game_in_other_words_has_one_fingerprint() {
        let small = "english; board 4 x 4 checkered; setup";
        let same = [
            (
                "english",
                "english; about \"x\"; notation { squares algebraic; points 2 }",
            ),
            (
                "english",
                "english; king { landing behind; value 3 }; capture { reversal allowed }",
            ),
            (
                &format!("{small} rows 1"),
                &format!("{small} black d4, b4 white c1, a1"),
            ),
        ];
        for (one, other) in same {
            assert_eq!(play(one).canonical(), play(other).canonical(), "{other}");
            assert_eq!(
                play(one).canonical().fingerprint(),
                play(other).canonical().fingerprint(),
                "{other}"
            );
        }
    }

    #[test]
    fn every_bundled_game_that_differs_has_its_own_fingerprint() {
        let all: Vec<RulesOfPlay> = crate::rules::bundled::names().map(play).collect();
        for one in &all {
            for other in &all {
                assert_eq!(
                    one.canonical() == other.canonical(),
                    one.canonical().fingerprint() == other.canonical().fingerprint()
                );
            }
        }
    }

    /// The figure was worked out apart from this code, from the lines that `fingerprint` describes.
    #[test]
    fn fingerprints_never_change() {
        assert_eq!(
            play("english; board 4 x 4 checkered; setup rows 1")
                .canonical()
                .fingerprint(),
            0x7256_db8d_eb53_5c2e
        );
    }
}
