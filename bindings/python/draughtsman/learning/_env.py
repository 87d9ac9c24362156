"""Plays one game, as a PettingZoo environment."""

from __future__ import annotations

from copy import deepcopy
from typing import Any, Literal, TypeAlias

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray
from pettingzoo import AECEnv

from .._native import Game, Games, Move
from .._values import Side
from ._batch import Settings, Start, as_actions, new_canvas, start_position

Observation: TypeAlias = dict[str, NDArray[Any]]
SIDES: tuple[Side, Side] = ("white", "black")


class Env(AECEnv[Side, Observation, int | None]):
    """The agents are "white" and "black". A win gives 1 and a loss -1. An illegal action raises `Error`."""

    def __init__(
        self, start: Start, *, max_plies: int = 1000, render_mode: Literal["ansi", "human"] | None = None
    ) -> None:
        position = start_position(start)
        self.metadata = {"name": "draughtsman_v0", "render_modes": ["ansi", "human"], "is_parallelizable": False}
        if render_mode not in (None, *self.metadata["render_modes"]):
            raise ValueError('render_mode must be "ansi", "human" or None')
        self.render_mode = render_mode
        self._start, self._max_plies = position, max_plies
        self._games = self._new_games()
        self.possible_agents = sorted(SIDES, key=lambda side: side != position.turn)
        self.action_spaces = {side: self._new_action_space() for side in SIDES}
        self.observation_spaces = {side: self._new_observation_space() for side in SIDES}
        self.reset()

    def _new_games(self) -> Games:
        return Games([self._start], Settings(1, self._max_plies, restarts=False), seed=0)

    def _new_action_space(self) -> spaces.Space[Any]:
        return spaces.Discrete(self._games.action_count)

    def _new_observation_space(self) -> spaces.Space[Any]:
        planes = spaces.Box(0, self._games.highest, self._games.shape, np.uint8)
        return spaces.Dict(observation=planes, action_mask=spaces.Box(0, 1, (self._games.action_count,), np.int8))

    def observation_space(self, agent: Side) -> spaces.Space[Any]:
        return self.observation_spaces[agent]

    def action_space(self, agent: Side) -> spaces.Space[Any]:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        """Nothing in a game is random, so `seed` has no effect."""
        self._games.restart()
        self._actions: list[NDArray[np.int64]] = []
        self.agents = list(self.possible_agents)
        self.agent_selection = self.agents[0]
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict.fromkeys(self.agents, False)
        self.infos = {agent: {} for agent in self.agents}

    def observe(self, agent: Side) -> Observation:
        if agent not in SIDES:
            raise ValueError('an agent is "white" or "black"')
        planes, masks, turns = new_canvas(self._games, 1)
        self._games.observe(agent, (planes, masks, turns))
        return {"observation": planes[0], "action_mask": masks[0]}

    def step(self, action: int | None) -> None:
        if not self.agents:
            raise RuntimeError("the game is over: call reset")
        actor = self.agent_selection
        if self.terminations[actor] or self.truncations[actor]:
            self._was_dead_step(action)
            return
        actions, canvas = as_actions(np.array([action])), new_canvas(self._games, 1)
        (reward,), (is_over,), (is_cut_short,) = self._games.step(actions, canvas)
        self._actions.append(actions)
        self.rewards = {agent: float(reward if agent == actor else 0 - reward) for agent in self.agents}
        self.terminations = dict.fromkeys(self.agents, bool(is_over))
        self.truncations = dict.fromkeys(self.agents, bool(is_cut_short))
        self._accumulate_rewards()
        _, _, (turn,) = canvas
        self.agent_selection = SIDES[int(turn)]
        if self.render_mode == "human":
            self.render()

    def game(self) -> Game:
        """Gives a copy of the game so far."""
        return self._games.game(0)

    def action_for(self, move: Move) -> int:
        """Gives the next action on the way to `move`."""
        return self._games.action_for(0, move)

    def render(self) -> str | None:
        if self.render_mode == "human":
            print(self.game(), end="\n\n")
        return str(self.game()) if self.render_mode == "ansi" else None

    def close(self) -> None:
        """It holds nothing that needs closing."""

    def __copy__(self) -> Env:
        return deepcopy(self)

    def __getstate__(self) -> dict[str, Any]:
        return {**self.__dict__, "_games": None, "_version": 1}

    def __setstate__(self, state: dict[str, Any]) -> None:
        """A copy or a pickle goes on from where the game stood."""
        self.__dict__.update(state)
        self._games = self._new_games()
        for actions in self._actions:
            self._games.step(actions, new_canvas(self._games, 1))
