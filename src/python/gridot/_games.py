"""A batch of games in one process, as arrays. The two Gymnasium classes are thin over it."""

import weakref
from os import PathLike
from typing import Any

import numpy as np
from gymnasium import spaces
from numpy.typing import ArrayLike, NDArray

from ._process import BYTES, GridotError, Process

Arrays = dict[str, NDArray[Any]]

PIPE_VERSION = 1
RENDER_MODES = ["ansi", "rgb_array"]


class State:
    """A copy of one game, for `restore_state`. It lives in the gridot process until this object is dropped."""

    def __init__(self, owner: "Games", number: int) -> None:
        self._owner = owner
        self._number = number
        weakref.finalize(self, owner.dropped.append, number)


def _camel_case(name: str) -> str:
    first, *rest = name.split("_")
    return first + "".join(word.title() for word in rest)


class Games:
    def __init__(self, game: str | PathLike[str], render_mode: str | None, options: dict[str, Any]) -> None:
        if render_mode is not None and render_mode not in RENDER_MODES:
            raise GridotError(f"render_mode must be one of {RENDER_MODES}, not {render_mode!r}")
        self.dropped: list[int] = []
        self._render_mode = render_mode
        self._process = Process()
        self.close = self._process.close
        given = {_camel_case(name): value for name, value in options.items() if value is not None}
        try:
            self.about = self._process.ask({"do": "open", "version": PIPE_VERSION, "game": game, "options": given})
        except GridotError:
            self.close()
            raise
        board = self.about["arrays"]["board"]
        parts: dict[str, spaces.Space[Any]] = {
            "board": spaces.Box(0, max(1, len(self.about["kinds"]) - 1), tuple(board["shape"][1:]), board["type"])
        }
        if self.about["stateNames"]:
            most = float(np.finfo(np.float32).max)
            parts["state"] = spaces.Box(-most, most, (len(self.about["stateNames"]),), np.float32)
        self.observation_space = spaces.Dict(parts)
        self.action_space: spaces.Discrete[np.int64] = spaces.Discrete(len(self.about["actions"]))

    def reset(self, seeds: list[int], options: dict[str, Any] | None) -> Arrays:
        return self._arrays(self._process.ask({"do": "reset", "seeds": seeds, "options": options or {}}))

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
        dropped = [self.dropped.pop() for _ in range(len(self.dropped))]
        return State(self, self._process.ask({"do": "copy", "index": index, "dropped": dropped}))

    def restore_state(self, index: int, state: State) -> Arrays:
        if state._owner is not self:
            raise GridotError("this state was copied from another environment")
        return self._arrays(self._process.ask({"do": "restore", "index": index, "state": state._number}))

    def save(self, index: int) -> str:
        return str(self._process.ask({"do": "save", "index": index}))

    def _arrays(self, reply: bytearray) -> Arrays:
        return {
            name: np.ndarray(array["shape"], array["type"], reply, array["offset"])
            for name, array in self.about["arrays"].items()
        }
