"""Draughts under any rules.

>>> import draughtsman
>>> draughtsman.Variant("english").start().perft(3)
302
"""

from collections.abc import Sequence as _Sequence

from . import _native, _pickles  # noqa: F401 (importing it registers the pickles)
from ._native import (
    Engine,
    Game,
    LegalMoves,
    Move,
    Position,
    Record,
    Variant,
    best,
    build_tablebases,
    diff,
    judge,
    match,
    parse_pdn,
    read_pdn,
    solve,
    variants,
    why,
)
from ._values import (
    Best,
    DepthSample,
    Diagnostic,
    Difference,
    Error,
    Estimate,
    Judgement,
    MatchGame,
    Outcome,
    Piece,
    Replay,
    Ruling,
    Side,
    Solution,
    Standing,
    Value,
    Verdict,
    Witness,
)

__all__ = [
    "Best",
    "DepthSample",
    "Diagnostic",
    "Difference",
    "Engine",
    "Error",
    "Estimate",
    "Game",
    "Judgement",
    "LegalMoves",
    "MatchGame",
    "Move",
    "Outcome",
    "Piece",
    "Position",
    "Record",
    "Replay",
    "Ruling",
    "Side",
    "Solution",
    "Standing",
    "Value",
    "Variant",
    "Verdict",
    "Witness",
    "best",
    "build_tablebases",
    "diff",
    "judge",
    "match",
    "parse_pdn",
    "read_pdn",
    "solve",
    "variants",
    "why",
]
__version__: str = _native.VERSION

# `random.sample` takes only what is registered as one.
_Sequence.register(LegalMoves)
