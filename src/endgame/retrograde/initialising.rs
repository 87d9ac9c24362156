//! Gives each position of a slice the value of its best move out of the slice, and counts its moves within it.

use super::{Retrograde, Table, propagating::keep_kings};
use crate::{
    diagnostics::Result,
    endgame::{
        Cell,
        slices::{Part, Row, Slice, part_with},
        workspace::Workspace,
    },
    movegen::{RawMove, State, Storage},
    rules::{Kind, Stride},
    table::Bitboard,
};

/// The steps of a row are listed once only if it has at least this many positions.
const LEAST_ROW_FOR_STEPS: usize = 4;

/// A step is a move of a man that each position of a row has, unless a king stands on its end.
struct Step<const N: usize, S: Storage> {
    mv: RawMove<N, S>,
    /// Holds the first number of the row that it leads to, unless it crowns.
    first_number: usize,
}

/// A move summary is what some of a position's moves come to.
#[derive(Default)]
struct MoveSummary {
    /// Holds the value of the best move out of the slice.
    best: Cell,
    staying: u16,
    /// Counts the moves that have been looked at.
    moves: u16,
}

impl<const N: usize, S: Storage> Retrograde<'_, N, S> {
    /// Adds the nodes up to `end`.
    pub(super) fn initialise(
        &self,
        slice: &Slice,
        workspace: &mut Workspace,
        end: usize,
    ) -> Result<()> {
        self.rules.instructions.with_popcount(
            #[inline(always)]
            || {
                let (mut moves, mut steps) = (Vec::new(), Vec::new());
                let men_only_step = self.men_only_step();
                while workspace.len() < end {
                    let part = part_with(slice, workspace.len());
                    let (row, table) = (
                        self.slices.row(part, workspace.len()),
                        &self.tables[part.table],
                    );
                    let has_steps = !S::HAS_KINDS
                        && men_only_step
                        && part.block >= LEAST_ROW_FOR_STEPS
                        && !row.men[0].meets(row.men[1]);
                    if has_steps {
                        self.list_steps(&row, table, &mut moves, &mut steps);
                    }
                    let mut state = None;
                    for node in workspace.len()..end.min(row.first_node + part.block) {
                        let place = row.place(node);
                        if !state.as_mut().is_some_and(
                            #[inline(always)]
                            |it| table.index.step_on(it),
                        ) {
                            state = table.index.state_with(row.side, row.men, place.rest);
                        }
                        if !S::HAS_KINDS && workspace.keeps_kings {
                            keep_kings(state.as_ref(), table.materials, &mut workspace.kings);
                        }
                        let weight = state.as_ref().map_or(
                            0,
                            #[inline(always)]
                            |it| table.index.weight(it, place),
                        );
                        match state.as_ref().filter(|_| weight > 0) {
                            Some(state) => {
                                let steps = has_steps.then_some(&steps[..]);
                                self.add(
                                    slice,
                                    part,
                                    (state, weight),
                                    steps,
                                    &mut moves,
                                    workspace,
                                )?;
                            }
                            None => workspace.add(Cell::NONE, 0, false),
                        }
                    }
                }
                Ok(())
            },
        )
    }

    /// Says whether the kings bear on a man's quiet move only by standing on its end, and on the position after it only
    /// by its lowest digits.
    fn men_only_step(&self) -> bool {
        let generator = &self.rules.generator;
        let mut rays = generator
            .sides
            .iter()
            .flat_map(|side| &side.piece(Kind::Man).moves);
        generator.tracks.is_none()
            && !generator.goal.ends_at_first_king()
            && self.rules.depths.men_only_advance
            && self.tables[0].index.is_plain()
            && rays.all(|ray| ray.stride() == Stride::Step)
    }

    #[inline(never)]
    fn list_steps(
        &self,
        row: &Row<N>,
        table: &Table<N, S>,
        moves: &mut Vec<RawMove<N, S>>,
        steps: &mut Vec<Step<N, S>>,
    ) {
        let generator = &self.rules.generator;
        let [own, foe] = [
            row.men[row.side as usize],
            row.men[row.side.opponent() as usize],
        ];
        let men = State::new(row.side, own, foe, Bitboard::none());
        moves.clear();
        steps.clear();
        generator.push_quiet_moves(&men, own, moves);
        for &mv in &*moves {
            let first_number = if mv.crowns {
                0
            } else {
                table.index.number(&generator.play(&men, &mv))
            };
            steps.push(Step { mv, first_number });
        }
    }

    /// Adds the node of `state`, which stands for `weight` positions. `moves` is room for a list.
    #[inline(always)]
    fn add(
        &self,
        slice: &Slice,
        part: &Part,
        (state, weight): (&State<N, S>, u16),
        steps: Option<&[Step<N, S>]>,
        moves: &mut Vec<RawMove<N, S>>,
        workspace: &mut Workspace,
    ) -> Result<()> {
        let generator = &self.rules.generator;
        let jumpers = generator.jumpers(state);
        let can_capture = !jumpers.is_empty();
        if let Some(value) = self.rules.value_at_once(
            state,
            !can_capture && !generator.has_quiet_move(state) && !generator.can_huff(state),
        ) {
            workspace.add(value, 0, can_capture);
            return Ok(());
        }
        // The quiet moves of kings all stay in the slice, and need no list.
        let lists_kings = S::HAS_KINDS || can_capture;
        let found = match steps.filter(|_| !lists_kings) {
            Some(steps) => self.follow_steps(part, state, steps)?,
            None => {
                if lists_kings {
                    let listed = generator.list_moves_with(state, jumpers, moves);
                    listed.map_err(|jumps| self.rules.variant.too_many_jumps(jumps))?;
                } else {
                    moves.clear();
                    generator.push_quiet_moves(state, !state.kings, moves);
                }
                self.follow_moves(slice, part, state, moves, workspace)?
            }
        };
        let open_moves = if !found.best.is_loss() {
            // It cannot lose, and needs only to stay open to a quicker win.
            if found.staying > 0 || !lists_kings {
                u16::MAX
            } else {
                0
            }
        } else if const { S::HAS_KINDS } {
            found.staying
        } else {
            let has_unlisted = !lists_kings && state.own.meets(state.kings);
            let unlisted = if has_unlisted {
                generator.count_quiet_moves(state) as u16 - found.moves
            } else {
                0
            };
            // Of moves between two sets of mirror images, those that are made count as often by the weight of
            // the first set as those that are unmade do by the weight of the second.
            (found.staying + unlisted) * weight
        };
        if let Some(limit) = self.rules.own_limit(&self.countdown, state) {
            workspace.limit_next(limit);
        }
        workspace.add(found.best, open_moves, can_capture);
        Ok(())
    }

    #[inline(always)]
    fn follow_steps(
        &self,
        part: &Part,
        state: &State<N, S>,
        steps: &[Step<N, S>],
    ) -> Result<MoveSummary> {
        let (table, mut found) = (&self.tables[part.table], MoveSummary::default());
        let mut least = Cell::NONE;
        for Step { mv, first_number } in steps {
            if state.kings.has(mv.to) {
                continue;
            }
            found.moves += 1;
            if mv.crowns {
                found.best = found
                    .best
                    .max(self.solved.best_of(&self.countdown, state, &[*mv])?);
                continue;
            }
            let moved = State {
                own: state.own ^ Bitboard::bit(mv.from) ^ Bitboard::bit(mv.to),
                ..*state
            };
            let later = table
                .cells
                .get(first_number + table.index.rest(&moved, None) as usize);
            least = if least == Cell::NONE {
                later
            } else {
                least.min(later)
            };
        }
        if least != Cell::NONE {
            found.best = found.best.max(self.after_advance(least));
        }
        Ok(found)
    }

    #[inline(always)]
    fn after_advance(&self, later: Cell) -> Cell {
        self.countdown
            .before(later, self.countdown.is_restarted_by_advance())
    }

    #[inline(always)]
    fn follow_moves(
        &self,
        slice: &Slice,
        part: &Part,
        state: &State<N, S>,
        moves: &mut [RawMove<N, S>],
        workspace: &mut Workspace,
    ) -> Result<MoveSummary> {
        let (generator, table) = (&self.rules.generator, &self.tables[part.table]);
        let mut found = MoveSummary {
            moves: moves.len() as u16,
            ..MoveSummary::default()
        };
        // Those that lead to other material are gathered at the front.
        let mut leaving = 0;
        for nth in 0..moves.len() {
            let mv = moves[nth];
            let next = || generator.play(state, &mv);
            let same_part = match mv.is_progress() {
                true if S::HAS_KINDS => self.part_of(slice, &next()),
                true => None,
                false if self.rules.is_advance(state, &mv) => {
                    found.best = found.best.max(
                        self.after_advance(
                            table
                                .cells
                                .get(table.index.number(&generator.play(state, &mv))),
                        ),
                    );
                    continue;
                }
                false => Some(part),
            };
            let Some(part) = same_part else {
                moves[leaving] = mv;
                leaving += 1;
                continue;
            };
            found.staying += 1;
            if const { S::HAS_KINDS } {
                workspace.add_edge(self.node(part, &next()))?;
            }
        }
        if leaving > 0 {
            found.best = found.best.max(self.solved.best_of(
                &self.countdown,
                state,
                &moves[..leaving],
            )?);
        }
        Ok(found)
    }

    fn part_of<'s>(&self, slice: &'s Slice, state: &State<N, S>) -> Option<&'s Part> {
        let materials = state.materials();
        slice
            .iter()
            .find(|part| self.tables[part.table].materials == materials)
    }
}
