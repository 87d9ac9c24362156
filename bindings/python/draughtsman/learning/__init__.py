"""Environments for learning agents, for any rule file. They need the extra `draughtsman[learning]`."""

try:
    from ._batch import Batch, Step
    from ._env import Env
except ModuleNotFoundError as missing:
    advice = f"draughtsman.learning needs {missing.name}: install the package with its extra, draughtsman[learning]"
    raise ModuleNotFoundError(advice, name=missing.name) from missing

__all__ = ["Batch", "Env", "Step"]
