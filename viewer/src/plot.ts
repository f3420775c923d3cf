// One chart against time, with its values at the present frame.
import uPlot from "uplot";
import type { Chart, Curve } from "./charts";
import { make, setPressed, setText } from "./dom";
import { lastPlace, roundedUp, ticks, toPlace } from "./numbers";
import type { Player } from "./player";
import { unitOf, type Unit, type UnitSystem } from "./units";

const colors = ["#e5534b", "#1f9d6b", "#3672e0", "#c98a10", "#8e5bd8", "#1598a8"];

const font = "11px Inter, system-ui, sans-serif";

type Span = [low: number, high: number];

function spanOf(curves: Curve[]): Span {
  let [low, high] = [Infinity, -Infinity];
  for (const value of curves.flatMap((curve) => curve.values)) {
    if (value !== null) [low, high] = [Math.min(low, value), Math.max(high, value)];
  }
  return low <= high ? [low, high] : [0, 0];
}

/** With a margin, and never so narrow that rounding fills it. */
function padded([low, high]: Span, error: number): Span {
  const size = Math.max(Math.abs(low), Math.abs(high));
  const flat = size > 0 ? size / 10 : 1;
  const margin = high > low ? Math.max((high - low) / 16, 8 * error, size * 1e-13) : flat;
  return [low - margin, high + margin];
}

// uPlot gets shares from 0 to 1, since its own ticks fail on atoms and on small moves far from the origin.
const shareOf = (value: number, [low, high]: Span) => (value - low) / (high - low);

function axis(span: Span, most: number, suffix = ""): uPlot.Axis & { longest: number } {
  const { values, labels } = ticks(...span, most);
  return {
    splits: () => values.map((value) => shareOf(value, span)),
    values: () => labels.map((label) => label + suffix),
    longest: Math.max(...labels.map((label) => label.length)),
    font,
    gap: 4,
    stroke: "#667085",
    grid: { stroke: "#eceff3", width: 1 },
    ticks: { show: false },
  };
}

export class Plot {
  readonly element: HTMLElement;
  private readonly area = make("div", "area");
  private readonly playhead = make("div", "playhead");
  private readonly readouts: HTMLElement[] = [];
  private readonly hidden = new Set<Curve>();
  private readonly unit: Unit;
  private readonly place: number;
  private readonly timeSpan: Span;
  private readonly observer = new ResizeObserver(() => this.draw());
  private plot?: uPlot;

  constructor(
    private readonly chart: Chart,
    private readonly player: Player,
    system: UnitSystem,
  ) {
    const { times, lastFrame } = player;
    this.timeSpan = [times[0], lastFrame > 0 ? times[lastFrame] : times[0] + 1];
    this.unit = unitOf(chart.measure, system);
    const error = Math.max(...chart.curves.map((curve) => curve.error)) / this.unit.size;
    this.place = lastPlace(Math.max(2 * error, this.usefulResolution()));

    const precision = make("span", "precision", `±${roundedUp(error + 10 ** this.place / 2)}`);
    precision.title = "The most by which a value shown here differs from the simulation's";
    const caption = make(
      "figcaption",
      "",
      make("b", "", chart.title),
      make("span", "unit", this.unit.symbol),
      precision,
    );
    const legend = make("div", "legend", ...chart.curves.map((curve, i) => this.legendEntry(curve, i)));
    this.element = make("figure", "plot", caption, legend, this.area);
    this.element.setAttribute("aria-label", chart.title);

    this.observer.observe(this.area);
  }

  show(): void {
    const { frame } = this.player.moment;
    this.playhead.style.left = `${100 * shareOf(this.player.times[frame], this.timeSpan)}%`;
    this.chart.curves.forEach(({ values }, i) => {
      const value = values[frame];
      setText(this.readouts[i], value === null ? "–" : toPlace(value / this.unit.size, this.place));
    });
  }

  dispose(): void {
    this.observer.disconnect();
    this.plot?.destroy();
    this.element.remove();
  }

  /** Six digits of how much the values vary. */
  private usefulResolution(): number {
    const spans = this.chart.curves.map((curve) => spanOf([curve]).map((end) => end / this.unit.size));
    const variation = Math.max(...spans.map(([low, high]) => high - low));
    const size = Math.max(...spans.flat().map(Math.abs));
    return variation > 0 ? variation * 1e-5 : Math.min(size * 1e-5 || 1, 1e-3);
  }

  private legendEntry(curve: Curve, index: number): HTMLElement {
    const readout = make("span", "value");
    // Room for the longest value, so that the legend does not jump.
    const ends = spanOf([curve]).map((end) => toPlace(end / this.unit.size, this.place).length);
    readout.style.minWidth = `${Math.max(...ends) - 0.5}ch`;
    this.readouts.push(readout);
    const button = make("button", "", make("span", "label", curve.label), readout);
    button.title = "Show or hide this curve";
    button.style.setProperty("--curve", colors[index % colors.length]);
    setPressed(button, true);
    button.onclick = () => {
      if (!this.hidden.delete(curve)) this.hidden.add(curve);
      setPressed(button, !this.hidden.has(curve));
      this.draw();
    };
    return button;
  }

  private draw(): void {
    const { chart, unit, timeSpan } = this;
    const shown = chart.curves.filter((curve) => !this.hidden.has(curve));
    const [low, high] = padded(spanOf(shown), Math.max(0, ...shown.map((curve) => curve.error)));
    const vertical = axis([low / unit.size, high / unit.size], 5);
    const whole: uPlot.Scale = { time: false, range: [0, 1] };
    const options: uPlot.Options = {
      width: this.area.clientWidth,
      height: this.area.clientHeight,
      padding: [6, 14, 0, 0],
      legend: { show: false },
      cursor: { show: false },
      scales: { x: whole, y: whole },
      axes: [
        { ...axis(timeSpan, 5, " s"), size: 20 },
        { ...vertical, size: Math.max(46, 8 + 6.6 * vertical.longest) },
      ],
      series: [
        {},
        ...shown.map((curve) => {
          const stroke = colors[chart.curves.indexOf(curve) % colors.length];
          return { stroke, width: 1.5, pxAlign: 0, points: { show: curve.values.length === 1, fill: stroke } };
        }),
      ],
    };
    const data: uPlot.AlignedData = [
      this.player.times.map((time) => shareOf(time, timeSpan)),
      ...shown.map(({ values }) => values.map((value) => (value === null ? null : shareOf(value, [low, high])))),
    ];
    this.plot?.destroy();
    this.plot = new uPlot(options, data, this.area);
    this.plot.over.append(this.playhead);
    this.seekOnDrag(this.plot.over);
  }

  private seekOnDrag(over: HTMLElement): void {
    const [start, end] = this.timeSpan;
    const seek = (event: PointerEvent) => {
      const { left, width } = over.getBoundingClientRect();
      this.player.seekTime(start + ((event.clientX - left) / width) * (end - start));
    };
    over.onpointerdown = (event) => {
      over.setPointerCapture(event.pointerId);
      // A finger may be about to scroll.
      if (event.pointerType !== "touch") seek(event);
    };
    over.onpointermove = over.onpointerup = (event) => {
      if (over.hasPointerCapture(event.pointerId)) seek(event);
    };
  }
}
