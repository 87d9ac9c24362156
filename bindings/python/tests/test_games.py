import copy
import pickle
import random
from pathlib import Path
from xml.etree import ElementTree

import pytest

import draughtsman
from draughtsman import Error, Game, Piece, Variant

ENGLISH = Variant("english")
# A king can go round either way, and take other pieces on the way to the same square.
TWO_ROUTES = Variant("russian").position("W:We1:Bd2,f2,d4,f4")


def random_game(variant, seed, plies=120):
    chance, game = random.Random(seed), Game(variant)
    while not game.is_game_over() and len(game.moves) < plies:
        game.push(chance.choice(game.legal_moves))
    return game


def test_perft_has_the_published_counts():
    assert [ENGLISH.start().perft(depth) for depth in range(5)] == [1, 7, 49, 302, 1469]
    assert Variant("international").start().perft(8, threads=2) == 6_483_961


def test_a_variant_comes_from_a_path_and_finds_its_parent_there(tmp_path):
    (tmp_path / "house.rules").write_text('variant "House"; extends english; setup rows 1')
    (tmp_path / "junior.rules").write_bytes('variant "Júnior"\r\nextends house'.encode("utf-16"))
    junior = Variant(tmp_path / "junior.rules")
    assert (junior.title, len(junior.start().piece_map())) == ("Júnior", 8)
    stored = pickle.dumps(junior)
    (tmp_path / "house.rules").unlink()
    assert pickle.loads(stored) == junior != ENGLISH


@pytest.mark.parametrize("name", draughtsman.variants())
def test_a_game_of_any_variant_survives_pickle_pdn_and_fen(name):
    game = random_game(Variant(name), seed=name)
    (record,) = draughtsman.parse_pdn(game.pdn())
    for again in [pickle.loads(pickle.dumps(game)), record.game(), copy.deepcopy(game)]:
        assert (again.position, again.moves, again.outcome()) == (game.position, game.moves, game.outcome())
        assert again.pdn() == game.pdn()
    for value in [game.variant, game.position, *game.moves[-3:]]:
        again = pickle.loads(pickle.dumps(value))
        assert again == value and hash(again) == hash(value)
    assert len(game.position.legal_moves) == game.position.perft(1)


def test_pickles_of_the_first_format_still_load():
    game, move = pickle.loads((Path(__file__).parent / "game-v1.pickle").read_bytes())
    assert (game.variant.title, game.position.fen()) == ("English draughts", "B:W21,25:B9,K32")
    assert (move, str(move)) == (game.moves[-1], "29-25")


ANNOTATED = '[White "Ann"] [GameType "21"] {Go.} 1. 11-15! {Old} (1. 9-14 $2) 22-18? {Bold} 2. 15x22 1-0'


def test_a_game_keeps_the_tags_and_the_notes_of_the_moves_that_are_still_in_it():
    game = next(draughtsman.parse_pdn(ANNOTATED)).game()
    whole = game.pdn()
    assert game.tags == {"White": "Ann", "GameType": "21", "Result": "1-0"} and not Game(ENGLISH).tags
    assert whole.endswith("\n{Go.} 1. 11-15! {Old} (1. 9-14 $2) 1... 22-18? {Bold} 2. 15x22 *\n")
    with pytest.raises(TypeError):
        game.tags["White"] = "Bob"
    game.pop()
    game.pop()
    for again in [game.copy(), copy.deepcopy(game), pickle.loads(pickle.dumps(game)), game]:
        again.push("23-19")
        assert again.tags["Result"] == "*" and again.pdn().endswith("(1. 9-14 $2) 1... 23-19 *\n")
        assert '[White "Bob"]' in again.pdn({"White": "Bob"})
        again.pop()
        again.push("22-18")
        again.push("15x22")
        assert again.pdn() == whole


@pytest.mark.parametrize(
    "text,kept",
    [
        ('[GameType "21"] 1. 11-15 {Sound} 22-13 {Not} *', "{Sound} %22-13 {Not} *"),
        ('[GameType "21"] 1. 11-15 {First} /FEN "W:W32:B1"/ 1... 32-28 {Then} *', '{First} /FEN "W:W32:B1"/'),
        ('[GameType "23,B,8,8,A1,1"] 1. a3-b4 {From the right} *', "{From the right}"),
        ("1. 32-28 {No tags} 19-23 *", "{No tags}"),
    ],
)
def test_an_odd_record_keeps_its_notes_and_reads_back(text, kept):
    game = next(draughtsman.parse_pdn(text)).replay().game
    game.push(game.legal_moves[0])
    for again in [game, pickle.loads(pickle.dumps(game))]:
        assert kept in " ".join(again.pdn().split())
        assert next(draughtsman.parse_pdn(again.pdn())).game().moves == game.moves


def test_pickles_of_games_with_notes_still_load():
    game = pickle.loads((Path(__file__).parent / "game-v2.pickle").read_bytes())
    assert game.pdn() == next(draughtsman.parse_pdn(ANNOTATED)).game().pdn()


def test_a_pickle_holds_the_rules_once():
    start = ENGLISH.start()
    assert pickle.dumps([start.play(move) for move in start.legal_moves]).count(b"variant ") == 1


def test_positions_are_equal_by_their_pieces_and_their_play():
    start = ENGLISH.start()
    one, other = (start.play(a).play("24-20").play(b) for a, b in [("9-13", "10-14"), ("10-14", "9-13")])
    assert len({one, other, start}) == 2
    assert start == Variant.from_text('variant "Alias"; extends english').start() != Variant("pool").start()


def test_a_position_tells_what_stands_where():
    position = ENGLISH.position("B:WK10:B5")
    assert position.piece_map() == {"5": Piece("black", False), "10": Piece("white", True)}
    assert position.piece_at(10) == position.piece_at("D6") == Piece("white", True)
    assert (position.piece_at(1), position.turn) == (None, "black")
    after = Variant("bashni").position("W:Wc3:Bd4,h8").play("c3:e5")
    assert after.column("e5") == [Piece("white", False), Piece("black", False)]


def test_legal_moves_are_a_sequence_in_reading_order():
    legal = ENGLISH.start().legal_moves
    assert [str(move) for move in legal] == ["9-13", "9-14", "10-14", "10-15", "11-15", "11-16", "12-16"]
    assert (legal[-1], legal[1:3], legal.index(legal[2])) == (legal[6], [legal[1], legal[2]], 2)
    assert "11-15" in legal and legal[0] in legal and legal == ENGLISH.start().legal_moves
    assert (legal.index("11-15"), legal.count("11-15"), legal.count("11-18")) == (4, 1, 0)
    assert not any(it in legal for it in ["11-18", "what", None, TWO_ROUTES.legal_moves[0]])
    assert set(random.sample(legal, 7)) == set(legal)
    for index in [7, -8]:
        with pytest.raises(IndexError):
            legal[index]


def test_moves_that_share_their_ends_stay_apart():
    position = ENGLISH.position("B:W6,7,14,15:B2")
    left, right = position.legal_moves
    assert {(tuple(it.path), tuple(it.captured)) for it in (left, right)} == {
        (("2", "9", "18"), ("6", "14")),
        (("2", "11", "18"), ("7", "15")),
    }
    assert (left.from_square, left.to_square, left.crowns) == ("2", "18", False)
    assert left != right and position.play(str(left)) == position.play(left) != position.play(right)


def test_a_game_ends_and_can_be_taken_back():
    game = Game(ENGLISH.position("B:W14:B9"))
    game.push("9x18")
    assert (game.outcome().winner, game.outcome().reason, game.result()) == ("black", "no-moves", "1-0")
    assert (str(game.pop()), game.outcome(), game.position) == ("9x18", None, game.start)
    with pytest.raises(IndexError):
        game.pop()

    game = Game(ENGLISH.position("B:WK32:BK1"))
    for text in ["1-5", "32-28", "5-1", "28-32"] * 2:
        game.push(text)
    assert (game.outcome().winner, game.outcome().reason) == (None, "repetition")


def test_a_win_by_material_ends_the_game_unless_a_record_went_on():
    variant = Variant.from_text('variant "Last"; extends english; win { ending 1+ pieces vs 1 piece }')
    game = Game(variant.position("W:W22,30:B18,K19"))
    game.push("22x15")
    assert not game.legal_moves and "19x10" not in game.legal_moves
    with pytest.raises(Error, match="White wins") as caught:
        game.push("19x10")
    assert (caught.value.code, game.outcome().winner) == ("game-over", "white")

    (record,) = draughtsman.parse_pdn('[FEN "W:W22,30:B18,K19"] 1... 22x15 2. 19x10 *')
    assert len(pickle.loads(pickle.dumps(record.replay(variant).game)).moves) == 2


def test_text_that_is_no_move_is_never_passed_over_in_silence():
    at_the_end, in_the_middle = draughtsman.parse_pdn(
        '[GameType "21"] 1. 11-15 22-l8 * [GameType "21"] 1. 11-15 22-l8 2. 15x22 *'
    )
    with pytest.warns(UserWarning, match="22-l8"):
        assert len(at_the_end.game().moves) == 1
    with pytest.raises(Error) as caught:
        in_the_middle.game()
    assert any("22-l8" in it.message for it in caught.value.diagnostics)


@pytest.mark.parametrize(
    "code,attempt",
    [
        ("unknown-variant", lambda: Variant("rusian")),
        ("unreadable", lambda: Variant("missing.rules")),
        ("unreadable", lambda: draughtsman.read_pdn("missing.pdn")),
        ("bad-fen", lambda: ENGLISH.position("W:W99")),
        ("bad-move", lambda: ENGLISH.start().play("what")),
        ("illegal-move", lambda: ENGLISH.start().play("11-18")),
        ("illegal-move", lambda: ENGLISH.start().play(TWO_ROUTES.legal_moves[0])),
        ("illegal-move", lambda: Variant("canadian").start().play(ENGLISH.start().legal_moves[0])),
        ("ambiguous-move", lambda: ENGLISH.position("B:W6,7,14,15:B2").play("2x18")),
        ("out-of-range", lambda: ENGLISH.start().piece_at("a2")),
        ("out-of-range", lambda: ENGLISH.start().perft(65)),
        ("syntax", lambda: Game(ENGLISH).pdn({"no name": "x"})),
    ],
)
def test_bad_input_raises_an_error_with_its_code(code, attempt):
    with pytest.raises(Error) as caught:
        attempt()
    assert caught.value.code == code


def test_an_error_carries_every_diagnostic_even_between_processes():
    with pytest.raises(ValueError, match="did you mean `black`") as caught:
        Variant.from_text('variant "Bad"\nextends english\nfirst blak\nfoo 1')
    found = pickle.loads(pickle.dumps(caught.value)).diagnostics
    assert [(it.code, it.line, it.column) for it in found] == [("unknown-value", 3, 7), ("unknown-setting", 4, 1)]


def test_a_board_draws_itself_and_a_title_stays_text():
    variant = Variant.from_text('variant "<script>&"; extends english')
    for shown in [variant, variant.start(), Game(variant)]:
        picture = ElementTree.fromstring(shown._repr_svg_())
        assert picture.tag.endswith("svg") and not any(it.tag.endswith("script") for it in picture.iter())
    assert str(ENGLISH.start()).count("w") == 12


def test_a_faulty_record_raises_and_the_next_is_still_read(tmp_path):
    text = '[White "José Muñoz"] [GameType "20"] 1. 32-28 {añadió} 19-30 *\n\n[GameType "20"] 1. 31-26 2-0\n'
    (tmp_path / "games.pdn").write_bytes(text.replace("\n", "\r\n").encode("cp1252"))
    bad, good = draughtsman.read_pdn(tmp_path / "games.pdn")
    assert (bad.tags["White"], bad.result, good.number, good.result) == ("José Muñoz", None, 2, "2-0")
    assert "{añadió}" in str(bad)
    with pytest.raises(Error, match="19-30"):
        bad.game()
    assert (len(bad.replay().game.moves), bad.replay().error.code) == (1, "illegal-move")
    assert '[Result "2-0"]' in good.game().pdn(good.tags)
    assert good.game(Variant("frisian")).variant == Variant("frisian")


def test_ones_own_file_comes_before_a_bundled_variant(tmp_path, monkeypatch):
    (tmp_path / "german.rules").write_text('variant "Mine"\nextends german')
    monkeypatch.chdir(tmp_path)
    with pytest.warns(UserWarning, match="your file `german.rules`"):
        assert Variant("german").title == "Mine"
