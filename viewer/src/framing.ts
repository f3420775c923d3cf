// Finds the part of the world that is worth looking at.
import { Box3, Matrix4, Quaternion, Vector3 } from "three";
import type { Figure } from "./forms";
import { isScenery, rotationAt, vectorAt, visualsOf, type Body, type Recording } from "./recording";

export interface Framing {
  subject: Box3;
  /** Points in it that the view must hold. Its own corners are mostly empty. */
  landmarks: Vector3[];
  /** The height of the lowest thing of note. */
  bottom: number;
  /** Few are faster. */
  speed: number;
}

/** At most `most` of them, evenly spread, the first and last among them. */
export function spread<T>(items: T[], most: number): T[] {
  if (items.length <= most) return items;
  return Array.from({ length: most }, (_, i) => items[Math.round((i * (items.length - 1)) / (most - 1))]);
}

function quantile(values: number[], share: number): number {
  return Float64Array.from(values).sort()[Math.round(share * (values.length - 1))];
}

const sizeOf = (box: Box3) => Math.max(...box.getSize(new Vector3()));

function cornersOf({ min, max }: Box3): Vector3[] {
  return [min.x, max.x].flatMap((x) => [min.y, max.y].flatMap((y) => [min.z, max.z].map((z) => new Vector3(x, y, z))));
}

function boxOf(body: Body, frame: number, figures: Figure[]): Box3[] {
  const track = body.trackAt(frame);
  if (!track) return [];
  const shown = visualsOf(track.style).map(({ shape }) => figures[shape]);
  const box = shown.reduce((all, figure) => all.union(figure.box), new Box3());
  const moment = { frame, blend: 0 };
  const position = vectorAt(track, "position", moment, new Vector3());
  if (box.isEmpty()) return shown.some(({ planes }) => planes.length > 0) ? [] : [new Box3(position, position.clone())];
  const pose = new Matrix4().makeRotationFromQuaternion(rotationAt(track, moment, new Quaternion()));
  return [box.applyMatrix4(pose.setPosition(position))];
}

function pointSetBoxes(recording: Recording, frame: number): Box3[] {
  return recording.pointSets.flatMap((thing) => {
    const track = thing.trackAt(frame);
    if (!track || track.style.overlay || !track.style.framed) return [];
    const box = new Box3().setFromArray(track.rows("values").row(track.sampleAt(frame)));
    return box.isEmpty() ? [] : [box.expandByScalar(track.style.kind === "points" ? track.style.radius : 0)];
  });
}

/** Leaves out the share `strays` of the boxes on each side. */
function around(boxes: Box3[], strays = 0): Box3 {
  const result = new Box3();
  if (boxes.length === 0) return result;
  for (const axis of ["x", "y", "z"] as const) {
    result.min[axis] = quantile(
      boxes.map((box) => box.min[axis]),
      strays,
    );
    result.max[axis] = quantile(
      boxes.map((box) => box.max[axis]),
      1 - strays,
    );
  }
  return result;
}

function briskSpeed(bodies: Body[], frames: number[]): number {
  const speeds = frames.flatMap((frame) =>
    bodies.map((body) => {
      const track = body.trackAt(frame);
      return track?.style.moves ? vectorAt(track, "velocity", { frame, blend: 0 }, new Vector3()).length() : 0;
    }),
  );
  return (
    quantile(
      speeds.filter((speed) => speed > 0),
      0.97,
    ) || 1
  );
}

export function frame(recording: Recording, figures: Figure[]): Framing {
  const frames = spread([...recording.times.keys()], 40);
  // A translucent thing with no motion of its own, such as a river that rises, is only a setting.
  const isActor = (body: Body) => body.tracks.some(({ style }) => style.moves || style.opacity === 1);
  const movers = spread(
    recording.bodies.filter((body) => !isScenery(body) && isActor(body)),
    1500,
  );
  const scenery = recording.bodies.filter(isScenery).flatMap((body) => boxOf(body, body.tracks[0].frames[0], figures));
  const moversAt = (at: number) => movers.flatMap((body) => boxOf(body, at, figures));

  // What has dropped off the edge of a floor falls without end.
  const start = around([...scenery, ...moversAt(0)]);
  const abyss = scenery.some((box) => sizeOf(box) > 0) ? start.min.y - sizeOf(start) : -Infinity;
  const paths = frames.flatMap(moversAt).filter((box) => box.max.y >= abyss);

  const subject = around(paths, movers.length > 30 ? 0.04 : 0);
  const sets = frames.flatMap((at) => pointSetBoxes(recording, at));
  subject.union(around(sets));
  const action = subject.clone();
  const reach = action.isEmpty() ? Infinity : 1.5 * sizeOf(action);
  const nearby = action.clone().expandByScalar(reach);
  for (const box of scenery) if (action.isEmpty() || nearby.containsBox(box)) subject.union(box);

  if (subject.isEmpty()) subject.set(new Vector3(-2, 0, -2), new Vector3(2, 2, 2));
  const bottom = Math.min(subject.min.y, around(scenery).min.y);
  if (sizeOf(subject) === 0) subject.expandByScalar(Math.max(1, subject.max.length() * 1e-6));
  // One thing alone would fill the view.
  const largest = paths.reduce((most, box) => Math.max(most, sizeOf(box)), 0);
  subject.expandByScalar(Math.max(0, 2.5 * largest - sizeOf(subject)) / 2);
  const held = movers.length > 30 ? [...paths, ...sets, ...scenery].filter((box) => subject.containsBox(box)) : [];
  const landmarks = (held.length > 30 ? held : [subject]).flatMap(cornersOf);
  return { subject, landmarks, bottom, speed: briskSpeed(movers, frames) };
}
