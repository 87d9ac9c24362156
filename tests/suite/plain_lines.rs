//! Drawn boards for the plain generator, and random ones.

use std::collections::BTreeSet;

use fastrand::Rng;

use crate::plain::{Square, name};

/// Each line by its ends and bends. A ring ends where it began.
#[derive(Default)]
pub struct Drawing(Vec<Vec<Square>>);

/// Every square of the paper on the way through `bends`.
fn squares(bends: &[Square]) -> Vec<Square> {
    let mut all = vec![bends[0]];
    for pair in bends.windows(2) {
        let (across, up) = (pair[1].0 - pair[0].0, pair[1].1 - pair[0].1);
        // 360,360 is a multiple of every length that a board has room for.
        let parts = (1..16).map(|length| 360_360 / length).collect::<Vec<_>>();
        let mut shares = BTreeSet::new();
        for part in parts {
            let on_square =
                |share: &i32| across * share % 360_360 == 0 && up * share % 360_360 == 0;
            shares.extend((1..=360_360 / part).map(|nth| nth * part).filter(on_square));
        }
        let at = |share| {
            (
                pair[0].0 + across * share / 360_360,
                pair[0].1 + up * share / 360_360,
            )
        };
        all.extend(shares.into_iter().map(at));
    }
    all
}

/// The points of each line in order, and whether it is a ring.
#[derive(Default)]
pub struct Lines(Vec<(Vec<Square>, bool)>);

impl Drawing {
    /// Lines along the first and the last row, and random ones. No two join end to end.
    pub fn random(width: i32, height: i32, random: &mut Rng) -> Self {
        let row = |row| vec![(0, row), (width - 1, row)];
        let mut drawing = Self(vec![row(0), row(height - 1)]);
        for _ in 0..random.usize(10..60) {
            let (count, is_ring) = (random.usize(2..=4), random.u8(..3) == 0);
            let mut bends =
                Vec::from_iter((0..count).map(|_| (random.i32(0..width), random.i32(0..height))));
            if is_ring {
                bends.push(bends[0]);
            }
            if drawing.has_room_for(&bends) {
                drawing.0.push(bends);
            }
        }
        drawing
    }

    fn has_room_for(&self, bends: &[Square]) -> bool {
        if bends.windows(2).any(|pair| pair[0] == pair[1]) {
            return false;
        }
        let new = squares(bends);
        let is_ring = bends[0] == bends[bends.len() - 1];
        let is_simple = BTreeSet::from_iter(&new).len() + usize::from(is_ring) == new.len()
            && (!is_ring || new.len() > 3);
        let ends = |line: &[Square]| {
            [
                (line[0], line[1]),
                (line[line.len() - 1], line[line.len() - 2]),
            ]
        };
        let clashes = |old: &Vec<Square>| {
            let old = squares(old);
            let shares = |pair: &[Square]| {
                old.windows(2)
                    .any(|it| it == pair || it == [pair[1], pair[0]])
            };
            let joins = |(end, before): (Square, Square)| {
                ends(&old).contains(&(end, (2 * end.0 - before.0, 2 * end.1 - before.1)))
            };
            new.windows(2).any(shares) || ends(&new).into_iter().any(joins)
        };
        is_simple && !self.0.iter().any(clashes)
    }

    pub fn lines(&self) -> Lines {
        let all = Vec::from_iter(self.0.iter().map(|bends| squares(bends)));
        let is_point = |square: &Square| {
            self.0.iter().flatten().any(|bend| bend == square)
                || all.iter().filter(|line| line.contains(square)).count() > 1
        };
        let line = |squares: &Vec<Square>| {
            let mut points = Vec::from_iter(squares.iter().copied().filter(is_point));
            let is_ring = points[0] == points[points.len() - 1];
            points.truncate(points.len() - usize::from(is_ring));
            (points, is_ring)
        };
        Lines(all.iter().map(line).collect())
    }

    /// Writes the value of `lines`. A straight line may be cut in two at a point, to be joined again.
    pub fn write(&self, random: &mut Rng) -> String {
        let mut items = Vec::new();
        for (bends, (points, _)) in self.0.iter().zip(self.lines().0) {
            let parts = match (&bends[..], &points[..]) {
                (&[start, end], &[_, middle, _, ..]) if random.bool() => {
                    vec![vec![middle, start], vec![middle, end]]
                }
                _ => vec![bends.clone()],
            };
            items.extend(
                parts
                    .iter()
                    .map(|part| Vec::from_iter(part.iter().copied().map(name)).join("-")),
            );
        }
        items.join(", ")
    }
}

impl Lines {
    pub fn has(&self, square: Square) -> bool {
        self.0.iter().any(|(points, _)| points.contains(&square))
    }

    /// For each line through `from` and each sense: the points ahead, and those behind.
    pub fn through(&self, from: Square) -> Vec<[Vec<Square>; 2]> {
        let mut all = Vec::new();
        for (points, is_ring) in &self.0 {
            let Some(start) = points.iter().position(|&it| it == from) else {
                continue;
            };
            let count = points.len() as i32;
            let walk = |sense: i32| -> Vec<Square> {
                let places = (1..count).map(|steps| start as i32 + sense * steps);
                let places = places.map(|it| if *is_ring { it.rem_euclid(count) } else { it });
                places
                    .map_while(|it| points.get(usize::try_from(it).ok()?).copied())
                    .collect()
            };
            all.extend([[walk(1), walk(-1)], [walk(-1), walk(1)]]);
        }
        all
    }
}
