//! Writes one game as clean PDN 3.0.

use super::{
    Record, identity::IDENTITY_TAGS, lexer, reader::MAX_GAME_BYTES, result::GameResult, tags::Tags,
};
use crate::{
    Game, Move, Outcome, Position, Route, Variant,
    diagnostics::{Code, Diagnostic, Result, quote},
    rules::Verdict,
};

const LINE_WIDTH: usize = 80;
/// This glyph marks a forced move, which old files write as `*`.
const FORCED: &str = "$7";

/// Writes `game` as PDN 3.0, with tags that name its variant, its start and its result by the
/// rules.
///
/// `tags` are added to those. A `Result` among them stands for one that the rules cannot know, as
/// after a resignation. The tags that say how to read the moves always follow `game`. It fails for
/// a name that PDN does not allow, and for a game too large to be read back.
pub fn write(game: &Game, tags: &[(&str, &str)]) -> Result<String> {
    let mut writer = Writer::new(&game.start(), "?", ["?", "?"]);
    writer.set_result(game.variant(), Outcome::verdict(game.outcome()));
    writer.add_tags(tags)?;
    writer.follow(game)?;
    writer.text()
}

/// Gives the result of `game` by the rules, as PDN's `Result` tag has it: `2-0`, or `*` while the
/// game goes on. The first player's points come first.
pub fn result(game: &Game) -> &'static str {
    result_text(Outcome::verdict(game.outcome()), game.variant(), None)
}

/// Writes a result in which a win gives `points`, or else the variant's points.
pub(crate) fn result_text(
    verdict: Verdict,
    variant: &Variant,
    points: Option<u16>,
) -> &'static str {
    let points = points.unwrap_or(variant.notation().points);
    GameResult::of(verdict, variant.rules_of_play()).map_or("*", |score| score.text(points))
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Writer {
    pub(super) tags: Tags,
    /// A line is never broken inside one of these.
    words: Vec<String>,
    /// These moves are the main line since its last setup.
    main_line: Vec<WrittenMove>,
    /// This many plies were made before the first one here.
    earlier_plies: usize,
    open_variations: usize,
    ends_in_move: bool,
}

#[derive(Clone, Copy, Debug)]
struct WrittenMove {
    mv: Move,
    words_before: usize,
}

impl Writer {
    /// Makes a writer for a new game from `start`.
    pub fn new(start: &Position, event: &str, [white, black]: [&str; 2]) -> Self {
        let mut writer = Self::default();
        for (name, value) in [
            ("Event", event),
            ("White", white),
            ("Black", black),
            ("Result", "*"),
        ] {
            writer.set_tag(name, value);
        }
        writer.tags.set_variant(start.variant());
        if start.state != start.variant().start().state {
            writer.set_tag("FEN", &start.written_fen());
        }
        writer
    }

    /// Makes a writer with the tags of `record`, and no moves yet.
    pub(super) fn from_tags(record: &Record) -> Self {
        let mut writer = Self {
            tags: Tags::of(record),
            earlier_plies: record.earlier_plies(),
            ..Self::default()
        };
        if let Some(result) = record
            .result()
            .filter(|result| record.tag("Result") != Some(result))
        {
            writer.set_tag("Result", &result);
        }
        writer
    }

    pub fn set_tag(&mut self, name: &str, value: &str) {
        self.tags.set(name, value);
    }

    /// Sets the tags that a caller gives, except those that say how to read the moves.
    pub(super) fn add_tags(&mut self, tags: &[(&str, &str)]) -> Result<()> {
        for &(name, value) in tags {
            let mut letters = name.chars();
            let is_name = letters
                .next()
                .is_some_and(|first| first.is_ascii_uppercase())
                && letters.all(|letter| letter.is_ascii_alphanumeric() || letter == '_');
            if !is_name {
                let error =
                    Diagnostic::error(Code::Syntax, format!("{} cannot name a tag", quote(name)));
                return Err(error
                    .help("write a capital, then letters, digits or _")
                    .into());
            }
            if !IDENTITY_TAGS
                .iter()
                .chain(&["FEN"])
                .any(|own| own.eq_ignore_ascii_case(name))
            {
                self.set_tag(name, value);
            }
        }
        Ok(())
    }

    /// Sets a tag, and keeps what it said before under another name.
    pub fn supersede_tag(&mut self, name: &str, value: &str) {
        self.tags.supersede(name, Some(value));
    }

    pub fn set_result(&mut self, variant: &Variant, verdict: Verdict) {
        self.set_tag("Result", result_text(verdict, variant, self.tags.points()));
    }

    /// Adds `played`, which is made `plies` plies on from `start`.
    pub fn add_move(&mut self, played: &Route, start: &Position, plies: usize) {
        let number = start.move_number(self.earlier_plies + plies);
        let text = Some(played.to_string())
            .filter(|text| lexer::read_result(text).is_none())
            .unwrap_or_else(|| played.in_full());
        if self.open_variations == 0 {
            self.main_line.push(WrittenMove {
                mv: *played.as_move(),
                words_before: self.words.len(),
            });
        }
        self.words.push(if self.ends_in_move && number.is_reply {
            text
        } else {
            format!("{number} {text}")
        });
        self.ends_in_move = true;
    }

    /// Makes the main line that of `game`. If it leaves moves that had notes, they become a
    /// variation.
    pub fn follow(&mut self, game: &Game) -> Result<()> {
        let mut left = self.take_back_to(game);
        let shared = self.main_line.len();
        for (plies, mv) in game.moves().iter().enumerate().skip(shared) {
            self.add_move(&game.position_after(plies).route(mv)?, &game.start(), plies);
            self.add_variation(std::mem::take(&mut left));
        }
        self.add_variation(left);
        Ok(())
    }

    /// Removes the moves of the main line from the first that `game` does not have, with their
    /// notes. It gives their words, or none if they had no notes.
    pub(super) fn take_back_to(&mut self, game: &Game) -> Vec<String> {
        let pairs = self.main_line.iter().zip(game.moves());
        let shared = pairs
            .take_while(|(written, played)| written.mv == **played)
            .count();
        let Some(words) = self.main_line.get(shared).map(|it| it.words_before) else {
            return Vec::new();
        };
        let mut left = self.words.split_off(words);
        if left.len() == self.main_line.len() - shared && !left.concat().contains(['!', '?']) {
            left.clear();
        }
        self.main_line.truncate(shared);
        self.ends_in_move = self
            .main_line
            .last()
            .is_some_and(|last| last.words_before + 1 == words);
        left
    }

    fn add_variation(&mut self, words: Vec<String>) {
        if !words.is_empty() {
            self.open_variation();
            self.words.extend(words);
            self.close_variation();
        }
    }

    pub fn add_mark(&mut self, mark: &str) {
        let follows_square = |word: &&mut String| {
            word.ends_with(|last: char| last.is_ascii_digit()) && !word.starts_with('$')
        };
        match self
            .words
            .last_mut()
            .filter(|_| self.ends_in_move)
            .filter(follows_square)
        {
            _ if mark == "*" => self.words.push(FORCED.to_owned()),
            _ if mark.starts_with('$') => self.words.push(mark.to_owned()),
            Some(played) => *played += mark,
            None => self.add_comment(mark),
        }
    }

    /// Adds a comment. Braces cannot hold a `}`, but a line comment can.
    pub fn add_comment(&mut self, text: &str) {
        match text.contains('}') {
            true => text
                .lines()
                .for_each(|line| self.add_as_it_is(&format!("%{line}"))),
            false => self.add_as_it_is(&format!("{{{text}}}")),
        }
    }

    pub fn add_setup(&mut self, position: &Position) {
        self.add_as_it_is(&format!("/FEN \"{}\"/", position.written_fen()));
        if self.open_variations == 0 {
            self.main_line.clear();
        }
    }

    /// Adds `text` with no change, except that control characters other than line ends become
    /// spaces.
    pub fn add_as_it_is(&mut self, text: &str) {
        let is_unfit = |letter: char| letter.is_control() && letter != '\n';
        self.words.push(text.replace(is_unfit, " "));
        self.ends_in_move = false;
    }

    /// Gives a bookmark for `abandon_variation`.
    pub fn open_variation(&mut self) -> usize {
        self.open_variations += 1;
        self.add_as_it_is("(");
        self.words.len() - 1
    }

    pub fn close_variation(&mut self) {
        self.open_variations -= 1;
        self.add_as_it_is(")");
    }

    pub fn abandon_variation(&mut self, bookmark: usize) {
        self.open_variations -= 1;
        self.words.truncate(bookmark);
    }

    /// Gives the game's text, and refuses one that is too large to be read back.
    pub fn text(&self) -> Result<String> {
        let mut text = self.tags.text();
        let mut column = 0;
        let mut previous = "%";
        for word in self.words.iter().map(String::as_str).chain(["*"]) {
            let is_tight = previous == "(" || word == ")";
            let is_full =
                !is_tight && column + 1 + word.lines().next().map_or(0, str::len) > LINE_WIDTH;
            if is_full || previous.starts_with('%') || word.starts_with('%') {
                text.push('\n');
                column = 0;
            } else if !is_tight {
                text.push(' ');
                column += 1;
            }
            text += word;
            column = word
                .rsplit_once('\n')
                .map_or(column + word.len(), |(_, last)| last.len());
            previous = word;
        }
        text.push('\n');
        // The empty line after it counts too, at the end of a file.
        if text.len() >= MAX_GAME_BYTES {
            let error = Diagnostic::error(
                Code::FileTooLarge,
                "this game would be larger than the limit of 1 MiB",
            );
            return Err(error.help("move some of its notes to another game").into());
        }
        Ok(text)
    }
}

#[test]
fn control_characters_stay_out_of_tags_and_comments() {
    let start = Variant::bundled("english").unwrap().start();
    let mut writer = Writer::new(&start, "a\0b", ["\u{1b}[2J", "c\r\nd\u{9b}"]);
    writer.add_comment("e\u{7}f\ng\rh");
    writer.add_comment("i}\u{7f}j");
    assert_eq!(
        writer.text().unwrap(),
        "[Event \"a b\"]\n[White \" [2J\"]\n[Black \"c  d \"]\n[Result \"*\"]\n\
         [GameType \"21\"]\n\n{e f\ng h}\n%i} j\n*\n"
    );
}
