// The plots of the world and of the picked body, and the controls above them.
import { bodyCharts, worldCharts, type Chart } from "./charts";
import { find, make, setPressed, setText } from "./dom";
import { Images } from "./images";
import type { Player } from "./player";
import { Plot } from "./plot";
import { isScenery, type Body, type Recording } from "./recording";
import type { UnitSystem } from "./units";

export class Panel {
  system: UnitSystem = "SI";
  private picked?: Body;
  private plots: Plot[] = [];
  private readonly search = find("search", HTMLInputElement);
  private readonly world: Chart[];
  private readonly images: Images;

  constructor(
    private readonly recording: Recording,
    private readonly player: Player,
    pick: (body?: Body) => void,
    private readonly changed: () => void,
  ) {
    this.world = worldCharts(recording);
    this.images = new Images(recording);
    for (const system of ["SI", "US"] as const) {
      find(system, HTMLButtonElement).onclick = () => this.useUnits(system);
    }
    find("release", HTMLButtonElement).onclick = () => pick();
    this.search.oninput = () => {
      const body = recording.bodies.find(({ name }) => name !== "" && name === this.search.value);
      if (body) pick(body);
      this.suggest();
    };
    this.suggest();
    this.useUnits("SI");
  }

  useUnits(system: UnitSystem): void {
    this.system = system;
    for (const each of ["SI", "US"]) setPressed(find(each, HTMLElement), each === system);
    this.rebuild();
  }

  setPicked(body?: Body): void {
    this.picked = body;
    if (this.search.value !== body?.name) this.search.value = "";
    find("picked", HTMLElement).hidden = !body;
    find("hint", HTMLElement).hidden = !!body;
    setText(find("picked-name", HTMLElement), body?.name ?? "");
    this.rebuild();
  }

  show(): void {
    this.images.show(this.player.moment.frame);
    for (const plot of this.plots) plot.show();
  }

  private suggest(): void {
    const typed = this.search.value.toLowerCase();
    const matches = this.recording.bodies.filter((body) => !isScenery(body) && body.name.toLowerCase().includes(typed));
    const options = matches.slice(0, 50).map(({ name }) => Object.assign(make("option"), { value: name }));
    find("names", HTMLElement).replaceChildren(...options);
  }

  private rebuild(): void {
    for (const plot of this.plots) plot.dispose();
    const fill = (id: string, charts: Chart[]) => {
      const plots = charts.map((chart) => new Plot(chart, this.player, this.system));
      find(id, HTMLElement).append(...plots.map((plot) => plot.element));
      return plots;
    };
    this.plots = [
      ...fill("picked", this.picked ? bodyCharts(this.recording, this.picked) : []),
      ...fill("world", this.world),
    ];
    this.changed();
  }
}
