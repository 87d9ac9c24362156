//! Says in words what an exploration has found.

use super::{Aim, Candidate, Exploration};
use crate::{
    arena::Estimate,
    diagnostics::{and_list, count, grouped},
    judge::DEPTH_STEP,
};

/// No sentence names more candidates than this.
const MOST_NAMED: usize = 4;

/// With fewer games than this the best has a warning, and with too few it is not named at all.
const FEW_GAMES: u64 = 50;
const TOO_FEW_GAMES: u64 = 10;
const FEW: &str =
    "These are too few games to say much. Play more, try fewer candidates, or search less deep.";

impl Exploration {
    /// Gives its conclusions, in a few sentences. Candidates are named by their ranks.
    pub fn sentences(&self) -> Vec<String> {
        let best = match self.candidates.first() {
            None => return vec!["This shard has no candidates.".to_owned()],
            Some(best) if best.games() < TOO_FEW_GAMES => return vec![FEW.to_owned()],
            Some(best) => best,
        };
        let sentences = [
            Some(self.describe_best(best)),
            self.describe_rivals(best),
            self.describe_gains(),
            self.describe_merging(),
            self.describe_doubts(),
            (best.games() < FEW_GAMES).then(|| FEW.to_owned()),
        ];
        sentences.into_iter().flatten().collect()
    }

    /// Says how the figures were made, and how to read them.
    pub fn method(&self) -> String {
        let games: u64 = self
            .candidates
            .iter()
            .map(|it| it.games() + it.uneven.games())
            .sum();
        let skill = match self.aim {
            Aim::Skill => {
                format!(" Skill is the score against a search {DEPTH_STEP} plies shallower.")
            }
            _ => String::new(),
        };
        format!(
            "Ranked by {}, from {} at depth {} with the {} evaluation.{skill} Unfinished games count \
             as draws, and ranges are 95% confidence intervals. Allowing for all that was tried, a \
             difference is beyond chance at {:.1} standard errors.",
            self.aim.description(),
            count(games, "game"),
            self.depth,
            self.evaluation,
            self.threshold
        )
    }

    fn describe_best(&self, best: &Candidate) -> String {
        let percent = |it: Option<Estimate>| {
            it.map_or("-".to_owned(), |it| format!("{:.0}%", 100.0 * it.value))
        };
        let figures = |it: &Candidate| {
            let skill = it
                .skill()
                .map(|_| format!("the deeper search scores {}", percent(it.skill())));
            let draws = format!("{} of the games are drawn", percent(it.draw_rate()));
            let score = format!(
                "the first player scores {}",
                percent(it.first_player_score())
            );
            and_list(skill.into_iter().chain([draws, score]))
        };
        let own = format!("The best is `{}`: {}.", best.label(), figures(best));
        if best.is_reference {
            return own;
        }
        format!(
            "{own} With `{}`, {}.",
            self.reference.label(),
            figures(&self.reference)
        )
    }

    /// Says which candidates are not behind the best beyond chance.
    fn describe_rivals(&self, best: &Candidate) -> Option<String> {
        let is_behind = |it: &Candidate| {
            let is_less_fair = self.aim == Aim::FewerDraws
                && it.is_unfair()
                && Aim::Balance.gain(best, it).in_errors() > self.threshold;
            is_less_fair || self.aim.gain(best, it).in_errors() > self.threshold
        };
        self.candidates.get(1)?;
        Some(match self.ranks_of(|rank, it| rank > 1 && !is_behind(it)) {
            Some(ranks) => format!("Its lead over {ranks} could be chance."),
            None => "Its lead over every other candidate is beyond chance.".to_owned(),
        })
    }

    fn describe_gains(&self) -> Option<String> {
        let gain = match self.aim {
            Aim::FewerDraws => "fewer draws",
            Aim::Balance => "better balance",
            Aim::Skill => "more room for skill",
        };
        let has_gain =
            |it: &Candidate| self.aim.gain(it, &self.reference).in_errors() > self.threshold;
        self.candidates.iter().find(|it| !it.is_reference)?;
        let reference = self.reference.label();
        Some(
            match self.candidates.iter().filter(|it| has_gain(it)).count() {
                0 => format!("No candidate gives {gain} than `{reference}` beyond chance."),
                1 => format!("Beyond chance, 1 candidate gives {gain} than `{reference}`."),
                many => format!("Beyond chance, {many} candidates give {gain} than `{reference}`."),
            },
        )
    }

    fn describe_merging(&self) -> Option<String> {
        let merged: usize = self
            .candidates
            .iter()
            .map(|it| it.combinations.len() - 1)
            .sum();
        let ranks = self.ranks_of(|_, it| it.combinations.len() > 1)?;
        Some(match merged {
            1 => format!("1 more candidate plays as {ranks} does, and was merged with it."),
            _ => format!(
                "{} more candidates play like {ranks}, and were merged.",
                grouped(merged)
            ),
        })
    }

    fn describe_doubts(&self) -> Option<String> {
        let ranks = self.ranks_of(|_, it| 5 * it.distinct_games() < 4 * it.games())?;
        Some(format!(
            "Over a fifth of the games of {ranks} are repeats, so those ranges are too narrow."
        ))
    }

    /// Names the candidates that are wanted by their ranks, as in `numbers 2, 3 and 5`.
    fn ranks_of(&self, is_wanted: impl Fn(usize, &Candidate) -> bool) -> Option<String> {
        let ranked = (1..).zip(&self.candidates);
        let wanted = ranked.filter(|&(rank, it)| is_wanted(rank, it));
        let mut ranks = Vec::from_iter(wanted.map(|(rank, _)| rank.to_string()));
        if ranks.len() > MOST_NAMED + 1 {
            let others = ranks.drain(MOST_NAMED..).count();
            ranks.push(format!("{others} others"));
        }
        match ranks.len() {
            0 => None,
            1 => Some(format!("number {}", ranks[0])),
            _ => Some(format!("numbers {}", and_list(ranks))),
        }
    }
}
