//! Holds the EBNF of `docs/grammar.md` to the bundled files, and to the parser.

use std::{
    collections::{BTreeSet, HashMap},
    iter::Peekable,
    str::SplitWhitespace,
};

use draughtsman::{Code, Diagnostic, Variant};

use crate::support::run;

type Words = Peekable<SplitWhitespace<'static>>;

enum Pattern {
    /// Matches a rule's name, a kind of token, or a word in quotes.
    Symbol(&'static str),
    /// Each choice is a sequence.
    Choices(Vec<Vec<Pattern>>),
    Optional(Box<Pattern>),
    Repeated(Box<Pattern>),
}

impl Pattern {
    /// Reads up to and past the closing bracket or `;`.
    fn read(words: &mut Words) -> Self {
        let mut choices = vec![Vec::new()];
        loop {
            let part = match words.next().unwrap() {
                ";" | ")" | "]" | "}" => return Self::Choices(choices),
                "|" => {
                    choices.push(Vec::new());
                    continue;
                }
                "(" => Self::read(words),
                "[" => Self::Optional(Box::new(Self::read(words))),
                "{" => Self::Repeated(Box::new(Self::read(words))),
                symbol => Self::Symbol(symbol),
            };
            choices.last_mut().unwrap().push(part);
        }
    }
}

struct Grammar(HashMap<&'static str, Pattern>);

impl Grammar {
    fn of_the_manual() -> Self {
        let block = include_str!("../../docs/grammar.md")
            .split("```")
            .nth(1)
            .unwrap();
        let mut words = block
            .strip_prefix("ebnf")
            .unwrap()
            .split_whitespace()
            .peekable();
        let mut rules = HashMap::new();
        while let Some(name) = words.next() {
            assert_eq!(words.next(), Some("="), "after {name}");
            rules.insert(name, Pattern::read(&mut words));
        }
        Self(rules)
    }

    fn accepts(&self, text: &str) -> bool {
        let tokens = tokens(text);
        self.ends(&self.0["file"], &tokens, &BTreeSet::from([0]))
            .contains(&tokens.len())
    }

    /// Finds where in `tokens` a match of `pattern` can end, if it can start at any of `starts`.
    fn ends(
        &self,
        pattern: &Pattern,
        tokens: &[&str],
        starts: &BTreeSet<usize>,
    ) -> BTreeSet<usize> {
        match pattern {
            _ if starts.is_empty() => BTreeSet::new(),
            Pattern::Symbol(name) if self.0.contains_key(name) => {
                self.ends(&self.0[name], tokens, starts)
            }
            Pattern::Symbol(symbol) => {
                let fits =
                    |&&start: &&usize| tokens.get(start).is_some_and(|token| is_a(symbol, token));
                starts.iter().filter(fits).map(|start| start + 1).collect()
            }
            Pattern::Choices(choices) => {
                let step = |reached, part| self.ends(part, tokens, &reached);
                choices
                    .iter()
                    .flat_map(|parts| parts.iter().fold(starts.clone(), step))
                    .collect()
            }
            Pattern::Optional(inner) => starts | &self.ends(inner, tokens, starts),
            Pattern::Repeated(inner) => {
                starts
                    | &self.ends(
                        pattern,
                        tokens,
                        &(&self.ends(inner, tokens, starts) - starts),
                    )
            }
        }
    }

    fn sentence(&self, pattern: &Pattern, random: &mut fastrand::Rng) -> String {
        let parts = match pattern {
            Pattern::Symbol("NUMBER") => return "3 ".to_owned(),
            Pattern::Symbol("STRING") => return "\"x\" ".to_owned(),
            Pattern::Symbol("NAME") => return "thai ".to_owned(),
            Pattern::Symbol("KIND") => return "prince ".to_owned(),
            Pattern::Symbol("LETTER") => return "P ".to_owned(),
            Pattern::Symbol("SQUARE") => return "Kc3 ".to_owned(),
            Pattern::Symbol("SQUARES") => return "a1-g1 ".to_owned(),
            Pattern::Symbol("LINE") => return "a1-c3-c5 ".to_owned(),
            Pattern::Symbol("NEWLINE") => return "\n".to_owned(),
            Pattern::Symbol(word) if word.starts_with('"') => {
                return format!("{} ", word.trim_matches('"'));
            }
            Pattern::Symbol(name) => vec![&self.0[name]],
            Pattern::Choices(choices) => random.choice(choices).unwrap().iter().collect(),
            Pattern::Optional(inner) => vec![&**inner; random.usize(0..=1)],
            Pattern::Repeated(inner) => vec![&**inner; random.usize(0..=2)],
        };
        parts
            .into_iter()
            .map(|part| self.sentence(part, random))
            .collect()
    }
}

fn is_a(symbol: &str, token: &str) -> bool {
    let is_number = |text: &str| text.parse::<u64>().is_ok();
    match symbol {
        "NUMBER" => is_number(token),
        "STRING" => token.starts_with('"'),
        "NAME" | "KIND" => token.starts_with(char::is_alphabetic),
        "LETTER" => token.len() == 1 && token.starts_with(char::is_uppercase),
        "SQUARE" => token
            .strip_prefix(char::is_alphabetic)
            .is_some_and(|rest| is_number(rest.trim_start_matches(char::is_lowercase))),
        "SQUARES" => token.split_once('-').is_some_and(|(first, last)| {
            is_a("SQUARE", first) && (is_a("SQUARE", last) || is_number(last))
        }),
        "LINE" => token.contains('-') && token.split('-').all(|it| is_a("SQUARE", it)),
        "NEWLINE" => token == "\n",
        word => word.trim_matches('"') == token,
    }
}

fn tokens(mut text: &str) -> Vec<&str> {
    let mut tokens = Vec::new();
    while let Some(first) = text.chars().next() {
        let run_of = |is_in: fn(char) -> bool| text.len() - text.trim_start_matches(is_in).len();
        let length = match first {
            '#' => run_of(|letter| letter != '\n'),
            '"' => {
                text.replace("\\\\", "..").replace("\\\"", "..")[1..]
                    .find('"')
                    .unwrap()
                    + 2
            }
            '0'..='9' => run_of(|letter| letter.is_ascii_digit()),
            _ if first.is_alphabetic() => run_of(|it| it.is_alphanumeric() || "-_".contains(it)),
            _ => first.len_utf8(),
        };
        if !"# \r".contains(first) {
            tokens.push(&text[..length]);
        }
        text = &text[length..];
    }
    tokens
}

#[test]
fn every_bundled_file_is_a_sentence() {
    let grammar = Grammar::of_the_manual();
    for name in Variant::bundled_names() {
        let path = format!("{}/rules/{name}.rules", env!("CARGO_MANIFEST_DIR"));
        assert!(
            grammar.accepts(&std::fs::read_to_string(path).unwrap()),
            "{name}"
        );
        assert!(
            grammar.accepts(&run(&format!("show {name} --flat")).ok()),
            "{name}, flat"
        );
    }
}

#[test]
fn what_the_parser_refuses_is_not() {
    let grammar = Grammar::of_the_manual();
    let errors = [
        "man { streak 3 }",
        "goal",
        "zone 1",
        "king { move diagonal flying }",
        "draw {",
        "first white black",
    ];
    for error in errors {
        let text = format!("variant \"Broken\"\nextends thai\n{error}\n");
        assert!(
            Variant::from_text(&text).is_err() && !grammar.accepts(&text),
            "{error}"
        );
    }
}

#[test]
fn the_parser_understands_every_sentence() {
    let grammar = Grammar::of_the_manual();
    let misreadings = [
        Code::Syntax,
        Code::UnknownBlock,
        Code::UnknownSetting,
        Code::MisplacedSetting,
        Code::UnknownValue,
    ];
    let mut random = fastrand::Rng::with_seed(1);
    for _ in 0..2000 {
        let text = grammar.sentence(&grammar.0["file"], &mut random);
        assert!(grammar.accepts(&text), "{text}");
        // A kind that a setting names must have a block.
        let Err(error) = Variant::from_text(&format!("{text}\npiece prince {{ }}")) else {
            continue;
        };
        // EBNF cannot say that an army counts each kind once.
        let is_misread =
            |it: &Diagnostic| misreadings.contains(&it.code()) && !it.message().ends_with(" twice");
        assert!(
            !error.diagnostics().iter().any(is_misread),
            "{text}\n{error}"
        );
    }
}
