"""Swings a pendulum in each of several worlds at once, and prints how its period grows with its amplitude."""

import numpy as np

import visviva as vv

AMPLITUDES = (10, 50, 90, 130)


def pendulum(degrees: float) -> vv.Body:
    world = vv.World(step="1/240 s", sleep=False, threads=1)
    bob = world.add_body(shape=vv.Sphere("1 cm"), position=vv.polar("1 m", f"{degrees - 90} deg"))
    world.add_joint(type="hinge", between=("world", bob), anchor=(0, 0, 0))
    return bob


bobs = [pendulum(degrees) for degrees in AMPLITUDES]
times, sideways = [], []
for _ in range(240):
    vv.step_all(bob.world for bob in bobs)
    times.append(bobs[0].world.time)
    sideways.append([bob.position[0] for bob in bobs])

for degrees, x in zip(AMPLITUDES, np.transpose(sideways), strict=True):
    past = int(np.argmax(x < 0))
    quarter = np.interp(0, [x[past], x[past - 1]], [times[past], times[past - 1]])
    print(f"From {degrees} degrees the period is {4 * quarter:.3f} s")
