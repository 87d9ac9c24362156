//! Shares the games out among the candidates, in rounds, and drops those that are clearly behind.

use super::{Aim, Candidate, Options, games::Host, tally};
use crate::{
    Progress,
    diagnostics::{Code, Diagnostic, Result, count, grouped},
    engine::Evaluation,
    jobs::{allowing_cancel, in_order},
};

/// Each candidate has this many trials before any is dropped. A later round adds half as many again.
const FIRST_ROUND: u64 = 16;
/// A candidate is dropped if it is behind the leader even with figures this many standard errors
/// better than its own.
const BENEFIT_OF_DOUBT: f64 = 2.0;
/// A gain on the reference of this many standard errors is worth more games, until it is settled.
const PROMISING: f64 = 1.5;
/// The threshold allows for this many looks at the figures, since the race stops some by them.
const LOOKS: usize = 4;

/// A race is the playing of all the candidates' games. The first candidate is the reference.
pub(super) struct Race<'a> {
    candidates: &'a mut [Candidate],
    options: &'a Options,
    host: Host<'a>,
    /// Counts the trials that may still be played.
    trials_left: u64,
    /// A difference is beyond chance at this many standard errors.
    pub threshold: f64,
}

impl<'a> Race<'a> {
    pub fn new(
        candidates: &'a mut [Candidate],
        options: &'a Options,
        evaluation: &'a Evaluation,
    ) -> Result<Self> {
        let host = Host::new(candidates, options, evaluation);
        let trials_left = options
            .games
            .map_or(u64::MAX, |it| it / host.games_in_trial());
        if trials_left < candidates.len() as u64 {
            let message = format!(
                "there are too few games for {}",
                count(candidates.len(), "candidate")
            );
            let enough = grouped(100 * candidates.len());
            let help =
                format!("the games are shared among all of them; {enough} would say something");
            return Err(Diagnostic::error(Code::OutOfRange, message)
                .help(help)
                .into());
        }
        // Each candidate and each value is compared in two or three figures, in every shard.
        let values: usize = options.varied.iter().map(|it| it.values.len()).sum();
        let rivals = (candidates.len() - 1).max(1) * options.shard.count as usize;
        let figures = if options.aim == Aim::Skill { 3 } else { 2 };
        Ok(Self {
            threshold: tally::threshold((rivals + values) * figures * LOOKS),
            candidates,
            options,
            host,
            trials_left,
        })
    }

    /// Plays until the games or the time are spent.
    pub fn run(mut self, progress: &Progress) -> Result<()> {
        progress.begin(self.trials_left);
        let mut wanted = FIRST_ROUND;
        while self.trials_left > 0 && !progress.is_cancelled() {
            allowing_cancel(self.play_round(wanted, progress))?;
            self.choose_who_plays_on();
            wanted += wanted / 2;
        }
        Ok(())
    }

    /// Brings each candidate that is still in the race up to `wanted` trials, an opening at a time.
    fn play_round(&mut self, wanted: u64, progress: &Progress) -> Result<()> {
        let playing = Vec::from_iter(
            self.candidates
                .iter()
                .enumerate()
                .filter(|it| !it.1.is_dropped),
        );
        progress.set_note(format!(
            "{} of {} still playing",
            playing.len(),
            self.candidates.len()
        ));
        let mut trials = Vec::new();
        for (index, candidate) in playing {
            trials.extend((candidate.games()..wanted).map(|number| (number, index)));
        }
        trials.sort_unstable();
        trials.truncate(self.trials_left.try_into().unwrap_or(usize::MAX));
        self.trials_left -= trials.len() as u64;

        let Self {
            host, candidates, ..
        } = self;
        let play = |task: u64| {
            let (number, index) = trials[task as usize];
            progress.unless_cancelled()?;
            let trial = host.play(index, number, &progress.for_part())?;
            progress.advance(1);
            Ok((index, trial))
        };
        in_order(trials.len() as u64, &play, &mut |_, (index, trial)| {
            candidates[index].record(trial);
            Ok(())
        })
    }

    /// Keeps the reference, the best two, and each that could be the best or has a gain to prove.
    /// One that was dropped comes back if the leader's figures fall.
    fn choose_who_plays_on(&mut self) {
        let aim = self.options.aim;
        let mut cautious = Vec::from_iter(self.candidates.iter().map(|it| aim.merit(it, -1.0)));
        let merits = cautious.clone();
        cautious.sort_by(|one, other| other.total_cmp(one));
        let (leader, second) = (cautious[0], cautious[1.min(cautious.len() - 1)]);

        let reference = self.candidates[0].clone();
        for (candidate, merit) in self.candidates.iter_mut().zip(merits).skip(1) {
            let could_lead = aim.merit(candidate, BENEFIT_OF_DOUBT) >= leader;
            let gain = aim.gain(candidate, &reference).in_errors();
            let has_gain_to_prove = (PROMISING..self.threshold + 1.0).contains(&gain)
                && aim.merit(candidate, BENEFIT_OF_DOUBT) > aim.merit(&reference, 0.0);
            candidate.is_dropped = !(could_lead || has_gain_to_prove || merit >= second);
        }
    }
}
