//! Works out the points and the lines that the strokes of a drawing make.

use std::collections::{HashMap, HashSet};

use super::{Square, Stroke};

/// The lines of a board pass from one square of the paper to another at most this many times. The
/// largest board with all its rows, columns and diagonals needs 930.
pub(crate) const MAX_STRETCHES: usize = 2048;

/// At most this many lines pass through or end at one point.
pub(crate) const MAX_LINES_AT_POINT: usize = 32;

/// A line is the points that a jump or a flight can keep to, in order.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Line {
    pub points: Vec<Square>,
    /// In a ring, the first point follows the last.
    pub is_ring: bool,
    /// Says whether it was written as one ring, and so is drawn as a curve.
    pub is_curved: bool,
}

/// A flaw is why some strokes make no board. Each number is the index of a stroke.
#[derive(Debug, PartialEq, Eq)]
pub(crate) enum Flaw {
    OnePoint(usize, Square),
    SharedStretch([usize; 2], [Square; 2]),
    /// The strokes are all those that make the line.
    PointTwice(Vec<usize>, Square),
    TooLong(usize),
    Crowded(Square),
}

/// A path is every square of the paper that a line passes through, whether or not it is a point.
struct Path {
    squares: Vec<Square>,
    strokes: Vec<usize>,
}

impl Line {
    pub fn all_of(strokes: &[Stroke]) -> Result<Vec<Self>, Flaw> {
        let paths = paths_of(strokes)?;
        let mut passes: HashMap<Square, usize> = HashMap::new();
        for path in &paths {
            for &square in HashSet::<&Square>::from_iter(&path.squares) {
                *passes.entry(square).or_default() += 1;
            }
        }
        let marked: HashSet<Square> = strokes.iter().flat_map(Stroke::paths).flatten().collect();
        let is_point = |square: &Square| marked.contains(square) || passes[square] > 1;
        let lines = joined(paths).into_iter().map(|it| it.line(is_point));
        let lines: Vec<Self> = lines.collect::<Result<_, _>>()?;
        let mut meeting: HashMap<Square, usize> = HashMap::new();
        for &point in lines.iter().flat_map(|line| &line.points) {
            let count = meeting.entry(point).or_default();
            *count += 1;
            if *count > MAX_LINES_AT_POINT {
                return Err(Flaw::Crowded(point));
            }
        }
        Ok(lines)
    }

    /// Lists the points, and for a ring the first again.
    pub fn path(&self) -> impl Iterator<Item = Square> {
        let again = self.points.first().filter(|_| self.is_ring);
        self.points.iter().chain(again).copied()
    }

    /// Lists the points that follow `from` in each sense, if it is on this line. On a ring they
    /// stop before `from`.
    pub fn senses_from(&self, from: Square) -> Option<[Vec<Square>; 2]> {
        let index = self.points.iter().position(|&it| it == from)?;
        let (before, after) = (&self.points[..index], &self.points[index + 1..]);
        let [onward, mut back] = match self.is_ring {
            true => [[after, before].concat(), [after, before].concat()],
            false => [after.to_vec(), before.to_vec()],
        };
        back.reverse();
        Some([onward, back])
    }

    /// Returns a form that is equal for two lines through the same points in the same order, from
    /// whichever end they were written.
    pub(super) fn canonical(&self) -> Self {
        let mut reversed = self.points.clone();
        reversed.reverse();
        let mut senses = [self.points.clone(), reversed];
        for points in senses.iter_mut().filter(|_| self.is_ring) {
            let lowest = (0..points.len()).min_by_key(|&index| points[index]);
            points.rotate_left(lowest.unwrap_or(0));
        }
        let [one, other] = senses;
        Self {
            points: one.min(other),
            is_ring: self.is_ring,
            is_curved: self.is_ring,
        }
    }
}

impl Path {
    fn is_closed(&self) -> bool {
        self.squares.first() == self.squares.last()
    }

    /// Returns whether `next` starts where this path ends, and goes straight on.
    fn leads_into(&self, next: &[Square]) -> bool {
        let ([.., before, end], [start, after, ..]) = (&self.squares[..], next) else {
            return false;
        };
        end == start && before.offset_to(*end) == start.offset_to(*after)
    }

    fn line(&self, is_point: impl Fn(&Square) -> bool) -> Result<Line, Flaw> {
        let is_ring = self.is_closed();
        let squares = &self.squares[..self.squares.len() - usize::from(is_ring)];
        let points: Vec<Square> = squares.iter().copied().filter(is_point).collect();
        let mut seen = HashSet::new();
        if let Some(&again) = points.iter().find(|&&it| !seen.insert(it)) {
            return Err(Flaw::PointTwice(self.strokes.clone(), again));
        }
        Ok(Line {
            points,
            is_ring,
            is_curved: is_ring && self.strokes.len() == 1,
        })
    }
}

fn paths_of(strokes: &[Stroke]) -> Result<Vec<Path>, Flaw> {
    let mut drawn_by: HashMap<[Square; 2], usize> = HashMap::new();
    let mut paths = Vec::new();
    for (index, stroke) in strokes.iter().enumerate() {
        for bends in stroke.paths() {
            let mut squares = vec![bends[0]];
            for &[start, end] in bends.array_windows() {
                if start == end {
                    return Err(Flaw::OnePoint(index, start));
                }
                for next in squares_after(start, end) {
                    let last = squares[squares.len() - 1];
                    let stretch = [last.min(next), last.max(next)];
                    if let Some(first) = drawn_by.insert(stretch, index) {
                        return Err(Flaw::SharedStretch([first, index], stretch));
                    }
                    if drawn_by.len() > MAX_STRETCHES {
                        return Err(Flaw::TooLong(index));
                    }
                    squares.push(next);
                }
            }
            if squares.len() == 1 {
                return Err(Flaw::OnePoint(index, bends[0]));
            }
            paths.push(Path {
                squares,
                strokes: vec![index],
            });
        }
    }
    Ok(paths)
}

/// Lists the squares whose centres lie on the way from `start` to `end`, and `end` itself.
fn squares_after(start: Square, end: Square) -> impl Iterator<Item = Square> {
    let (columns, rows) = start.offset_to(end);
    let divides = |&parts: &i16| columns % parts == 0 && rows % parts == 0;
    let parts = (1..=columns.abs().max(rows.abs()))
        .rfind(divides)
        .unwrap_or(1);
    (1..=parts).map(move |part| Square {
        column: (i16::from(start.column) + columns / parts * part) as u8,
        row: (i16::from(start.row) + rows / parts * part) as u8,
    })
}

/// Joins each two paths that end at one square and go straight on from each other.
fn joined(paths: Vec<Path>) -> Vec<Path> {
    let (mut done, mut left): (Vec<Path>, Vec<Path>) = paths.into_iter().partition(Path::is_closed);
    left.reverse();
    while let Some(mut path) = left.pop() {
        for _each_end in 0..2 {
            while let Some(next) = take_continuation(&path, &mut left) {
                path.squares.extend(&next.squares[1..]);
                path.strokes.extend(next.strokes);
            }
            path.squares.reverse();
        }
        done.push(path);
    }
    done
}

/// Takes from `left` the path that goes straight on from the end of `path`, turned to start there.
fn take_continuation(path: &Path, left: &mut Vec<Path>) -> Option<Path> {
    let index = left.iter().position(|next| match next.squares[..] {
        [.., before, end] if path.leads_into(&[end, before]) => true,
        _ => path.leads_into(&next.squares),
    })?;
    let mut next = left.remove(index);
    if !path.leads_into(&next.squares) {
        next.squares.reverse();
    }
    Some(next)
}
