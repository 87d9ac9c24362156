import copy
import pickle
import random
from pathlib import Path

import numpy as np
import pytest
from pettingzoo.test import api_test, seed_test

import draughtsman
from draughtsman import Engine, Error, Game, Variant
from draughtsman.learning import Batch, Env

FORK = Variant("english").position("B:W6,7,14,15,32:B2")
# Rules under which many captures share their ends, and one may be the start of another.
TANGLES = [
    "extends international; capture { priority none; continuation optional; obligation optional }",
    "extends turkish; capture { priority none }",
    "extends frisian",
    "extends russian",
    "extends bashni",
]


def reachable(env):
    """The move at the end of each sequence of legal actions."""
    moves = []
    for action in np.flatnonzero(env.observe(env.agent_selection)["action_mask"]):
        after = copy.copy(env)
        after.step(action)
        moves += after.game().moves or reachable(after)
    return moves


def planes_of(position, observer, shape):
    """The planes of the pieces, worked out from what the position says of itself."""
    planes = np.zeros(shape, np.uint8)
    planes[:, :, 4] = observer == "black"
    for row, column in np.ndindex(shape[:2]):
        try:
            pieces = position.column(f"{chr(ord('a') + column)}{row + 1}")
        except Error:
            continue
        for depth, piece in enumerate(pieces):
            planes[row, column, (5 + 4 * depth if depth else 0) + 2 * (piece.side != observer) + piece.is_king] = 1
    return planes


@pytest.mark.filterwarnings("ignore::UserWarning")
@pytest.mark.parametrize("name", draughtsman.variants())
def test_every_variant_passes_the_api_test(name):
    api_test(Env(name, max_plies=60), num_cycles=100)


def test_it_passes_the_seed_test():
    seed_test(lambda: Env("russian"))


@pytest.mark.parametrize("rules", TANGLES)
def test_each_legal_move_is_reached_in_just_one_way(rules):
    variant, chance = Variant.from_text(f'variant "Tangle"; {rules}'), random.Random(rules)
    forks = 0
    while forks < 6:
        king, *victims = chance.sample(variant.squares, 10)
        position = variant.position(f"W:WK{king}:BK{',K'.join(victims)}")
        legal = list(position.legal_moves)
        if len(legal) > 60 or len({it.to_square for it in legal}) == len(legal):
            continue
        forks += 1
        assert sorted(map(str, reachable(Env(position)))) == sorted(map(str, legal))
        for move in legal:
            env = Env(position)
            while not env.game().moves:
                env.step(env.action_for(move))
            assert env.game().moves == [move]


@pytest.mark.parametrize("name", ["fanoron-dimy", "bagh-chal", "pretwa"])
def test_each_move_of_a_game_on_tracks_is_reached_in_just_one_way(name):
    game, chance = Game(Variant(name)), random.Random(name)
    while not game.is_game_over() and len(game.moves) < 12:
        legal = list(game.legal_moves)
        assert sorted(map(str, reachable(Env(game.position)))) == sorted(map(str, legal))
        game.push(chance.choice(legal))


@pytest.mark.parametrize(
    ("name", "fen"),
    [
        ("english-huffing", "B:W~e3,~g3,e5,a1:Bf4,Kd6,b8"),
        ("english-huffing", "B:W~e3:Bf4"),
        ("kharberg", "W:WKc3,a1:B~b2,~d4,c4,e2"),
        ("yote", "W:Wa1,c2,@2:Bb1,d2,f5,@1"),
    ],
)
def test_each_huff_and_each_bonus_is_reached_in_just_one_way(name, fen):
    position = Variant(name).position(fen)
    legal = list(position.legal_moves)
    assert any(move.huffed or move.bonus for move in legal)
    assert sorted(map(str, reachable(Env(position)))) == sorted(map(str, legal))


def test_named_kinds_and_offenders_have_planes_of_their_own():
    position = Variant("damone").position("W:WDb1,Kd1:BDa8")
    assert [(it.kind, it.is_king) for it in map(position.piece_at, ["b1", "d1"])] == [("damone", False), ("king", True)]
    planes = Env(position).observe("black")["observation"]
    assert [planes[:, :, plane].sum() for plane in (1, 3, 9, 10)] == [0, 1, 1, 1]
    assert planes[7, 0, 9] == planes[0, 1, 10] == 1

    position = Variant("english-huffing").position("B:W~e3,a1:Bf4")
    assert position.offenders == ["23"]
    offenders = Env(position).observe("black")["observation"][:, :, 9]
    assert offenders[2, 4] == offenders.sum() == 1


def test_the_hands_have_a_plane_each():
    env = Env("bagh-chal")
    placing = env.game().position.parse_move("@c3")
    assert (placing.from_square, env.action_for(placing)) == (None, 12 * 25 + 12)
    env.step(env.action_for(placing))
    assert env.game().position.in_hand("white") == 19
    hands = env.observe("black")["observation"][:, :, 9:]
    assert hands.shape == (5, 5, 2) and (hands == [0, 19]).all()


def test_reaching_a_goal_is_rewarded():
    env = Env(Variant("double-back").position("B:W21:BK5"))
    env.step(4 * 32 + 0)
    assert env.rewards == {"black": 1, "white": -1}


def test_a_side_acts_again_where_routes_part_and_sees_what_it_has_chosen():
    env = Env(FORK)
    env.step((2 - 1) * 32 + (18 - 1))
    seen = env.observe("black")
    assert env.agent_selection == "black" and not env.observe("white")["action_mask"].any()
    assert list(np.flatnonzero(seen["action_mask"])) == [1 * 32 + 8, 1 * 32 + 10]
    assert np.argwhere(seen["observation"][:, :, 5:8]).tolist() == [[3, 3, 1], [7, 3, 0]]
    env.step(1 * 32 + 10)
    assert (env.agent_selection, str(env.game().moves[0])) == ("white", "2x11x18")


def test_a_streak_shows_on_its_king():
    env = Env(Variant("frisian").position("W:WK46,40:B1,4"))
    for text in ["46-41", "1-6", "41-36"]:
        env.step(env.action_for(env.game().position.parse_move(text)))
    streaks = env.observe("black")["observation"][:, :, 8]
    assert streaks[2, 0] == streaks.sum() == 2


@pytest.mark.parametrize("goal,black_gets", [("normal", 1), ("giveaway", -1)])
def test_rewards_follow_the_goal(goal, black_gets):
    env = Env(Variant.from_text(f'variant "Goal"; extends english; goal {goal}').position("B:W14:B9"))
    env.step(8 * 32 + 17)
    assert env.rewards == {"black": black_gets, "white": -black_gets}
    assert all(env.terminations.values()) and not any(env.truncations.values())


@pytest.mark.parametrize("name", ["english", "canadian", "lasca", "hexdame", "dameo", "fox-and-hounds"])
def test_a_batch_plays_the_games_that_the_rules_give(name):
    variant = Variant(name)
    batch, endings = Batch(variant, 3, max_plies=70, seed=1), 0
    step = batch.reset()
    for _ in range(150):
        games = [batch.game(index) for index in range(3)]
        for game, planes, turn in zip(games, step.observations, step.turns):
            assert game.turn == ["white", "black"][turn] and not game.is_game_over()
            planes[:, :, 5:8] = 0
            assert np.array_equal(planes, planes_of(game.position, game.turn, batch.observation_shape))
        chosen = [random.Random(len(game.moves) + index).choice(game.legal_moves) for index, game in enumerate(games)]
        actions = [batch.action_for(index, move) for index, move in enumerate(chosen)]
        assert step.action_masks[range(3), actions].all()
        step = batch.step(actions)
        for index, (game, move) in enumerate(zip(games, chosen)):
            if step.terminated[index] or step.truncated[index]:
                mover = game.turn
                game.push(move)
                winner = game.outcome() and game.outcome().winner
                assert step.rewards[index] == (0 if winner is None else 1 if winner == mover else -1)
                assert (step.terminated[index], batch.game(index).moves) == (game.is_game_over(), [])
                assert step.terminated[index] or len(game.moves) == 70
                endings += 1
    assert endings >= 3


def test_sampling_is_legal_and_follows_its_seed():
    def games(seed):
        batch = Batch("russian", 50, seed=seed)
        for _ in range(200):
            batch.step(batch.sample())
        return [batch.game(index).position for index in range(50)]

    assert games(1) == games(np.int64(1)) != games(2)


def test_threads_and_kept_arrays_change_no_step():
    plain, shared = Batch("russian", 1537, seed=1), Batch("russian", 1537, copy=False, threads=3)
    first, kept = plain.reset(), shared.reset()
    for _ in range(100):
        actions = plain.sample()
        step, other = plain.step(actions), shared.step(actions)
        assert all(map(np.array_equal, step, other))
    assert other.observations is kept.observations and not np.array_equal(step.observations, first.observations)
    assert plain.game(1536).moves == shared.game(1536).moves


def test_a_bad_action_changes_no_game():
    batch = Batch("english", 2)
    good = batch.sample()[0]
    for bad in [[good, 0], [good, -1], [good, 1024], [good, 2**40], [good]]:
        with pytest.raises(Error):
            batch.step(bad)
    with pytest.raises(TypeError):
        batch.step([good, 1.5])
    with pytest.raises(TypeError):
        Env("english").step(None)
    assert batch.game(0).moves == Game(Variant("english")).moves


def test_a_batch_that_cannot_be_played_is_refused():
    for start, size in [("english", 0), ("english", 10**9), (Variant("english").position("W:W:B1"), 1)]:
        with pytest.raises(Error):
            Batch(start, size)


def action(start, end):
    return (start - 1) * 32 + (end - 1)


def test_each_game_has_its_own_start_and_leaves_its_final_observation():
    starts = [FORK.variant.position(fen) for fen in ["B:W14:B9", "B:W32:B1", "W:W18:B14"]]
    batch = Batch(starts)
    step = batch.step([action(9, 18), action(1, 5), action(18, 9)])
    assert step.terminated.tolist() == [True, False, True]
    assert [batch.game(index).start for index in range(3)] == starts and not batch.game(2).moves
    last = [starts[0].play("9x18"), starts[2].play("18x9")]
    assert np.array_equal(batch.final_observations(), [planes_of(it, it.turn, (8, 8, 9)) for it in last])
    batch.reset()
    assert batch.final_observations().shape == (0, 8, 8, 9)
    for bad in [lambda: Batch(starts, 2), lambda: Batch([]), lambda: Batch(["english", "russian"])]:
        with pytest.raises(ValueError):
            bad()


def test_the_deepest_start_decides_the_planes_for_stacks():
    lasca = Variant("lasca")
    assert Batch([lasca.position("W:Wc3:Bg7"), lasca]).observation_shape == Batch(lasca, 1).observation_shape


def test_the_draw_counts_go_last_and_change_no_other_plane():
    rules = "extends english; draw { kings-only 20; ending 1 king vs 1 king after 30 }"
    for variant, counts in [(FORK.variant, [1, 5, 0, 0]), (Variant.from_text(f'variant "D"; {rules}'), [1, 5, 5, 5])]:
        start = variant.position("B:WK32:BK1")
        plain, counting = Batch(start, 1), Batch(start, 1, draw_counts=True)
        for ends in [(1, 5), (32, 28), (5, 1), (28, 32), (1, 5)]:
            seen, more = (it.step([action(*ends)]).observations for it in (plain, counting))
        assert np.array_equal(more[..., :9], seen) and (more[..., 9:] == counts).all()


@pytest.mark.parametrize("side", ["white", "black"])
def test_an_opponent_replies_within_the_step_and_follows_the_seed(side):
    def games(opponent, seed, threads=1):
        batch = Batch("english", 3, opponent=opponent, side=side, seed=seed, threads=threads, max_plies=9)
        step = batch.reset()
        for _ in range(7):
            assert (step.turns == (side == "black")).all()
            step = batch.step(step.action_masks.argmax(axis=1))
            assert (batch.final_observations()[..., 4] == (side == "black")).all()
        return [batch.game(index).moves for index in range(3)]

    assert games("level=1", 1) == games(Engine(FORK.variant, level=1), 1, threads=2) != games("level=1", 2)


def test_a_loss_to_the_opponent_is_the_agents():
    batch = Batch(FORK.variant.position("B:W18:B9"), 1, opponent="random")
    step = batch.step([action(9, 14)])
    assert (step.rewards[0], step.terminated[0]) == (-1, True)
    for settings in [{"side": "white"}, {"side": "red", "opponent": "random"}, {"opponent": "strong"}]:
        with pytest.raises(ValueError):
            Batch("english", 1, **settings)


def half_way_through_a_move():
    start = FORK.variant.position("B:W6,7,14,15,30,31,32:B2")
    batch = Batch([start, FORK.variant], opponent="random", seed=5, draw_counts=True, max_plies=20)
    batch.step([action(2, 18), action(11, 15)])
    return batch


@pytest.mark.parametrize("duplicate", [copy.copy, copy.deepcopy, lambda it: pickle.loads(pickle.dumps(it))])
def test_a_copy_or_a_pickle_of_a_batch_goes_on_as_the_batch_does(duplicate):
    batch = half_way_through_a_move()
    for _ in range(30):
        again = duplicate(batch)
        assert all(map(np.array_equal, again.observe(), batch.observe()))
        assert np.array_equal(again.final_observations(), batch.final_observations())
        assert all(map(np.array_equal, again.step(again.sample()), batch.step(batch.sample())))
    assert pickle.dumps(batch).count(b"variant ") == 1


def test_stored_pickles_still_load():
    batch = pickle.loads((Path(__file__).parent / "batch-v1.pickle").read_bytes())
    assert list(np.flatnonzero(batch.observe().action_masks[0])) == [action(2, 9), action(2, 11)]
    assert (batch.observation_shape, len(batch.game(1).moves)) == ((8, 8, 13), 2)
    assert batch.step(batch.sample()).turns.tolist() == [1, 1]
