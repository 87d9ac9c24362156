//! Decides which tables the batch path can count. The rest are left to the general path.
//!
//! Every pattern here names all of its type's fields and values, with no `..` and no `_`. So a new
//! property of the table does not compile until it is either claimed here or left to the general
//! path. The comments say which part of the batch code answers for each.

use crate::{
    rules::{Goal, Landing, PrisonerRule, Removal, Reversal, Timing},
    table::{PieceTable, Ranking, Ray, Shift, SideTable, Table},
};

/// No capture has more jumps than this, since no board has more squares.
const MOST_JUMPS: u64 = 255;

/// A claim says which pipeline, if any, can count a table.
#[derive(Debug, PartialEq, Eq)]
pub(super) enum Claim {
    Nothing,
    Flat,
    /// `stacked` counts it, and hands the general path each capture that is ranked, flies, or
    /// crowns and goes on.
    Stacked,
}

pub(super) fn claim<const N: usize>(table: &Table<N>) -> Claim {
    let Table {
        playable: _in_every_pass,
        sides,
        tracks,
        short_cuts: _only_for_the_huff,
        kinds: _two_unless_it_needs_more,
        needs_kinds,
        has_huff: _only_with_kinds,
        has_bonus: _also_with_kinds,
        must_capture: _in_sort,
        has_only_captures: _only_for_the_engine,
        must_continue: _in_capture_search_and_short_jumps,
        // `Pipeline::add` turns away each position in which a streak could run out.
        streak,
        has_off_board: _with_a_streak_or_tracks,
        removal: removal @ (Removal::AfterMove | Removal::Immediate),
        reversal: reversal @ (Reversal::Forbidden | Reversal::Allowed),
        prisoners,
        timing,
        goal: Goal::Normal | Goal::Giveaway | Goal::FirstKing,
        has_win_lines: _not_in_perft,
        wins: _by_material,
        reaches: _by_squares,
        replier: _to_those,
        blocked: _only_for_results,
        long_diagonal: _only_for_endings,
    } = table;
    let (Timing::EndsMove | Timing::Immediate | Timing::AtRest | Timing::Deferred | Timing::Never) =
        timing;
    // Only a turn straight back lets a short capture meet what it has uncovered.
    let can_turn_back = (*removal, *reversal) == (Removal::Immediate, Reversal::Allowed);
    let has_lines = sides
        .iter()
        .flat_map(|side| &side.pieces)
        .any(|piece| piece.has_lines);
    match prisoners {
        _ if *needs_kinds || tracks.is_some() || !sides.iter().all(can_move_side) => Claim::Nothing,
        PrisonerRule::Removed => Claim::Flat,
        PrisonerRule::Stacked if can_turn_back || has_lines || streak.is_some() => Claim::Nothing,
        PrisonerRule::Stacked => Claim::Stacked,
    }
}

/// Says whether every capture's rank fits the bits that its tag has for it.
fn can_rank(ranking: &Ranking) -> bool {
    // A capture of a king under `earliest-kings` is tagged as unsure.
    let Ranking {
        mover,
        victim,
        after_order: _in_capture_search,
        has_criteria: _in_stacked_chains,
    } = ranking;
    let highest = mover[0].max(mover[1]) + MOST_JUMPS * victim[0].max(victim[1]);
    highest < 1 << Ranking::BITS
}

fn can_move_side<const N: usize>(side: &SideTable<N>) -> bool {
    let SideTable {
        pieces,
        zone: _in_every_pass,
        demotions: _only_with_kinds,
        open_to_men: _only_for_endings,
        ranking,
    } = side;
    can_rank(ranking) && pieces.iter().all(can_move_piece)
}

fn can_move_piece<const N: usize>(piece: &PieceTable<N>) -> bool {
    let PieceTable {
        moves,
        has_lines: _in_moves,
        has_common_captures: _only_in_the_general_path,
        steps: _in_moves_as_well,
        short_jumps: _in_captures,
        capturing_flights: _in_captures_too,
        quiet_flights: _in_moves_too,
        captures,
        landing,
        spares_kings: _in_prey,
        spared: _only_with_kinds,
        zone: _as_the_side_has_it,
        is_crowned_by_capturing: _also_with_kinds,
        crowned: _a_king_without_kinds,
        lands_far: _in_capture_search,
        jumps_short,
        can_circle_in_three: _in_stacked_chains,
    } = piece;
    let (Landing::Anywhere | Landing::Behind | Landing::BehindLast | Landing::BehindLastKing) =
        landing;
    // Every jump of such a piece is taken to be two squares long.
    let has_flying_jump = captures.iter().any(|ray| ray.is_flying);
    moves.iter().chain(captures).all(can_follow) && !(*jumps_short && has_flying_jump)
}

fn can_follow<const N: usize>(ray: &Ray<N>) -> bool {
    let Ray {
        direction: _in_axes,
        shift: _in_every_way,
        is_flying: _in_every_pass,
        is_in_line: _in_followers,
        ahead,
        back,
        jump_starts: _in_stacked_chains,
    } = ray;
    let [
        Shift {
            rotations: _as_the_shift,
            arrivals: _in_every_step,
            longest_slide: _in_later_rounds,
        },
        _in_the_same_ways,
    ] = [ahead, back];
    true
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Variant, table::WIDEST};

    fn table(variant: &Variant) -> Table<WIDEST> {
        Table::new(variant.rules_of_play(), variant.layout())
    }

    #[test]
    fn every_bundled_variant_without_tracks_or_kinds_is_claimed() {
        for variant in Variant::all_bundled() {
            let has_stacks = variant.rules_of_play().has_stacks();
            let expected = if table(variant).tracks.is_some() || table(variant).needs_kinds {
                Claim::Nothing
            } else if has_stacks {
                Claim::Stacked
            } else {
                Claim::Flat
            };
            assert_eq!(claim(&table(variant)), expected, "{variant:?}");
        }
    }

    #[test]
    fn a_table_that_the_batch_code_would_miscount_is_not() {
        let international = table(&Variant::bundled("international").unwrap());

        let mut heavy = international.clone();
        heavy.sides[1].ranking.victim = [1 << Ranking::BITS; _];
        assert_eq!(claim(&heavy), Claim::Nothing);

        let mut far_jumping = international;
        far_jumping.sides[1].pieces[0].captures[0].is_flying = true;
        assert_eq!(claim(&far_jumping), Claim::Nothing);
    }
}
