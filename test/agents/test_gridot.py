import copy
import gc
import os
import pickle
import signal
import subprocess
import sys
import time
from pathlib import Path

import gridot
import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env
from gymnasium.vector import AutoresetMode, SyncVectorEnv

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


def assert_same(ours, theirs):
    """An info's value counts only for the games that its "_key" names."""
    if isinstance(theirs, dict):
        assert ours.keys() == theirs.keys()
        for key, value in theirs.items():
            if f"_{key}" in theirs and not isinstance(value, dict):
                assert_same(ours[key][theirs[f"_{key}"]], value[theirs[f"_{key}"]])
            else:
                assert_same(ours[key], value)
    elif isinstance(theirs, tuple) or np.asarray(theirs).dtype == object:
        for pair in zip(ours, theirs, strict=True):
            assert_same(*pair)
    else:
        np.testing.assert_array_equal(ours, theirs, strict=True)


@pytest.mark.parametrize("mode", AutoresetMode)
def test_a_vector_equals_gymnasiums_own(rooms, mode):
    ours = gridot.make_vec(rooms, 3, max_steps=4, autoreset_mode=mode)
    theirs = SyncVectorEnv([lambda: gridot.make(rooms, max_steps=4)] * 3, autoreset_mode=mode)
    assert ours.metadata == theirs.metadata
    assert (ours.observation_space, ours.action_space) == (theirs.observation_space, theirs.action_space)

    def reset(seed=None, **options):
        assert_same(ours.reset(seed=seed, options=dict(options)), theirs.reset(seed=seed, options=dict(options)))

    random, levels, wins = np.random.default_rng(1), set(), 0
    for seed, options in [(5, {"level": 2}), ([1, None, 2**40], {}), (None, {}), (9, {"reset_mask": np.eye(3)[1] > 0})]:
        reset(seed, **options)
        for _ in range(30):
            actions = random.choice(4, 3, p=[0.1, 0.5, 0.2, 0.2])
            result = ours.step(actions)
            assert_same(result, theirs.step(actions))
            _, _, terminated, truncated, info = result
            wins += info.get("final_info", info)["is_success"].sum()
            levels |= {*info["level"]} if "level" in options else set()
            if mode is AutoresetMode.DISABLED and (terminated | truncated).any():
                with pytest.raises(gridot.GridotError, match="reset_mask"):
                    ours.step(actions)
                reset(reset_mask=terminated | truncated)
    assert levels == {1, 2}, "a reset's level holds for one episode"
    assert wins > 0
    ours.close()
    theirs.close()


@pytest.mark.filterwarnings("error")
def test_gymnasium_makes_it_by_name(rooms):
    with gymnasium.make("gridot:Gridot-v1") as env:
        env.reset()
        assert env.step(0)[4]["is_success"] is False
    envs = gymnasium.make_vec("gridot:Gridot-v1", 8, game=rooms, max_episode_steps=1, autoreset_mode="SameStep")
    seeds = envs.reset(seed=[1, *[None] * 7])[1]["seed"]
    assert seeds[0] == 1 and len(set(seeds)) == 8
    assert envs.step(np.zeros(8))[3].all()
    envs.close()


@pytest.mark.parametrize("duplicate", [copy.deepcopy, lambda value: pickle.loads(pickle.dumps(value))])
def test_a_copy_goes_on_as_the_original_does(rooms, monkeypatch, duplicate):
    monkeypatch.chdir(rooms.parent)
    envs = gridot.make_vec(rooms.name, 4, max_steps=5, levels=range(1, 3))
    monkeypatch.chdir(rooms.parent.parent)
    envs.reset()
    actions = np.random.default_rng(2).integers(4, size=(30, 4))
    for each in actions[:9]:
        envs.step(each)
    twin, state = duplicate((envs, envs.copy_state(0)))
    for each in actions[9:]:
        assert_same(twin.step(each), envs.step(each))
    expected = envs.restore_state(1, state)
    envs.close()
    assert_same(twin.restore_state(1, state), expected)
    twin.close()


def test_all_frames_have_one_size():
    with gridot.make("sokoban", render_mode="rgb_array") as env:
        shapes = set()
        for level in range(1, 6):
            env.reset(options={"level": level})
            shapes.add(env.render().shape)
        for step in range(240):
            env.step(step % 4)
        assert shapes == {env.render().shape}


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux enlarges pipes")
def test_it_starts_when_the_users_share_of_pipe_memory_is_spent(rooms, monkeypatch):
    import fcntl

    refused, original = [], fcntl.fcntl

    def refusing(file, command, *rest):
        if command == fcntl.F_SETPIPE_SZ:
            refused.append(rest)
            raise PermissionError
        return original(file, command, *rest)

    monkeypatch.setattr(fcntl, "fcntl", refusing)
    gridot.make(rooms).close()
    assert not refused, "a small batch fits in an ordinary pipe"
    envs = gridot.make_vec(rooms, 2000)
    assert refused and envs.reset()[0] in envs.observation_space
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
