// Replays that a C++ program makes: see tests/viewer/replay_samples.cpp.
import { expect } from "@playwright/test";
import { statSync } from "node:fs";
import { test } from "./fixture";

test("a program's triangles, points, lines, shapes and series appear and change", async ({ replay, page }) => {
  await replay.openSample("things");
  const first = await replay.patches();
  await expect(replay.plot("World", "Ratios").locator(".value")).toHaveText("–");
  await replay.scrubTo(10);
  const last = await replay.patches();
  expect(last.red.area / first.red.area).toBeCloseTo(3, 0);
  expect(Math.abs(last.green.area / first.green.area - 11)).toBeLessThan(3);
  expect(last.blue.y).toBeLessThan(first.blue.y - 100);
  expect(last.magenta.y).toBeLessThan(first.magenta.y - 30);
  await replay.press("<b>Beam</b>");
  expect((await replay.patches()).blue.area).toBe(0);

  await replay.scrubTo(7);
  await replay.expectValues(replay.plot("World", "Thrust"), [49], 1e-3);
  await replay.expectValues(replay.plot("World", "Wind"), [1, 2, 0.7], 1e-5);
  await replay.expectValues(replay.plot("World", "Ratios"), [Math.sqrt(0.7)], 1e-5);
  await replay.expectValues(replay.plot("World", "tiny"), [0.7e-21], 1e-26);
  await replay.click((await replay.patches()).magenta);
  await expect(page.locator("#picked-name")).toHaveText("marker");
});

test("every kind of shape is drawn", async ({ replay }) => {
  await replay.openSample("shapes");
  const areas = [];
  for (let frame = 0; frame < 9; frame++) {
    await replay.scrubTo(frame);
    areas.push((await replay.patches()).red.area);
  }
  // Seen from the side, in m², as the sphere of radius 1 m sets the scale. The camera looks a little from above.
  const sideViews = [Math.PI, 2, 1 + Math.PI / 4, 2, 2, 2, 2, 2, 1.5];
  for (const [i, area] of areas.entries()) {
    const ratio = (Math.PI * area) / areas[0] / sideViews[i];
    expect(ratio, `shape ${i}`).toBeGreaterThan(0.8);
    expect(ratio, `shape ${i}`).toBeLessThan(1.8);
  }
});

test("bodies come, change shape and go, and a rollback rewrites the end", async ({ replay, page }) => {
  await replay.openSample("changes");
  const seen = [];
  for (const frame of [2, 3, 6]) {
    await replay.scrubTo(frame);
    seen.push(await replay.patches());
  }
  expect(seen[1].red.area / seen[0].red.area).toBeCloseTo(4, 0);
  expect([seen[1].green.area, seen[2].red.area]).toEqual([0, 0]);
  expect(seen[2].green.area).toBeGreaterThan(1000);

  await replay.find("first");
  await expect(replay.plot("Picked body", "Position").locator(".value")).toHaveText(["–", "–", "–"]);
  await replay.find("second");
  await expect(page.getByLabel("Time")).toHaveAttribute("max", "8");
  await replay.scrubTo(8);
  await replay.expectValues(replay.plot("Picked body", "Position"), [-0.1, 0, 0], 1e-5);
});

test("a long run is thinned, says so, and keeps true frames to the last", async ({ replay, page }) => {
  await replay.openSample("long");
  expect(statSync(replay.file).size).toBeLessThanOrEqual(1e6);
  await expect(page.getByRole("note")).toContainText("Thinned to one frame in");
  await replay.find("p[7]");
  const lastFrame = Number(await page.getByLabel("Time").getAttribute("max"));
  for (const frame of [1, lastFrame - 1, lastFrame]) {
    await replay.scrubTo(frame);
    const time = Number(await page.locator("#clock").innerText());
    await replay.expectValues(replay.plot("Picked body", "Position"), [7, 7 + Math.sin(time), 0], 2e-4);
  }
  await expect(page.locator("#clock")).toHaveText(/^300\.010*$/);
});
