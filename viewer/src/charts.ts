// What there is to plot, in SI units.
import type { SeriesStyle } from "./format";
import { Thing, type Body, type Column, type Recording } from "./recording";
import * as units from "./units";

export interface Curve {
  label: string;
  /** One for each frame; null where the thing is absent. */
  values: (number | null)[];
  /** The most by which a value differs from the simulation's. */
  error: number;
}

export interface Chart {
  title: string;
  measure: units.Measure;
  curves: Curve[];
}

const axes = ["x", "y", "z"];

function curve(recording: Recording, thing: Thing, label: string, column: Column, channel: number): Curve {
  const result: Curve = { label, values: recording.times.map(() => null), error: 0 };
  for (const track of thing.tracks.filter((each) => each.has(column))) {
    const rows = track.rows(column);
    result.error = Math.max(result.error, rows.step / 2);
    track.frames.forEach((frame, sample) => {
      const value = rows.values[rows.start(sample) + channel];
      result.values.fill(value, frame, track.frames.at(sample + 1) ?? track.end);
    });
  }
  return result;
}

function sum(label: string, a: Curve, b: Curve): Curve {
  const values = a.values.map((value, frame) => (value === null ? null : value + (b.values[frame] ?? 0)));
  return { label, values, error: a.error + b.error };
}

function seriesCharts(recording: Recording, series: Thing<SeriesStyle>[]): Chart[] {
  const charts = new Map<string, Chart>();
  for (const thing of series) {
    // A series whose dimension changes goes on in another chart.
    for (const style of new Set(thing.tracks.map((track) => track.style))) {
      const title = style.plot || thing.name;
      const key = JSON.stringify([title, style.dimension]);
      const chart = charts.get(key) ?? { title, measure: style, curves: [] };
      charts.set(key, chart);
      const part = new Thing(thing.name, thing.object);
      for (const track of thing.tracks) if (track.style === style) part.tracks.push(track);
      for (let channel = 0; channel < style.width; channel++) {
        const words = [style.plot ? thing.name : "", style.width > 1 ? axes[channel] : ""];
        chart.curves.push(curve(recording, part, words.join(" ").trim(), "values", channel));
      }
    }
  }
  return [...charts.values()];
}

export function worldCharts(recording: Recording): Chart[] {
  const pickable = new Set(recording.bodies.map((body) => body.object));
  const series = recording.series.filter(({ object }) => object === null || !pickable.has(object));
  return seriesCharts(recording, series);
}

export function bodyCharts(recording: Recording, body: Body): Chart[] {
  const vector = (column: Column) => axes.map((axis, channel) => curve(recording, body, axis, column, channel));
  const charts: Chart[] = [{ title: "Position", measure: units.length, curves: vector("position") }];
  if (body.tracks.some((track) => track.style.moves)) {
    const kinetic = curve(recording, body, "kinetic", "energy", 0);
    const potential = curve(recording, body, "potential", "energy", 1);
    charts.push(
      { title: "Velocity", measure: units.speed, curves: vector("velocity") },
      { title: "Energy", measure: units.energy, curves: [kinetic, potential, sum("total", kinetic, potential)] },
    );
  }
  const own = recording.series.filter(({ object }) => object !== null && object === body.object);
  return [...charts, ...seriesCharts(recording, own)];
}
