import { find, make, setText } from "./dom";
import { Panel } from "./panel";
import { Player } from "./player";
import { Recording, type Body } from "./recording";
import { Toggles } from "./toggles";
import { Transport } from "./transport";
import { length, unitOf } from "./units";
import { View } from "./view";

const message = find("message", HTMLElement);

class App {
  private readonly player: Player;
  private readonly transport: Transport;
  private readonly panel: Panel;
  private readonly view?: View;
  private requested = false;
  /** When the last picture was drawn, while one follows another. */
  private lastDrawn?: number;

  constructor(recording: Recording) {
    const toggles = new Toggles(recording);
    this.player = new Player(recording.times, this.changed);
    this.transport = new Transport(this.player);
    this.panel = new Panel(recording, this.player, this.pick, this.changed);
    this.view = View.open(recording, toggles, { changed: this.changed, pick: this.pick });

    document.body.dataset.state = this.view ? "ready" : "plots-only";
    const missing = "The 3D view needs WebGL 2, which this browser lacks or has turned off. The plots still work.";
    setText(message, this.view ? "" : missing);
    const buttons = toggles.buttons(this.changed);
    find("toggles", HTMLElement).append(...buttons);
    find("frame", HTMLElement).onclick = this.frameAll;
    find("help", HTMLElement).onclick = () => find("about", HTMLDialogElement).showModal();
    this.listenToKeys(buttons);
    if (!matchMedia("(prefers-reduced-motion: reduce)").matches) this.player.playOrPause();
  }

  private readonly changed = (): void => {
    if (!this.requested) requestAnimationFrame(this.draw);
    this.requested = true;
  };

  private readonly pick = (body?: Body): void => {
    this.view?.setPicked(body);
    this.panel.setPicked(body);
  };

  private readonly frameAll = (): void => {
    this.pick();
    this.view?.frameAll();
  };

  private readonly draw = (now: number): void => {
    const { player, view } = this;
    // A tab that was hidden goes on from where it was.
    const seconds = Math.min((now - (this.lastDrawn ?? now)) / 1000, 0.25);
    if (player.playing) player.advance(seconds);
    view?.draw(player.moment, seconds, unitOf(length, this.panel.system));
    this.transport.show();
    this.panel.show();
    this.requested = false;
    const goesOn = player.playing || view?.moving;
    this.lastDrawn = goesOn ? now : undefined;
    if (goesOn) this.changed();
  };

  private listenToKeys(toggles: HTMLButtonElement[]): void {
    const keys = new Map(Object.entries(this.transport.keys));
    keys.set("Escape", () => this.pick());
    keys.set("f", this.frameAll);
    keys.set("u", () => this.panel.useUnits(this.panel.system === "SI" ? "US" : "SI"));
    toggles.slice(0, 9).forEach((button, i) => keys.set(String(i + 1), () => button.click()));

    // A button that was clicked gives up the focus, so that the space bar plays instead of pressing it again.
    addEventListener("click", ({ target, detail }) => {
      if (detail > 0 && target instanceof Element) target.closest("button")?.blur();
    });
    addEventListener("keydown", (event) => {
      const own = event.key === " " ? "#search, select, dialog, button" : "#search, select, dialog";
      const isTaken = event.target instanceof Element && event.target.closest(own);
      const action = keys.get(event.key.length === 1 ? event.key.toLowerCase() : event.key);
      if (!action || isTaken || event.ctrlKey || event.metaKey || event.altKey) return;
      event.preventDefault();
      action(event);
    });
  }
}

async function start(): Promise<App> {
  const recording = await Recording.unpack(find("recording", HTMLScriptElement).text);
  const { title, notices } = recording.index;
  if (title) document.title = `${title} · Visviva`;
  setText(find("title", HTMLElement), title || "Replay");
  find("notices", HTMLElement).append(...notices.map((notice) => make("p", "", notice)));
  return new App(recording);
}

start().catch((error: unknown) => {
  document.body.dataset.state = "failed";
  setText(message, `This replay cannot be played. The file may be damaged, or the browser too old. (${String(error)})`);
});
