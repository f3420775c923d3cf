"""A real-time 3D physics engine.

Arguments take SI numbers, text with a unit such as "430 g", or Pint quantities. Results are in SI units.
"""

from visviva._base import Handle as Handle
from visviva._errors import Error as Error
from visviva._generated import *  # noqa: F403
from visviva._generated import version as version
from visviva._geometry import Pose as Pose
from visviva._geometry import Rotation as Rotation
from visviva._geometry import Shape as Shape
from visviva._geometry import polar as polar
from visviva._replay import Replay as Replay
from visviva._values import ObjectId as ObjectId
from visviva._values import Projectile as Projectile
from visviva._world import PointBatch as PointBatch
from visviva._world import Scene as Scene
from visviva._world import Snapshot as Snapshot
from visviva._world import World as World
from visviva._world import load as load
from visviva._world import make_world as make_world
from visviva._world import parse_scene as parse_scene
from visviva._world import parse_snapshot as parse_snapshot
from visviva._world import read_scene as read_scene
from visviva._world import read_snapshot as read_snapshot
from visviva._world import snapshot_bytes as snapshot_bytes
from visviva._world import step_all as step_all
from visviva._world import write_snapshot as write_snapshot
from visviva.sweeps import sweep as sweep

__version__ = version()
