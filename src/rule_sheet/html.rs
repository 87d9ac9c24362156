//! Writes a rule sheet as one HTML page, which needs no other file and has no script.

use super::{Comparison, Example, Rule, RuleSheet, words::START};
use crate::{
    Piece, Position, Side,
    diagnostics::Result,
    render::{Arrow, Purpose, SvgOptions, escape, figure::Figure, piece_svg, svg_with},
};

const STYLE: &str = include_str!("sheet.css");

impl RuleSheet {
    /// Writes the page. It prints on A4 and on Letter.
    pub fn html(&self) -> Result<String> {
        let labels = &self.variant.rules().labels;
        let title = escape(&labels.title);
        let mut parts = vec![format!(
            "<!doctype html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\">\n\
             <meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n\
             <title>{title}: the rules</title>\n<style>\n{STYLE}</style>\n</head>\n<body>\n<h1>{title}</h1>"
        )];
        if !labels.about.is_empty() {
            parts.push(format!(r#"<p class="about">{}</p>"#, escape(&labels.about)));
        }
        for rules in self.rules.chunk_by(|one, next| one.section == next.section) {
            parts.push(match rules[0].section {
                START => self.opening(rules),
                _ => self.section(rules),
            });
        }
        parts.extend(
            self.comparison
                .as_ref()
                .map(|it| self.comparison_section(it)),
        );
        parts.extend(self.puzzle_pages()?);
        parts.extend(self.options.has_board.then(|| self.playing_board()));
        Ok(parts.join("\n") + "\n</body>\n</html>\n")
    }

    pub(super) fn picture_options(&self, purpose: Purpose) -> SvgOptions {
        SvgOptions {
            is_black_and_white: self.options.is_black_and_white,
            purpose,
            ..SvgOptions::default()
        }
    }

    /// Writes the first rules beside the set-up, with a key to the pieces and the arrows.
    fn opening(&self, rules: &[Rule]) -> String {
        let texts = Vec::from_iter(rules.iter().map(paragraph)).join("\n");
        let setup = svg_with(
            &self.variant.start(),
            &self.picture_options(Purpose::Diagram),
        );
        let has_refused = self
            .rules
            .iter()
            .flat_map(|it| &it.example)
            .any(|it| !it.refused.is_empty());
        let refused = if has_refused {
            " A dashed arrow that ends in a cross is a move that is not allowed."
        } else {
            ""
        };
        format!(
            "<section class=\"opening\">\n<div>\n{texts}\n<h3>The diagrams</h3>\n\
             <p>Each pair shows the board before and after a move, which is the arrow.{refused}</p>\n</div>\n\
             <figure>\n{setup}<figcaption>The start of a game</figcaption>\n<ul class=\"key\">{}</ul>\n</figure>\n</section>",
            self.key()
        )
    }

    fn key(&self) -> String {
        let (rules, start) = (self.variant.rules_of_play(), self.variant.start());
        let entry = |&kind| {
            let sides = Side::BOTH
                .into_iter()
                .filter(|&it| rules.kinds_in_play(it).has(kind));
            let pictures = sides.map(|side| {
                piece_svg(
                    &start,
                    Piece { side, kind },
                    self.options.is_black_and_white,
                )
            });
            let pictures = String::from_iter(pictures);
            (!pictures.is_empty())
                .then(|| format!("<li>{pictures} {}</li>", escape(rules.kinds.name(kind))))
        };
        rules.kinds.all().iter().filter_map(entry).collect()
    }

    fn section(&self, rules: &[Rule]) -> String {
        let card = |rule: &Rule| {
            let example = rule.example.as_ref().map(|it| self.example(it, ""));
            format!(
                "<div class=\"rule\">\n<div>{}</div>\n{}</div>",
                paragraph(rule),
                example.unwrap_or_default()
            )
        };
        let cards = Vec::from_iter(rules.iter().map(card)).join("\n");
        format!(
            "<section>\n<h2>{}</h2>\n{cards}\n</section>",
            rules[0].section
        )
    }

    fn example(&self, example: &Example, more: &str) -> String {
        let plain = self.picture_options(Purpose::Thumbnail);
        let refused = example.refused.iter().map(|it| Arrow::of(it).refused());
        let marked = SvgOptions {
            arrows: refused.chain([Arrow::of(&example.played)]).collect(),
            dots: example
                .others
                .iter()
                .filter_map(|it| it.as_move().to())
                .collect(),
            ..plain.clone()
        };
        format!(
            "<figure class=\"example\">\n{}{}<figcaption>{}{}</figcaption>\n</figure>\n",
            svg_with(&example.before, &marked),
            svg_with(&example.after(), &plain),
            escape(&example.caption).replace('–', "–&NoBreak;"),
            escape(more)
        )
    }

    fn comparison_section(&self, comparison: &Comparison) -> String {
        let parent = escape(&comparison.parent);
        let heading =
            format!("<section class=\"comparison\">\n<h2>How it differs from {parent}</h2>");
        if comparison.differences.is_empty() {
            return format!("{heading}\n<p>It is played by the same rules.</p>\n</section>");
        }
        let cell = |text: &str| {
            if text.is_empty() {
                "No such rule.".to_owned()
            } else {
                escape(text)
            }
        };
        let rows = comparison.differences.iter().map(|it| {
            format!(
                "<tr><th>{}</th><td>{}</td><td>{}</td></tr>\n",
                escape(&it.title),
                cell(&it.here),
                cell(&it.in_parent)
            )
        });
        let example = comparison.example.as_ref().map(|it| {
            let there = match it.refused.is_empty() {
                true => format!(
                    " {} does not allow that, or gives it another result.",
                    comparison.parent
                ),
                false => format!(" {} would allow that.", comparison.parent),
            };
            format!(
                "<div class=\"rule\">\n<div><h3>A position where it matters</h3></div>\n{}</div>\n",
                self.example(it, &there)
            )
        });
        format!(
            "{heading}\n<table>\n<thead><tr><td></td><th>In this game</th><th>In {parent}</th></tr></thead>\n{}</table>\n{}</section>",
            String::from_iter(rows),
            example.unwrap_or_default()
        )
    }

    fn playing_board(&self) -> String {
        let empty = Position::from_pieces(&self.variant, Side::White, Vec::new());
        let board = svg_with(&empty, &self.picture_options(Purpose::Playing));
        let [width, height] = Figure::new(self.variant.rules_of_play()).size;
        let shape = if width > 1.15 * height { " wide" } else { "" };
        format!("<section class=\"board{shape}\">\n{board}</section>")
    }
}

fn paragraph(rule: &Rule) -> String {
    let lines = Vec::from_iter(rule.text.lines().map(escape));
    format!(
        "<h3>{}</h3>\n<p>{}</p>",
        escape(&rule.title),
        lines.join("<br>\n")
    )
}
