//! Answers questions from the files of one variant, whatever the width of its board.

use std::{fmt, sync::Arc};

use super::{Probe, Reader, Summary, ending::StoredEnding};
use crate::{
    Game, Position, Side, Variant,
    diagnostics::{Code, Diagnostic, Error, Result, printable},
    endgame::{Index, Material, Materials},
    game::AnyState,
    movegen::{Generator, State, Storage, with_generator},
};

/// A prober looks up the positions of one variant in its [`Tablebases`](super::Tablebases). Threads can share it.
pub struct Prober {
    variant: Variant,
    /// There is no reader for stacks.
    reader: Option<Box<dyn AnyReader>>,
}

/// A listed position is one placement of an ending.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct ListedPosition {
    /// Holds the position itself.
    pub position: Position,
    /// Says who wins a game that starts there.
    pub probe: Probe,
    /// Says whether the side to move can capture.
    pub can_capture: bool,
}

type Listing<'a> = Box<dyn Iterator<Item = Result<ListedPosition>> + 'a>;

impl Prober {
    pub(super) fn new(variant: &Variant, endings: &[Arc<StoredEnding>]) -> Self {
        let reader =
            with_generator!(variant.generator(), generator => boxed(variant, generator, endings));
        Self {
            variant: variant.clone(),
            reader,
        }
    }

    /// Gives the most pieces that any of its endings has.
    pub fn most_pieces(&self) -> u16 {
        self.reader.as_ref().map_or(0, |it| it.most_pieces())
    }

    /// Says who wins from the position that `game` has reached, with the counts as they stand. It gives `None`
    /// if the files do not have that position, and fails for a game of another variant.
    pub fn probe(&self, game: &Game) -> Result<Option<Probe>> {
        self.variant.check_owns(game.position())?;
        self.reader.as_ref().map_or(Ok(None), |it| it.probe(game))
    }

    /// Does as [`probe`](Self::probe) does for a game that starts at `position`, and takes less time.
    pub fn probe_position(&self, position: &Position) -> Result<Option<Probe>> {
        self.variant.check_owns(position)?;
        self.reader
            .as_ref()
            .map_or(Ok(None), |it| it.probe_position(&position.state))
    }

    /// Gives the plies that perfect play takes from `position` to the end of the game, or to a move that
    /// restarts the counts. It gives `None` unless a side wins in time and the files have its distance.
    pub fn distance(&self, position: &Position) -> Result<Option<u16>> {
        self.variant.check_owns(position)?;
        self.reader
            .as_ref()
            .map_or(Ok(None), |it| it.distance(&position.state))
    }

    /// Counts the positions of `white` against `black`: with White to move, and then Black. It gives `None` if the
    /// files do not have that ending, and fails unless all of its values pass their checksums.
    pub fn summary(&self, white: Material, black: Material) -> Result<Option<[Summary; 2]>> {
        self.reader
            .as_ref()
            .map_or(Ok(None), |it| it.summary([white, black]))
    }

    /// Lists the placements of `white` against `black`, with either side to move. There are none if the files do not
    /// have that ending.
    pub fn positions(
        &self,
        white: Material,
        black: Material,
    ) -> impl Iterator<Item = Result<ListedPosition>> {
        self.reader
            .iter()
            .flat_map(move |it| it.positions([white, black]))
    }
}

impl fmt::Debug for Prober {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.debug_tuple("Prober").field(&self.variant).finish()
    }
}

fn boxed<const N: usize, S: Storage>(
    variant: &Variant,
    generator: &Generator<N, S>,
    endings: &[Arc<StoredEnding>],
) -> Option<Box<dyn AnyReader>> {
    if const { S::HAS_STACKS } {
        return None;
    }
    Some(Box::new(Reader::new(variant, generator, endings)))
}

/// Hides the width and storage of a `Reader`.
trait AnyReader: Send + Sync {
    fn most_pieces(&self) -> u16;

    fn probe(&self, game: &Game) -> Result<Option<Probe>>;

    fn probe_position(&self, state: &AnyState) -> Result<Option<Probe>>;

    fn distance(&self, state: &AnyState) -> Result<Option<u16>>;

    fn summary(&self, materials: Materials) -> Result<Option<[Summary; 2]>>;

    fn positions(&self, materials: Materials) -> Listing<'_>;
}

impl<const N: usize, S: Storage> AnyReader for Reader<N, S> {
    fn most_pieces(&self) -> u16 {
        Reader::most_pieces(self)
    }

    fn probe(&self, game: &Game) -> Result<Option<Probe>> {
        self.probe_any(&game.referee())
    }

    fn probe_position(&self, state: &AnyState) -> Result<Option<Probe>> {
        self.probe_start(&state.narrow())
    }

    fn distance(&self, state: &AnyState) -> Result<Option<u16>> {
        Reader::distance(self, &state.narrow())
    }

    fn summary(&self, materials: Materials) -> Result<Option<[Summary; 2]>> {
        let Some((entry, is_reversed)) = self.directory.get(materials) else {
            return Ok(None);
        };
        entry.stored.values.check()?;
        let (index, header) = (self.index(entry)?, &entry.stored.values.header);
        let position = |number: u64| {
            let state = (number < index.size()).then(|| index.state(number as usize))??;
            let state = if is_reversed {
                self.rules.symmetries.reversal.as_ref()?.of_colours(&state)
            } else {
                state
            };
            Some(Position::new(&self.rules.variant, state.widen()))
        };
        Ok(Some(Side::each(|side| {
            let totals = &header.totals.0[side as usize ^ usize::from(is_reversed)];
            let longest = totals
                .longest
                .and_then(|(plies, number)| Some((position(number)?, plies)));
            Summary::new(totals, header.is_exact, longest)
        })))
    }

    fn positions(&self, materials: Materials) -> Listing<'_> {
        let placements = Index::of_placements(&self.rules.generator, materials);
        let numbers = 0..self
            .directory
            .get(materials)
            .map_or(0, |_| placements.size() as usize);
        let listed = move |state: State<N, S>| {
            let (entry, _) = self.directory.get(materials)?;
            let probe = self
                .probe_start(&state)
                .and_then(|it| it.ok_or_else(|| lack_of_smaller(&entry.stored)));
            Some(probe.map(|probe| ListedPosition {
                position: Position::new(&self.rules.variant, state.widen()),
                probe,
                can_capture: self.rules.generator.can_capture(&state),
            }))
        };
        Box::new(numbers.filter_map(move |number| listed(placements.state(number)?)))
    }
}

fn lack_of_smaller(ending: &StoredEnding) -> Error {
    let name = ending.values.path.display().to_string();
    let message = format!(
        "`{}` needs smaller endings that are not beside it",
        printable(&name)
    );
    Diagnostic::error(Code::NoTablebase, message)
        .in_file(name)
        .help("build the tablebases again")
        .into()
}
