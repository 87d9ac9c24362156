"""Defines the plain answers, and the exception. The native module fills their fields in this order."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Literal

if TYPE_CHECKING:
    from ._native import Game, Move

Side = Literal["white", "black"]
Value = Literal["win", "draw", "loss", "unknown"]
Verdict = Literal["forced-win", "forced-draw", "unbalanced", "drawish", "balanced", "unclear"]


@dataclass(frozen=True)
class Diagnostic:
    """A diagnostic is an error or a warning. `code` is stable, and `str` gives it as the command line prints it."""

    code: str
    is_error: bool
    message: str
    advice: str | None
    file: str | None
    line: int | None
    column: int | None
    text: str = field(repr=False)

    def __str__(self) -> str:
        return self.text.rstrip()


class Error(ValueError):
    """This error is raised for bad rules, a bad FEN, an illegal move, and the like. It has every diagnostic."""

    __module__ = "draughtsman"

    def __init__(self, diagnostics: Iterable[Diagnostic]) -> None:
        self.diagnostics = list(diagnostics)
        super().__init__(self.diagnostics)

    @property
    def code(self) -> str:
        """Gives the code of the first diagnostic."""
        return self.diagnostics[0].code

    def __str__(self) -> str:
        return "\n\n".join(map(str, self.diagnostics))


@dataclass(frozen=True)
class Piece:
    """A piece is a man, a king, or one of the kind `named` by a `piece` block."""

    side: Side
    is_king: bool
    named: str | None = field(default=None, repr=False)

    @property
    def kind(self) -> str:
        """The kind is "man", "king", or the name in a `piece` block."""
        return self.named or ("king" if self.is_king else "man")

    def __repr__(self) -> str:
        named = "" if self.named is None else f", named={self.named!r}"
        return f"Piece(side={self.side!r}, is_king={self.is_king}{named})"


@dataclass(frozen=True)
class Outcome:
    """An outcome is how a game ended. A draw has no winner, and `reason` is a stable word such as "repetition"."""

    winner: Side | None
    reason: str
    text: str = field(repr=False, compare=False)

    def __str__(self) -> str:
        return self.text


@dataclass(frozen=True)
class Best:
    """A search found this move and line. For the side to move, `score` is in hundredths of a man.

    If it saw the game's end, `plies_to_end` is positive for a win and negative for a loss. A win that
    tablebase files prove has no such length, and a `score` above 24,000.
    """

    move: Move
    score: int
    plies_to_end: int | None
    line: list[Move]
    depth: int
    nodes: int


@dataclass(frozen=True)
class Solution:
    """A solution is what is proved, for the side to move. An unknown `value` lies from `at_least` to `at_most`.

    A win takes `plies` at most, and just that many if `is_shortest`; one that rests on tablebase files has
    neither. `value_without_counts` leaves out the draw rules that count moves or repeats, and `beats_draw_rules`
    says whether a win is proved under them. `stopped_by` names the limit that left anything unknown.
    """

    value: Value
    at_least: Value
    at_most: Value
    plies: int | None
    is_shortest: bool | None
    beats_draw_rules: bool | None
    moves: dict[Move, Value]
    line: list[Move]
    stopped_by: str | None
    value_without_counts: Value
    text: str = field(repr=False)

    def __str__(self) -> str:
        return self.text


@dataclass(frozen=True)
class Ruling:
    """A ruling is true, and has a `move`, if that is legal. If not, `setting` forbids it, unless any rules would."""

    move: Move | None
    reason: str
    setting: str | None = None
    diagnostic: Diagnostic | None = field(default=None, repr=False)

    def __bool__(self) -> bool:
        return self.move is not None

    def __str__(self) -> str:
        return self.reason


@dataclass(frozen=True)
class Witness:
    """A witness is a game of the first variant, with the moves that only one variant allows at its end."""

    game: Game
    only_in_first: list[str]
    only_in_second: list[str]


@dataclass(frozen=True)
class Difference:
    """A difference has each setting that differs, with both values. A witness may exist though none was found."""

    settings: dict[str, tuple[str, str]]
    witness: Witness | None
    text: str = field(repr=False)

    def __str__(self) -> str:
        return self.text


@dataclass(frozen=True)
class Replay:
    """A replay is a record's main line as far as it is legal. It has no `game` if its variant or start is unknown."""

    game: Game | None
    error: Diagnostic | None
    warnings: list[Diagnostic]


@dataclass(frozen=True)
class Estimate:
    """An estimate is a share from 0 to 1, with the ends of its 95% confidence interval."""

    value: float
    low: float
    high: float


@dataclass(frozen=True)
class MatchGame:
    """A match game has its moves, the side that the match's `first` player took, and the winner if there is one."""

    game: Game
    side_of_first: Side
    winner: Side | None


@dataclass(frozen=True)
class Standing:
    """A standing has the results of a match for its `first` player. The draws include the `unfinished` games.

    `score` is that player's share of the points, and `elo` its lead in rating, unless it won or lost every game.
    """

    wins: int
    draws: int
    losses: int
    unfinished: int
    score: Estimate
    elo: float | None
    games: list[MatchGame] = field(repr=False)


@dataclass(frozen=True)
class DepthSample:
    """A depth sample sums up the engine's games against itself at one depth. The rates count unfinished games as draws.

    `score_against_shallower` is its share of the points against a search that is two plies shallower.
    """

    depth: int
    white_wins: int
    black_wins: int
    draws: int
    unfinished: int
    mean_plies: float
    draw_rate: Estimate | None
    first_player_score: Estimate | None
    score_against_shallower: Estimate | None


@dataclass(frozen=True)
class Judgement:
    """A judgement is a verdict with its evidence, which `str` gives in sentences.

    `favours` is the side that wins by force or scores more. `samples` are the variant's own games, the shallowest
    first, and `baseline` those of the variant that it is compared with. `idle_settings` decided nothing in any game.
    """

    verdict: Verdict
    favours: Side | None
    proof: Solution
    samples: list[DepthSample]
    baseline: list[DepthSample]
    idle_settings: list[str]
    sentences: list[str] = field(repr=False)

    def __str__(self) -> str:
        return "\n".join(self.sentences)
