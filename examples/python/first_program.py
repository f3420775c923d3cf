"""Kicks a ball, and prints its height a second later."""

import visviva as vv

world = vv.World()
world.add_body(type="static", shape=vv.Plane())
ball = world.add_body(
    shape=vv.Sphere(radius="11 cm"), mass="430 g", position=(0, 1, 0), velocity=vv.polar("60 mph", "30 deg")
)
world.run("1 s")
print(f"{ball.position[1]:.3f} m")
