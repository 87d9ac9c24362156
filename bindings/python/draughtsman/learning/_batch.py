"""Plays many games that take each step together."""

from __future__ import annotations

import random
from collections.abc import Callable, Sequence
from os import PathLike
from typing import Any, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from .._native import Engine, Game, Games, Move, Position, Variant, player_text
from .._values import Side

Start: TypeAlias = Variant | Position | str | PathLike[str]
Canvas: TypeAlias = tuple[NDArray[np.uint8], NDArray[np.int8], NDArray[np.int8]]


def start_position(start: Start) -> Position:
    if isinstance(start, Position):
        return start
    if isinstance(start, Variant):
        return start.start()
    if isinstance(start, str | PathLike):
        return Variant(start).start()
    raise TypeError("expected a Position, a Variant, or a variant's name or path")


def as_actions(actions: ArrayLike) -> NDArray[np.int64]:
    array = np.asarray(actions)
    if array.ndim != 1 or not np.issubdtype(array.dtype, np.integer):
        raise TypeError("each game takes one action, a whole number: action_for gives that of a move")
    return array.astype(np.int64, copy=False)


def new_canvas(games: Games, size: int) -> Canvas:
    """Makes room for the observations, the masks and the turns."""
    planes = np.empty((size, *games.shape), np.uint8)
    return planes, np.empty((size, games.action_count), np.int8), np.empty(size, np.int8)


class Settings(NamedTuple):
    """The native games read these settings by name. `side` is the agent's, and counts only with an opponent."""

    size: int
    max_plies: int
    restarts: bool = True
    threads: int | None = 1
    draw_counts: bool = False
    opponent: str | None = None
    side: Side = "white"


class Step(NamedTuple):
    """A step is arrays with a row for each game.

    The first three are for the side that acts next, whose turn is 0 for White and 1 for Black. The rewards are
    for the side that has just acted.
    """

    observations: NDArray[np.uint8]
    action_masks: NDArray[np.int8]
    turns: NDArray[np.int8]
    rewards: NDArray[np.float32]
    terminated: NDArray[np.bool_]
    truncated: NDArray[np.bool_]


class Batch:
    """A batch is many games that take each step together. A game that ends starts again in the same step."""

    def __init__(
        self,
        start: Start | Sequence[Start],
        size: int | None = None,
        *,
        max_plies: int = 1000,
        copy: bool = True,
        threads: int | None = 1,
        seed: int | None = None,
        opponent: Engine | str | None = None,
        side: Side | None = None,
        draw_counts: bool = False,
    ) -> None:
        """Sets up `size` games from one start, or one game for each of a list of starts.

        An `opponent` is an `Engine`, or text such as "depth=2" or "random". It replies within each step, and the
        agent plays `side`, or else the side to move in the first start. `seed` is for the opponent and `sample`.

        `draw_counts` adds four planes after all the others. Without `copy`, each step writes over the observations,
        masks and turns of the last. `threads=None` is one for each core, and a thread takes 512 games or more unless
        there is an opponent.
        """
        if isinstance(start, Sequence) and not isinstance(start, str):
            starts = [start_position(it) for it in start]
            size = len(starts) if size is None else size
        else:
            starts = [start_position(start)]
        if size is None:
            raise TypeError("a batch needs a size, or a list of starts")
        if not starts:
            raise ValueError("a batch needs a start")
        if side is not None and opponent is None:
            raise ValueError("side needs an opponent: without one, the agent plays both sides")
        text = None if opponent is None else player_text(opponent, starts[0].variant)
        settings = Settings(size, max_plies, True, threads, draw_counts, text, side or starts[0].turn)
        seed = random.Random(None if seed is None else int(seed)).getrandbits(64)
        self._hold(Games(starts, settings, seed), settings, copy)

    def _hold(self, games: Games, settings: Settings, copy: bool) -> None:
        self._games, self._settings = games, settings
        self._kept = None if copy else new_canvas(games, settings.size)
        self.size = settings.size
        self.action_count = games.action_count
        self.observation_shape = games.shape

    def reset(self) -> Step:
        """Starts every game again."""
        self._games.restart()
        return self.observe()

    def observe(self) -> Step:
        """Gives the games as they stand, as after loading a pickle. No game has a reward or has ended."""
        canvas = self._kept or new_canvas(self._games, self.size)
        self._games.observe(None, canvas)
        rewards, flags = np.zeros(self.size, np.float32), np.zeros(self.size, np.bool_)
        return Step(*canvas, rewards, flags, flags.copy())

    def step(self, actions: ArrayLike) -> Step:
        """Takes an action for each game. If one is illegal it raises `Error`, and no game changes."""
        canvas = self._kept or new_canvas(self._games, self.size)
        return Step(*canvas, *self._games.step(as_actions(actions), canvas))

    def final_observations(self) -> NDArray[np.uint8]:
        """Gives the last observation of each game that ended in the last step, in the order of the games."""
        return self._games.final_observations().reshape(-1, *self.observation_shape)

    def sample(self) -> NDArray[np.int64]:
        """Gives the action of a random legal move for each game."""
        return self._games.sample()

    def game(self, index: int) -> Game:
        """Gives a copy of one game so far."""
        return self._games.game(index)

    def action_for(self, index: int, move: Move) -> int:
        """Gives the next action on the way to `move`, in one game."""
        return self._games.action_for(index, move)

    def __reduce__(self) -> tuple[Callable[..., Batch], tuple[object, ...]]:
        return batch_v1, (self._games.save(), self._settings._asdict(), self._kept is None)


def batch_v1(saved: tuple[list[Game], list[list[int]], list[int], bytes], named: dict[str, Any], copy: bool) -> Batch:
    """Reads a pickle. Stored pickles name this function, so it stays as it is: a new form gets a new name."""
    batch, settings = Batch.__new__(Batch), Settings(**named)
    batch._hold(Games.resume(saved, settings), settings, copy)
    return batch
