//! Lists the other values that each setting could well have.

use std::collections::BTreeSet;

use super::{Change, directions};
use crate::rules::{
    model::{Choice, Criterion, Hurdles, Kind, MenInHand, Pieces, Rules, RulesOfPlay, Setup, Zone},
    vocabulary::{Key, Part},
};

/// Every priority of up to this many criteria counts as a slip.
const MOST_CRITERIA: usize = 3;

/// A breadth says how many alternatives are wanted.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Breadth {
    /// These are the changes that a designer would try.
    Ideas,
    /// These add what a programmer could get wrong: one direction, or one side's pieces.
    Slips,
}

impl Rules {
    /// Lists changes of one setting each. Some may change nothing, or make a file that has errors.
    pub fn alternatives(&self, breadth: Breadth) -> Vec<Change> {
        let is_wanted = |key: &Key| {
            let is_slip = breadth == Breadth::Slips && key.block().is_for_one_side();
            key.part() == Part::Play && (key.applies_in(self) || is_slip)
        };
        let keys = Key::all_of(&self.play.kinds).filter(is_wanted);
        keys.flat_map(|key| self.alternatives_for(key, breadth))
            .collect()
    }

    /// Lists such changes for one setting.
    pub fn alternatives_for(&self, key: Key, breadth: Breadth) -> Vec<Change> {
        let own = key.value_in(self);
        let values = values_for(self, key, breadth).into_iter();
        values
            .filter(|value| *value != own)
            .map(|value| Change { key, value })
            .collect()
    }
}

fn values_for(rules: &Rules, key: Key, breadth: Breadth) -> Vec<String> {
    let play = &rules.play;
    let piece = play.rules_of(key.pieces());
    let texts = |values: &[&str]| Vec::from_iter(values.iter().map(|&it| it.to_owned()));
    let kinds = || play.kinds.all().iter().copied();
    match key {
        Key::First if play.treats_sides_alike() => Vec::new(),
        Key::Setup => setups_near(play),
        Key::Men => hands_near(play.hand.men),
        Key::HandZone => texts(&["all"]),
        Key::Move(_) => directions::near(piece.moves, true, breadth),
        Key::Capture(_) => directions::near(piece.captures, false, breadth),
        Key::Targets(_) => {
            let toggled = |kind| {
                let targets = kinds().filter(|&it| piece.targets.has(it) != (it == kind));
                Vec::from_iter(targets.map(|it| play.kinds.plural(it))).join(", ")
            };
            let doubtful = kinds().filter(|&it| it != Kind::Man || breadth == Breadth::Slips);
            let all = doubtful.map(toggled).chain(texts(&["all", "men"]));
            all.filter(|it| !it.is_empty()).collect()
        }
        Key::Value(pieces) => values_near(play, pieces, breadth),
        Key::Hops(_) => Hurdles::WORDS
            .iter()
            .flat_map(|(word, _)| [(*word).to_owned(), format!("{word} once")])
            .collect(),
        Key::Range(_) if breadth == Breadth::Slips => {
            limits_near(piece.range.0, &[2, 3, 4, 5, 6, 7, 8])
        }
        Key::Range(_) => limits_near(piece.range.0, &[3]),
        Key::Becomes(_) => texts(&["none"]),
        Key::Taken(_) => {
            let lower = kinds().take_while(|&kind| kind != key.pieces().kind);
            let demotions = lower.map(|kind| format!("becomes {}", play.kinds.name(kind)));
            demotions.chain(texts(&["removed"])).collect()
        }
        Key::Streak => limits_near(play.streak, &[3]),
        Key::Priority => priorities_near(&play.priority, breadth),
        Key::Zone => texts(&["1", "2"]),
        Key::Repetition => limits_near(play.repetition, &[]),
        Key::NoProgress => limits_far_from(play.no_progress),
        Key::KingsOnly => limits_far_from(play.kings_only),
        _ if key.has_many_lines() => {
            let value = key.value_in(rules);
            let without = |dropped| Vec::from_iter(value.lines().filter(|&it| it != dropped));
            let shorter = value.lines().map(without).filter(|it| !it.is_empty());
            // A designer would not try each line of a long list of draws.
            let shorter = shorter.filter(|_| matches!(key, Key::Win | Key::Reach));
            shorter
                .map(|it| it.join("\n"))
                .chain(texts(&["none"]))
                .collect()
        }
        _ if key.setting().form.is_empty() => {
            let words = key.setting().words.iter();
            words.map(|(word, _)| (*word).to_owned()).collect()
        }
        _ => Vec::new(),
    }
}

/// Lists other values for some pieces, if values count. A slip may be any multiple of a sixth of a
/// man, or just over one, since only such ratios decide between captures.
fn values_near(play: &RulesOfPlay, pieces: Pieces, breadth: Breadth) -> Vec<String> {
    if !play.priority.contains(&Criterion::MostValue) {
        return Vec::new();
    }
    let [own, man] = [pieces, Pieces::MEN].map(|it| u32::from(play.rules_of(it).value));
    let mut values = vec![1, own - 1, own + 1, own + 2];
    values.extend([6, 8, 9, 16, 18, 24].map(|twelfths| own * twelfths / 12));
    if breadth == Breadth::Slips && pieces.kind != Kind::Man {
        values.extend((1..=24).flat_map(|sixths| [0, 1].map(|more| man * sixths / 6 + more)));
    }
    values.iter().map(u32::to_string).collect()
}

/// Lists `none`, the `usual` limits, and those on either side of `limit`.
fn limits_near(limit: Option<u16>, usual: &[u16]) -> Vec<String> {
    let beside = limit.into_iter().flat_map(|it| [it - 1, it + 1]);
    let numbers = usual.iter().copied().chain(beside).map(|it| it.to_string());
    numbers.chain(["none".to_owned()]).collect()
}

/// Lists `none`, and half and twice a limit on moves, since one move more would change little.
fn limits_far_from(limit: Option<u16>) -> Vec<String> {
    let numbers = limit.into_iter().flat_map(|it| [it / 2, 2 * it]);
    let numbers = numbers.map(|it| it.to_string());
    numbers.chain(["none".to_owned()]).collect()
}

/// Lists the setups that have one row less, and one row more.
fn setups_near(play: &RulesOfPlay) -> Vec<String> {
    let Setup::Rows(rows) = &play.setup else {
        return Vec::new();
    };
    let Some(&last) = rows.last() else {
        return Vec::new();
    };
    let fewer = BTreeSet::from_iter(rows.iter().copied().filter(|&row| row != last));
    let more = BTreeSet::from_iter(rows.iter().copied().chain([last + 1]));
    let all = [fewer, more].into_iter().filter(|rows| !rows.is_empty());
    all.map(|rows| Setup::Rows(rows).written(&|_| None))
        .collect()
}

/// Lists the hands that have one man less, and one man more, for each side that has any.
fn hands_near(MenInHand(men): MenInHand) -> Vec<String> {
    let changed = |by| {
        men.map(|it| {
            if it > 0 {
                it.saturating_add_signed(by)
            } else {
                0
            }
        })
    };
    [-1, 1].map(|by| MenInHand(changed(by)).to_string()).into()
}

/// Lists the priorities with one criterion dropped, added at the end, or swapped with the next.
/// A slip may also be any list of a few criteria.
fn priorities_near(priority: &[Criterion], breadth: Breadth) -> Vec<String> {
    let mut lists = vec![Vec::new()];
    for index in 0..priority.len() {
        let mut shorter = priority.to_vec();
        shorter.remove(index);
        lists.push(shorter);
        if index > 0 {
            let mut swapped = priority.to_vec();
            swapped.swap(index - 1, index);
            lists.push(swapped);
        }
    }
    lists.extend(longer_by_one(priority));
    if breadth == Breadth::Slips {
        let mut all = vec![Vec::new()];
        for _ in 0..MOST_CRITERIA {
            all = all.iter().flat_map(|it| longer_by_one(it)).collect();
            lists.extend_from_slice(&all);
        }
    }

    let written = |list: &Vec<Criterion>| match list.is_empty() {
        true => "none".to_owned(),
        false => Vec::from_iter(list.iter().map(|it| it.word())).join(", "),
    };
    lists.iter().map(written).collect()
}

fn longer_by_one(priority: &[Criterion]) -> Vec<Vec<Criterion>> {
    let unused = Criterion::VALUES.iter().filter(|it| !priority.contains(it));
    unused.map(|&added| [priority, &[added]].concat()).collect()
}

impl RulesOfPlay {
    /// Says whether the sides plainly have one set of rules, so that `first` only names a colour.
    fn treats_sides_alike(&self) -> bool {
        matches!((&self.setup, &self.zone), (Setup::Rows(_), Zone::Rows(_)))
            && self.kinds.all().iter().all(|&kind| self.is_shared(kind))
            && !self.has_hand()
            && !self.has_win_lines()
    }
}
