// Pictures, such as those of cameras, beside the plots.
import { find, make } from "./dom";
import type { ImageStyle } from "./format";
import type { Recording, Thing } from "./recording";

class Picture {
  readonly element: HTMLElement;
  private readonly canvas = make("canvas");
  /** Where the numbers begin that it shows. */
  private shown?: { values: Float64Array; start: number };

  constructor(private readonly thing: Thing<ImageStyle>) {
    this.canvas.setAttribute("role", "img");
    this.canvas.setAttribute("aria-label", thing.name);
    this.element = make("figure", "", this.canvas, make("figcaption", "", thing.name));
  }

  show(frame: number): void {
    const track = this.thing.trackAt(frame);
    // It keeps its room, so that the plots below do not jump.
    this.canvas.style.visibility = track ? "" : "hidden";
    const source = track ?? this.thing.tracks[0];
    const rows = source.rows("values");
    const sample = Math.max(source.sampleAt(frame), 0);
    if (this.shown?.values === rows.values && this.shown.start === rows.start(sample)) return;
    this.shown = { values: rows.values, start: rows.start(sample) };

    const colors = rows.row(sample);
    const image = new ImageData(source.style.columns, colors.length / 3 / source.style.columns);
    image.data.fill(255);
    colors.forEach((level, i) => (image.data[i + Math.floor(i / 3)] = level));
    Object.assign(this.canvas, { width: image.width, height: image.height });
    this.canvas.getContext("2d")?.putImageData(image, 0, 0);
  }
}

export class Images {
  private readonly pictures: Picture[];

  constructor(recording: Recording) {
    this.pictures = recording.images.map((thing) => new Picture(thing));
    const section = find("images", HTMLElement);
    section.append(...this.pictures.map((picture) => picture.element));
    section.hidden = this.pictures.length === 0;
  }

  show(frame: number): void {
    for (const picture of this.pictures) picture.show(frame);
  }
}
