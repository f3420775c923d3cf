import { lastAtMost, type Moment } from "./recording";

/** Where in a recording the page is, and how fast that moves. */
export class Player {
  playing = false;
  /** The speeds to choose from, as multiples of real time. */
  readonly speeds: number[];
  speed: number;
  readonly lastFrame: number;
  private time: number;

  constructor(
    readonly times: number[],
    private readonly changed: () => void,
  ) {
    this.time = times[0];
    this.lastFrame = times.length - 1;
    // Molecules and planets cannot be watched in real time.
    const duration = times[this.lastFrame] - times[0];
    const watchable = duration === 0 || (duration >= 0.2 && duration <= 300);
    this.speed = watchable ? 1 : 10 ** Math.round(Math.log10(duration / 10));
    this.speeds = [0.02, 0.1, 0.25, 0.5, 1, 2, 4, 10].map((factor) => factor * this.speed);
  }

  get moment(): Moment {
    const { times, time } = this;
    const frame = lastAtMost(times.length, (i) => times[i], time);
    return { frame, blend: frame < this.lastFrame ? (time - times[frame]) / (times[frame + 1] - times[frame]) : 0 };
  }

  advance(seconds: number): void {
    this.time += seconds * this.speed;
    if (this.time >= this.times[this.lastFrame]) this.seek(this.lastFrame);
  }

  /** Pauses at a frame. */
  seek(frame: number): void {
    this.playing = false;
    this.time = this.times[Math.min(Math.max(frame, 0), this.lastFrame)];
    this.changed();
  }

  seekTime(time: number): void {
    this.time = Math.max(time, this.times[0]);
    const { frame, blend } = this.moment;
    this.seek(frame + Math.round(blend));
  }

  step(frames: number): void {
    this.seek(this.moment.frame + frames);
  }

  playOrPause(): void {
    if (this.playing) {
      this.step(0);
      return;
    }
    if (this.moment.frame === this.lastFrame) this.time = this.times[0];
    this.playing = true;
    this.changed();
  }

  chooseSpeed(index: number): void {
    this.speed = this.speeds[Math.min(Math.max(index, 0), this.speeds.length - 1)];
    this.changed();
  }
}
