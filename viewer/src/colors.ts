import { Color } from "three";
import type { Look } from "./format";
import { isScenery, type Recording, type Thing } from "./recording";

const palette = ["#f2793b", "#3f8cf0", "#2fb78a", "#f3bd35", "#e5567d", "#8d6fe8", "#36b9d4", "#9bc53d", "#c98a5b"];
const sceneryColor = "#b9c1cd";
const terrainColor = "#b4cba2";

/** A color for each thing. Copies, such as crate[0] and crate[1], get shades of one. */
export class Colors {
  private readonly automatic = new Map<Thing, Color>();
  private readonly given = new Map<string, Color>();

  constructor(recording: Recording) {
    const families = new Map<string | Thing, string>();
    const scenery = new Set<Thing>(recording.bodies.filter(isScenery));
    for (const thing of [...recording.bodies, ...recording.pointSets]) {
      if (thing.tracks.every(({ style }) => style.color !== null)) continue;
      const { style } = thing.tracks[0];
      if (scenery.has(thing) && style.kind === "shape" && style.opacity === 1) {
        const isTerrain = recording.shapes[style.shape].some(({ type }) => type === "terrain");
        this.automatic.set(thing, new Color(isTerrain ? terrainColor : sceneryColor));
        continue;
      }
      const [, family, copy = "0"] = /^(.*?)(?:\[(\d+)\])?$/s.exec(thing.name) ?? [];
      const key = family === "" ? thing : family;
      if (!families.has(key)) families.set(key, palette[families.size % palette.length]);
      // Multiples of the golden ratio are spread evenly, however many there are.
      const shade = ((Number(copy) * 0.618034 + 0.5) % 1) - 0.5;
      this.automatic.set(thing, new Color(families.get(key)).offsetHSL(0.03 * shade, 0, 0.12 * shade));
    }
  }

  of(thing: Thing, { color }: Pick<Look, "color">): Color {
    if (color === null) return this.automatic.get(thing) ?? new Color(sceneryColor);
    const known = this.given.get(color) ?? new Color(color);
    this.given.set(color, known);
    return known;
  }
}
