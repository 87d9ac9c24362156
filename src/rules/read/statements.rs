//! Resolves the names in one file's tree, to find which setting each line states.

use super::{
    braces,
    kinds::OwnKinds,
    misplaced::{home_of, not_for_some_pieces, other_meaning},
};
use crate::{
    diagnostics::{Code, Diagnostic, Report, nearest, or_list, quote},
    rules::{
        model::{Choice, KindNames, Pieces, RuleTest, Side},
        vocabulary::{Block, Key, SETTINGS, TEST_BLOCK, beyond_the_language, block_names, synonym},
    },
    syntax::{self, Entry, Token, TokenKind},
};

const ONLY_PIECES: &str = "only `man`, `king` and `piece` can be for one side";

pub(crate) struct Statement {
    pub key: Key,
    pub line: syntax::Setting,
}

/// Holds one file's own lines, with their values still unread.
#[derive(Default)]
pub(crate) struct Statements {
    pub lines: Vec<Statement>,
    /// A line with an error may have meant these settings. Nothing more is said about them.
    pub in_doubt: Vec<Key>,
    pub tests: Vec<RuleTest>,
    pub kinds: OwnKinds,
    /// Says whether an error has left a `piece` block unread.
    pub has_unread_kind: bool,
}

pub(super) fn read(entries: Vec<Entry>, report: &mut Report) -> Statements {
    let mut reader = StatementReader {
        statements: Statements::default(),
        report,
        last_key: None,
        is_last_kept: false,
    };
    for entry in braces::mend(entries, reader.report) {
        match entry {
            _ if reader.report.is_full() => break,
            Entry::Setting(line) => reader.line(Block::Top, line),
            Entry::Block(block) => reader.block(block),
            Entry::StrayBrace(_) => {}
        }
    }
    reader.statements
}

struct StatementReader<'a> {
    statements: Statements,
    report: &'a mut Report,
    /// Remembers the key of the setting before, even if it was refused.
    last_key: Option<Key>,
    is_last_kept: bool,
}

impl StatementReader<'_> {
    fn block(&mut self, mut tree: syntax::Block) {
        // What follows a missing `}` was not meant to be inside the block.
        let (outside, inside): (Vec<_>, Vec<_>) = tree
            .settings
            .drain(..)
            .partition(|line| !tree.is_closed && find(Block::Top, &line.name).is_some());
        match self.block_name(&tree, &inside) {
            Some(TEST_BLOCK) => {
                self.statements
                    .tests
                    .push(RuleTest::read(&tree, &inside, self.report))
            }
            Some(name) => match self.first_block(name, &mut tree) {
                Ok(block) => {
                    let block = self.block_for(block, &tree);
                    inside.into_iter().for_each(|line| self.line(block, line));
                }
                Err(error) => {
                    self.statements.has_unread_kind = true;
                    self.report.add(error);
                }
            },
            None => {
                self.statements.has_unread_kind |= is_like_piece(&inside);
                for name in inside.iter().map(|line| &line.name).chain([&tree.name]) {
                    self.doubt(&name.text);
                }
            }
        }
        outside
            .into_iter()
            .for_each(|line| self.line(Block::Top, line));
    }

    /// Finds the block that starts with `word`, as it is for both sides. It takes a kind's name out of the
    /// heading.
    fn first_block(&mut self, word: &str, tree: &mut syntax::Block) -> Result<Block, Diagnostic> {
        Ok(
            match Block::all().find(|block| block.first_word() == word) {
                Some(Block::Piece(pieces)) if pieces.kind.is_named() => {
                    Block::Piece(Pieces::both(self.statements.kinds.take_name(tree)?))
                }
                block => block.unwrap_or(Block::Top),
            },
        )
    }

    /// Gives `block` for the side that its heading gives, or was meant to give.
    fn block_for(&mut self, block: Block, tree: &syntax::Block) -> Block {
        let kinds = &self.statements.kinds.names;
        let name = block.heading(kinds);
        let (Some(first), Some(last)) = (tree.heading.first(), tree.heading.last()) else {
            return block;
        };
        let sides = || Side::WORDS.iter().map(|&(word, _)| word);
        let meant = tree
            .heading
            .iter()
            .find_map(|word| nearest(&word.text, sides()));
        let side = Side::BOTH
            .into_iter()
            .find(|side| Some(side.word()) == meant);
        let heading = first.span.to(&last.span);
        let error = Diagnostic::error(Code::Syntax, format!("expected `{{` after `{name}`"))
            .at(&heading, "not expected");
        let Block::Piece(both) = block else {
            self.report.add(error.help(match side {
                Some(_) => ONLY_PIECES,
                None => "settings go between the braces",
            }));
            return block;
        };
        let own = Pieces { side, ..both };
        match (&tree.heading[..], side) {
            ([word, of], Some(side)) if word.is_word("for") && of.is_word(side.word()) => {}
            (_, Some(_)) => {
                let message = format!("expected `for` and a side, found {}", quote(heading.text()));
                let error = Diagnostic::error(Code::Syntax, message).at(&heading, "not expected");
                self.report
                    .add(error.help(format!("write `{} {{ }}`", own.heading(kinds))));
            }
            (_, None) => self.report.add(error.help(format!(
                "settings go between the braces; for one side, write `{name} for white {{ }}`"
            ))),
        }
        Block::Piece(own)
    }

    /// Returns the name that the block has or was meant to have.
    fn block_name(
        &mut self,
        tree: &syntax::Block,
        lines: &[syntax::Setting],
    ) -> Option<&'static str> {
        let typed = &tree.name;
        if let Some(name) = block_names().find(|&name| typed.is_word(name)) {
            return Some(name);
        }
        if let Some(error) = beyond_the_language(typed) {
            self.report.add(error);
            return None;
        }
        let has_letter = lines.iter().any(|line| line.name.is_word("letter"));
        let meant = synonym(&typed.text, block_names())
            .or(nearest(&typed.text, block_names()))
            .filter(|&name| name == "piece" || !has_letter);
        let error = Diagnostic::error(
            Code::UnknownBlock,
            format!("{} is not a block", quote(typed.span.text())),
        )
        .at(&typed.span, "unknown block");
        self.report.add(match (find(Block::Top, typed), meant) {
            _ if Side::BOTH.iter().any(|side| typed.is_word(side.word())) => error.help(format!(
                "write `man for {0} {{ }}` or `king for {0} {{ }}`",
                typed.text
            )),
            (Some(key), _) => error.help(format!(
                "`{}` is a setting and takes no braces: `{}`",
                key.name(),
                key.setting().example
            )),
            (None, Some(name)) => error.suggest(&typed.span, name),
            (None, None) if is_like_piece(lines) => {
                error.suggest(&typed.span, &format!("piece {}", typed.text))
            }
            (None, None) => error.help(format!("a block is {}", or_list(block_names().map(quote)))),
        });
        meant
    }

    fn line(&mut self, block: Block, mut line: syntax::Setting) {
        while !self.report.is_full() {
            let next = self.split_at_stray_comma(block, &mut line);
            self.statement(block, line);
            let Some(next) = next else { break };
            line = next;
        }
    }

    /// Splits a line at a stray comma, which would otherwise swallow the next setting.
    fn split_at_stray_comma(
        &mut self,
        block: Block,
        line: &mut syntax::Setting,
    ) -> Option<syntax::Setting> {
        let starts_setting = |three: &[Token]| {
            three[0].kind == TokenKind::Comma
                && find(block, &three[1]).is_some()
                && three[2].kind != TokenKind::Comma
        };
        let comma = line.values.windows(3).position(starts_setting)?;
        let values = line.values.split_off(comma + 2);
        let name = line.values.pop()?;
        let comma = line.values.pop()?;
        self.report.add(
            Diagnostic::error(
                Code::Syntax,
                format!("a comma joins `{}` to the setting before it", name.text),
            )
            .at(&comma.span, "a list goes on after a comma")
            .help("end a setting with a line end or `;`"),
        );
        Some(syntax::Setting { name, values })
    }

    /// Joins the second side's list to its setting, since it may start a new line. That of a
    /// refused setting goes with it.
    fn continue_lists(&mut self, line: syntax::Setting) {
        if let Some(stated) = self
            .statements
            .lines
            .last_mut()
            .filter(|_| self.is_last_kept)
        {
            stated.line.values.push(line.name);
            stated.line.values.extend(line.values);
        }
    }

    fn statement(&mut self, block: Block, line: syntax::Setting) {
        let names_side = line.name.is_word("white") || line.name.is_word("black");
        let has_lists = |key: Key| key.names_sides() && key.block() == block;
        if names_side && self.last_key.is_some_and(has_lists) {
            return self.continue_lists(line);
        }
        let key = find(block, &line.name);
        let holds_names = matches!(
            key,
            Some(Key::Variant | Key::About | Key::Alias | Key::Extends)
        );
        // In `hops own`, the word asks for nothing new.
        let is_own_word = |token: &&Token| {
            key.is_some_and(|key| {
                key.setting()
                    .words
                    .iter()
                    .any(|(word, _)| token.is_word(word))
            })
        };
        let unsayable = [&line.name]
            .into_iter()
            .chain(line.values.iter().filter(|it| !is_own_word(it)))
            .find_map(beyond_the_language);
        let error =
            unsayable.or_else(|| side_within_line(block, &line, &self.statements.kinds.names));
        if let Some(error) = error.filter(|_| !holds_names) {
            self.statements.in_doubt.extend(key);
            return self.report.add(error);
        }
        let Some(key) = key else {
            let error = self.unknown_setting(block, &line);
            return self.report.add(error);
        };
        self.last_key = Some(key);
        self.is_last_kept = false;
        let is_none = |line: &syntax::Setting| {
            line.values
                .first()
                .is_some_and(|value| value.is_word("none"))
        };
        match self
            .statements
            .lines
            .iter()
            .find(|stated| stated.key == key)
            .map(|stated| &stated.line)
        {
            Some(first) if !key.has_many_lines() || is_none(first) || is_none(&line) => {
                let has_lists = key.names_sides() && !key.has_many_lines();
                let both = if has_lists {
                    ", which may list `white` and then `black`"
                } else {
                    ""
                };
                self.statements.in_doubt.extend(has_lists.then_some(key));
                self.report.add(
                    Diagnostic::error(
                        Code::DuplicateSetting,
                        format!("`{}` is given twice", key.name()),
                    )
                    .at(&line.span(), "again here")
                    .at(&first.span(), "first here")
                    .help(format!("keep one `{}` line{both}", key.name())),
                )
            }
            _ => {
                self.is_last_kept = true;
                self.statements.lines.push(Statement { key, line });
            }
        }
    }

    fn unknown_setting(&mut self, block: Block, line: &syntax::Setting) -> Diagnostic {
        let typed = line.name.text.as_str();
        let span = &line.name.span;
        let shown = quote(span.text());
        if line.name.kind != TokenKind::Word {
            return Diagnostic::error(
                Code::Syntax,
                format!("expected the name of a setting, found {shown}"),
            )
            .at(span, "a setting starts with its name")
            .help("a comment starts with `#`; a list goes on to the next line only after a comma");
        }
        if block == Block::Top && block_names().any(|name| name == typed) {
            self.statements.in_doubt.extend(
                Key::all().filter(|key| key.block().first_word() == typed || key.name() == typed),
            );
            return Diagnostic::error(
                Code::Syntax,
                format!("`{typed}` is a block and needs braces"),
            )
            .at(span, "expected `{` after this")
            .help(format!(
                "write `{typed}{} {{ ... }}`{}",
                if typed == "piece" { " prince" } else { "" },
                home_of(typed).map_or(String::new(), |home| format!("; directions go {home}"))
            ));
        }
        let kinds = &self.statements.kinds.names.clone();
        if let Some(home) = home_of(typed) {
            self.doubt(typed);
            return Diagnostic::error(
                Code::MisplacedSetting,
                format!("{shown} does not belong {}", inside(block, kinds)),
            )
            .at(span, "in the wrong place")
            .help(other_meaning(block, typed, kinds).unwrap_or(format!("move it {home}")));
        }
        let joined = line
            .values
            .first()
            .map(|next| format!("{typed}-{}", next.text))
            .unwrap_or_default();
        let names = || block.keys().map(Key::name);
        let all_names = || SETTINGS.iter().map(|setting| setting.name);
        let anywhere = || nearest(typed, all_names());
        let meant = names()
            .find(|&name| name == joined)
            .or_else(|| synonym(typed, all_names()).or(synonym(&joined, all_names())))
            .or_else(|| nearest(typed, names()))
            .or_else(anywhere);
        let owner = block
            .keys()
            .map(Key::setting)
            .find(|setting| setting.words.iter().any(|&(word, _)| word == typed));
        self.doubt(meant.unwrap_or_default());
        let error = Diagnostic::error(Code::UnknownSetting, format!("{shown} is not a setting"))
            .at(span, "unknown setting");
        // `no progress` is two words for one name.
        let means = |name: &str| name == joined || synonym(&joined, all_names()) == Some(name);
        let mistyped = |name: &str| match line.values.first() {
            Some(next) if means(name) && next.kind == TokenKind::Word => span.to(&next.span),
            _ => span.clone(),
        };
        match (owner, meant) {
            _ if typed == "huff" || synonym(typed, ["huff"]).is_some() => {
                error.help("write `capture { obligation huff }`")
            }
            (Some(setting), _) => error.help(format!(
                "`{typed}` is a value: write it after `{}`, or after a comma in its list",
                setting.name
            )),
            (None, Some(name)) if names().any(|own| own == name) => {
                error.suggest(&mistyped(name), name)
            }
            (None, Some(name)) if let Some(advice) = other_meaning(block, name, kinds) => {
                error.help(advice)
            }
            (None, Some(name)) => error.with_fix(&mistyped(name), name).help(format!(
                "did you mean `{name}`? It goes {}",
                home_of(name).unwrap_or_default()
            )),
            (None, None) => error.help(format!(
                "a setting {} is {}",
                inside(block, kinds),
                or_list(names().map(quote))
            )),
        }
    }

    fn doubt(&mut self, name: &str) {
        self.statements
            .in_doubt
            .extend(Key::all().filter(|key| key.name() == name));
    }
}

/// Reports a side that is named within a line, as in `move diagonal for white`.
fn side_within_line(block: Block, line: &syntax::Setting, kinds: &KindNames) -> Option<Diagnostic> {
    let [word, of] = line
        .values
        .array_windows()
        .find(|[word, _]| word.is_word("for"))?;
    let side = Side::BOTH
        .into_iter()
        .find(|side| of.is_word(side.word()))?;
    let help = match block {
        Block::Piece(pieces) => {
            let own = Pieces::of(side, pieces.kind);
            let key = Key::all().find(|key| line.name.is_word(key.name()));
            key.and_then(|key| not_for_some_pieces(own, key, kinds))
                .unwrap_or(format!(
                    "move the setting into `{} {{ }}`",
                    own.heading(kinds)
                ))
        }
        _ => ONLY_PIECES.to_owned(),
    };
    let error = Diagnostic::error(
        Code::Syntax,
        "a side is named on a block, and not on a setting",
    );
    Some(error.at(&word.span.to(&of.span), "not expected").help(help))
}

fn find(block: Block, name: &Token) -> Option<Key> {
    block.keys().find(|key| name.is_word(key.name()))
}

/// Says whether a block with these lines is meant for a kind of piece.
fn is_like_piece(lines: &[syntax::Setting]) -> bool {
    lines
        .iter()
        .any(|line| line.name.is_word("move") || line.name.is_word("letter"))
}

fn inside(block: Block, kinds: &KindNames) -> String {
    if block == Block::Top {
        "at the top level".to_owned()
    } else {
        format!("in `{} {{ }}`", block.heading(kinds))
    }
}
