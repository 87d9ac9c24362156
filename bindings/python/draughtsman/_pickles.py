"""Writes and reads pickles. Stored pickles name the readers, so each stays as it is: a new form gets a new name."""

import copyreg
from collections.abc import Callable
from functools import lru_cache

from ._native import Game, Move, Position, Variant, bundled


@lru_cache(maxsize=64)
def variant_v1(rules: str, bundled_name: str | None) -> Variant:
    """The text decides. A bundled variant that still has it is kept, since PDN knows it by name."""
    stored = Variant.from_text(rules)
    known = bundled(bundled_name) if bundled_name else None
    return known if known is not None and known == stored else stored


def position_v1(variant: Variant, fen: str) -> Position:
    return variant.position(fen)


def move_v1(position: Position, text: str) -> Move:
    return position.parse_move(text)


def game_v1(start: Position, moves: list[str]) -> Game:
    game = Game(start)
    for text in moves:
        game._push_past_a_win(text)
    return game


def game_v2(start: Position, moves: list[str], record: str) -> Game:
    """Reads a game that came from a record, whose PDN has its tags and notes."""
    game = game_v1(start, moves)
    game._annotate(record)
    return game


def _write_game(game: Game) -> tuple[Callable[..., Game], tuple[object, ...]]:
    played, record = (game.start, game._move_texts()), game._record_text()
    return (game_v1, played) if record is None else (game_v2, (*played, record))


copyreg.pickle(Variant, lambda it: (variant_v1, (it.rules, it._bundled_name)))
copyreg.pickle(Position, lambda it: (position_v1, (it.variant, it.fen())))
copyreg.pickle(Move, lambda it: (move_v1, (it._before, str(it))))
copyreg.pickle(Game, _write_game)
