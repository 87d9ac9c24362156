//! The workbench's requests, with no transport.

use draughtsman::{
    Files,
    service::{
        Request, Workspace,
        editing::{Check, Compile},
        exchange::{Export, Import, Imported, Mover, Notes},
        measuring::{Job, Measure, Measures, Task},
        parents::Parents,
        sheet::GameState,
    },
};

use crate::support::extending;

fn ask<R: Request>(request: R) -> R::Reply {
    request.answer(&Workspace::default()).unwrap()
}

fn sheet(rules: &str, fen: Option<&str>, moves: &[&str]) -> GameState {
    GameState {
        rules: extending(rules),
        parents: Parents::default(),
        fen: fen.map(str::to_owned),
        moves: moves.iter().map(|&key| key.to_owned()).collect(),
        earlier_plies: 0,
        ply: moves.len(),
    }
}

fn import(draft: &str, pdn: &str, game: u64) -> Imported {
    ask(Import {
        rules: extending(draft),
        parents: Parents::default(),
        bytes: pdn.into(),
        game,
    })
}

/// Reads a game beside a draft of Thai, adds `more`, and writes it.
fn round_trip(pdn: &str, more: &[&str]) -> String {
    let mut game = import("thai", pdn, 1).game.unwrap();
    game.moves.extend(more.iter().map(|&key| key.to_owned()));
    let sheet = GameState {
        rules: game.rules.unwrap(),
        parents: Parents::default(),
        fen: game.fen,
        moves: game.moves,
        earlier_plies: game.earlier_plies,
        ply: 0,
    };
    let request = Export {
        sheet,
        notes: Notes::default(),
        source: Some(game.source),
    };
    ask(request).text
}

fn measure(sheet: GameState, task: Task) -> Measures {
    let job = Job::new(Measure { sheet, task }, &Workspace::default()).unwrap();
    job.run(|| {});
    job.measures()
}

#[test]
fn an_untagged_game_is_read_under_the_draft_if_it_can_be() {
    let rules_for = |pdn| import("thai", pdn, 1).game.unwrap().rules;
    assert_eq!(rules_for("[FEN \"W:Wc3:Bh8\"] 1. c3-d4"), None);
    assert!(
        rules_for("1. 32-28 19-23")
            .unwrap()
            .contains("extends international")
    );
}

#[test]
fn an_untagged_game_is_not_blamed_for_its_first_move() {
    let faulty = import("thai", "1. 32-28 19-23 2. 28-22", 1);
    assert_eq!(faulty.game.unwrap().moves.len(), 2);
    assert!(faulty.error.unwrap().message.contains("28-22"));
    let unknown = import("thai", "1. 99-98", 1);
    assert_eq!(unknown.error.unwrap().code, "variant-not-stated");
}

#[test]
fn a_bad_start_spoils_only_its_own_game() {
    let pdn = "[GameType \"21\"] [FEN \"W:W99:B1\"] *\n\n\
               [White \"Ann\"] [Black \"Bob\"] [Result \"1-0\"] [GameType \"21\"] 1. 11-15 1-0";
    let first = import("english", pdn, 1);
    assert_eq!((first.games, first.game.is_none()), (2, true));
    let second = import("english", pdn, 2);
    assert_eq!(second.players.unwrap(), "Ann (White) v Bob (Black)");
    assert_eq!(second.result.unwrap(), "1-0");
    assert_eq!(second.game.unwrap().moves.len(), 1);
}

#[test]
fn a_bundled_game_goes_out_with_its_game_type() {
    for more in [&[][..], &["b6-a5"]] {
        let text = round_trip("[GameType \"25\"] 1. c3-d4 *", more);
        assert!(text.contains("[GameType \"25"), "{text}");
        assert!(
            !text.contains("Original") && !text.contains("DraughtsmanRules"),
            "{text}"
        );
    }
}

#[test]
fn a_game_with_a_bad_move_keeps_its_tags_and_notes() {
    let pdn = "[Event \"Club\"]\n[GameType \"25\"]\n1. c3-d4 {bold} a7-a5 {lost} *\n";
    assert_eq!(round_trip(pdn, &[]), pdn);
    let played_on = round_trip(pdn, &["b6-a5"]);
    for kept in ["[Event \"Club\"]", "{bold}", "a7-a5", "lost", "b6-a5"] {
        assert!(played_on.contains(kept), "{played_on}");
    }
    assert!(
        import("russian", &played_on, 1).error.is_none(),
        "{played_on}"
    );
}

#[test]
fn a_game_past_the_limit_is_shown_so_far_and_written_whole() {
    let moves = ["a1-b2", "h8-g7", "b2-a1", "g7-h8"].repeat(501);
    let rules = "german; king { move diagonal; capture diagonal }; draw { repetition none }";
    let sheet = sheet(rules, Some("W:WKa1:BKh8"), &moves);
    let view = ask(sheet.clone());
    assert_eq!((view.line.len(), view.is_at_limit), (2000, true));
    let request = Export {
        sheet,
        notes: Notes::default(),
        source: None,
    };
    assert!(ask(request).text.contains("1002. b2-a1 g7-h8"));
}

fn export(moves: &[&str], notes: Notes) -> String {
    let request = Export {
        sheet: sheet("german", None, moves),
        source: None,
        notes,
    };
    ask(request).text
}

#[test]
fn a_game_goes_out_with_who_played_it() {
    use Mover::{Engine, Human};
    let tags = |players: Option<&str>, movers: &[(usize, Mover)]| {
        let notes = Notes {
            players: players.map(str::to_owned),
            movers: movers.iter().copied().collect(),
            ..Notes::default()
        };
        let text = export(&["c3-d4", "b6-a5", "g3-h4"], notes);
        Vec::from_iter(text.lines().skip(1).take(2)).concat()
    };
    let all = [(0, Human), (1, Engine), (2, Engine)];
    assert_eq!(
        tags(None, &all),
        r#"[White "human and engine"][Black "engine"]"#
    );
    assert_eq!(tags(None, &all[1..]), r#"[White "?"][Black "engine"]"#);
    assert_eq!(
        tags(Some("Ann v. Dam (White) v Bob (Black)"), &[]),
        r#"[White "Ann v. Dam"][Black "Bob"]"#
    );
    assert_eq!(
        tags(Some("Ann (White) v Bob (Black)"), &all[1..]),
        r#"[White "Ann and engine"][Black "engine"]"#
    );
    assert_eq!(
        tags(Some("Bob (Black)"), &[]),
        r#"[White "?"][Black "Bob"]"#
    );
}

#[test]
fn moves_that_the_rules_forbid_go_out_in_a_comment() {
    let notes = Notes {
        comments: [(1, "bold ".to_owned()), (2, "rash".to_owned())].into(),
        result: Some("1-0".to_owned()),
        ..Notes::default()
    };
    let text = export(&["c3-d4", "a7-a5", "g3-h4"], notes);
    for kept in ["[Result \"1-0\"]", "c3-d4 {bold}", ": a7-a5 (rash) g3-h4}"] {
        assert!(text.contains(kept), "{text}");
    }
    assert!(import("german", &text, 1).error.is_none(), "{text}");
}

#[test]
fn a_notice_names_squares_as_the_board_does() {
    let notice = ask(sheet("english", None, &["a3-c5"])).notice.unwrap();
    assert!(notice.contains("21-14"), "{notice}");
}

#[test]
fn what_is_inherited_and_what_is_changed_are_listed() {
    let compiled = ask(Compile {
        rules: extending("brazilian; capture { removal immediate }"),
        is_file: false,
    });
    assert_eq!(compiled.changes, ["capture.removal immediate"]);
    let inherited = |name: &str| compiled.inherited.iter().find(|it| it.setting == name);
    assert_eq!(inherited("capture.priority").unwrap().value, "most-pieces");
    assert!(inherited("capture.removal").is_none());
}

#[test]
fn a_position_is_solved_and_a_game_analysed() {
    let shot = sheet("german", Some("W:Wc3,e3:Bd6"), &[]);
    let solution = measure(shot, Task::Solve { seconds: 600 })
        .solution
        .unwrap();
    assert!(
        solution.verdict.starts_with("White to move: win"),
        "{}",
        solution.verdict
    );
    assert_eq!(solution.line.len() % 2, 1);
    let (last, earlier) = solution.line.split_last().unwrap();
    assert_eq!(last.verdict, "White wins: Black has no move.");
    for step in earlier {
        let there = sheet("german", Some(&step.details.fen), &[]);
        let afresh = measure(there, Task::Solve { seconds: 600 }).solution;
        assert_eq!(step.verdict, afresh.unwrap().verdict);
    }

    let gift = sheet(
        "german",
        Some("W:Wc3:Bb6,h8"),
        &["c3-d4", "h8-g7", "d4-c5", "b6xd4"],
    );
    let review = measure(gift, Task::Analyse { result: None })
        .review
        .unwrap();
    assert_eq!(review.moves.len(), 4);
    assert_eq!(review.moves[3].score_text, "Black wins");
}

#[test]
fn an_error_in_a_parent_is_marked_on_the_line_that_extends_it() {
    let mut workspace = Workspace::default();
    workspace.path = Some("child.rules".into());
    let parent = "variant \"House\"\nextends russian\nfirst blue";
    workspace.parents = Files::in_memory().with("house.rules", parent);
    let rules = "variant \"Child\"\nextends house".to_owned();
    let checked = Check {
        rules,
        is_file: true,
    }
    .answer(&workspace)
    .unwrap();
    assert_eq!(checked.problems[0].inherited.as_deref(), Some("blue"));
    assert_eq!(checked.problems[0].span, Some([16, 29]));
}

#[test]
fn a_bad_fen_is_not_imported_under_looser_rules() {
    let (bad, sound) = (
        "[FEN \"W:W2,24:B10\"] *\n\n",
        "[FEN \"W:W21,32:B1,12\"] *\n\n",
    );
    for pdn in [bad.to_owned(), [bad, sound, sound].concat()] {
        let imported = import("english", &pdn, 1);
        assert!(imported.game.is_none());
        assert_eq!(imported.error.unwrap().code, "bad-fen");
    }
}
