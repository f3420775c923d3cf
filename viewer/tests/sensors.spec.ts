import { expect, type Locator } from "@playwright/test";
import { test } from "./fixture";

// The camera slides to the right past a wall, which leaves its view.
const scene = `
world = { step = "0.5 s", duration = "3 s" }
body = [
  { name = "wall", type = "static", color = "gray", shape = { type = "box", size = [1, 4, 4] }, position = [3, 0, 0] },
  { name = "rig", type = "kinematic", velocity = [0, 0, 1] },
]
sensor = [
  { name = "eye", type = "camera", body = "rig", pixels = [40, 30] },
  { name = "spin", type = "lidar", position = [0, 0, 0], beams = 16 },
  { name = "beam", type = "range", body = "rig" },
]`;

function middleOf(image: Locator): Promise<number[]> {
  return image.evaluate((canvas: HTMLCanvasElement) => [
    ...(canvas.getContext("2d")?.getImageData(20, 15, 1, 1).data.slice(0, 3) ?? []),
  ]);
}

test("a camera's images follow the time", async ({ replay, page }) => {
  await replay.openScene(scene);
  const [depth, flow] = ["eye.depth", "eye.flow"].map((name) => page.getByRole("img", { name }));
  await replay.scrubTo(0);
  await expect(flow).toBeHidden();
  expect((await middleOf(depth))[0]).toBe(255);
  await replay.scrubTo(1);
  // Flow to the left is light blue.
  expect(await middleOf(flow)).toEqual([0, expect.closeTo(209, -1), 255]);
  await replay.scrubTo(6);
  expect(await middleOf(depth)).toEqual([0, 0, 0]);
});

test("beams and point clouds are shown until they are turned off", async ({ replay }) => {
  await replay.openScene(scene);
  await replay.scrubTo(1);
  const areas = [(await replay.patches()).red.area];
  for (const toggle of ["Point clouds", "Beams"]) {
    await replay.press(toggle);
    areas.push((await replay.patches()).red.area);
  }
  expect(areas[0]).toBeGreaterThan(areas[1]);
  expect(areas[1]).toBeGreaterThan(areas[2] + 100);
});
