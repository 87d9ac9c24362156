"""Random games of English draughts from a Python loop, beside OpenSpiel's checkers and py-draughts."""

import random
import time
from collections.abc import Callable

import draughts
import pyspiel

from draughtsman import Game, Variant
from draughtsman.learning import Batch

ROUNDS = 5
SECONDS = 2.0

# Each plays for a moment, and gives the number of moves that it made.
Workload = Callable[[], int]


def open_spiel() -> Workload:
    rules = pyspiel.load_game("checkers")

    def play() -> int:
        state, moves = rules.new_initial_state(), 0
        while not state.is_terminal():
            state.apply_action(random.choice(state.legal_actions()))
            moves += 1
        return moves

    return play


def py_draughts() -> Workload:
    def play() -> int:
        board, moves = draughts.AmericanBoard(), 0
        while not board.game_over:
            board.push(random.choice(board.legal_moves))
            moves += 1
        return moves

    return play


def ours(*, makes_list: bool) -> Workload:
    variant = Variant("english")

    def play() -> int:
        game, moves = Game(variant), 0
        while not game.is_game_over():
            game.push(random.choice(list(game.legal_moves) if makes_list else game.legal_moves))
            moves += 1
        return moves

    return play


def our_batch(size: int, *, copy: bool, threads: int) -> Workload:
    batch = Batch("english", size, copy=copy, threads=threads, seed=0)
    last = batch.reset()

    def play() -> int:
        nonlocal last
        turns = last.turns.copy()
        last = batch.step(batch.sample())
        # A step that only chooses among routes is no move.
        return int(((last.turns != turns) | last.terminated | last.truncated).sum())

    return play


def moves_a_second(workload: Workload) -> float:
    start, moves = time.perf_counter(), 0
    while (elapsed := time.perf_counter() - start) < SECONDS:
        moves += workload()
    return moves / elapsed


def main() -> None:
    random.seed(0)
    workloads = {
        "OpenSpiel": open_spiel(),
        "py-draughts": py_draughts(),
        "`Game`": ours(makes_list=False),
        "`Game`, with a list of all the moves": ours(makes_list=True),
        "`Batch` of 256": our_batch(256, copy=True, threads=1),
        "`Batch` of 256, `copy=False`": our_batch(256, copy=False, threads=1),
        "`Batch` of 1,024, `copy=False`, two threads": our_batch(1024, copy=False, threads=2),
    }
    rounds = [{name: moves_a_second(it) for name, it in workloads.items()} for _ in range(ROUNDS)]
    best = {name: max(it[name] for it in rounds) for name in workloads}
    print("| loop | moves a second | times OpenSpiel | times py-draughts |\n| --- | --: | --: | --: |")
    for name, speed in best.items():
        ratios = f"{speed / best['OpenSpiel']:.1f} | {speed / best['py-draughts']:.1f}"
        print(f"| {name} | {round(speed, -3):,.0f} | {ratios} |")


if __name__ == "__main__":
    main()
