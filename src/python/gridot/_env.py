"""Gymnasium's two kinds of environment."""

from os import PathLike
from typing import Any

import gymnasium
import numpy as np
from gymnasium.envs.registration import EnvSpec
from gymnasium.vector import AutoresetMode
from gymnasium.vector.utils import batch_space
from numpy.typing import NDArray

from ._games import RENDER_MODES, Arrays, Games, State

Info = dict[str, Any]

SEED_LIMIT = 2**31
METADATA: dict[str, Any] = {"render_modes": RENDER_MODES, "render_fps": 10}


class _Described:
    """What the numbers of actions and observations stand for."""

    actions: list[str]
    kinds: list[str]
    layers: list[str]
    state_names: list[str]

    def _open(self, game: str | PathLike[str], render_mode: str | None, options: dict[str, Any]) -> None:
        self._games = Games(game, render_mode, options)
        about = self._games.about
        self.actions, self.kinds, self.layers = about["actions"], about["kinds"], about["layers"]
        self.state_names = about["stateNames"]

    def _observe(self, arrays: Arrays, index: int | slice) -> tuple[Arrays, Info]:
        observation = {name: arrays[name][index] for name in self._games.observation_space}
        info = {"action_mask": arrays["masks"][index]}
        return observation, info | {name: arrays[name][index] for name in ("won", "level", "seed")}


class Env(_Described, gymnasium.Env[Arrays, np.int64]):
    metadata = METADATA

    def __init__(self, game: str | PathLike[str], render_mode: str | None = None, **options: Any) -> None:
        self._open(game, render_mode, {**options, "count": 1, "auto_reset": False})
        self.render_mode = render_mode
        self.observation_space = self._games.observation_space
        self.action_space = self._games.action_space
        self.spec = EnvSpec("Gridot-v1", "gridot:Env", kwargs={"game": game, "render_mode": render_mode, **options})

    def reset(self, *, seed: int | None = None, options: Info | None = None) -> tuple[Arrays, Info]:
        super().reset(seed=seed)
        game_seed = int(self.np_random.integers(SEED_LIMIT)) if seed is None else seed % SEED_LIMIT
        return self._observe(self._games.reset([game_seed], options), 0)

    def step(self, action: np.int64 | int) -> tuple[Arrays, float, bool, bool, Info]:
        arrays = self._games.step([int(action)])
        observation, info = self._observe(arrays, 0)
        return (
            observation,
            float(arrays["rewards"][0]),
            bool(arrays["terminated"][0]),
            bool(arrays["truncated"][0]),
            info,
        )

    def render(self) -> Any:
        return self._games.render(0)

    def copy_state(self) -> State:
        return self._games.copy_state(0)

    def restore_state(self, state: State) -> tuple[Arrays, Info]:
        return self._observe(self._games.restore_state(0, state), 0)

    def save(self) -> str:
        """The episode so far, as the text of a save file."""
        return self._games.save(0)

    def close(self) -> None:
        self._games.close()


class VectorEnv(_Described, gymnasium.vector.VectorEnv[Arrays, NDArray[np.int64], NDArray[Any]]):
    metadata = {**METADATA, "autoreset_mode": AutoresetMode.NEXT_STEP}

    def __init__(
        self, game: str | PathLike[str], num_envs: int, render_mode: str | None = None, **options: Any
    ) -> None:
        self._open(game, render_mode, {**options, "count": num_envs, "auto_reset": True})
        self.num_envs = num_envs
        self.render_mode = render_mode
        self.single_observation_space = self._games.observation_space
        self.single_action_space = self._games.action_space
        self.observation_space = batch_space(self.single_observation_space, num_envs)
        self.action_space = batch_space(self.single_action_space, num_envs)
        self._everyone = np.ones(num_envs, np.bool_)

    def reset(self, *, seed: int | list[int] | None = None, options: Info | None = None) -> tuple[Arrays, Info]:
        if seed is None:
            seed = self.np_random.integers(SEED_LIMIT, size=self.num_envs).tolist()
        else:
            super().reset(seed=seed[0] if isinstance(seed, list) else int(seed))
        seeds = seed if isinstance(seed, list) else [seed + index for index in range(self.num_envs)]
        return self._observe_all(self._games.reset([each % SEED_LIMIT for each in seeds], options))

    def step(self, actions: NDArray[np.int64]) -> tuple[Arrays, NDArray[Any], NDArray[Any], NDArray[Any], Info]:
        arrays = self._games.step(actions)
        observations, info = self._observe_all(arrays)
        return observations, arrays["rewards"], arrays["terminated"], arrays["truncated"], info

    def render(self) -> Any:
        return tuple(map(self._games.render, range(self.num_envs))) if self.render_mode else None

    def copy_state(self, index: int) -> State:
        return self._games.copy_state(index)

    def restore_state(self, index: int, state: State) -> tuple[Arrays, Info]:
        """Puts game `index` in a state that was copied from any game of this vector."""
        return self._observe_all(self._games.restore_state(index, state))

    def save(self, index: int) -> str:
        """One game's episode so far, as the text of a save file."""
        return self._games.save(index)

    def close_extras(self, **kwargs: Any) -> None:
        self._games.close()

    def _observe_all(self, arrays: Arrays) -> tuple[Arrays, Info]:
        observations, info = self._observe(arrays, slice(None))
        # Gymnasium's "_key" says which games have a value under "key".
        return observations, info | {f"_{name}": self._everyone for name in info}
