// Paints where bodies have been, and how fast they go.
import { Color, Vector3 } from "three";
import { groundColor } from "./bodies";
import { spread } from "./framing";
import { isScenery, vectorAt, type Body, type Moment } from "./recording";
import type { Studio } from "./studio";
import { builtIn } from "./toggles";

const arrowColor = new Color("#1d2939");
const mostGuided = 2000;

export class Guides {
  private readonly movers: Body[];

  constructor(
    private readonly studio: Studio,
    private readonly briskSpeed: number,
  ) {
    this.movers = spread(
      studio.recording.bodies.filter((body) => !isScenery(body)),
      mostGuided,
    );
  }

  paint(moment: Moment, picked?: Body): void {
    const { toggles } = this.studio;
    const few = this.movers.length <= 8;
    for (const body of new Set(picked ? [...this.movers, picked] : this.movers)) {
      const track = body.trackAt(moment.frame);
      if (!track || !toggles.shows(track.style.toggle)) continue;
      if (toggles.shows(builtIn.trails)) this.paintTrail(body, moment, few || body === picked);
      if (toggles.shows(builtIn.velocity)) this.paintArrow(body, moment);
    }
  }

  /** A whole trail goes back to the start; any other, a short way. It fades with age. */
  private paintTrail(body: Body, moment: Moment, whole: boolean): void {
    const { recording, painter, camera, colors } = this.studio;
    const strokes = painter.strokes({ width: whole ? 2 : 1.2 });
    const length = whole ? moment.frame : Math.min(moment.frame, Math.ceil(recording.times.length / 16));
    const stride = Math.ceil((whole ? length : recording.times.length / 16) / (whole ? 3000 : 20)) || 1;
    const [last, next, color] = [new Vector3(), new Vector3(), new Color()];
    const head = body.trackAt(moment.frame);
    if (!head) return;
    camera.place(vectorAt(head, "position", moment, last));
    for (let frame = moment.frame - (moment.frame % stride); frame >= moment.frame - length; frame -= stride) {
      const track = body.trackAt(frame);
      if (!track) return;
      camera.place(vectorAt(track, "position", { frame, blend: 0 }, next));
      const age = (moment.frame - frame) / Math.max(length, 1);
      if (!next.equals(last))
        strokes.add(last, next, color.copy(colors.of(body, track.style)).lerp(groundColor, 0.55 * age));
      last.copy(next);
    }
  }

  private paintArrow(body: Body, moment: Moment): void {
    const { painter, camera } = this.studio;
    const track = body.trackAt(moment.frame);
    if (!track?.style.moves) return;
    const many = this.movers.length > 100;
    const longest = camera.distance * (many ? 0.04 : 0.1);
    const arrow = vectorAt(track, "velocity", moment, new Vector3()).multiplyScalar(longest / this.briskSpeed);
    if (arrow.length() < longest / 30) return;
    const tail = camera.place(vectorAt(track, "position", moment, new Vector3()));
    const tip = tail.clone().add(arrow);
    const back = arrow.clone().setLength(-Math.min(arrow.length() / 2.5, longest / 7));
    const side = tip
      .clone()
      .sub(camera.lens.position)
      .cross(arrow)
      .setLength(back.length() / 2);
    const strokes = painter.strokes({ width: many ? 1.2 : 2, overlay: true });
    for (const end of [tail, tip.clone().add(back).add(side), tip.clone().add(back).sub(side)]) {
      strokes.add(end, tip, arrowColor);
    }
  }
}
