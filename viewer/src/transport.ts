// The buttons, scrubber and keys that move through time.
import { find, make, setText } from "./dom";
import { lastPlace, short, toPlace } from "./numbers";
import type { Player } from "./player";

export class Transport {
  private readonly play = find("play", HTMLButtonElement);
  private readonly scrubber = find("scrubber", HTMLInputElement);
  private readonly speed = find("speed", HTMLSelectElement);
  private readonly clock = find("clock", HTMLElement);
  private readonly place: number;

  /** What each key does. */
  readonly keys: Record<string, (event: KeyboardEvent) => void> = {
    " ": () => this.player.playOrPause(),
    ArrowLeft: (event) => this.player.step(event.shiftKey ? -10 : -1),
    ArrowRight: (event) => this.player.step(event.shiftKey ? 10 : 1),
    ArrowUp: () => this.player.chooseSpeed(this.speed.selectedIndex + 1),
    ArrowDown: () => this.player.chooseSpeed(this.speed.selectedIndex - 1),
    Home: () => this.player.seek(0),
    End: () => this.player.seek(this.player.lastFrame),
  };

  constructor(private readonly player: Player) {
    const { times, lastFrame } = player;
    this.place = lastFrame > 0 ? lastPlace((times[lastFrame] - times[0]) / lastFrame) - 1 : -3;
    setText(find("duration", HTMLElement), ` / ${toPlace(times[lastFrame], this.place)} s`);
    this.clock.style.minWidth = `${toPlace(times[lastFrame], this.place).length}ch`;
    this.scrubber.max = String(lastFrame);
    this.speed.append(...player.speeds.map((speed) => make("option", "", `${short(speed)}×`)));

    this.play.onclick = () => player.playOrPause();
    find("back", HTMLButtonElement).onclick = () => player.step(-1);
    find("forward", HTMLButtonElement).onclick = () => player.step(1);
    this.scrubber.oninput = () => player.seek(this.scrubber.valueAsNumber);
    this.speed.onchange = () => player.chooseSpeed(this.speed.selectedIndex);
  }

  show(): void {
    const { player } = this;
    const { frame } = player.moment;
    const time = toPlace(player.times[frame], this.place);
    setText(this.clock, time);
    this.play.setAttribute("aria-label", player.playing ? "Pause" : "Play");
    this.scrubber.value = String(frame);
    this.scrubber.setAttribute("aria-valuetext", `${time} s`);
    this.scrubber.style.setProperty("--done", String(frame / Math.max(player.lastFrame, 1)));
    const speed = player.speeds.indexOf(player.speed);
    if (this.speed.selectedIndex !== speed) this.speed.selectedIndex = speed;
  }
}
