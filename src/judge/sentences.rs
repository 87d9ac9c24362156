//! Puts a judgement in plain words, each claim with its evidence.

use std::ops::RangeInclusive;

use super::{
    DepthSample, IdleSetting, Judgement, Survey, Verdict, trend,
    verdict::{LEAST_GAMES, is_drawish},
};
use crate::{
    arena::{Estimate, Summary},
    diagnostics::{Result, and_list, count, grouped, printable},
    solve::Proved,
};

const MOST_SETTINGS_NAMED: usize = 6;

impl Judgement {
    /// Puts the judgement in plain sentences, each claim with its evidence. The verdict comes
    /// first.
    pub fn sentences(&self) -> Result<Vec<String>> {
        let mut sentences = vec![self.on_proof()?];
        let Some(sample) = self.survey.main_sample() else {
            sentences.push("No engine game was finished in the time.".to_owned());
            return Ok(sentences);
        };
        let index = usize::from(self.proof.proved().is_value());
        if sample.is_telling() {
            sentences.splice(index..index, self.on_balance(sample));
            let others = [
                self.on_draws(sample),
                self.on_trend(sample),
                self.on_skill(),
            ];
            sentences.extend(others.into_iter().flatten());
            sentences.extend(self.on_idle_settings());
        } else {
            let games = count(sample.summary.distinct_games(), "different game");
            let few = format!("Nothing follows from {games}; it takes {LEAST_GAMES} or more.");
            sentences.insert(index, few);
        }
        sentences.extend(self.left_out.as_ref().map(|parent| {
            let name = printable(parent.name());
            format!("It is not compared with {name}, since the weights are not for that.")
        }));
        for warning in sample.summary.warnings() {
            let (what, advice) = (warning.message(), warning.advice().unwrap_or_default());
            sentences.push(format!("At depth {}, {what}: {advice}.", sample.depth));
        }
        Ok(sentences)
    }

    fn on_proof(&self) -> Result<String> {
        let mover = self.survey.start.position().side_to_move();
        let counts = self.proof.describe_win_cut_short();
        let counts = counts.map_or(String::new(), |it| format!(" {it}"));
        let Some(result) = self.proof.forced_result() else {
            let known = match self.proof.proved() {
                Proved::NoWin => format!(", but {mover} cannot force a win"),
                Proved::NoLoss => format!(", but {} cannot force a win", mover.opponent()),
                _ => String::new(),
            };
            let positions = grouped(self.proof.positions);
            return Ok(format!(
                "A search of {positions} positions did not solve it{known}.{counts}"
            ));
        };
        let first_move = self.proof.line().routes()?.into_iter().next();
        let how = first_move.filter(|_| self.proof.proved() == Proved::Win);
        let how = how.map_or(String::new(), |it| format!(" The win starts with {it}."));
        Ok(format!("It is solved: {result}.{how}{counts}"))
    }

    fn on_balance(&self, sample: &DepthSample) -> Option<String> {
        let (summary, depth) = (&sample.summary, sample.depth);
        let score = summary.first_player_score()?;
        let claim = match (self.verdict(), Verdict::of_games(summary)) {
            (Verdict::ForcedWin(winner), Verdict::Favours(side)) if side == winner => {
                "Engine games lean the same way".to_owned()
            }
            (Verdict::ForcedWin(_), _) => {
                "The win is hard to find or easy to spoil, for engine games hide it".to_owned()
            }
            (Verdict::ForcedDraw, Verdict::Favours(side)) => {
                format!("Short of perfect play, it favours {side}")
            }
            (_, Verdict::Favours(side)) => format!("It favours {side}"),
            (_, Verdict::Drawish) => "It is drawish, and neither side has a clear edge".to_owned(),
            (_, Verdict::Balanced) => "It looks balanced".to_owned(),
            _ => "Too few games were decided to tell whether it is balanced".to_owned(),
        };
        let beside = self.baseline_at(depth).and_then(|(name, other)| {
            let score = other.summary.first_player_score()?;
            Some(format!(" In {name} the first player scores {score:.0}."))
        });
        Some(format!(
            "{claim}: {}, who moves first, scores {score:.0} in {} at depth {depth}.{}",
            summary.first_player,
            count(summary.games(), "game"),
            beside.unwrap_or_default()
        ))
    }

    fn on_draws(&self, sample: &DepthSample) -> Option<String> {
        let (rate, plies) = (sample.summary.draw_rate()?, sample.summary.mean_plies());
        let is_unsaid = is_drawish(rate) && Verdict::of_games(&sample.summary) != Verdict::Drawish;
        let drawish = if is_unsaid { ", which is drawish" } else { "" };
        let beside = self.baseline_at(sample.depth).and_then(|(name, other)| {
            let theirs = other.summary.draw_rate()?;
            let relation = match () {
                _ if other.depth != sample.depth => "Compare",
                _ if theirs.is_clearly_over(rate) => "It draws less than",
                _ if rate.is_clearly_over(theirs) => "It draws more than",
                _ => "It does not clearly draw more or less than",
            };
            let plies = other.summary.mean_plies();
            let unfinished = match other.summary.unfinished {
                0 => String::new(),
                games => format!("; {} of its draws are unfinished games", grouped(games)),
            };
            Some(format!(
                " {relation} {name}, with {theirs:.0} and {plies:.0} plies{unfinished}."
            ))
        });
        Some(format!(
            "The draw rate is {rate:.0}{drawish}, and a game takes {plies:.0} plies on average.{}",
            beside.unwrap_or_default()
        ))
    }

    fn on_trend(&self, last: &DepthSample) -> Option<String> {
        let samples = || {
            self.survey
                .telling_samples()
                .filter(|it| it.depth <= last.depth)
        };
        let first = samples().next().filter(|it| it.depth < last.depth)?;
        let trend_of = |figure: fn(&Summary) -> Option<Estimate>| {
            trend::describe(&Vec::from_iter(
                samples().filter_map(|it| figure(&it.summary)),
            ))
        };
        Some(format!(
            "From depth {} to {}, {}'s score {}, and the draw rate {}.",
            first.depth,
            last.depth,
            last.summary.first_player,
            trend_of(Summary::first_player_score),
            trend_of(Summary::draw_rate)
        ))
    }

    fn on_skill(&self) -> Option<String> {
        let mut samples = self.survey.samples.iter();
        let hidden = samples.find_map(|sample| {
            let (side, depth) = (sample.side_that_always_wins()?, sample.depth);
            Some(format!(
                "At depth {depth} {side} nearly always wins, whichever search plays that side, so \
                 skill cannot be measured there."
            ))
        });
        let measured = self.survey.skill_depths().map(|it| self.on_skill_over(&it));
        let sentences: Vec<String> = measured.into_iter().chain(hidden).collect();
        (!sentences.is_empty()).then(|| sentences.join(" "))
    }

    fn on_skill_over(&self, depths: &RangeInclusive<u32>) -> String {
        let scores = self.survey.steps(depths).filter_map(|step| step.score());
        let claim = match scores.map(|score| score.is_above(50)).collect::<Vec<_>>() {
            gains if gains.iter().all(|&it| it) => "Deeper search wins at every step",
            gains if gains.contains(&true) => "Deeper search wins at some steps",
            _ => "Deeper search does not clearly win",
        };
        let elo =
            |survey: &Survey, depths: &_| (survey.elo_over(depths) / 10.0).round() as i32 * 10;
        let beside = self.baseline.as_ref().and_then(|baseline| {
            let (name, others) = (self.name_of(baseline), baseline.skill_depths()?);
            let (from, to) = (
                *depths.start().max(others.start()),
                *depths.end().min(others.end()),
            );
            let [own, theirs] = [&self.survey, baseline].map(|survey| elo(survey, &(from..=to)));
            (from < to).then(|| match (from..=to) == *depths {
                true => format!(", against {theirs:+} in {name}"),
                false => {
                    format!(". From {from} to {to} it is {own:+}, against {theirs:+} in {name}")
                }
            })
        });
        format!(
            "{claim}: going from depth {} to {} is worth about {:+} Elo{}.",
            depths.start(),
            depths.end(),
            elo(&self.survey, depths),
            beside.unwrap_or_default()
        )
    }

    fn on_idle_settings(&self) -> Vec<String> {
        let games = count(self.survey.games(), "game");
        if self.idle_settings.is_empty() {
            return vec![format!(
                "Every setting of moves and results mattered somewhere in {games}."
            )];
        }
        let sentence = |(is_of_results, what): (bool, &str)| {
            let idle = self
                .idle_settings
                .iter()
                .filter(|it| it.is_of_results() == is_of_results);
            let name = |it: &IdleSetting| format!("`{} {}`", it.name(), it.value);
            let mut names: Vec<String> = idle.map(name).collect();
            if names.len() > MOST_SETTINGS_NAMED + 1 {
                let more = names.drain(MOST_SETTINGS_NAMED..).count();
                names.push(format!("{more} more"));
            }
            (!names.is_empty()).then(|| format!("In {games}, {} never {what}.", and_list(names)))
        };
        let kinds = [(false, "decided a move"), (true, "ended one")];
        kinds.into_iter().filter_map(sentence).collect()
    }

    /// Gives the baseline's sample of `depth`, or else its deepest below that, with a name that
    /// says which.
    fn baseline_at(&self, depth: u32) -> Option<(String, &DepthSample)> {
        let baseline = self.baseline.as_ref()?;
        let sample = baseline
            .telling_samples()
            .rfind(|sample| sample.depth <= depth)?;
        let name = self.name_of(baseline);
        Some(match sample.depth == depth {
            true => (name, sample),
            false => (format!("{name} at depth {}", sample.depth), sample),
        })
    }

    /// Names the `baseline`, as the sentences do.
    pub fn name_of(&self, baseline: &Survey) -> String {
        let name = printable(baseline.start.variant().name());
        let start = self.survey.start.position();
        if *start == start.variant().start() {
            name
        } else {
            format!("{name} from its setup")
        }
    }
}
