"""A Gymnasium environment for every Gridot game. docs/making/learning.md is its manual."""

from os import PathLike
from typing import Any

import gymnasium

from ._env import ENV_ID, Env, VectorEnv
from ._games import State
from ._process import GridotError

__all__ = ["Env", "GridotError", "State", "VectorEnv", "make", "make_vec"]

gymnasium.register(ENV_ID, "gridot:Env", vector_entry_point="gridot:VectorEnv", kwargs={"game": "sokoban"})


def make(game: str | PathLike[str], **options: Any) -> Env:
    """One game: a shipped scene's name, or the path of a scene or a file of levels."""
    return Env(game, **options)


def make_vec(game: str | PathLike[str], num_envs: int = 1, **options: Any) -> VectorEnv:
    """Many games in one process, stepped by one message."""
    return VectorEnv(game, num_envs, **options)
