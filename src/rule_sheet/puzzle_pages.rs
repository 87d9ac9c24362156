//! Writes the puzzles of a rule sheet, with their solutions overleaf.

use super::RuleSheet;
use crate::{
    Game,
    diagnostics::Result,
    render::{Arrow, Purpose, SvgOptions, escape, numbered_line, svg_with},
};

const PUZZLES_ON_A_PAGE: usize = 6;

impl RuleSheet {
    /// Writes a page for every six puzzles, each followed by a page of their solutions.
    pub(super) fn puzzle_pages(&self) -> Result<Vec<String>> {
        let numbered = Vec::from_iter((1..).zip(self.puzzles()));
        let mut pages = Vec::new();
        for puzzles in numbered.chunks(PUZZLES_ON_A_PAGE) {
            let figures = puzzles.iter().map(|&(number, it)| self.puzzle(number, it));
            pages.push(format!(
                "<section class=\"puzzles\">\n<h2>Puzzles</h2>\n\
                 <p>In each, find the way to a winning position. White sits at the bottom. The solutions are on the next page.</p>\n\
                 <div>\n{}</div>\n</section>",
                String::from_iter(figures)
            ));
            let solutions = puzzles
                .iter()
                .map(|&(number, it)| self.solution(number, it));
            pages.push(format!(
                "<section class=\"solutions\">\n<h2>Solutions</h2>\n{}</section>",
                solutions.collect::<Result<String>>()?
            ));
        }
        Ok(pages)
    }

    fn puzzle(&self, number: usize, puzzle: &Game) -> String {
        let start = puzzle.start();
        format!(
            "<figure>\n{}<figcaption><b>{number}.</b> {} to play and win</figcaption>\n</figure>\n",
            svg_with(&start, &self.picture_options(Purpose::Diagram)),
            start.side_to_move()
        )
    }

    fn solution(&self, number: usize, puzzle: &Game) -> Result<String> {
        let (start, routes) = (puzzle.start(), puzzle.routes()?);
        let plain = self.picture_options(Purpose::Thumbnail);
        let first_move = SvgOptions {
            arrows: routes.iter().take(1).map(Arrow::of).collect(),
            ..plain.clone()
        };
        Ok(format!(
            "<div class=\"rule\">\n<div><h3>Puzzle {number}</h3>\n<p class=\"line\">{}</p></div>\n\
             <figure class=\"example\">\n{}{}<figcaption>The first move, and the end of the line.</figcaption>\n</figure>\n</div>\n",
            escape(&numbered_line(&start, &routes)),
            svg_with(&start, &first_move),
            svg_with(puzzle.position(), &plain)
        ))
    }
}
