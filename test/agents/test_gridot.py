import gc
import os
import signal
import subprocess
import sys
import time
from pathlib import Path

import gridot
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env

ROOMS = "#####\n#@$.#\n#####\n\n######\n#@ $.#\n#    #\n######\n"


@pytest.fixture
def rooms(tmp_path):
    (tmp_path / "rooms.xsb").write_text(ROOMS)
    return tmp_path / "rooms.xsb"


def pid_of(env):
    return env._games._process._child.pid


def is_running(pid):
    try:
        return Path(f"/proc/{pid}/stat").read_text().split()[2] != "Z"
    except OSError:
        return False


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("game", os.environ["GAMES"].split())
def test_check_env(game):
    with gridot.make(game, max_steps=50, levels=[1]) as env:
        check_env(env)


def test_an_episode(rooms):
    with gridot.make(rooms, render_mode="ansi") as env:
        observation, info = env.reset(seed=7, options={"level": np.int64(2)})
        assert observation["board"].shape[1:] == (4, 6)
        assert [line for line, legal in zip(env.actions, info["action_mask"]) if legal] == ["right", "down"]
        right = env.actions.index("right")
        assert env.step(right)[1:4] == (0, False, False)
        state = env.copy_state()
        assert env.step(right)[1:4] == (1, True, False)
        assert observation["state"].tolist() == [0, 0], "an earlier observation stays as it was"
        assert env.restore_state(state)[0]["state"].tolist() == [1, 0]
        assert env.render().splitlines()[1] == "# @$.#"
        assert '"gridot' in env.save()


def test_a_vector(rooms):
    envs = gridot.make_vec(rooms, num_envs=8, render_mode="rgb_array")
    observations, info = envs.reset(seed=1)
    assert observations in envs.observation_space
    _, rewards, terminated, _, _ = envs.step(np.full(8, 1))
    assert rewards.tolist() == terminated.tolist() == (info["level"] == 1).tolist()
    assert 0 < terminated.sum() < 8
    assert envs.step(np.zeros(8))[0]["state"][terminated].sum() == 0
    assert len(np.unique(envs.render()[0].reshape(-1, 3), axis=0)) > 3
    with pytest.raises(gridot.GridotError, match="each of the 8 games"):
        envs.step(np.zeros(3))
    envs.close()


def test_a_script_error_has_its_line_and_a_log_does_no_harm(tmp_path):
    (tmp_path / "main.ts").write_text(
        'import { Script } from "gridot";\n'
        "export class Main extends Script() { _input({ action }) { console.log(action);\n"
        'if (action === "up") throw new Error("too high"); } }'
    )
    (tmp_path / "game.json").write_text(
        '{"version": 1, "nodes": [{"script": "./main.ts"}], "legend": {".": {}}, "map": ["."]}'
    )
    with gridot.make(tmp_path / "game.json", masks=False) as env:
        env.reset()
        with pytest.raises(gridot.GridotError, match=r"main\.ts:3.*too high"):
            env.step(env.actions.index("up"))
        assert env.step(0)[2] is False


def test_a_missing_game_or_program_is_named(monkeypatch):
    with pytest.raises(gridot.GridotError, match='"sokoban"'):
        gridot.make("sokobam")
    monkeypatch.setenv("GRIDOT", "nowhere")
    with pytest.raises(gridot.GridotError, match="cannot start nowhere"):
        gridot.make("sokoban")


def test_a_dead_process_is_an_exception(rooms):
    env = gridot.make(rooms)
    os.kill(pid_of(env), signal.SIGKILL)
    with pytest.raises(gridot.GridotError, match="signal 9"):
        env.reset()
    with pytest.raises(gridot.GridotError, match="closed"):
        env.reset()


@pytest.mark.skipif(not Path("/proc").exists(), reason="it reads /proc")
def test_no_process_is_left_behind(rooms):
    env = gridot.make(rooms)
    pid = pid_of(env)
    assert is_running(pid)
    del env
    gc.collect()
    assert not is_running(pid)

    program = (
        "import gridot, os; e = gridot.make('stones'); print(e._games._process._child.pid, flush=True); os._exit(1)"
    )
    pid = int(subprocess.run([sys.executable, "-c", program], capture_output=True).stdout)
    deadline = time.monotonic() + 30
    while is_running(pid):
        assert time.monotonic() < deadline
        time.sleep(0.02)
