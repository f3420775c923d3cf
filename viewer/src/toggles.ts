import { make, setPressed } from "./dom";
import type { Visual } from "./format";
import { isScenery, visualsOf, type Recording } from "./recording";

/** The toggles that the viewer has of itself. A recording brings the others. */
export const builtIn = {
  trails: "Trails",
  velocity: "Velocity",
  sleep: "Sleep",
  seeThrough: "See through",
  collision: "Collision shapes",
};

export class Toggles {
  private readonly states = new Map<string, boolean>();

  constructor(recording: Recording) {
    const movers = recording.bodies.filter((body) => !isScenery(body)).length;
    const isSolid = ({ shape }: Visual) => recording.shapes[shape].some((part) => part.type !== "plane");
    this.states.set(builtIn.trails, movers <= 4).set(builtIn.velocity, false);
    for (const style of recording.index.styles) {
      if (style.toggle && !this.states.has(style.toggle)) this.states.set(style.toggle, !style.overlay);
    }
    if (recording.index.styles.some((style) => style.kind === "shape" && style.visuals.length > 0)) {
      this.states.set(builtIn.collision, false);
    }
    this.states.set(builtIn.sleep, false);
    if (recording.bodies.some((body) => isScenery(body) && visualsOf(body.tracks[0].style).some(isSolid))) {
      this.states.set(builtIn.seeThrough, false);
    }
  }

  shows(label: string): boolean {
    return label === "" || (this.states.get(label) ?? false);
  }

  buttons(changed: () => void): HTMLButtonElement[] {
    return [...this.states].map(([label, on], index) => {
      const button = make("button", "chip", label);
      if (index < 9) button.title = `Key ${index + 1}`;
      setPressed(button, on);
      button.onclick = () => {
        this.states.set(label, !this.shows(label));
        setPressed(button, this.shows(label));
        changed();
      };
      return button;
    });
  }
}
