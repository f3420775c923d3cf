"""Makes the benchmark scenes, which belong to no engine. README.md gives their format."""

import itertools
import math
import random
from collections.abc import Callable, Iterable, Sequence

Vector = Sequence[float]

STEPS = 300
STEP = 1 / 60
GRAVITY = 9.81
FRICTION = 0.6
DENSITY = 1000.0
IDENTITY = (0, 0, 0, 1)


def dot(a: Vector, b: Vector) -> float:
    return sum(x * y for x, y in zip(a, b, strict=True))


def sub(a: Vector, b: Vector) -> Vector:
    return [x - y for x, y in zip(a, b, strict=True)]


def cross(a: Vector, b: Vector) -> Vector:
    return [a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]]


def hill_height(x: float, z: float) -> float:
    return 1.5 * math.sin(0.35 * x) * math.cos(0.3 * z) + 0.25 * math.sin(1.3 * x + 0.9 * z)


class Scene:
    """The lines of a scene file. A method that adds a shape or a body returns its number."""

    def __init__(self, floor: float, steps: int = STEPS, step: float = STEP) -> None:
        self.lines: list[str] = []
        self.shapes = 0
        self.bodies = 0
        self.add("world", steps, step, GRAVITY, FRICTION, DENSITY, floor)

    def text(self) -> str:
        return "\n".join(self.lines) + "\n"

    def add(self, *words: str | float) -> None:
        self.lines.append(" ".join(f"{word:.9g}" if isinstance(word, float) else str(word) for word in words))

    def shape(self, kind: str, mass: float, inertia: Vector, *numbers: float) -> int:
        self.add(kind, mass, *inertia, *numbers)
        self.shapes += 1
        return self.shapes - 1

    def box(self, *half: float) -> int:
        mass = 8 * math.prod(half) * DENSITY
        return self.shape("box", mass, [mass * (dot(half, half) - h * h) / 3 for h in half], *half)

    def sphere(self, r: float) -> int:
        mass = 4 / 3 * math.pi * r**3 * DENSITY
        return self.shape("sphere", mass, [0.4 * mass * r * r] * 3, r)

    def capsule(self, r: float, h: float) -> int:
        tube, caps = 2 * h * math.pi * r * r * DENSITY, 4 / 3 * math.pi * r**3 * DENSITY
        side = tube * (r * r / 4 + h * h / 3) + caps * (0.4 * r * r + h * h + 0.75 * h * r)
        return self.shape("capsule", tube + caps, [side, (tube / 2 + 0.4 * caps) * r * r, side], r, h)

    def hull(self, r: float) -> int:
        """8 golden-angle points on a hemisphere and their opposites, so that the centroid is the origin."""
        points: list[Vector] = []
        for i in range(8):
            y, turn = (i + 0.5) / 8, i * math.pi * (3 - math.sqrt(5))
            ring = math.sqrt(1 - y * y)
            points += [[s * r * ring * math.cos(turn), s * r * y, s * r * ring * math.sin(turn)] for s in (1, -1)]
        faces: list[Vector] = []
        mass, moment = 0.0, [0.0] * 3
        for face in itertools.permutations(range(len(points)), 3):
            a, b, c = (points[i] for i in face)
            normal = cross(sub(b, a), sub(c, a))
            if face[0] == min(face) and all(dot(normal, sub(p, a)) < 1e-12 for p in points):
                faces.append(face)
                part = dot(a, normal) / 6 * DENSITY  # the tetrahedron of this face and the origin
                mass += part
                for k in range(3):
                    moment[k] += part * (a[k] ** 2 + b[k] ** 2 + c[k] ** 2 + (a[k] + b[k] + c[k]) ** 2) / 20
        inertia = [sum(moment) - m for m in moment]
        return self.shape("hull", mass, inertia, len(points), len(faces), *itertools.chain(*points, *faces))

    def body(
        self, shape: int, position: Vector, rotation: Vector = IDENTITY, *, dynamic: bool = True, collides: bool = True
    ) -> int:
        self.add("body", shape, int(dynamic), int(collides), *position, *rotation)
        self.bodies += 1
        return self.bodies - 1

    def ground(self, half: float) -> None:
        self.body(self.box(half, 1, half), (0, -1, 0), dynamic=False)

    def hills(self, cells: int) -> None:
        row = cells + 1
        line = [centered(i, row, 0.5) for i in range(row)]
        points = [(x, hill_height(x, z), z) for x, z in itertools.product(line, repeat=2)]
        faces: list[Vector] = []
        for a in (i * row + j for i, j in itertools.product(range(cells), repeat=2)):
            faces += [(a, a + 1, a + row), (a + 1, a + row + 1, a + row)]
        mesh = self.shape("mesh", 0, (0, 0, 0), len(points), len(faces), *itertools.chain(*points, *faces))
        self.body(mesh, (0, 0, 0), dynamic=False)

    def scatter(self, rng: random.Random, positions: Iterable[Vector]) -> None:
        """One of four shapes at each position, turned at random."""
        shapes = [self.box(0.25, 0.25, 0.25), self.sphere(0.25), self.capsule(0.15, 0.2), self.hull(0.3)]
        for position in positions:
            q = [rng.gauss(0, 1) for _ in range(4)]
            self.body(rng.choice(shapes), position, [x / math.hypot(*q) for x in q])


def scaled(count: int, factor: float) -> int:
    return max(2, round(count * factor))


def centered(i: int, count: int, pitch: float) -> float:
    return (i - (count - 1) / 2) * pitch


def pyramid(_rng: random.Random, size: float) -> Scene:
    """One large island of cubes."""
    scene, base = Scene(floor=0), scaled(20, size ** (1 / 3))
    scene.ground(5 * base)
    cube = scene.box(0.5, 0.5, 0.5)
    for layer in range(base):
        n = base - layer
        for i, j in itertools.product(range(n), repeat=2):
            top = scene.body(cube, (centered(i, n, 1), layer + 0.5, centered(j, n, 1)))
    scene.add("top", top)
    return scene


def stacks(_rng: random.Random, size: float) -> Scene:
    """Many small islands: triangular walls, ten cubes high."""
    scene, nx, nz = Scene(floor=0), scaled(10, size**0.5), scaled(20, size**0.5)
    scene.ground(6 * nx + 40)
    cube = scene.box(0.5, 0.5, 0.5)
    for x, z in itertools.product(range(nx), range(nz)):
        for layer in range(10):
            for i in range(10 - layer):
                position = (centered(x, nx, 12) + centered(i, 10 - layer, 1), layer + 0.5, centered(z, nz, 3))
                top = scene.body(cube, position)
        scene.add("top", top)
    return scene


def pile(rng: random.Random, size: float) -> Scene:
    """Mixed shapes that fall into a bin."""
    scene, n = Scene(floor=0), scaled(20, size**0.5)
    half = 0.45 * n + 0.5
    scene.ground(half + 2)
    walls = scene.box(1, 10, half + 2), scene.box(half + 2, 10, 1)
    for side in (-half - 1, half + 1):
        scene.body(walls[0], (side, 10, 0), dynamic=False)
        scene.body(walls[1], (0, 10, side), dynamic=False)
    cells = itertools.product(range(20), range(n), range(n))
    scene.scatter(rng, [(centered(i, n, 0.9), 1 + 0.9 * layer, centered(j, n, 0.9)) for layer, i, j in cells])
    return scene


def terrain(rng: random.Random, size: float, steps: int = STEPS) -> Scene:
    """Mixed shapes that fall on a mesh of rolling hills."""
    scene, count = Scene(floor=-1.75, steps=steps), scaled(2000, size)
    scene.hills(scaled(256, size**0.5))
    n = math.ceil(math.sqrt(count))
    places = [(centered(k // n, n, 1.5), rng.uniform(3, 5), centered(k % n, n, 1.5)) for k in range(count)]
    scene.scatter(rng, places)
    return scene


def net(_rng: random.Random, size: float) -> Scene:
    """A square of beads on ball joints, held along one edge and released level."""
    scene, n = Scene(floor=-1e9), scaled(100, size**0.5)
    ball = scene.sphere(0.2)
    for i, j in itertools.product(range(n), repeat=2):
        x, z = 0.5 * i, centered(j, n, 0.5)
        bead = scene.body(ball, (x, 0, z), dynamic=i > 0, collides=False)
        if i > 0:
            scene.add("ball", bead - n, bead, x - 0.25, 0, z)
        if i > 0 and j > 0:
            scene.add("ball", bead - 1, bead, x, 0, z - 0.25)
    return scene


def chains(rng: random.Random, size: float) -> Scene:
    """Chains of twelve capsules on limited hinges, which fall across each other in heaps of ten."""
    scene, nx, nz = Scene(floor=0), scaled(6, size**0.5), scaled(5, size**0.5)
    scene.ground(4 * nx + 26)
    capsule, half = scene.capsule(0.1, 0.15), math.sqrt(0.5)
    for i, j, level in itertools.product(range(nx), range(nz), range(10)):
        yaw = rng.uniform(0, 2 * math.pi)
        dx, dz = math.cos(yaw), math.sin(yaw)
        x, z = centered(i, nx, 8) + rng.uniform(-0.5, 0.5), centered(j, nz, 8) + rng.uniform(-0.5, 0.5)
        y = 0.5 + 0.4 * level
        for k in range(12):
            t = centered(k, 12, 0.5)
            link = scene.body(capsule, (x + t * dx, y, z + t * dz), (half * dz, 0, -half * dx, half))
            if k > 0:
                axis = (dz, 0, -dx) if k % 2 else (0, 1, 0)
                scene.add("hinge", link - 1, link, x + (t - 0.25) * dx, y, z + (t - 0.25) * dz, *axis, math.pi / 4)
    return scene


def rays_camera(rng: random.Random, size: float) -> Scene:
    """A picture of the terrain before anything has fallen."""
    scene = terrain(rng, size, steps=0)
    scene.add("camera", 1000, 0, 20, -55 * size**0.5, 0, 0, 0, math.pi / 3, 200)
    return scene


def terrain_flow(rng: random.Random, size: float) -> Scene:
    """The terrain, filmed from a drone that starts where `rays_camera` is."""
    scene = terrain(rng, size)
    scene.add("film", 640, 480, 0, 20, -55 * size**0.5, 0, 0, 0, 1, -1, 4, math.pi / 3, 200)
    return scene


def rays_random(rng: random.Random, size: float) -> Scene:
    """Rays in all directions from above the terrain."""
    scene, half = terrain(rng, size, steps=0), 60 * size**0.5
    scene.add("spray", 1000000, rng.getrandbits(31), -half, 6, -half, half, 16, half, 200)
    return scene


def cars(rng: random.Random, size: float) -> Scene:
    """Cars 5 m apart, set down on the hills, at part throttle and steering in a slow sine."""
    scene, count = Scene(floor=-3), scaled(500, size)
    n = math.ceil(math.sqrt(count))
    scene.hills(max(scaled(256, size**0.5), 10 * n + 26))
    # The outline that Visviva gives its default car, for the other engines: along, up, and half the width.
    profile = [(-1.826, 0.189, 0.877), (1.296, 0.189, 0.877), (1.848, 0.341, 0.877), (1.848, 0.758, 0.877)]
    profile += [(-0.054, 1.454, 0.658), (-1.617, 1.454, 0.658), (-2.378, 0.758, 0.877), (-2.378, 0.341, 0.877)]
    points = [(x, y, side * z) for x, y, z in profile for side in (-1, 1)]
    chassis = scene.shape("hull", 1400, (0, 0, 0), len(points), 0, *itertools.chain(*points))
    scene.add("traffic", 0.3, 0.25, 8.0)
    for k in range(count):
        x, z = centered(k // n, n, 5), centered(k % n, n, 5)
        # Each lies along the slope under it, and just clears the ground.
        along = (hill_height(x + 1.3, z) - hill_height(x - 1.3, z)) / 2.6
        across = (hill_height(x, z + 0.8) - hill_height(x, z - 0.8)) / 1.6
        spots = itertools.product((-2.4, -1.6, -0.8, 0, 1, 1.9), (-0.9, 0, 0.9))
        y = max(hill_height(x + u, z + v) - along * u - across * v for u, v in spots) + rng.uniform(0, 0.1)
        turn = (-across, 0, along, 1 + math.hypot(along, 1, across))
        scene.add("car", scene.body(chassis, (x, y, z), [part / math.hypot(*turn) for part in turn]))
    return scene


def lj(rng: random.Random, size: float) -> Scene:
    """A Lennard-Jones crystal that melts, as in LAMMPS's own benchmark. Its box is at least twice the cutoff."""
    scene = Scene(floor=0, steps=100, step=0.005)
    scene.add("fluid", max(3, scaled(20, size ** (1 / 3))), 0.8442, 1.44, 2.5, rng.randrange(1, 10**6))
    return scene


def cloth(_: random.Random, size: float) -> Scene:
    """A square of 128 by 128 points that falls over a ball."""
    scene = Scene(floor=0)
    scene.ground(20)
    scene.body(scene.sphere(1), (0, 2.5, 0), dynamic=False)
    scene.add("cloth", scaled(128, size**0.5), 4, 3.75, 3.2, 0.01)
    return scene


def few(rng: random.Random, size: float) -> Scene:
    """Ten shapes that fall on each other, for the fixed cost of a step."""
    scene = Scene(floor=0, steps=4 * STEPS)
    scene.ground(1000)
    scene.scatter(rng, [(0.6 * (k % 3), 0.5 + 0.7 * (k // 3), rng.uniform(0, 0.3)) for k in range(scaled(10, size))])
    return scene


def robots(rng: random.Random, size: float) -> Scene:
    """Separate worlds, each with a rover that has four driven wheels and an arm of three driven links."""
    scene = Scene(floor=0)
    scene.add("worlds", scaled(1024, size))
    scene.ground(100)
    last = chassis = scene.body(scene.box(0.3, 0.04, 0.15), (0, 0.15, 0))
    wheel, link = scene.sphere(0.1), scene.capsule(0.04, 0.1)
    for x, z in itertools.product((-0.25, 0.25), (-0.27, 0.27)):
        scene.add("hinge", chassis, scene.body(wheel, (x, 0.12, z)), x, 0.12, z, 0, 0, 1, 0)
        scene.add("motor", rng.uniform(4, 6), 5)
    for k in range(3):
        above = scene.body(link, (0, 0.35 + 0.3 * k, 0))
        scene.add("hinge", last, above, 0, 0.2 + 0.3 * k, 0, k % 2, 0, 1 - k % 2, 0.6)
        scene.add("motor", rng.uniform(0.1, 0.3), 20)
        last = above
    return scene


def sleepers(rng: random.Random, size: float) -> Scene:
    """Static blocks with a sleeping crate on each, and beside them 100 shapes that tumble down a slope."""
    scene, n = Scene(floor=-1e9), scaled(224, size**0.5)
    scene.add("settle", 90)
    block, crate = scene.box(0.5, 0.5, 0.5), scene.box(0.3, 0.3, 0.3)
    for i, j in itertools.product(range(n), repeat=2):
        scene.body(block, (2 * i + 100, 0.5, 2 * j), dynamic=False)
        scene.body(crate, (2 * i + 100, 1.3, 2 * j))
    tilt = math.radians(33)
    scene.body(scene.box(40, 1, 150), (0, 0, 0), (math.sin(tilt / 2), 0, 0, math.cos(tilt / 2)), dynamic=False)
    places = [(centered(k % 10, 10, 1.0), k // 10 - 100.0) for k in range(100)]
    scene.scatter(rng, [(x, 2 - z * math.tan(tilt), z) for x, z in places])
    return scene


def add_ragdoll(scene: Scene, shapes: Sequence[int], place: Vector, yaw: float) -> None:
    """Eleven parts that lie level, with the head along x: on ball joints, but for the waist, elbows and knees."""
    trunk, head, limb = shapes
    cos, sin, half = math.cos(yaw), math.sin(yaw), math.sqrt(0.5)

    def at(x: float, z: float) -> Vector:
        return place[0] + x * cos - z * sin, place[1], place[2] + x * sin + z * cos

    def part(shape: int, x: float, z: float) -> int:
        return scene.body(shape, at(x, z), (half * sin, 0, -half * cos, half))

    def hinge(a: int, b: int, x: float, z: float, limit: float) -> None:
        scene.add("hinge", a, b, *at(x, z), -sin, 0, cos, limit)

    hips, chest = part(trunk, 0, 0), part(trunk, 0.34, 0)
    hinge(hips, chest, 0.17, 0, 0.6)
    scene.add("ball", chest, part(head, 0.65, 0), *at(0.53, 0))
    for root, x, z in ((hips, -0.18, 0.1), (hips, -0.18, -0.1), (chest, 0.45, 0.23), (chest, 0.45, -0.23)):
        upper, lower = part(limb, x - 0.19, z), part(limb, x - 0.57, z)
        scene.add("ball", root, upper, *at(x, z))
        hinge(upper, lower, x - 0.38, z, 1.2)


def ragdolls(rng: random.Random, size: float) -> Scene:
    """Ragdolls that fall in one heap."""
    scene, n = Scene(floor=0), scaled(5, size**0.5)
    scene.ground(4 * n + 30)
    shapes = scene.capsule(0.13, 0.04), scene.sphere(0.11), scene.capsule(0.06, 0.12)
    for layer, i, j in itertools.product(range(20), range(n), range(n)):
        place = centered(i, n, 2.2) + rng.uniform(-0.05, 0.05), 0.5 + 0.4 * layer, centered(j, n, 2.2)
        add_ragdoll(scene, shapes, place, rng.uniform(0, 2 * math.pi))
    return scene


def churn(rng: random.Random, size: float) -> Scene:
    """Three layers of mixed shapes, each of which falls and lies for half a second before it is replaced."""
    scene, count = Scene(floor=0), scaled(6000, size)
    scene.add("churn", scaled(200, size))
    n = math.ceil(math.sqrt(count / 3))
    scene.ground(n + 10)
    places = [(k // 3 // n, k % 3, k // 3 % n) for k in range(count)]
    scene.scatter(rng, [(centered(i, n, 0.9), 0.5 + 0.9 * layer, centered(j, n, 0.9)) for i, layer, j in places])
    return scene


RIGID = (pyramid, stacks, pile, terrain, net, chains)
GAMES = (few, robots, sleepers, ragdolls, churn)
OTHERS = (rays_camera, rays_random, terrain_flow, lj, cars, cloth)
SCENES: dict[str, Callable[[random.Random, float], Scene]] = {
    scene.__name__: scene for scene in (*RIGID, *GAMES, *OTHERS)
}


def make(name: str, seed: int, size: float) -> str:
    """The text of a scene file. `size` multiplies the number of bodies."""
    return SCENES[name](random.Random(seed), size).text()
