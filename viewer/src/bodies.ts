// Paints the posed shapes.
import { Color, Matrix4, Quaternion, Vector3 } from "three";
import type { Look } from "./format";
import { isScenery, rotationAt, vectorAt, visualsOf, type Body, type Moment } from "./recording";
import type { Studio } from "./studio";
import { builtIn } from "./toggles";

export const groundColor = new Color("#e9edf3");
const sleepColor = new Color("#7c8698");
const white = new Color("#ffffff");

export class Bodies {
  private readonly scenery: Set<Body>;

  constructor(private readonly studio: Studio) {
    this.scenery = new Set(studio.recording.bodies.filter(isScenery));
  }

  paint(moment: Moment, picked?: Body): void {
    const { recording, forms, colors, toggles, camera, painter } = this.studio;
    const [position, rotation, scale] = [new Vector3(), new Quaternion(), new Vector3().setScalar(camera.scale)];
    const [place, pose, matrix, color] = [new Vector3(), new Matrix4(), new Matrix4(), new Color()];
    const dots = painter.dots({ width: recording.bodies.length > 300 ? 5 : 11 });
    const specks = painter.dots({ width: recording.bodies.length > 300 ? 3 : 6 });

    for (const body of recording.bodies) {
      const track = body.trackAt(moment.frame);
      if (!track || !toggles.shows(track.style.toggle)) continue;
      const { style } = track;
      const isFixed = this.scenery.has(body);
      const asleep = style.moves && track.rows("asleep").values[track.sampleAt(moment.frame)] > 0;
      vectorAt(track, "position", moment, position);
      rotationAt(track, moment, rotation);
      place.copy(position);
      pose.compose(camera.place(position), rotation, scale);
      let [isEmpty, size] = [style.visuals.length === 0, 0];
      for (const visual of visualsOf(style, toggles.shows(builtIn.collision))) {
        const { pieces, planes, radius } = forms.figures[visual.shape];
        const look = { color: visual.color ?? style.color, opacity: visual.opacity * style.opacity };
        for (const plane of planes) {
          const frame = new Matrix4().makeRotationFromQuaternion(rotation).setPosition(place).multiply(plane);
          this.paintPlane(frame, body, look);
        }

        color.copy(colors.of(body, look));
        if (asleep && toggles.shows(builtIn.sleep)) color.lerp(sleepColor, 0.92);
        if (body === picked) color.lerp(white, 0.12);
        const opacity = isFixed && toggles.shows(builtIn.seeThrough) ? Math.min(look.opacity, 0.2) : look.opacity;
        for (const piece of pieces) {
          const solids = painter.solids(piece.form, opacity, style.overlay);
          solids.add(matrix.multiplyMatrices(pose, piece.matrix), color, isFixed ? undefined : body);
        }
        isEmpty &&= pieces.length + planes.length === 0;
        if (pieces.length > 0) size = Math.max(size, radius);
      }
      // Nothing that moves may shrink out of sight.
      if (isEmpty) dots.add(position, color);
      else if (!isFixed && size > 0 && camera.pixels(size, position) < 2) specks.add(position, color);
    }
  }

  private paintPlane(frame: Matrix4, body: Body, look: Pick<Look, "color" | "opacity">): void {
    const { colors, planes } = this.studio;
    const isClear = look.opacity < 1;
    const isFloor = frame.elements[5] > 0.5;
    planes.add(frame, {
      color: look.color === null && !isClear ? groundColor : colors.of(body, look),
      opacity: isClear || isFloor ? look.opacity : 0.3,
      twoSided: isClear,
    });
  }
}
