//! A judgement in plain words, each claim with its evidence.

use super::{DEPTH_STEP, IdleSetting, Judgement, Rung, Survey, Verdict};
use crate::{
    arena::{Estimate, doubts_about_games},
    solve::Proved,
    text::{Result, and_list, count, grouped, printable},
};

const MOST_SETTINGS_NAMED: usize = 6;

impl Judgement {
    /// The verdict comes first.
    pub fn sentences(&self) -> Result<Vec<String>> {
        let mut sentences = vec![self.on_proof()?];
        let Some(rung) = self.survey.main_rung() else {
            sentences.push("No engine game was finished in the time.".to_owned());
            return Ok(sentences);
        };
        let place = usize::from(self.proof.proved().is_value());
        sentences.insert(place, self.on_balance(rung));
        let others = [self.on_draws(rung), self.on_trend(rung), self.on_skill()];
        sentences.extend(others.into_iter().flatten());
        sentences.extend(self.on_idle_settings());
        for doubt in doubts_about_games(&rung.summary) {
            let (what, advice) = (doubt.message(), doubt.advice().unwrap_or_default());
            sentences.push(format!("At depth {}, {what}: {advice}.", rung.depth));
        }
        Ok(sentences)
    }

    fn on_proof(&self) -> Result<String> {
        let mover = self.survey.start.position().side_to_move();
        let counts = self.proof.on_win_cut_short();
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
        let first_move = self.proof.line().moves()?.into_iter().next();
        let how = first_move.filter(|_| self.proof.proved() == Proved::Win);
        let how = how.map_or(String::new(), |it| format!(" The win starts with {it}."));
        Ok(format!("It is solved: {result}.{how}{counts}"))
    }

    fn on_balance(&self, rung: &Rung) -> String {
        let (summary, depth) = (&rung.summary, rung.depth);
        let Some(score) = summary.first_player_score() else {
            return format!("No engine game at depth {depth} came to an end.");
        };
        let claim = match (self.verdict(), Verdict::of_games(rung)) {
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
            (_, Verdict::Balanced) => "It looks balanced".to_owned(),
            _ => "There are too few games to tell whether it is balanced".to_owned(),
        };
        let beside = self.baseline_at(depth).and_then(|(name, other)| {
            let score = other.summary.first_player_score()?;
            Some(format!(" In {name} the first player scores {score:.0}."))
        });
        format!(
            "{claim}: {}, who moves first, scores {score:.0} in {} at depth {depth}.{}",
            summary.first_player,
            count(summary.games() as usize, "game"),
            beside.unwrap_or_default()
        )
    }

    fn on_draws(&self, rung: &Rung) -> Option<String> {
        let (rate, plies) = (rung.summary.draw_rate()?, rung.summary.mean_plies());
        let beside = self.baseline_at(rung.depth).and_then(|(name, other)| {
            let theirs = other.summary.draw_rate()?;
            let relation = match () {
                _ if other.depth != rung.depth => "Compare",
                _ if rate.high < theirs.low => "It draws less than",
                _ if rate.low > theirs.high => "It draws more than",
                _ => "It does not clearly draw more or less than",
            };
            let plies = other.summary.mean_plies();
            let left_out = match other.summary.unfinished {
                0 => String::new(),
                games => format!("; {} of its games did not finish", grouped(games)),
            };
            Some(format!(
                " {relation} {name}, with {theirs:.0} and {plies:.0} plies{left_out}."
            ))
        });
        Some(format!(
            "The draw rate is {rate:.0}, and a game takes {plies:.0} plies on average.{}",
            beside.unwrap_or_default()
        ))
    }

    fn on_trend(&self, last: &Rung) -> Option<String> {
        let first = self
            .survey
            .rungs
            .first()
            .filter(|it| it.depth < last.depth)?;
        let change = |before: Estimate, after: Estimate| {
            let [from, to] = [before, after].map(|it| 100.0 * it.value);
            match () {
                _ if after.low > before.high => format!("rises from {from:.0}% to {to:.0}%"),
                _ if after.high < before.low => format!("falls from {from:.0}% to {to:.0}%"),
                _ => format!("shows no clear change ({from:.0}% and {to:.0}%)"),
            }
        };
        let (before, after) = (&first.summary, &last.summary);
        Some(format!(
            "From depth {} to {}, {}'s score {}, and the draw rate {}.",
            first.depth,
            last.depth,
            after.first_player,
            change(before.first_player_score()?, after.first_player_score()?),
            change(before.draw_rate()?, after.draw_rate()?)
        ))
    }

    fn on_skill(&self) -> Option<String> {
        let depth = self.survey.skill_depth()?;
        let scores = self.survey.steps_to(depth).filter_map(|step| step.score());
        let claim = match scores.map(|score| score.low > 0.5).collect::<Vec<_>>() {
            gains if gains.iter().all(|&it| it) => "Deeper search wins at every step",
            gains if gains.contains(&true) => "Deeper search wins at some steps",
            _ => "Deeper search does not clearly win",
        };
        let elo = |survey: &Survey, depth| (survey.elo_at(depth) / 10.0).round() as i32 * 10;
        let beside = self.baseline.as_ref().and_then(|baseline| {
            let (name, shared) = (self.name_of(baseline), baseline.skill_depth()?.min(depth));
            let [own, theirs] = [&self.survey, baseline].map(|survey| elo(survey, shared));
            Some(match shared == depth {
                true => format!(", against {theirs:+} in {name}"),
                false => format!(". To depth {shared} it is {own:+}, against {theirs:+} in {name}"),
            })
        });
        Some(format!(
            "{claim}: going from depth {DEPTH_STEP} to {depth} is worth about {:+} Elo{}.",
            elo(&self.survey, depth),
            beside.unwrap_or_default()
        ))
    }

    fn on_idle_settings(&self) -> Vec<String> {
        let games = count(self.survey.games() as usize, "game");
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
            let name = |it: &IdleSetting| format!("`{} {}`", it.key, it.value);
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

    /// Its rung of that depth, or else its deepest, with a name that then says which.
    fn baseline_at(&self, depth: u32) -> Option<(String, &Rung)> {
        let baseline = self.baseline.as_ref()?;
        let rung = baseline.rungs.iter().rfind(|rung| rung.depth <= depth)?;
        let name = self.name_of(baseline);
        Some(match rung.depth == depth {
            true => (name, rung),
            false => (format!("{name} at depth {}", rung.depth), rung),
        })
    }

    /// The baseline's, in the middle of a sentence.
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
