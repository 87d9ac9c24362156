//! Reports on one position.

use crate::{
    Game, Side,
    front::cli::{
        columns::paragraph,
        console::{Console, Status},
        line::write_line,
    },
    solve::{Limit, Solution},
};

pub(super) fn write_answer(console: &mut Console, solution: &Solution, game: &Game) -> Status {
    console.board(game.position(), None, Side::White)?;
    writeln!(console, "\n{}", solution.describe_value())?;
    write_line(console, &solution.line(), solution.describe_draw_rules())?;
    write_moves(console, solution, game.position().side_to_move())?;
    let Some(stop) = solution.describe_stop() else {
        return Ok(());
    };
    let text = match solution.stopped_by() {
        Some(Limit::Time) => format!("{stop} More `--time` may prove more."),
        Some(Limit::Memory) => format!("{stop} More `--memory` may prove more."),
        _ => stop,
    };
    writeln!(console, "\n{}", paragraph(&text, 0))
}

fn write_moves(console: &mut Console, solution: &Solution, side: Side) -> Status {
    let groups = solution.moves_by_value()?;
    let Some(width) = groups.iter().map(|(value, _)| value.len()).max() else {
        return Ok(());
    };
    writeln!(console, "\n{side}'s moves:")?;
    for (value, moves) in groups {
        let list = paragraph(&moves.join(" "), width + 4);
        writeln!(console, "  {value:width$}  {list}")?;
    }
    Ok(())
}
