"""Many games that take a step together."""

from __future__ import annotations

import random
from os import PathLike
from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from .._native import Game, Games, Move, Position, Variant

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
    """Room for the observations, the masks and the turns."""
    planes = np.empty((size, *games.shape), np.uint8)
    return planes, np.empty((size, games.action_count), np.int8), np.empty(size, np.int8)


class Step(NamedTuple):
    """Arrays with a row for each game.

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
    """`size` games from one start. A game that ends gives way to a new one in the same step."""

    def __init__(
        self,
        start: Start,
        size: int,
        *,
        max_plies: int = 1000,
        copy: bool = True,
        threads: int | None = 1,
        seed: int | None = None,
    ) -> None:
        """Without `copy`, each step writes over the observations, masks and turns of the last.

        `threads=None` is one for each core. A thread takes 512 games or more. `seed` is for `sample`.
        """
        seed = random.Random(None if seed is None else int(seed)).getrandbits(64)
        self._games = Games(start_position(start), size, max_plies, restarts=True, threads=threads, seed=seed)
        self._kept = None if copy else new_canvas(self._games, size)
        self.size = size
        self.action_count = self._games.action_count
        self.observation_shape = self._games.shape

    def reset(self) -> Step:
        canvas = self._kept or new_canvas(self._games, self.size)
        self._games.restart()
        self._games.draw(None, canvas)
        rewards, flags = np.zeros(self.size, np.float32), np.zeros(self.size, np.bool_)
        return Step(*canvas, rewards, flags, flags.copy())

    def step(self, actions: ArrayLike) -> Step:
        """Takes an action for each game. If one is illegal it raises `Error`, and no game changes."""
        canvas = self._kept or new_canvas(self._games, self.size)
        return Step(*canvas, *self._games.step(as_actions(actions), canvas))

    def sample(self) -> NDArray[np.int64]:
        """For each game, the action of a random legal move."""
        return self._games.sample()

    def game(self, index: int) -> Game:
        """A copy of one game so far."""
        return self._games.game(index)

    def action_for(self, index: int, move: Move) -> int:
        """The next action on the way to `move`, in one game."""
        return self._games.action_for(index, move)
