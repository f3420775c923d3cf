// Paints points, lines and deforming triangles.
import * as THREE from "three";
import type { PointSetStyle } from "./format";
import { inked, solidMaterial } from "./materials";
import { remembered, type Strokes } from "./painter";
import type { Moment, Track } from "./recording";
import type { Studio } from "./studio";

type Surface = THREE.Mesh<THREE.BufferGeometry, THREE.MeshPhongMaterial>;

/** A helix from one end to the other, with a straight lead at each. */
function paintCoil(strokes: Strokes, from: THREE.Vector3, to: THREE.Vector3, radius: number, color: THREE.Color): void {
  const [turns, perTurn, lead] = [9, 10, 0.12];
  const along = to.clone().sub(from);
  const hint = Math.abs(along.z) < 0.9 * along.length() ? new THREE.Vector3(0, 0, 1) : new THREE.Vector3(1, 0, 0);
  const u = hint.cross(along).setLength(radius);
  const v = along.clone().cross(u).setLength(radius);
  const [last, next] = [from.clone(), new THREE.Vector3()];
  for (let i = 0, count = turns * perTurn; i <= count; i++) {
    const angle = (2 * Math.PI * i) / perTurn;
    const swell = Math.min(1, i / 2, (count - i) / 2);
    next.copy(from).addScaledVector(along, lead + ((1 - 2 * lead) * i) / count);
    next.addScaledVector(u, swell * Math.cos(angle)).addScaledVector(v, swell * Math.sin(angle));
    strokes.add(last, next, color);
    last.copy(next);
  }
  strokes.add(last, to, color);
}

export class PointSets {
  readonly group = new THREE.Group();
  private surfaces = new Map<Track, Surface>();

  constructor(private readonly studio: Studio) {}

  paint(moment: Moment): void {
    const { recording, colors, toggles } = this.studio;
    const shown = new Map<Track, Surface>();
    for (const thing of recording.pointSets) {
      const track = thing.trackAt(moment.frame);
      if (!track || !toggles.shows(track.style.toggle)) continue;
      const { style } = track;
      const color = colors.of(thing, style);
      const points = this.pointsAt(track, moment);
      if (style.kind === "points") this.paintPoints(points, style.radius, style, color);
      else if (style.kind === "lines") this.paintLines(points, track, style.coiled, color);
      else shown.set(track, this.deform(track, points, style.mesh, color));
    }
    for (const [track, surface] of this.surfaces) {
      if (!shown.has(track)) surface.removeFromParent().geometry.dispose();
    }
    this.surfaces = shown;
  }

  /** In view space. */
  private pointsAt(track: Track<PointSetStyle>, moment: Moment): Float32Array {
    const { camera } = this.studio;
    const [from, to] = track.samplesAt(moment).map((sample) => track.rows("values").row(sample));
    // Overlays come and go in no fixed order. A point that leaps has wrapped round a periodic box, or is another.
    const blends = from.length === to.length && !track.style.overlay;
    const leap = track.style.kind === "points" ? 0.3 / camera.scale : Infinity;
    const placed = new Float32Array(from.length);
    const [point, next] = [new THREE.Vector3(), new THREE.Vector3()];
    for (let at = 0; at < from.length; at += 3) {
      point.fromArray(from, at);
      if (blends && point.distanceTo(next.fromArray(to, at)) < leap) point.lerp(next, moment.blend);
      camera.place(point).toArray(placed, at);
    }
    return placed;
  }

  private paintPoints(points: Float32Array, radius: number, style: PointSetStyle, color: THREE.Color): void {
    const { painter, forms, camera } = this.studio;
    const { opacity, overlay } = style;
    const count = points.length / 3;
    const dots = painter.dots({ width: count > 3000 ? 3 : count > 200 ? 5 : 8, opacity, overlay });
    const beads = painter.solids(forms.bead(count), opacity, overlay);
    const diameter = 2 * radius * camera.scale;
    const [point, matrix] = [new THREE.Vector3(), new THREE.Matrix4().makeScale(diameter, diameter, diameter)];
    for (let at = 0; at < points.length; at += 3) {
      point.fromArray(points, at);
      if (camera.pixels(radius, point) > 1.5) beads.add(matrix.setPosition(point), color);
      else dots.add(point, color);
    }
  }

  private paintLines(points: Float32Array, track: Track, coiled: boolean, color: THREE.Color): void {
    const { opacity, overlay } = track.style;
    const count = points.length / 6;
    const strokes = this.studio.painter.strokes({ width: count > 500 ? 1.2 : 2.2, opacity, overlay });
    const first = track.rows("values").row(0);
    const [from, to] = [new THREE.Vector3(), new THREE.Vector3()];
    for (let at = 0; at < points.length; at += 6) {
      // A coil keeps the width that suits its first length.
      const rest = at < first.length ? from.fromArray(first, at).distanceTo(to.fromArray(first, at + 3)) : 0;
      from.fromArray(points, at);
      to.fromArray(points, at + 3);
      if (coiled && count <= 500) {
        const length = rest * this.studio.camera.scale || from.distanceTo(to);
        paintCoil(strokes, from, to, Math.min(length / 12, 0.03), color);
      } else strokes.add(from, to, color);
    }
  }

  private deform(track: Track, points: Float32Array, mesh: number, color: THREE.Color): Surface {
    const surface = remembered(this.surfaces, track, () => {
      const geometry = new THREE.BufferGeometry();
      geometry.setIndex(new THREE.BufferAttribute(this.studio.recording.meshes[mesh].indices, 1));
      const made = new THREE.Mesh(geometry, inked(solidMaterial("smooth"), track.style));
      made.material.color.copy(color);
      made.castShadow = made.receiveShadow = !made.material.transparent;
      made.frustumCulled = false;
      this.group.add(made);
      return made;
    });
    const { geometry } = surface;
    if (geometry.hasAttribute("position") && geometry.attributes.position.array.length === points.length) {
      geometry.attributes.position.array.set(points);
      geometry.attributes.position.needsUpdate = true;
    } else {
      geometry.dispose();
      geometry.deleteAttribute("normal").setAttribute("position", new THREE.BufferAttribute(points, 3));
    }
    geometry.computeVertexNormals();
    return surface;
  }
}
