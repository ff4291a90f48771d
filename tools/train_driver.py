"""Train a driver with Stable-Baselines3, which this alone needs, and let it race.

python train_driver.py picnic 20
kart play picnic --players blue=human,red=train_driver:driver
"""

import sys
import time
from functools import partial
from pathlib import Path

import torch
from stable_baselines3 import PPO
from stable_baselines3.common.env_util import make_vec_env
from stable_baselines3.common.vec_env import VecNormalize

import kart

FILE = "driver.zip"


def train(track: str, minutes: float) -> None:
    torch.set_num_threads(1)
    envs = VecNormalize(make_vec_env(partial(kart.trial_env, track), 8), norm_obs=False)
    network = {"net_arch": [128, 128], "log_std_init": -1}
    model = PPO(
        "MlpPolicy", envs, n_steps=256, batch_size=256, gamma=0.9, policy_kwargs=network, seed=0
    )
    end = time.monotonic() + 60 * minutes
    while time.monotonic() < end:
        model.learn(10_000, reset_num_timesteps=False)
        model.save(FILE)
        print(f"{model.num_timesteps:,} steps, saved as {FILE}: {trial(model, track)}")


def trial(model: PPO, track: str) -> str:
    env = kart.trial_env(track)
    (seen, info), over = env.reset(), False
    while not over:
        seen, _, finished, cut_short, info = env.step(model.predict(seen, deterministic=True)[0])
        over = finished or cut_short
    return f"{info['score']} points" if info["is_success"] else "it doesn't finish yet"


def driver() -> object:
    with Path(FILE).open("rb") as file:
        model = PPO.load(file)
    return kart.policy_bot(lambda seen: model.predict(seen, deterministic=True)[0])


if __name__ == "__main__":
    if len(sys.argv) != 3:
        sys.exit(__doc__)
    train(sys.argv[1], float(sys.argv[2]))
