import multiprocessing
import pickle
import signal
import subprocess
import sys
from pathlib import Path

import pytest

import draughtsman
from draughtsman import Engine, Error, Game, Variant

ENGLISH = Variant("english")
COMMAND = Path(sys.executable).with_name("draughtsman")
ENDING = ENGLISH.position("W:WK10,K11:BK1")


def play_out(position, line):
    game = Game(position)
    for move in line:
        game.push(move)
    return game


def test_best_sees_a_win_and_its_line_can_be_played():
    found = draughtsman.best(ENGLISH.position("W:W22,23,32:B10,14"), depth=6)
    assert found.line[0] == found.move and found.nodes > 0
    found = draughtsman.best(ENDING, depth=12)
    assert found.plies_to_end == draughtsman.solve(ENDING).plies
    assert play_out(ENDING, found.line).outcome().winner == "white"
    assert pickle.loads(pickle.dumps(found)) == found


@pytest.mark.parametrize("limit", [{"time": 0}, {"time": float("nan")}, {"depth": 0}, {"depth": 65}])
def test_best_refuses_a_limit_that_makes_no_sense(limit):
    with pytest.raises(ValueError, match="must be"):
        draughtsman.best(ENGLISH, **limit)


def test_best_refuses_a_finished_game_and_the_wrong_weights():
    with pytest.raises(Error):
        draughtsman.best(ENGLISH.position("W:W:B1"))
    weights = Path(__file__).resolve().parents[3] / "weights/international.weights"
    with pytest.raises(Error, match="International"):
        draughtsman.best(ENGLISH, depth=1, weights=weights)
    assert draughtsman.best(Variant("international"), depth=2, weights=weights).depth == 2


def test_an_engine_starts_as_best_does_and_remembers_what_it_has_seen():
    engine = Engine(ENGLISH, seed=3, depth=5)
    first = engine.best(ENGLISH)
    assert first == draughtsman.best(ENGLISH, depth=5, seed=3) and first.depth == 5
    assert engine.best(ENGLISH).nodes < first.nodes
    assert engine.best(Game(ENGLISH), depth=2).depth == 2
    with pytest.raises(Error) as caught:
        engine.best(Variant("russian"))
    assert caught.value.code == "wrong-variant" and engine.variant is ENGLISH


def test_an_engine_has_levels_and_lines():
    assert [Engine(ENGLISH, level=level).best(ENGLISH, time=60).depth for level in (1, 2, 3)] == [1, 2, 4]
    engine = Engine(ENGLISH, weights="none", memory=1)
    lines = engine.lines(ENGLISH, 3, depth=3)
    scores = [it.score for it in lines]
    assert len({it.move for it in lines}) == 3 and scores == sorted(scores, reverse=True)
    assert len(engine.lines(ENGLISH, 100, depth=1)) == 7


@pytest.mark.parametrize("settings", [{"level": 0}, {"level": 263}, {"memory": 0}])
def test_an_engine_refuses_settings_that_make_no_sense(settings):
    with pytest.raises(ValueError, match="must be"):
        Engine(ENGLISH, **settings)


@pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
def test_an_engine_goes_on_in_a_forked_process():
    engine = Engine(ENGLISH, depth=2)
    engine.best(ENGLISH)
    child = multiprocessing.get_context("fork").Process(target=engine.best, args=[ENGLISH], daemon=True)
    child.start()
    child.join(60)
    assert child.exitcode == 0


def test_solve_and_best_keep_to_the_counts_as_they_stand():
    short = Variant.from_text('variant "Short"; extends english; draw { no-progress 9 }')
    game = Game(short.position(ENDING.fen()))
    solved = draughtsman.solve(game)
    assert (solved.value, solved.plies) == ("win", 17)
    # Two moves there and back cost four plies of the eighteen.
    for text in ["11-16", "1-5", "16-11", "5-1"]:
        game.push(text)
    solved = draughtsman.solve(game)
    assert (solved.value, solved.value_without_counts, solved.beats_draw_rules) == ("draw", "win", False)
    assert draughtsman.best(game, depth=4).score == 0


def test_solve_proves_a_value_for_each_move_or_says_unknown():
    solved = draughtsman.solve(ENDING)
    assert (solved.value, solved.stopped_by, solved.moves[solved.line[0]]) == ("win", None, "win")
    assert list(solved.moves) == list(ENDING.legal_moves)
    assert play_out(ENDING, solved.line).outcome().winner == "white"
    unsolved = draughtsman.solve(ENGLISH, time=0.05)
    assert (unsolved.value, unsolved.at_least, unsolved.plies, unsolved.stopped_by) == ("unknown", "loss", None, "time")


def test_a_match_takes_text_or_an_engine_and_follows_its_seed():
    def play(first, **settings):
        standing = draughtsman.match(ENGLISH, first, "random", games=4, max_plies=16, **settings)
        assert standing.wins + standing.draws + standing.losses == 4 >= standing.draws >= standing.unfinished
        assert standing.score.low <= standing.score.value <= standing.score.high
        assert [it.side_of_first for it in standing.games[:2]] in (["white", "black"], ["black", "white"])
        return [it.game.moves for it in standing.games]

    games = play("depth=2,weights=none")
    assert games == play(Engine(ENGLISH, depth=2, weights="none"), threads=1) != play("depth=2,weights=none", seed=2)
    assert play("level=1") == play(Engine(ENGLISH, level=1))
    won = draughtsman.match(ENGLISH.position("B:W14:B9"), "random", "random", games=2, opening_plies=0)
    assert (won.wins, won.losses, won.elo, won.games[0].winner) == (1, 1, 0, "black")


@pytest.mark.parametrize(
    "player,words",
    [("dept=2", "did you mean `depth`"), ("hub=scan", "only the `match` command"), (Engine(Variant("pool")), "plays")],
)
def test_a_match_refuses_a_player_that_cannot_play(player, words):
    with pytest.raises(ValueError, match=words):
        draughtsman.match(ENGLISH, player, "random")


def test_match_and_judge_refuse_a_finished_game():
    over = ENGLISH.position("W:W:B1")
    for attempt in [lambda: draughtsman.match(over, "random", "random"), lambda: draughtsman.judge(over)]:
        with pytest.raises(Error, match="no game can start"):
            attempt()


def test_judge_gives_a_verdict_with_its_evidence():
    judged = draughtsman.judge(ENDING, depth=1, games=2)
    assert (judged.verdict, judged.favours, judged.proof.plies) == ("forced-win", "white", 17)
    (sample,) = judged.samples
    assert (sample.depth, sample.white_wins + sample.black_wins + sample.draws + sample.unfinished) == (1, 2)
    assert judged.baseline and "White" in str(judged) and pickle.loads(pickle.dumps(judged)) == judged


def test_why_is_true_only_for_a_legal_move():
    position = ENGLISH.position("B:W14:B9,12")
    assert draughtsman.why(position, "9x18").move == position.legal_moves[0]
    assert draughtsman.why(position, position.legal_moves[0])
    refusal = draughtsman.why(position, "12-16")
    assert not refusal and (refusal.setting, refusal.diagnostic.code) == ("capture.obligation", "illegal-move")


def test_diff_gives_a_witness_that_holds():
    pool = Variant("pool")
    witness = draughtsman.diff(ENGLISH, pool).witness
    there = witness.game.position
    assert witness.only_in_second and all(it in pool.position(there.fen()).legal_moves for it in witness.only_in_second)
    assert not any(it in there.legal_moves for it in witness.only_in_second)
    assert draughtsman.diff(pool, pool).witness is None


@pytest.mark.parametrize(
    "work",
    [
        "start.perft(30)",
        "start.perft(30, threads=2)",
        "best(start, depth=64)",
        "Engine(start.variant).lines(start, 3, depth=64)",
        "Batch(start, 2, opponent='depth=64', side='black')",
        "solve(start)",
        "judge(start)",
        "match(start, 'depth=64', 'random')",
    ],
)
def test_other_threads_run_during_long_work_and_ctrl_c_stops_it(work):
    script = f"""
import os, signal, threading
from draughtsman import *
from draughtsman.learning import Batch
signal.signal(signal.SIGINT, signal.default_int_handler)
start = Variant("international").start()
threading.Timer(0.3, os.kill, [os.getpid(), signal.SIGINT]).start()
try:
    {work}
except KeyboardInterrupt:
    print("stopped", start.perft(2))
"""
    ran = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, timeout=120, check=True)
    assert ran.stdout == "stopped 81\n"


@pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
def test_work_goes_on_in_a_forked_process():
    solved = draughtsman.solve(ENDING)
    with multiprocessing.get_context("fork").Pool(1) as pool:
        assert pool.apply_async(draughtsman.solve, [ENDING]).get(timeout=120).plies == solved.plies


def test_the_package_has_the_command():
    def run(*arguments):
        return subprocess.run([COMMAND, *arguments], capture_output=True, text=True, check=False)

    assert "302" in run("perft", "english", "3").stdout
    assert run("--version").stdout == f"draughtsman {draughtsman.__version__}\n"
    assert [run("list").returncode, run("show", "nothing").returncode, run("what").returncode] == [0, 1, 2]


def test_ctrl_c_ends_the_command():
    arguments = [COMMAND, "perft", "international", "1-30"]
    # A job in the background ignores Ctrl-C, and so would its child.
    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    with subprocess.Popen(arguments, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as it:
        signal.signal(signal.SIGINT, before)
        it.stdout.readline()
        it.send_signal(signal.SIGINT)
        assert b"Traceback" not in it.communicate(timeout=120)[1]
    assert it.returncode in (-signal.SIGINT, 130)


def test_tablebases_are_built_and_used(tmp_path, monkeypatch):
    international = Variant("international")
    assert "2 kings vs 1 king" in draughtsman.build_tablebases(ENGLISH, 3, tmp_path)
    long_win = ENGLISH.position("W:WK29,K30:BK1")
    solved = draughtsman.solve(long_win, tablebases=tmp_path)
    assert (solved.value, solved.plies, solved.beats_draw_rules, solved.value_without_counts) == (
        "win",
        None,
        True,
        "win",
    )
    assert play_out(long_win, solved.line).outcome().winner == "white"
    found = draughtsman.best(long_win, depth=1, tablebases=tmp_path)
    assert (found.score, found.plies_to_end) == (25_000, None)
    engine = Engine(ENGLISH, depth=1, tablebases=tmp_path)
    played = draughtsman.match(long_win, engine, engine, games=2, opening_plies=0)
    assert [game.winner for game in played.games] == ["white", "white"]
    with pytest.raises(Error, match="has no tablebases for"):
        Engine(international, tablebases=tmp_path)

    monkeypatch.setenv("DRAUGHTSMAN_TABLEBASES", str(tmp_path))
    assert draughtsman.solve(long_win).plies is None
    assert draughtsman.solve(long_win, tablebases="none").plies == 33
    assert draughtsman.best(international, depth=1).depth == 1
