"""pydraughts, a real Hub and DXP client with rules of its own, plays the engine and reads its PDN."""

import json
import os
import random
import re
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

from draughts import BLACK, WHITE, Board, Move
from draughts.engine import DXPEngine, HubEngine, Limit
from draughts.PDN import PDNReader

ROOT = Path(__file__).resolve().parents[2]
BINARY = os.environ.get("DRAUGHTSMAN", str(ROOT / "target/debug/draughtsman"))
EXAMPLE = re.search(r"```python\n(.*?)```", (ROOT / "docs/protocols.md").read_text(), re.DOTALL)[1]
MOVE_ORIGINS = json.loads(re.search(r"MOVE_ORIGINS = (.*)", EXAMPLE)[1])
EVERY_VARIANT = ["standard", "frisian", "frysk!", "antidraughts", "breakthrough", "italian", *MOVE_ORIGINS]
# Our name for each variant, and pydraughts'.
VARIANTS = {"international": "standard", "russian": "russian", "frisian": "frisian"}


def run(*arguments):
    return subprocess.run([BINARY, *arguments], check=True, capture_output=True, text=True).stdout


def pieces(fen):
    # A fourth field has the streaks, which pydraughts does not write.
    side, *armies = fen.split(":")[:3]
    return side, sorted((army[0], square) for army in armies for square in army[1:].split(",") if square)


class Pydraughts(unittest.TestCase):
    def play(self, theirs, choose_reply):
        """The engine moves first. Every move it gives is checked by pydraughts."""
        engine = HubEngine([BINARY, "hub"])
        self.addCleanup(engine.quit)
        engine.configure({"variant": theirs, "move-origin": MOVE_ORIGINS.get(theirs, "top-left")})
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

    def test_the_manuals_example_runs_as_printed(self):
        path = f"{Path(BINARY).parent}{os.pathsep}{os.environ['PATH']}"
        said = subprocess.check_output([sys.executable, "-c", EXAMPLE], env={**os.environ, "PATH": path}, timeout=120)
        self.assertEqual([line.split()[0] for line in said.decode().splitlines()], EVERY_VARIANT)

    def test_the_engine_beats_random_moves(self):
        for variant in EVERY_VARIANT:
            with self.subTest(variant):
                choose = random.Random(1).choice
                board = self.play(variant, lambda _, board, choose=choose: choose(board.legal_moves()))
                self.assertEqual(board.winner(), BLACK if variant == "english" else WHITE)

    def test_the_engine_plays_itself_on_a_clock(self):
        def reply(engine, board):
            return engine.play(board, Limit(time=0.05, inc=10), ponder=False).move

        for variant in VARIANTS.values():
            with self.subTest(variant):
                self.assertGreater(len(self.play(variant, reply).move_stack), 20)

    def test_the_engine_beats_random_moves_over_dxp(self):
        for engine_side in [WHITE, BLACK]:
            with self.subTest(engine_side):
                command = [BINARY, "dxp", "--port", "0", "--depth", "5", "--games", "1"]
                follower = subprocess.Popen(command, stdout=subprocess.PIPE, text=True)
                self.addCleanup(follower.kill)
                host, port = follower.stdout.readline().split(":")
                engine = DXPEngine(None, {"engine-opened": True, "ip": host, "port": int(port)}, initial_time=60)
                board, choose = Board("standard"), random.Random(1).choice
                while not board.is_over():
                    board.push(engine.play(board).move if board.turn == engine_side else choose(board.legal_moves()))
                self.assertEqual(board.winner(), engine_side)
                engine.quit()
                winner = "White" if engine_side == WHITE else "Black"
                self.assertIn(f"{winner} wins", follower.communicate(timeout=60)[0])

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
