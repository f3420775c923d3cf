import { make, setPressed } from "./dom";
import { isScenery, type Recording } from "./recording";

/** The toggles that the viewer has of itself. A recording brings the others. */
export const builtIn = { trails: "Trails", velocity: "Velocity", sleep: "Sleep", seeThrough: "See through" };

export class Toggles {
  private readonly states = new Map<string, boolean>();

  constructor(recording: Recording) {
    const movers = recording.bodies.filter((body) => !isScenery(body)).length;
    const isSolid = (shape: number) => recording.shapes[shape].some((part) => part.type !== "plane");
    this.states.set(builtIn.trails, movers <= 4).set(builtIn.velocity, false);
    for (const style of recording.index.styles) {
      if (style.toggle && !this.states.has(style.toggle)) this.states.set(style.toggle, !style.overlay);
    }
    this.states.set(builtIn.sleep, false);
    if (recording.bodies.some((body) => isScenery(body) && isSolid(body.tracks[0].style.shape))) {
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
