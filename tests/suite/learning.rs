//! Tests the batch of games for learning agents. Python's tests hold its planes to the rules.

use draughtsman::{
    Code, Error, Position, Progress, Side, Variant,
    arena::PlayerText,
    learning::{Batch, Buffers, Opponent, Options, StepResult},
};

fn english(fen: &str) -> Position {
    Variant::bundled("english").unwrap().position(fen).unwrap()
}

fn options(size: usize) -> Options {
    let mut options = Options::default();
    options.size = size;
    options
}

fn against(player: &str, side: Side, mut options: Options) -> Options {
    let player: PlayerText = player.parse().unwrap();
    let entrant = player.entrant(&Variant::bundled("english").unwrap());
    options.opponent = Some(Opponent::new(side, entrant.unwrap()));
    options
}

fn new(starts: &[Position], options: Options) -> Result<Batch, Error> {
    Batch::new(starts, options, &Progress::new())
}

/// Gives the results of one step, and its observations.
fn step(batch: &mut Batch, actions: &[i64]) -> Result<(Vec<StepResult>, Vec<u8>), Error> {
    let mut observations = vec![0; batch.size() * batch.shape().iter().product::<usize>()];
    let buffers = Buffers {
        observations: &mut observations,
        masks: &mut vec![0; batch.size() * batch.action_count()],
        turns: &mut vec![0; batch.size()],
    };
    let results = batch.step(actions, buffers, &Progress::new())?;
    Ok((results, observations))
}

/// Gives the action between two squares of English draughts, by their numbers.
fn action(from: i64, to: i64) -> i64 {
    (from - 1) * 32 + (to - 1)
}

#[test]
fn wrong_sizes_and_actions_are_refused_and_change_nothing() {
    let start = english("B:W32:B1");
    let mut batch = new(std::slice::from_ref(&start), options(2)).unwrap();
    let buffers = Buffers {
        observations: &mut [0; 2 * 8 * 8 * 9],
        masks: &mut [0; 1024],
        turns: &mut [0; 2],
    };
    let error = batch
        .step(&[action(1, 5); 2], buffers, &Progress::new())
        .unwrap_err();
    let message = "`masks` has room for 1,024 numbers, and must have 2,048";
    assert_eq!(error.diagnostics()[0].message(), message);
    let mut code = |actions: &[i64]| step(&mut batch, actions).unwrap_err().code();
    assert_eq!(code(&[action(1, 5)]), Code::OutOfRange);
    assert_eq!(code(&[action(1, 5), -1]), Code::IllegalMove);
    assert!(batch.game(0).unwrap().moves().is_empty());

    let russian = Variant::bundled("russian").unwrap().start();
    let code = |starts: &[Position], size| new(starts, options(size)).unwrap_err().code();
    assert_eq!(code(&[], 0), Code::OutOfRange);
    assert_eq!(code(&[start.clone(), start.clone()], 3), Code::OutOfRange);
    assert_eq!(code(&[start, russian], 2), Code::WrongVariant);
}

#[test]
fn a_game_that_ends_leaves_its_last_observation_and_goes_back_to_its_own_start() {
    let starts = [english("B:W32:B1"), english("B:W14:B9")];
    for restarts in [true, false] {
        let mut options = options(2);
        options.restarts = restarts;
        let mut batch = new(&starts, options).unwrap();
        let (results, _) = step(&mut batch, &[action(1, 5), action(9, 18)]).unwrap();
        assert_eq!((results[0].has_ended(), results[1].reward), (false, 1));
        // White sees one man of the other side, in plane 2.
        let last = batch.final_observations();
        let set = Vec::from_iter((0..last.len()).filter(|&index| last[index] == 1));
        assert_eq!((last.len(), set), (8 * 8 * 9, vec![(3 * 8 + 3) * 9 + 2]));
        assert_eq!(*batch.game(1).unwrap().position() == starts[1], restarts);
        assert_eq!(step(&mut batch, &[action(32, 28), 0]).is_ok(), !restarts);
    }
}

#[test]
fn the_opponent_replies_within_the_step_and_the_reward_is_the_agents() {
    let options = against("random", Side::White, options(1));
    let mut batch = new(&[english("B:W18:B9")], options.clone()).unwrap();
    let (results, _) = step(&mut batch, &[action(9, 14)]).unwrap();
    assert_eq!((results[0].reward, results[0].is_over), (-1, true));
    let refusal = new(&[english("W:W18:B14")], options).unwrap_err();
    assert_eq!(refusal.code(), Code::GameOver);
}

#[test]
fn a_snapshot_goes_on_as_its_batch_does_on_any_number_of_threads() {
    let mut options = against("random", Side::White, options(3));
    (options.draw_counts, options.max_plies) = (true, 12);
    let start = english("B:W6,7,14,15,30,31,32:B2");
    let mut batch = new(&[start], options.clone()).unwrap();
    step(&mut batch, &[action(2, 18); 3]).unwrap();
    let mut snapshot = batch.snapshot();
    assert_eq!(snapshot.pending_actions[0], [action(2, 18)]);

    options.threads = 2;
    let mut copy = Batch::resume(&snapshot, options.clone()).unwrap();
    for _ in 0..30 {
        let actions = batch.sample();
        assert_eq!(copy.sample(), actions);
        assert_eq!(
            step(&mut copy, &actions).unwrap(),
            step(&mut batch, &actions).unwrap()
        );
        assert_eq!(copy.final_observations(), batch.final_observations());
    }
    snapshot.pending_actions[0] = vec![action(2, 3)];
    assert_eq!(
        Batch::resume(&snapshot, options).unwrap_err().code(),
        Code::IllegalMove
    );
}
