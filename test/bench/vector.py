"""Prints the steps a second of 256 Sokoban games and of 256 FrozenLakes, under random play."""

import statistics
import sys
import time

import gridot
import gymnasium
import numpy as np

COUNT = 256
ACTIONS = np.random.default_rng(1).integers(4, size=(997, COUNT))


def rate(envs, seconds):
    start, steps = time.perf_counter(), 0
    while time.perf_counter() - start < seconds:
        envs.step(ACTIONS[steps % len(ACTIONS)])
        steps += 1
    return steps * COUNT / (time.perf_counter() - start)


both = [gridot.make_vec(sys.argv[1], num_envs=COUNT, max_steps=120), gymnasium.make_vec("FrozenLake-v1", COUNT)]
for envs in both:
    envs.reset(seed=1)
    rate(envs, 1)
rounds = [[rate(envs, 2) for envs in both] for _ in range(3)]
print([statistics.median(rates) for rates in zip(*rounds)])
