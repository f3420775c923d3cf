import { test as base, expect, type Locator, type Page, type TestInfo } from "@playwright/test";
import { execFileSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { pathToFileURL } from "node:url";

type Hue = "red" | "green" | "blue" | "magenta";

/** How many pixels of the view have a color, and where their middle is. */
export interface Patch {
  area: number;
  x: number;
  y: number;
}

export function run(variable: string, ...args: string[]): void {
  const program = process.env[variable];
  if (!program) throw new Error(`${variable} is not set; run these tests through ctest`);
  execFileSync(program, args, { stdio: "pipe" });
}

/** Uses a replay as a person would: through its controls, its text and its pixels. */
export class Replay {
  readonly file: string;

  constructor(
    readonly page: Page,
    private readonly info: TestInfo,
  ) {
    this.file = info.outputPath("replay.html");
  }

  async openScene(scene: string, ...options: string[]): Promise<void> {
    const path = this.info.outputPath("scene.toml");
    writeFileSync(path, scene);
    run("VISVIVA_PROGRAM", "run", path, "--html", this.file, "--csv", this.info.outputPath("states.csv"), ...options);
    await this.open();
  }

  async openSample(name: string): Promise<void> {
    run("VISVIVA_SAMPLES", name, this.file);
    await this.open();
  }

  async open(): Promise<void> {
    await this.page.goto(pathToFileURL(this.file).href);
    await expect(this.page.locator("body")).not.toHaveAttribute("data-state", "loading");
    await this.drawn();
  }

  /** The rows of the CSV for one object, by the names of their columns. */
  states(name: string): Record<string, number>[] {
    const [header, ...rows] = readFileSync(this.info.outputPath("states.csv"), "utf8")
      .split("\n")
      .map((line) => line.split(","));
    return rows
      .filter((row) => row[1] === name)
      .map((row) => Object.fromEntries(header.map((key, i) => [key, Number(row[i])])));
  }

  async scrubTo(frame: number): Promise<void> {
    await this.page.getByLabel("Time").fill(String(frame));
    await this.drawn();
  }

  async find(name: string): Promise<void> {
    await this.page.getByLabel("Find a body").fill(name);
    await expect(this.page.locator("#picked-name")).toHaveText(name);
  }

  async press(label: string): Promise<void> {
    await this.page.getByRole("button", { name: label, exact: true }).click();
    await this.drawn();
  }

  plot(section: "Picked body" | "World", title: string): Locator {
    return this.page.getByRole("region", { name: section }).getByRole("figure", { name: title, exact: true });
  }

  /** The values of a plot are within the precision that it states, and that is no worse than `worst`. */
  async expectValues(plot: Locator, expected: number[], worst: number): Promise<void> {
    await this.drawn();
    const stated = Number((await plot.locator(".precision").innerText()).replace("±", ""));
    const shown = (await plot.locator(".value").allInnerTexts()).map(Number);
    expect(stated).toBeLessThanOrEqual(worst);
    expect(shown).toHaveLength(expected.length);
    shown.forEach((value, i) =>
      expect(Math.abs(value - expected[i]), `${value} for ${expected[i]}`).toBeLessThanOrEqual(stated),
    );
  }

  async patches(): Promise<Record<Hue, Patch>> {
    const picture = await this.page.locator("#view").screenshot({ style: "#stage > :not(#view) { display: none }" });
    return this.page.evaluate(async (base64) => {
      const image = await createImageBitmap(new Blob([Uint8Array.from(atob(base64), (c) => c.charCodeAt(0))]));
      const context = new OffscreenCanvas(image.width, image.height).getContext("2d");
      context?.drawImage(image, 0, 0);
      const pixels = context?.getImageData(0, 0, image.width, image.height).data ?? [];
      const patch = (matches: (r: number, g: number, b: number) => boolean) => {
        let [area, x, y] = [0, 0, 0];
        for (let i = 0; 4 * i < pixels.length; i++) {
          if (!matches(pixels[4 * i], pixels[4 * i + 1], pixels[4 * i + 2])) continue;
          [area, x, y] = [area + 1, x + (i % image.width), y + Math.floor(i / image.width)];
        }
        return { area, x: x / area, y: y / area };
      };
      return {
        red: patch((r, g, b) => r > 100 + Math.max(g, b)),
        green: patch((r, g, b) => g > 100 + Math.max(r, b)),
        blue: patch((r, g, b) => b > 100 + Math.max(r, g)),
        magenta: patch((r, g, b) => Math.min(r, b) > 100 + g),
      };
    }, picture.toString("base64"));
  }

  async click({ x, y }: Patch): Promise<void> {
    await this.page.locator("#view").click({ position: { x, y } });
  }

  async drawn(): Promise<void> {
    await this.page.evaluate(() => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done))));
  }
}

/** Every test fails on an error in the console, a dialog, or a request for anything but the page. */
export const test = base.extend<{ replay: Replay }>({
  replay: async ({ page }, use, info) => {
    const replay = new Replay(page, info);
    const faults: string[] = [];
    page.on("pageerror", (error) => faults.push(error.message));
    page.on("dialog", (dialog) => faults.push(dialog.message()));
    page.on("console", (message) => {
      if (message.type() === "error" || message.text().includes("THREE.")) faults.push(message.text());
    });
    page.on("request", (request) => {
      if (request.url() !== pathToFileURL(replay.file).href) faults.push(request.url());
    });
    await use(replay);
    expect(faults).toEqual([]);
  },
});
