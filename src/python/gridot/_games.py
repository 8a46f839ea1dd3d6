"""A batch of games in one process, as arrays. Both Gymnasium classes are built on it."""

import copy
import weakref
from os import PathLike, fspath
from pathlib import Path
from typing import Any

import numpy as np
from gymnasium import spaces
from numpy.typing import ArrayLike, NDArray

from ._process import BYTES, GridotError, Process, to_json

Arrays = dict[str, NDArray[Any]]

PIPE_VERSION = 2
RENDER_MODES = ["ansi", "rgb_array"]
SEED_LIMIT = 2**31
# These options do not change what a game's actions lead to.
BATCH_OPTIONS = {"count", "autoReset", "masks", "maxSteps"}


class State:
    """A copy of one game, for `restore_state` in any environment with the same game and options."""

    def __init__(self, rules: Any, episode: Any) -> None:
        self._rules = rules
        self._episode = episode


def _camel_case(name: str) -> str:
    first, *rest = name.split("_")
    return first + "".join(word.title() for word in rest)


class Games:
    def __init__(self, game: str | PathLike[str], render_mode: str | None, options: dict[str, Any]) -> None:
        if render_mode is not None and render_mode not in RENDER_MODES:
            raise GridotError(f"render_mode must be one of {RENDER_MODES}, not {render_mode!r}")
        self._game = fspath(game)
        self._cwd = Path.cwd()
        self._render_mode = render_mode
        given = {_camel_case(name): value for name, value in options.items() if value is not None}
        self._options = copy.deepcopy(given)
        self._rules = to_json([self._game, {name: given[name] for name in sorted(given.keys() - BATCH_OPTIONS)}])
        self._open()
        board = self.about["arrays"]["board"]
        self._is_seeded = [False] * board["shape"][0]
        parts: dict[str, spaces.Space[Any]] = {
            "board": spaces.Box(0, max(1, len(self.about["kinds"]) - 1), tuple(board["shape"][1:]), board["type"])
        }
        if self.about["stateNames"]:
            most = float(np.finfo(np.float32).max)
            parts["state"] = spaces.Box(-most, most, (len(self.about["stateNames"]),), np.float32)
        self.observation_space = spaces.Dict(parts)
        self.action_space: spaces.Discrete[np.int64] = spaces.Discrete(len(self.about["actions"]))

    def _open(self) -> None:
        # A pickle may be loaded on a machine that lacks the folder.
        self._process = Process(self._cwd if self._cwd.is_dir() else Path.cwd())
        # The process keeps a snapshot for each state that it gave out, until Python drops that state.
        self._numbers: weakref.WeakKeyDictionary[State, int] = weakref.WeakKeyDictionary()
        self._dropped: list[int] = []
        request = {"do": "open", "version": PIPE_VERSION, "game": self._game, "options": self._options}
        try:
            self.about = self._process.ask(request)
        except GridotError:
            self.close()
            raise
        self._process.expect_replies_of(self.about["bytes"])

    def __getstate__(self) -> tuple[dict[str, Any], dict[str, Any]]:
        own = {name: value for name, value in vars(self).items() if name not in ("_process", "_numbers", "_dropped")}
        return own, self._process.ask({"do": "dump"})

    def __setstate__(self, state: tuple[dict[str, Any], dict[str, Any]]) -> None:
        """A copy starts a process of its own, and plays each game's actions again."""
        own, dump = state
        vars(self).update(own)
        self._open()
        if self.about != own["about"]:
            self.close()
            raise GridotError(f"{self._game} has changed since this environment was made, so it cannot be copied")
        self._process.ask({"do": "load", **dump})

    def close(self) -> None:
        self._process.close()

    def reset(self, seeds: list[int | None], options: dict[str, Any], random: np.random.Generator) -> Arrays:
        """A game without a seed goes on with the sequence of its last one, or else gets one from `random`."""
        count = len(self._is_seeded)
        if len(seeds) != count:
            raise GridotError(f"give one seed, or one for each of the {count} games")
        chosen = [
            int(seed) % SEED_LIMIT if seed is not None else None if is_seeded else int(random.integers(SEED_LIMIT))
            for seed, is_seeded in zip(seeds, self._is_seeded)
        ]
        given = {_camel_case(name): value for name, value in options.items() if value is not None}
        arrays = self._arrays(self._process.ask({"do": "reset", "seeds": chosen, "options": given}))
        self._is_seeded = np.logical_or(self._is_seeded, given.get("resetMask", True)).tolist()
        return arrays

    def step(self, actions: ArrayLike) -> Arrays:
        return self._arrays(self._process.exchange(BYTES, np.asarray(actions, dtype="<i4").tobytes()))

    def render(self, index: int) -> str | NDArray[np.uint8] | None:
        if self._render_mode is None:
            return None
        if self._render_mode == "ansi":
            return str(self._process.ask({"do": "text", "index": index}))
        reply = self._process.ask({"do": "pixels", "index": index})
        width, height = np.frombuffer(reply, "<u4", 2)
        return np.frombuffer(reply, np.uint8, offset=8).reshape(height, width, 4)[:, :, :3].copy()

    def copy_state(self, index: int) -> State:
        dropped = [self._dropped.pop() for _ in range(len(self._dropped))]
        reply = self._process.ask({"do": "copy", "index": index, "dropped": dropped})
        state = State(self._rules, reply["state"])
        self._numbers[state] = reply["number"]
        weakref.finalize(state, self._dropped.append, reply["number"])
        return state

    def restore_state(self, index: int, state: State) -> Arrays:
        if state._rules != self._rules:
            raise GridotError("this state was copied from an environment with another game or other options")
        request = {"do": "restore", "index": index, "number": self._numbers.get(state), "state": state._episode}
        return self._arrays(self._process.ask(request))

    def save(self, index: int) -> str:
        return str(self._process.ask({"do": "save", "index": index}))

    def _arrays(self, reply: bytearray) -> Arrays:
        return {
            name: np.ndarray(array["shape"], array["type"], reply, array["offset"])
            for name, array in self.about["arrays"].items()
        }
