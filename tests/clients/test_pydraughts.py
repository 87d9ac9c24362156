"""pydraughts, a real Hub client with rules of its own, plays the engine and reads its PDN."""

import json
import os
import random
import subprocess
import tempfile
import unittest
from pathlib import Path

from draughts import Board, Move
from draughts.engine import HubEngine, Limit
from draughts.PDN import PDNReader

BINARY = os.environ.get("DRAUGHTSMAN", str(Path(__file__).resolve().parents[2] / "target/debug/draughtsman"))
# Our name for each variant, and pydraughts'.
VARIANTS = {"international": "standard", "russian": "russian", "frisian": "frisian"}


def run(*arguments):
    return subprocess.run([BINARY, *arguments], check=True, capture_output=True, text=True).stdout


def pieces(fen):
    side, *armies = fen.split(":")
    return side, sorted((army[0], square) for army in armies for square in army[1:].split(",") if square)


class Pydraughts(unittest.TestCase):
    def play(self, ours, theirs, choose_reply):
        """The engine has White. Every move it gives is checked by pydraughts."""
        engine = HubEngine([BINARY, "hub", ours])
        self.addCleanup(engine.quit)
        if theirs == "russian":
            engine.configure({"move-origin": "bottom-left"})
        engine.init()
        board = Board(theirs)
        while not board.is_over():
            engine_moves = len(board.move_stack) % 2 == 0
            move = (
                engine.play(board, Limit(depth=5), ponder=False).move if engine_moves else choose_reply(engine, board)
            )
            self.assertIn(move.hub_position_move[:4], [legal.hub_position_move[:4] for legal in board.legal_moves()])
            board.push(move)
        return board

    def test_the_engine_beats_random_moves(self):
        for ours, theirs in VARIANTS.items():
            with self.subTest(ours):
                choose = random.Random(1).choice
                board = self.play(ours, theirs, lambda _, board, choose=choose: choose(board.legal_moves()))
                self.assertEqual(board.winner(), 2)

    def test_the_engine_plays_itself_on_a_clock(self):
        for ours, theirs in VARIANTS.items():
            with self.subTest(ours):
                board = self.play(
                    ours, theirs, lambda engine, board: engine.play(board, Limit(time=0.2, inc=0.01), ponder=False).move
                )
                self.assertGreater(len(board.move_stack), 20)

    def test_it_reads_our_pdn(self):
        for ours, theirs in VARIANTS.items():
            with self.subTest(ours), tempfile.TemporaryDirectory() as folder:
                path = f"{folder}/games.pdn"
                run("selfplay", ours, "--games", "3", "--depth", "2", "--max-plies", "90", "--pdn", path)
                replays = [json.loads(line) for line in run("replay", path, "--json").splitlines()]
                games = PDNReader(filename=path).games
                self.assertEqual(len(games), len(replays))
                for game, replay in zip(games, replays):
                    board = Board(game.variant)
                    for text in game.moves:
                        board.push(Move(board, pdn_move=text.replace(":", "x")))
                    self.assertEqual((game.variant, len(game.moves)), (theirs, replay["plies"]))
                    reached = json.loads(run("moves", ours, "--fen", board.fen, "--json"))["fen"]
                    self.assertEqual(pieces(reached), pieces(replay["fen"]))

    def test_it_skips_embedded_rules(self):
        with tempfile.TemporaryDirectory() as folder:
            Path(folder, "mine.rules").write_text('variant "Mine"; extends international')
            run(
                "play",
                f"{folder}/mine.rules",
                "--play",
                "32-28 19-23",
                "--white",
                "random",
                "--black",
                "random",
                "--save",
                f"{folder}/mine.pdn",
            )
            self.assertEqual(PDNReader(filename=f"{folder}/mine.pdn").games[0].moves[:2], ["32-28", "19-23"])


if __name__ == "__main__":
    unittest.main(warnings="ignore")
