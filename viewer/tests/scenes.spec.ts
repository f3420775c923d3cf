// Replays that the program makes of scene files.
import { expect } from "@playwright/test";
import { readFileSync, writeFileSync } from "node:fs";
import { test, type Replay } from "./fixture";

/** A red ball of 2 kg is thrown without spin, and lands after 1.1 s, near a green crate. */
const toss = (x = 0) => `
  [world]
  duration = 2
  gravity = [0, -10, 0]
  [[body]]
  type = "static"
  shape = { type = "plane" }
  [[body]]
  name = "ball"
  shape = { type = "sphere", radius = 0.5 }
  mass = 2
  color = "red"
  position = [${x}, 1, 0]
  velocity = [2, 5, 0.3]
  [[body]]
  name = "crate"
  shape = { type = "box" }
  color = "#0f0"
  position = [${x - 2}, 0.5, 0]`;

async function expectToMatchCsv(replay: Replay, name: string, frame: number, worst: [number, number]): Promise<void> {
  await replay.scrubTo(frame);
  const row = replay.states(name)[frame];
  await replay.expectValues(replay.plot("Picked body", "Position"), [row.x_m, row.y_m, row.z_m], worst[0]);
  await replay.expectValues(replay.plot("Picked body", "Velocity"), [row.vx_mps, row.vy_mps, row.vz_mps], worst[1]);
}

for (const x of [0, 1e9]) {
  test(`a body at x = ${x} m is clicked, followed and plotted as in the CSV`, async ({ replay, page }) => {
    await replay.openScene(toss(x));
    const before = await replay.patches();
    await replay.scrubTo(30);
    const after = await replay.patches();
    expect(after.red.y).toBeLessThan(before.red.y - 50);
    expect(after.green.x).toBeCloseTo(before.green.x, 0);

    await replay.click(after.red);
    await expect(page.locator("#picked-name")).toHaveText("ball");
    await replay.expectValues(replay.plot("Picked body", "Energy"), [4.09, 45, 49.09], 1e-3);
    for (const frame of [0, 30, 77, 120]) await expectToMatchCsv(replay, "ball", frame, [2e-5, 1e-4]);
    await replay.press("Trails");
    const middle = ((await page.locator("#view").boundingBox())?.width ?? 0) / 2;
    await expect.poll(async () => Math.abs((await replay.patches()).red.x - middle)).toBeLessThan(3);

    await replay.scrubTo(30);
    await replay.expectValues(replay.plot("World", "Momentum"), [4, 0, 0.6], 1e-2);
    await replay.press("US");
    await expect(replay.plot("Picked body", "Velocity").locator(".unit")).toHaveText("ft/s");
    await replay.expectValues(replay.plot("Picked body", "Velocity"), [6.561679, 0, 0.984252], 1e-3);
    await replay.expectValues(replay.plot("Picked body", "Energy"), [3.016629, 33.190297, 36.206926], 1e-3);
  });
}

test("in a crowded replay, values keep the documented precision", async ({ replay, page }) => {
  const crowd = `
    [[body]]
    name = "die"
    shape = { type = "box", size = [0.5, 0.5, 0.5] }
    position = [1e6, 3, 0]
    angular_velocity = "(1, 2, 3) rad/s"
    repeat = { count = [5, 5, 5], spacing = [1, 1, 1] }`;
  await replay.openScene(toss(1e6) + crowd, "--html-size", "1");
  await expect(page.getByRole("note")).not.toContainText("Thinned");
  await replay.find("die[77]");
  for (const frame of [1, 64, 120]) await expectToMatchCsv(replay, "die[77]", frame, [0.5 / 1000, 20 / 4000]);
});

test("mouse and keyboard play, pause, step and change speed", async ({ replay, page }) => {
  await replay.openScene(toss());
  const clock = page.locator("#clock");
  for (const [key, time] of Object.entries({
    End: "2.000",
    ArrowLeft: "1.983",
    Home: "0.000",
    "Shift+ArrowRight": "0.167",
  })) {
    await page.keyboard.press(key);
    await expect(clock).toHaveText(time);
  }
  await replay.press("Step forward");
  await expect(clock).toHaveText("0.183");
  await replay.plot("World", "Energy").locator(".u-over").click();
  await expect(clock).toHaveText("1.000");
  await expect(page.getByLabel("Time")).toHaveValue("60");

  await page.keyboard.press("ArrowUp");
  await expect(page.getByLabel("Speed")).toHaveValue("2×");
  await page.keyboard.press("Space");
  await expect(clock).toHaveText("2.000");
  await page.getByLabel("Speed").selectOption("0.02×");
  await replay.press("Play");
  await expect(clock).toHaveText(/^0\.(?!000)/);
  await replay.press("Pause");
  await expect(page.getByRole("button", { name: "Play" })).toBeVisible();
});

test("each toggle changes the picture", async ({ replay, page }) => {
  await replay.openScene(`${toss()}
    [[point]]
    name = "bob"
    position = [2, 2, 1]
    [[spring]]
    between = ["world", "bob"]
    anchors = [[2, 3, 1], [2, 2, 1]]
    stiffness = 50
    [[body]]
    name = "pendulum"
    shape = { type = "sphere", radius = 0.1 }
    position = [-1, 3, 0]
    [[joint]]
    type = "ball"
    between = ["world", "pendulum"]
    anchor = [-2, 3, 0]
    [[body]]
    type = "static"
    shape = { type = "box" }
    position = [0, 0.5, -2]`);
  await replay.scrubTo(110);
  const picture = () => page.locator("#view").screenshot({ style: "footer { display: none !important }" });
  let last = await picture();
  for (const label of ["Trails", "Velocity", "Contacts", "Joints", "Springs", "Sleep", "See through"]) {
    await replay.press(label);
    const next = await picture();
    expect(next.equals(last), label).toBe(false);
    last = next;
  }
});

test("a 2D world is seen head-on", async ({ replay }) => {
  const disc = (color: string, x: number, y: number) =>
    `{ shape = { type = "sphere" }, color = "${color}", position = [${x}, ${y}] }`;
  const bodies = [disc("red", 0, 0), disc("lime", 4, 0), disc("blue", 0, 4)];
  await replay.openScene(`world.plane = "xy"\nbody = [${bodies.join()}]`, "--duration", "0");
  const { red, green, blue } = await replay.patches();
  expect(Math.hypot(green.y - red.y, blue.x - red.x)).toBeLessThan(2);
  expect((green.x - red.x) / (red.y - blue.y)).toBeCloseTo(1, 1);
});

for (const bounds of ["", "bounds = [[-3, -2, -3], [3, 1, 3]]", "bounds = [[0, 0, -3], [0, 0, 3]]"]) {
  test(`water veils what is under its surface ${bounds}`, async ({ replay }) => {
    await replay.openScene(
      `
    body = [
      { shape = { type = "sphere" }, color = "red", position = [0, -0.7, 0] },
      { shape = { type = "sphere" }, color = "lime", position = [0, 0.7, 0] }]
    [[water]]
    ${bounds}`,
      "--duration",
      "0",
    );
    const wet = await replay.patches();
    await replay.press("Water");
    const dry = await replay.patches();
    expect(wet.red.area).toBeLessThan(dry.red.area / 2);
    expect(wet.green.area / dry.green.area).toBeCloseTo(1, 1);
  });
}

test("a character is plotted as in the CSV, until a change removes it", async ({ replay, page }) => {
  await replay.openScene(`${toss()}
    [[character]]
    name = "walker"
    color = "blue"
    position = [0, 0, 2]
    walk = [1, 0, 0]
    [[change]]
    time = 1
    target = "walker"
    remove = true`);
  await replay.scrubTo(90);
  expect((await replay.patches()).blue.area).toBe(0);
  await replay.scrubTo(30);
  await replay.click((await replay.patches()).blue);
  await expect(page.locator("#picked-name")).toHaveText("walker");
  await expectToMatchCsv(replay, "walker", 30, [2e-5, 1e-4]);
});

test("names stay text", async ({ replay, page }) => {
  const name = `</script><!-- <b id="bold">"é\\ & 球</b>`;
  await replay.openScene(`[world]\nname = '${name}'\n[[point]]\nname = '${name}'`, "--duration", "0");
  await replay.find(name);
  await expect(page.getByRole("heading", { level: 1 })).toHaveText(name);
  await expect(page.locator("#tag")).toHaveText(name);
  expect(await page.title()).toContain(name);
  await expect(page.locator("#bold")).toHaveCount(0);
});

test("without WebGL the page says so, and the plots work", async ({ replay, page }) => {
  await page.addInitScript(() => {
    const original = Reflect.get(HTMLCanvasElement.prototype, "getContext") as (kind: string) => unknown;
    Reflect.set(HTMLCanvasElement.prototype, "getContext", function (this: HTMLCanvasElement, kind: string) {
      return kind === "2d" ? original.call(this, kind) : null;
    });
  });
  await replay.openScene(toss());
  await expect(page.getByRole("status")).toContainText("needs WebGL");
  await replay.find("ball");
  await expectToMatchCsv(replay, "ball", 45, [2e-5, 1e-4]);
  await expect(replay.plot("World", "Energy").locator("canvas")).toBeVisible();
});

test("a damaged file says so", async ({ replay, page }) => {
  await replay.openScene("[[point]]");
  writeFileSync(replay.file, readFileSync(replay.file, "utf8").replace(/(type="text\/plain">.{20}).{8}/, "$1"));
  await replay.open();
  await expect(page.getByRole("status")).toContainText("may be damaged");
});

test("a phone shows every control, and does not scroll sideways", async ({ replay, page }) => {
  await page.setViewportSize({ width: 360, height: 740 });
  await replay.openScene(toss());
  await replay.click((await replay.patches()).green);
  await expect(page.locator("#picked-name")).toHaveText("crate");
  for (const control of await page.locator(":is(#stage, #transport, #tools) :is(button, input, select)").all()) {
    await expect(control).toBeInViewport({ ratio: 1 });
  }
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(360);
});
