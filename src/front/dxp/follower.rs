//! Runs the engine as DXP's follower, which plays the games that it is asked for.

use std::{
    thread,
    time::{Duration, Instant},
};

use super::{
    Connection, NAME,
    connection::read_move,
    is_at_move_limit,
    message::{Claim, Message, Request, VERSION},
};
use crate::{
    Game, Outcome, Progress, Side, Variant,
    diagnostics::{Result, printable},
    engine::{Engine, Evaluation, Limits, Options},
    front::by_number,
    rules::Verdict,
    tablebase::Tablebases,
};

/// A move takes this long if the request has no clock.
const USUAL_MOVE_TIME: Duration = Duration::from_secs(1);
/// Messages are sent this far apart, since some programs lose one that arrives with the one before.
const BETWEEN_MESSAGES: Duration = Duration::from_millis(50);
const TIME_TO_CONFIRM: Duration = Duration::from_secs(5);

pub(in crate::front) struct Follower {
    pub variant: Variant,
    pub evaluation: Evaluation,
    pub tablebases: Tablebases,
    pub options: Options,
    /// A limit on time here takes the place of the request's clock.
    pub limits: Limits,
}

/// `Followed` is a game that the follower has played to its end, of whatever kind.
pub(in crate::front) struct Followed {
    pub game: Game,
    /// Holds each `Side`'s name, fit to be printed.
    pub names: [String; 2],
    pub verdict: Verdict,
    pub sentence: String,
    /// Says whether the initiator wants no more games.
    pub is_last: bool,
}

/// A session is one game that the follower is playing.
struct Session<'a> {
    connection: &'a Connection,
    request: Request,
    game: Game,
    engine: Engine,
    /// Holds the time that each of this end's moves has taken.
    times: Vec<Duration>,
    is_last: bool,
}

impl Follower {
    /// Waits for a request that it can accept, and plays that game. It gives `None` if the
    /// connection closes first.
    pub fn next_game(&self, connection: &Connection) -> Result<Option<Followed>> {
        let Some((request, game)) = self.accept(connection) else {
            return Ok(None);
        };
        let names = Side::each(|side| {
            printable(if side == request.follower {
                NAME
            } else {
                &request.name
            })
        });
        let mut session = Session {
            connection,
            request,
            game,
            engine: Engine::with_evaluation(&self.variant, self.options, &self.evaluation)?
                .with_tablebases(&self.tablebases)?,
            times: Vec::new(),
            is_last: false,
        };
        let (verdict, sentence) = session.play(self.limits)?;
        Ok(Some(Followed {
            game: session.game,
            names,
            verdict,
            sentence,
            is_last: session.is_last,
        }))
    }

    fn accept(&self, connection: &Connection) -> Option<(Request, Game)> {
        let answer = |code| {
            let name = NAME.to_owned();
            connection.send(Message::GameAnswer { name, code });
        };
        loop {
            let error = match connection.receive(Duration::MAX, &Progress::new()).ok()? {
                Ok(Message::GameRequest(request)) if request.version != VERSION => {
                    answer(1);
                    continue;
                }
                Ok(Message::GameRequest(request)) => {
                    let read = |text| by_number::read_position(&self.variant, text);
                    match request
                        .position
                        .as_deref()
                        .map_or(Ok(self.variant.start()), read)
                    {
                        Ok(start) => {
                            answer(0);
                            return Some((request, Game::new(start)));
                        }
                        Err(error) => error,
                    }
                }
                Ok(Message::GameEnd { is_last: true, .. }) => return None,
                Ok(_) => continue,
                Err(error) => error,
            };
            connection.send(Message::Chat(error));
            answer(2);
        }
    }
}

impl Session<'_> {
    fn play(&mut self, limits: Limits) -> Result<(Verdict, String)> {
        let own_side = self.request.follower;
        let mut has_just_spoken = true;
        loop {
            if self.game.position().side_to_move() != own_side {
                let plies = self.game.moves().len();
                if let Some(ending) = self.listen()? {
                    return Ok(ending);
                }
                has_just_spoken = self.game.moves().len() <= plies;
                continue;
            }
            if has_just_spoken {
                thread::sleep(BETWEEN_MESSAGES);
            }
            if let Some(ending) = self.by_rule()? {
                self.end_game(ending.0);
                return Ok(ending);
            }
            let (limits, open) = (self.with_clock(limits), self.connection.while_open());
            let started = Instant::now();
            let mv = self
                .engine
                .search_with(&self.game, limits, open, |_| {})?
                .line[0];
            self.times.push(started.elapsed());
            self.connection
                .send_move(self.game.variant(), &mv, started.elapsed());
            self.game.push(mv);
        }
    }

    /// Acts on one message. Gives the result if the game has ended.
    fn listen(&mut self) -> Result<Option<(Verdict, String)>> {
        let own_side = self.request.follower;
        let other = own_side.opponent();
        let (verdict, deed) = match self.connection.receive(Duration::MAX, &Progress::new()) {
            Ok(Ok(Message::Move { squares, .. })) => {
                match read_move(self.game.position(), &squares) {
                    Ok(mv) => {
                        self.game.push(mv);
                        return Ok(None);
                    }
                    Err(foul) => self.forfeit(foul.to_string()),
                }
            }
            Ok(Ok(Message::BackRequest {
                move_number,
                to_move,
            })) => {
                let code = if self.take_back(move_number, to_move) {
                    0
                } else {
                    2
                };
                self.connection.send(Message::BackAnswer(code));
                return Ok(None);
            }
            Ok(Ok(Message::GameEnd { claim, is_last })) => {
                self.is_last = is_last;
                let (verdict, deed) = self.result_of_claim(claim);
                let claim = Claim::of(self.by_rule()?.map_or(verdict, |it| it.0), own_side);
                self.connection.send(Message::GameEnd { claim, is_last });
                (verdict, deed.to_owned())
            }
            Ok(Ok(_)) => return Ok(None),
            Ok(Err(error)) => self.forfeit(format!("sent a bad message: {error}")),
            Err(_) => (Verdict::Ongoing, "closed the connection".to_owned()),
        };
        Ok(self
            .by_rule()?
            .or(Some((verdict, format!("{other} {deed}.")))))
    }

    /// Gives the result and the initiator's deed, when it ends a game that the rules have not. It
    /// can give the game up, and can take nothing by saying so.
    fn result_of_claim(&self, claim: Claim) -> (Verdict, &'static str) {
        let deed = match claim {
            Claim::Loss => return (Verdict::won_by(self.request.follower), claim.deed()),
            _ if is_at_move_limit(self.game.moves().len(), self.request.moves) => {
                "stopped the game at the limit on moves"
            }
            _ => claim.deed(),
        };
        (Verdict::Ongoing, deed)
    }

    fn by_rule(&self) -> Result<Option<(Verdict, String)>> {
        let rules = self.game.variant().rules_of_play();
        let outcome = self.game.outcome();
        Ok(outcome.map(|it| (Outcome::verdict(outcome), it.describe(rules))))
    }

    fn forfeit(&mut self, deed: String) -> (Verdict, String) {
        let verdict = Verdict::won_by(self.request.follower);
        self.connection.send(Message::Chat(format!("You {deed}.")));
        self.end_game(verdict);
        (verdict, deed)
    }

    fn end_game(&mut self, verdict: Verdict) {
        self.connection.send(Message::GameEnd {
            claim: Claim::of(verdict, self.request.follower),
            is_last: false,
        });
        let answer = self.connection.receive(TIME_TO_CONFIRM, &Progress::new());
        self.is_last = matches!(answer, Ok(Ok(Message::GameEnd { is_last: true, .. })));
    }

    /// Takes moves back to the position named. It gives false if the game has had no such position.
    fn take_back(&mut self, move_number: u16, to_move: Side) -> bool {
        let first = self.game.variant().rules_of_play().first;
        let is_second = |side| i32::from(side != first);
        let start = is_second(self.game.start().side_to_move());
        let plies = 2 * (i32::from(move_number) - 1) + is_second(to_move) - start;
        let is_known = (0..=self.game.moves().len() as i32).contains(&plies);
        while is_known && self.game.moves().len() as i32 > plies {
            self.game.undo();
        }
        is_known
    }

    /// Adds the request's clock to `limits`. When the request's moves are made, the clock is set
    /// again.
    fn with_clock(&self, limits: Limits) -> Limits {
        let Request { clock, moves, .. } = self.request;
        if limits.time.is_some() {
            return limits;
        } else if clock.is_zero() {
            return limits.with_move_time(USUAL_MOVE_TIME);
        }
        let made = self.times.len().checked_rem(moves.into());
        let spent: Duration = self
            .times
            .iter()
            .rev()
            .take(made.unwrap_or(usize::MAX))
            .sum();
        let left = clock.saturating_sub(spent);
        match made.map(|made| u32::from(moves) - made as u32) {
            Some(to_go) => limits.with_move_time(left / (to_go + 1)),
            None => limits.with_clock(left, Duration::ZERO, None),
        }
    }
}
