//! What tablebases say, held to plain searches that know nothing of symmetries, slices or files.

use draughtsman::{
    Game, Position, Progress, Side, Variant,
    endgame::{Material, Tablebase, Tally, Value},
    engine::{Engine, Limits, Options},
    solve::{self, Proved, solve_with},
    tablebase::{Plan, Prober, Wdl},
};

use crate::{
    minimax::{true_result, values_by_plies},
    random::invention,
    support::{built, variant},
};

/// Lists the placements of every ending of `plan` that has so many pieces, with the colours both ways.
fn placements(plan: &Plan, prober: &Prober, pieces: usize) -> Vec<Position> {
    let mut all = Vec::new();
    for [white, black] in plan.jobs().iter().map(|job| job.materials()) {
        let both = prober
            .positions(white, black)
            .chain(prober.positions(black, white));
        all.extend(
            both.map(|it| it.unwrap().position)
                .filter(|it| it.pieces().count() == pieces),
        );
    }
    all
}

/// Holds the files and the tables in memory to a plain analysis, and gives the number of positions that a side wins.
fn check_against_plain_analysis(variant: &Variant, pieces: u16, said: &str) -> usize {
    let (sandbox, plan, tablebases) = built(variant, pieces, true);
    let prober = tablebases.prober(variant).unwrap();
    let starts = (2..=pieces).flat_map(|pieces| placements(&plan, &prober, pieces.into()));
    let values = values_by_plies(starts.collect());
    for (position, value) in &values {
        let probe = prober.probe(&Game::new(position.clone())).unwrap();
        assert_eq!(
            probe.map(|it| it.without_counts().word()),
            Some(value.word()),
            "{said}\n{position:?}"
        );
    }
    for job in plan.jobs().iter().rev().take(3) {
        let [black, white] = job.materials();
        let table = Tablebase::solve(variant, white, black, 1 << 28, &Progress::new()).unwrap();
        for (position, &value) in &values {
            assert!(
                table.value(position).is_none_or(|it| it == value),
                "{said}\n{position:?}"
            );
        }
        let tallies = table.census().map(|it| [it.quiet, it.capturing]);
        if let Some(summaries) = prober.summary(white, black).unwrap() {
            assert_eq!(
                summaries.map(|it| [it.quiet, it.capturing]),
                tallies,
                "{said}"
            );
        }
    }
    plan.verify(sandbox.path("endings"), &Progress::new(), |_| {})
        .unwrap();
    values.values().filter(|it| it.plies() > Some(2)).count()
}

#[test]
fn files_and_tables_agree_with_a_plain_analysis_whatever_the_symmetries() {
    let no_endings = "draw { ending none }";
    let duke = "piece duke { letter D; move diagonal; capture diagonal; taken becomes king; becomes man on rows 1 }";
    for (rules, pieces) in [
        ("english; board 4 x 4 checkered; setup rows 1".to_owned(), 4),
        (format!("russian; board 5 x 5 checkered; setup rows 1; {no_endings}"), 3),
        (format!("turkish; board 4 x 4 plain; setup rows 1; {no_endings}"), 3),
        (format!("dameo; board 3 x 4 plain; setup rows 1; {no_endings}"), 3),
        (format!("frisian; board 4 x 5 checkered; setup rows 1; king {{ streak 2 }}; {no_endings}"), 4),
        ("english; board 5 x 4 checkered; setup rows 1; king for black { move flying diagonal }".to_owned(), 3),
        ("english; board 5 x 5 checkered; setup rows 1; man { move forward-left, sideways }".to_owned(), 3),
        ("english; board 5 x 5 checkered; setup rows 1; win { ending white 1 king vs 1 man }".to_owned(), 3),
        ("english; board 5 x 5 checkered; setup rows 1; goal giveaway; capture { obligation optional }".to_owned(), 3),
        (format!("english-huffing; board 4 x 4 checkered; setup rows 1; {no_endings}"), 4),
        (format!("english; board 4 x 4 checkered; setup rows 1; {duke}; king {{ becomes duke on capture }}"), 3),
        ("kaooa".to_owned(), 4),
    ] {
        let decided = check_against_plain_analysis(&variant(&rules), pieces, &rules);
        assert!(decided > 20, "{rules}: {decided}");
    }
}

#[test]
fn files_and_tables_agree_with_a_plain_analysis_in_random_variants() {
    let small = (0..)
        .map(invention)
        .filter(|it| it.variant.squares().len() <= 13 && it.rules.prisoners == "removed");
    let decided = small
        .take(60)
        .map(|it| check_against_plain_analysis(&it.variant, 3, &it.text));
    assert!(decided.sum::<usize>() > 10_000);
}

#[test]
fn the_counts_of_international_are_those_of_scans_bitbases() {
    let international = Variant::bundled("international").unwrap();
    let (_sandbox, _, tablebases) = built(&international, 3, false);
    let prober = tablebases.prober(&international).unwrap();
    for (ending, [wins, draws, losses]) in [
        ("1 man vs 1 man", [736, 799, 450]),
        ("1 king vs 2 kings", [3240, 54_988, 572]),
        ("1 man vs 1 king and 1 man", [1745, 24_414, 69_121]),
        ("2 men vs 1 king", [5269, 30_939, 11_312]),
    ] {
        let [white, black] = international.read_material(ending).unwrap();
        let [summary, _] = prober.summary(white, black).unwrap().unwrap();
        assert_eq!(
            summary.all(),
            Tally {
                wins,
                draws,
                losses
            },
            "{ending}"
        );
    }
}

fn play_any_move(game: &mut Game, random: &mut fastrand::Rng) {
    let mv = random.choice(game.position().moves().unwrap()).unwrap();
    game.play(&mv).unwrap();
}

/// Each has a parent, its draws, and whether the files find every win under those.
const COUNTS: [(&str, &str, bool); 7] = [
    (
        "english",
        "no-progress 2; ending 1 piece vs 1 piece after 1",
        true,
    ),
    ("english", "no-progress none; kings-only 1", true),
    (
        "thai",
        "no-progress none; kings-only 2; ending 1-2 pieces with 1+ kings vs 1 king after 2",
        true,
    ),
    (
        "english",
        "no-progress 3; ending 1-2 pieces vs 1 piece after 3; ending 1 piece vs 1 piece after 1",
        true,
    ),
    (
        "english",
        "no-progress 2; unchanged 2 pieces after 1; repetition 2",
        true,
    ),
    ("english", "no-progress 3; kings-only 1", false),
    (
        "english",
        "no-progress 2; ending 2 pieces vs 1 piece after 3",
        false,
    ),
];

#[test]
fn results_under_the_counts_are_those_of_a_plain_search() {
    let mut random = fastrand::Rng::with_seed(1);
    for (parent, draws, is_exact) in COUNTS {
        let variant = variant(&format!(
            "{parent}; board 4 x 5 checkered; setup rows 1; draw {{ {draws} }}"
        ));
        for has_distances in [true, false] {
            let (_sandbox, plan, tablebases) = built(&variant, 3, has_distances);
            let prober = tablebases.prober(&variant).unwrap();
            let engine = Engine::new(
                &variant,
                Options::default()
                    .with_memory(1 << 16)
                    .with_endgame_tables(false),
            );
            let mut engine = engine.with_tablebases(&tablebases).unwrap();
            let starts = placements(&plan, &prober, 3);
            let (mut cut_short, mut decided) = (0, 0);
            for nth in 0..150 {
                let mut game = Game::new(random.choice(&starts).unwrap().clone());
                while game.outcome().is_none() && game.moves().len() < nth % 4 {
                    play_any_move(&mut game, &mut random);
                }
                let said = format!("{parent}, {draws}, {has_distances}: {game:?}");
                let truth = [Wdl::Loss, Wdl::Draw, Wdl::Win][(true_result(&mut game) + 1) as usize];
                let probe = prober.probe(&game).unwrap().unwrap();
                let must_know = is_exact
                    && (game.moves().is_empty() || has_distances && !draws.contains("repetition"));
                assert!(
                    probe.result().map_or(!must_know, |it| it == truth),
                    "{said}"
                );
                let solution = solve_with(
                    &game,
                    &solve::Options::default(),
                    &tablebases,
                    &Progress::new(),
                )
                .unwrap();
                assert_eq!(solution.proved().word(), truth.word(), "{said}");
                cut_short += usize::from(truth != probe.without_counts());
                decided += usize::from(truth != Wdl::Draw);
                if game.outcome().is_none() {
                    let found = engine.search(&game, Limits::depth(1)).unwrap();
                    let claim = found
                        .score()
                        .is_decided()
                        .then(|| found.score().hundredths().signum());
                    assert!(
                        claim.is_none_or(|it| it == true_result(&mut game)),
                        "{said}"
                    );
                    game.play(&found.best_move()).unwrap();
                    let is_kept = -true_result(&mut game) == truth as i32 - 1;
                    assert!(is_kept || !(must_know && has_distances), "{said}");
                }
            }
            assert!(
                cut_short >= 3 && decided >= 10,
                "{draws}: {cut_short}, {decided}"
            );
        }
    }
}

#[test]
fn a_count_on_the_long_diagonal_holds_only_where_a_king_stands_there() {
    let mut random = fastrand::Rng::with_seed(1);
    for condition in ["on", "once on", "alone on"] {
        let draws = format!(
            "no-progress 4; ending 2 pieces vs 1 king {condition} long-diagonal after 1; ending 1 piece vs 1 piece after 0"
        );
        let variant = variant(&format!(
            "english; board 4 x 4 checkered; setup rows 1; draw {{ {draws} }}"
        ));
        let (sandbox, plan, tablebases) = built(&variant, 3, true);
        plan.verify(sandbox.path("endings"), &Progress::new(), |_| {})
            .unwrap();
        let prober = tablebases.prober(&variant).unwrap();
        let (mut long_wins, mut cut_short) = (0, 0);
        for start in placements(&plan, &prober, 3) {
            let mut game = Game::new(start);
            while game.outcome().is_none() && random.bool() {
                play_any_move(&mut game, &mut random);
            }
            let (probe, truth) = (
                prober.probe(&game).unwrap().unwrap(),
                true_result(&mut game),
            );
            assert!(
                probe.result().is_none_or(|it| it as i32 - 1 == truth),
                "{condition}: {game:?}"
            );
            let has_lone_king = game.position().material(Side::Black) == Material::new(0, 1);
            long_wins += usize::from(
                has_lone_king
                    && probe.result().is_some()
                    && prober.distance(game.position()).unwrap() > Some(2),
            );
            cut_short += usize::from(truth == 0 && probe.without_counts() != Wdl::Draw);
        }
        assert!(
            long_wins > 10 && cut_short > 10,
            "{condition}: {long_wins}, {cut_short}"
        );
    }
}

#[test]
fn the_slowest_wins_that_the_counts_allow_are_won() {
    for draws in [
        "no-progress 7",
        "no-progress none; kings-only 5; ending 1-2 pieces with 1+ kings vs 1 king after 9",
    ] {
        let variant = variant(&format!(
            "english; board 6 x 6 checkered; setup rows 1; draw {{ {draws} }}"
        ));
        let (_sandbox, plan, tablebases) = built(&variant, 4, true);
        let prober = tablebases.prober(&variant).unwrap();
        let mut engine = Engine::new(&variant, Options::default().with_memory(1 << 16))
            .with_tablebases(&tablebases)
            .unwrap();
        let summaries = plan.jobs().iter().flat_map(|job| {
            prober
                .summary(job.materials()[0], job.materials()[1])
                .unwrap()
                .unwrap()
        });
        let mut longest = 0;
        for (start, plies) in summaries.filter_map(|it| it.longest_distance) {
            assert_eq!(prober.distance(&start).unwrap(), Some(plies));
            longest = plies.max(longest);
            let mut game = Game::new(start.clone());
            let solution = solve_with(
                &game,
                &solve::Options::default(),
                &tablebases,
                &Progress::new(),
            )
            .unwrap();
            let mut line = game.clone();
            solution
                .line()
                .moves()
                .iter()
                .for_each(|mv| line.play(mv).unwrap());
            while game.outcome().is_none() {
                game.play(&engine.search(&game, Limits::depth(2)).unwrap().best_move())
                    .unwrap();
            }
            let winners = [game, line].map(|it| it.outcome().unwrap().winner());
            assert_eq!(
                (solution.proved(), winners),
                (Proved::Win, [Some(start.side_to_move()); 2]),
                "{draws}: {start:?}"
            );
        }
        assert!(longest >= 10, "{draws}: {longest}");
    }
}

#[test]
fn a_proof_that_stands_on_files_has_the_values_of_one_without() {
    for rules in [
        "english; board 4 x 6 checkered; setup rows 1-2",
        "english; board 4 x 6 checkered; setup rows 1-2; draw { no-progress 4 }",
        "german; board 5 x 5 checkered; setup rows 1-2",
    ] {
        let variant = variant(rules);
        let (_sandbox, _, tablebases) = built(&variant, 5, true);
        let (game, options) = (Game::new(variant.start()), solve::Options::default());
        let values = |solution: solve::Solution| {
            assert!(solution.proved().is_value(), "{rules}");
            let moves = solution.moves().unwrap();
            (
                solution.proved(),
                Vec::from_iter(moves.iter().map(|it| it.proved)),
            )
        };
        assert_eq!(
            values(solve_with(&game, &options, &tablebases, &Progress::new()).unwrap()),
            values(solve::solve(&game, &options, &Progress::new()).unwrap()),
            "{rules}"
        );
    }
}

#[test]
fn a_streak_can_change_a_value() {
    let variant = variant("frisian; board 6 x 6 checkered; setup rows 1; draw { ending none }");
    let [white, black] = variant.read_material("1 king and 1 man vs 1 king").unwrap();
    let table = Tablebase::solve(&variant, white, black, 1 << 26, &Progress::new()).unwrap();
    let mut won = table.positions().filter(|it| {
        it.position.side_to_move() == Side::White && matches!(it.value, Value::Win(_))
    });
    assert!(won.any(|solved| {
        let (king, _) = solved
            .position
            .pieces()
            .find(|(_, it)| it.is_king() && it.side() == Side::White)
            .unwrap();
        let spent = variant
            .position(&format!(
                "{}:+3{}+0",
                solved.position.fen(),
                variant.square_name(king)
            ))
            .unwrap();
        table.value(&spent) == Some(Value::Draw)
    }));
}
