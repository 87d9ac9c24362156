//! A canvas takes letters in any order, and prints them line by line.

use anstyle::Style;

#[derive(Default)]
pub(super) struct Canvas {
    lines: Vec<Vec<(char, Style)>>,
}

impl Canvas {
    pub fn write(&mut self, (x, y): (usize, usize), text: &str, style: Style) {
        if self.lines.len() <= y {
            self.lines.resize(y + 1, Vec::new());
        }
        let line = &mut self.lines[y];
        for (column, letter) in (x..).zip(text.chars()) {
            if line.len() <= column {
                line.resize(column + 1, (' ', Style::new()));
            }
            line[column] = (letter, style);
        }
    }

    /// Gives the letter that has been written at a place, or a space.
    pub fn letter(&self, (x, y): (usize, usize)) -> char {
        let cell = self.lines.get(y).and_then(|line| line.get(x));
        cell.map_or(' ', |&(letter, _)| letter)
    }

    pub fn width(&self) -> usize {
        self.lines.iter().map(Vec::len).max().unwrap_or(0)
    }

    /// Gives the text, with the `note` of each line, by its number, to the right of them all.
    pub fn text(&self, note: impl Fn(usize) -> String) -> String {
        let run = |run: &[(char, Style)]| {
            let style = run[0].1;
            let letters: String = run.iter().map(|(letter, _)| letter).collect();
            format!("{style}{letters}{style:#}")
        };
        let width = self.width();
        let line = |(y, line): (usize, &Vec<(char, Style)>)| {
            let runs: String = line
                .chunk_by(|one, next| one.1 == next.1)
                .map(run)
                .collect();
            let gap = " ".repeat(width + 3 - line.len());
            format!("{runs}{gap}{}", note(y)).trim_end().to_owned() + "\n"
        };
        self.lines.iter().enumerate().map(line).collect()
    }
}
