//! Finds errors that no single line shows: what is missing, and settings that do not fit together.

mod drawing;
mod squares;

use std::sync::Arc;

use drawing::drawing_errors;
use squares::{MAX_ERRORS, is_same_item, men_in_zone, misplaced_holes, setup_errors, zone_errors};

use super::{conflicts, kinds, stacks};
use crate::{
    diagnostics::{Code, Diagnostic, Report, Source},
    rules::{
        check::validate::squares::list_errors,
        model::{Directions, Kind, Pieces, RulesOfPlay, Setup, Side},
        read::DraftRules,
        vocabulary::{Block, Key},
    },
};

pub(crate) fn validate(draft: &DraftRules, source: &Arc<Source>, report: &mut Report) {
    if report.is_full() {
        return;
    }
    let is_stated = |key| draft.is_known(key) && draft.origins.of(key).is_some();
    let mut errors = missing_settings(draft, source);
    errors.extend(stacks::conflicts(draft));
    errors.extend(conflicts::conflicts(draft));
    errors.extend(kinds::conflicts(draft));
    let inherited_as_one = |key, errors| as_one_if_inherited(draft, source, key, errors);
    let drawing_errors = if is_stated(Key::Board) {
        drawing_errors(draft)
    } else {
        Vec::new()
    };
    let are_lines_sound = drawing_errors.is_empty()
        && (draft.is_known(Key::Lines) || !draft.rules.play.board.is_drawn());
    errors.extend(inherited_as_one(Key::Lines, drawing_errors));
    if is_stated(Key::Board) && are_lines_sound {
        errors.extend(inherited_as_one(Key::Holes, misplaced_holes(draft)));
        errors.extend(sideways_on_hexagons(draft));
        let zone_errors = zone_errors(draft);
        let is_zone_sound =
            zone_errors.is_empty() && draft.is_known(Key::Zone) && draft.is_known(Key::Timing);
        errors.extend(inherited_as_one(Key::Zone, zone_errors));
        let hand_zone = list_errors(draft, &draft.rules.play.hand.zone);
        errors.extend(inherited_as_one(Key::HandZone, hand_zone));
        let reaches = draft.rules.play.reaches.iter().take(MAX_ERRORS);
        let goals = reaches
            .flat_map(|it| list_errors(draft, &it.squares))
            .collect();
        errors.extend(inherited_as_one(Key::Reach, goals));
        for pieces in Pieces::all_of(&draft.rules.play.kinds) {
            let zone = list_errors(draft, &draft.rules.play.pieces.block(pieces).zone);
            errors.extend(inherited_as_one(Key::Becomes(pieces), zone));
        }
        errors.extend(missing_diagonals(draft));
        if is_stated(Key::Setup) && draft.is_known(Key::Holes) {
            let setup_errors = setup_errors(draft);
            if is_zone_sound
                && (setup_errors.is_empty() || matches!(draft.rules.play.setup, Setup::Squares(_)))
            {
                let is_new = |error: &Diagnostic| {
                    let mut known = setup_errors.iter().map(|it| it.spans().next());
                    !known.any(|span| is_same_item(span, error.spans().next()))
                };
                errors.extend(men_in_zone(draft).into_iter().filter(is_new));
            }
            errors.extend(inherited_as_one(Key::Setup, setup_errors));
        }
    }
    // An error that two files make together is reported in the one being checked.
    errors
        .into_iter()
        .for_each(|error| report.add(error.preferring(|span| span.is_in(source))));
}

/// Merges the errors of a parent's squares that do not fit a child's board, since they are one
/// mistake.
fn as_one_if_inherited(
    draft: &DraftRules,
    source: &Arc<Source>,
    key: Key,
    mut errors: Vec<Diagnostic>,
) -> Vec<Diagnostic> {
    let is_of_square = |error: &Diagnostic| {
        matches!(
            error.code(),
            Code::BadLine | Code::HoleSquare | Code::ZoneSquare | Code::SetupSquare
        )
    };
    if draft.origins.within(key, source).is_some() || !errors.first().is_some_and(is_of_square) {
        return errors;
    }
    let name = key.name();
    let or_none = if matches!(key, Key::Holes | Key::Reach | Key::Becomes(_)) {
        format!(", or `{name} none`")
    } else {
        String::new()
    };
    let help = format!("the inherited `{name}` does not fit: give this file its own{or_none}");
    vec![errors.swap_remove(0).help(help)]
}

fn missing_settings(draft: &DraftRules, source: &Arc<Source>) -> Vec<Diagnostic> {
    let play = &draft.rules.play;
    let is_needed = |side, kind: Kind| {
        let is_crowning_known = [Key::Goal, Key::Timing, Key::Zone].map(|key| draft.is_known(key));
        kind == Kind::Man
            || (kind.is_named() && !play.has_turns(kind))
            || (is_crowning_known == [true; 3] && play.gets_turn(side, kind))
    };
    let first_line = source.span(0..source.text.find('\n').unwrap_or(source.text.len()));
    let is_unstated = |key: Key| {
        let is_certain = if key.is_inherited() {
            draft.is_known(key)
        } else {
            !draft.in_doubt.contains(&key)
        };
        is_certain && draft.origins.of(key).is_none()
    };
    // Of a piece's setting, the one for both sides is missing unless one side has its own.
    let lacking = |key: Key| {
        let Some([white, black]) = key.for_each_side() else {
            return Some(key);
        };
        if let Key::Letter(_) = key {
            return Some(key).filter(|_| is_unstated(white) && is_unstated(black));
        }
        let lacks = |own, side| is_unstated(own) && is_needed(side, key.pieces().kind);
        match (lacks(white, Side::White), lacks(black, Side::Black)) {
            (false, false) => None,
            (true, false) if !is_unstated(black) => Some(white),
            (false, true) if !is_unstated(white) => Some(black),
            _ => Some(key),
        }
    };
    let required = Key::all_of(&play.kinds)
        .filter(|key| key.setting().is_required && !key.block().is_for_one_side());
    let missing = required
        .filter(|&key| is_unstated(key))
        .filter_map(lacking)
        .map(|key| {
            let block = key.block();
            let name = key.name();
            let setting = key.setting();
            let (message, line) = match block {
                Block::Top => (format!("`{name}` is missing"), setting.example.to_owned()),
                _ => {
                    let heading = block.heading(&play.kinds);
                    let value = match key {
                        Key::Letter(pieces) => free_letter(play, pieces.kind).to_string(),
                        _ => "diagonal".to_owned(),
                    };
                    let piece = heading.strip_prefix("piece ").unwrap_or(&heading);
                    (
                        format!("the {piece} has no `{name}`"),
                        format!("{heading} {{ {name} {value} }}"),
                    )
                }
            };
            let heading = draft
                .origins
                .of_kind(key.pieces().kind)
                .filter(|span| span.is_in(source));
            let neighbour = heading.or(block
                .keys()
                .find_map(|other| draft.origins.within(other, source)));
            Diagnostic::error(Code::MissingSetting, message)
                .at(
                    neighbour.unwrap_or(&first_line),
                    format!("needs `{name}`: {}", setting.help),
                )
                .help(format!(
                    "add a line such as `{line}`{}",
                    if key.is_inherited() {
                        ", or extend a variant that has one"
                    } else {
                        ""
                    }
                ))
        });
    missing.collect()
}

/// Suggests a letter for `kind`: one of its name that no other has, if there is one.
fn free_letter(play: &RulesOfPlay, kind: Kind) -> char {
    let is_free = |letter: &char| {
        letter.is_ascii_uppercase()
            && !"WB".contains(*letter)
            && Side::BOTH
                .iter()
                .all(|&side| play.kind_with_letter(side, *letter).is_none())
    };
    let name = play.kinds.name(kind).to_uppercase();
    name.chars().chain('P'..='V').find(is_free).unwrap_or('Z')
}

fn sideways_on_hexagons(draft: &DraftRules) -> Vec<Diagnostic> {
    let play = &draft.rules.play;
    let mut lists = Vec::new();
    for (side, kind) in play.each_piece() {
        let own = Pieces::of(side, kind);
        let [moves, captures] =
            [Key::Move(own), Key::Capture(own)].map(|it| draft.origins.deciding(it));
        let stated = [
            (moves, play.pieces.block(moves.pieces()).moves),
            (captures, play.pieces.block(captures.pieces()).captures),
        ];
        for list in stated {
            if !lists.contains(&list) {
                lists.push(list);
            }
        }
    }
    let error = |(key, directions): (Key, Option<Directions>)| {
        let word = directions?
            .sideways_word
            .filter(|_| play.board.is_hexagonal())?;
        let span = draft.origins.of(key)?.narrowed_to(word);
        let message = format!("a hexagonal board has no direction `{word}`");
        Some(
            Diagnostic::error(Code::NoSideways, message)
                .at(&span, "no cell lies that way")
                .at(draft.origins.of(Key::Board), "the board")
                .help(format!(
                    "its six are `forward`, `backward` and the four diagonals: for example, `{} \
                     {{ {} forward, forward-diagonal }}`",
                    key.block().heading(&play.kinds),
                    key.name()
                )),
        )
    };
    lists.into_iter().filter_map(error).collect()
}

fn missing_diagonals(draft: &DraftRules) -> Vec<Diagnostic> {
    let Some(lack) = draft.rules.play.board.lack_of_long_diagonal() else {
        return Vec::new();
    };
    let play = &draft.rules.play;
    let mut errors = Vec::new();
    for key in [Key::Win, Key::Ending] {
        // A bad line leaves no ending, so lines and spans are only in step if all were read.
        let lines = play
            .armies_of(key)
            .into_iter()
            .zip(draft.origins.all_of(key));
        let lines = lines.filter(|(armies, _)| draft.is_known(key) && armies.needs_long_diagonal());
        errors.extend(lines.take(MAX_ERRORS).map(|(_, span)| {
            let message = format!("`long-diagonal` cannot apply to a {} board", play.board);
            Diagnostic::error(Code::NoLongDiagonal, message)
                .at(span, "this ending needs one long diagonal")
                .at(draft.origins.of(Key::Board), lack)
                .help(format!(
                    "it takes a square checkered or mirrored board of even size; `{} {{ ending \
                     none }}` clears inherited endings",
                    key.block().heading(&play.kinds)
                ))
        }));
    }
    errors
}
