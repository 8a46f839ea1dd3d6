"""Gymnasium's two kinds of environment."""

from collections.abc import Sequence
from os import PathLike
from typing import Any

import gymnasium
import numpy as np
from gymnasium.envs.registration import EnvSpec
from gymnasium.vector import AutoresetMode
from gymnasium.vector.utils import batch_space
from numpy.typing import NDArray

from ._games import RENDER_MODES, Arrays, Games, State
from ._process import GridotError

Info = dict[str, Any]

ENV_ID = "Gridot-v1"
METADATA: dict[str, Any] = {"render_modes": RENDER_MODES, "render_fps": 10}


class _Described:
    """What the numbers of actions and observations stand for."""

    actions: list[str]
    kinds: list[str]
    layers: list[str]
    state_names: list[str]
    players: list[str]

    def _open(self, game: str | PathLike[str], render_mode: str | None, options: dict[str, Any]) -> None:
        self._games = Games(game, render_mode, options)
        about = self._games.about
        self.actions, self.kinds, self.layers = about["actions"], about["kinds"], about["layers"]
        self.state_names, self.players = about["stateNames"], about["players"]

    def _observation(self, arrays: Arrays, index: int | slice) -> Arrays:
        return {name: arrays[name][index] for name in self._games.observation_space}

    def _infos(self, arrays: Arrays) -> Arrays:
        """For all games. Stable-Baselines3 reads `is_success`."""
        numbers = ["level", "seed", "player"] if self.players else ["level", "seed"]
        infos = {"action_mask": arrays["masks"], "won": arrays["won"], "is_success": arrays["won"].copy()}
        return infos | {name: arrays[name].astype(np.int64) for name in numbers}


class Env(_Described, gymnasium.Env[Arrays, np.int64]):
    metadata = METADATA

    def __init__(self, game: str | PathLike[str], render_mode: str | None = None, **options: Any) -> None:
        self._open(game, render_mode, {**options, "count": 1, "auto_reset": False})
        # SyncVectorEnv writes to the metadata of its first environment.
        self.metadata = dict(METADATA)
        self.render_mode = render_mode
        self.observation_space = self._games.observation_space
        self.action_space = self._games.action_space
        self.spec = EnvSpec(ENV_ID, "gridot:Env", kwargs={"game": game, "render_mode": render_mode, **options})

    def reset(self, *, seed: int | None = None, options: Info | None = None) -> tuple[Arrays, Info]:
        super().reset(seed=None if seed is None else int(seed))
        return self._observe(self._games.reset([seed], options or {}, self.np_random))

    def step(self, action: np.int64 | int) -> tuple[Arrays, float, bool, bool, Info]:
        arrays = self._games.step([int(action)])
        observation, info = self._observe(arrays)
        return observation, arrays["rewards"].item(), arrays["terminated"].item(), arrays["truncated"].item(), info

    def render(self) -> Any:
        return self._games.render(0)

    def copy_state(self) -> State:
        return self._games.copy_state(0)

    def restore_state(self, state: State) -> tuple[Arrays, Info]:
        return self._observe(self._games.restore_state(0, state))

    def save(self) -> str:
        """The episode so far, as the text of a save file."""
        return self._games.save(0)

    def close(self) -> None:
        self._games.close()

    def _observe(self, arrays: Arrays) -> tuple[Arrays, Info]:
        info = {name: array[0] if array.ndim > 1 else array.item() for name, array in self._infos(arrays).items()}
        return self._observation(arrays, 0), info


class VectorEnv(_Described, gymnasium.vector.VectorEnv[Arrays, NDArray[np.int64], NDArray[Any]]):
    """Behaves as `SyncVectorEnv` over `num_envs` of `Env` does."""

    metadata = {**METADATA, "autoreset_mode": AutoresetMode.NEXT_STEP}

    def __init__(
        self,
        game: str | PathLike[str],
        num_envs: int,
        render_mode: str | None = None,
        autoreset_mode: AutoresetMode | str = AutoresetMode.NEXT_STEP,
        max_episode_steps: int | None = None,
        **options: Any,
    ) -> None:
        try:
            self.autoreset_mode = AutoresetMode(autoreset_mode)
        except ValueError:
            modes = [mode.value for mode in AutoresetMode]
            raise GridotError(f"autoreset_mode must be one of {modes}, not {autoreset_mode!r}") from None
        # gymnasium.make_vec leaves its time limit to a vector environment.
        limits = [limit for limit in (options.get("max_steps"), max_episode_steps) if limit is not None]
        own = {"count": num_envs, "auto_reset": self.autoreset_mode is AutoresetMode.NEXT_STEP}
        self._open(game, render_mode, {**options, **own, "max_steps": min(limits, default=None)})
        self.metadata = {**METADATA, "autoreset_mode": self.autoreset_mode}
        self.num_envs = num_envs
        self.render_mode = render_mode
        self.single_observation_space = self._games.observation_space
        self.single_action_space = self._games.action_space
        self.observation_space = batch_space(self.single_observation_space, num_envs)
        self.action_space = batch_space(self.single_action_space, num_envs)
        self._everyone = np.ones(num_envs, np.bool_)
        self._ended = ~self._everyone

    def reset(
        self, *, seed: int | Sequence[int | None] | None = None, options: Info | None = None
    ) -> tuple[Arrays, Info]:
        seeds: list[int | None]
        if isinstance(seed, (int, np.integer)):
            seeds = list(range(seed, seed + self.num_envs))
        else:
            seeds = [None] * self.num_envs if seed is None else list(seed)
        super().reset(seed=next((int(each) for each in seeds if each is not None), None))
        arrays = self._games.reset(seeds, options or {}, self.np_random)
        mask = (options or {}).get("reset_mask")
        return self._observe(arrays, self._everyone if mask is None else np.asarray(mask))

    def step(self, actions: NDArray[np.int64]) -> tuple[Arrays, NDArray[Any], NDArray[Any], NDArray[Any], Info]:
        if self.autoreset_mode is AutoresetMode.DISABLED and self._ended.any():
            raise GridotError(f'game {self._ended.argmax()} has ended; reset it with the option "reset_mask"')
        arrays = self._games.step(actions)
        observations, info = self._observe(arrays, self._everyone)
        if self.autoreset_mode is AutoresetMode.SAME_STEP and self._ended.any():
            final = self._final_info(arrays)
            starts = self._games.reset([None] * self.num_envs, {"reset_mask": self._ended}, self.np_random)
            observations, info = self._observe(starts, self._everyone)
            info |= final
        return observations, arrays["rewards"].astype(np.float64), arrays["terminated"], arrays["truncated"], info

    def render(self) -> Any:
        return tuple(map(self._games.render, range(self.num_envs))) if self.render_mode else None

    def copy_state(self, index: int) -> State:
        return self._games.copy_state(index)

    def restore_state(self, index: int, state: State) -> tuple[Arrays, Info]:
        return self._observe(self._games.restore_state(index, state), self._everyone)

    def save(self, index: int) -> str:
        """One game's episode so far, as the text of a save file."""
        return self._games.save(index)

    def close_extras(self, **kwargs: Any) -> None:
        self._games.close()

    def _observe(self, arrays: Arrays, who: NDArray[np.bool_]) -> tuple[Arrays, Info]:
        self._ended = arrays["terminated"] | arrays["truncated"]
        return self._observation(arrays, slice(None)), _held_by(who, self._infos(arrays))

    def _final_info(self, arrays: Arrays) -> Info:
        """The last observation and info of each episode that has just ended."""
        observations = np.full(self.num_envs, None, object)
        for index in np.flatnonzero(self._ended):
            observations[index] = self._observation(arrays, int(index))
        final = {"final_obs": observations, "final_info": _held_by(self._ended, self._infos(arrays))}
        return _held_by(self._ended, final)


def _held_by(who: NDArray[np.bool_], info: Info) -> Info:
    """Adds Gymnasium's "_key" for each "key", which says which games have a value there."""
    return info | {f"_{name}": who.copy() for name in info}
