// What the program writes as glTF, judged by Khronos's validator and played by three.js.
import { expect, type TestInfo } from "@playwright/test";
import { readFileSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { AnimationMixer, LoopOnce, Vector3, Mesh, type Object3D } from "three";
import { GLTFLoader } from "three/addons/loaders/GLTFLoader.js";
import { run, test } from "./fixture";

interface Validator {
  validateBytes(bytes: Uint8Array): Promise<{ issues: { messages: { severity: number }[] } }>;
}
const validator = createRequire(import.meta.url)("gltf-validator") as Validator;

const example = (name: string) => new URL(`../../examples/${name}.toml`, import.meta.url).pathname;

async function expectValid(file: string): Promise<void> {
  const { issues } = await validator.validateBytes(new Uint8Array(readFileSync(file)));
  // Errors and warnings; the rest are notes.
  expect(issues.messages.filter(({ severity }) => severity <= 1)).toEqual([]);
}

for (const name of ["two_mills", "ragdoll", "level", "flag", "truck_and_trailer", "thrown_ball", "sparks"]) {
  test(`${name} gives valid glTF`, async () => {
    for (const file of ["a.glb", "a.gltf"].map((each) => test.info().outputPath(each))) {
      run("VISVIVA_PROGRAM", "convert", example(name), file);
      await expectValid(file);
      run("VISVIVA_PROGRAM", "run", example(name), "--duration", "0.5 s", "--gltf", file);
      await expectValid(file);
    }
  });
}

/** Returns a function that finds an object as it is at a time. */
async function play(scene: string, info: TestInfo): Promise<(name: string, time: number) => Object3D> {
  const [source, file] = [info.outputPath("scene.toml"), info.outputPath("run.glb")];
  writeFileSync(source, scene);
  run("VISVIVA_PROGRAM", "run", source, "--gltf", file);
  await expectValid(file);
  const model = await new GLTFLoader().parseAsync(new Uint8Array(readFileSync(file)).buffer, "");
  const mixer = new AnimationMixer(model.scene);
  const action = mixer.clipAction(model.animations[0]).setLoop(LoopOnce, 1);
  return (name, time) => {
    action.reset().play();
    mixer.setTime(time);
    const found = model.scene.getObjectByName(name);
    if (!found) throw new Error(`there is no ${name}`);
    return found;
  };
}

test("an animation moves, turns, deforms and removes things", async () => {
  const at = await play(
    `world = { gravity = [0, -10, 0], step = "0.05 s", duration = 2 }
     body = [{ name = "ball", shape = { type = "sphere" }, velocity = [3, 0, 0], angular_velocity = "(0, 5, 0) rad/s" }]
     cloth = [{ name = "sheet", size = [1, 1], resolution = [3, 3], position = [9, 0, 0], damping = 0 }]
     change = [{ time = 1.5, target = "ball", remove = true }]`,
    test.info(),
  );
  const ball = at("ball", 1);
  expect(ball.position.distanceTo(new Vector3(3, -5, 0))).toBeLessThan(1e-5);
  const side = new Vector3(1, 0, 0).applyQuaternion(ball.quaternion);
  expect(side.distanceTo(new Vector3(Math.cos(5), 0, -Math.sin(5)))).toBeLessThan(1e-4);
  expect(ball.scale.x).toBe(1);
  expect(at("ball", 1.8).scale.x).toBe(0);
  const sheet = at("sheet", 1);
  expect(sheet instanceof Mesh && sheet.getVertexPosition(4, new Vector3()).y).toBeCloseTo(-5, 1);
});

test("a replay shows visual meshes, or else collision shapes", async ({ replay }) => {
  const model = test.info().outputPath("model.gltf");
  const source = test.info().outputPath("source.toml");
  writeFileSync(source, `body = [{ name = "a", shape = { type = "box" }, color = "red" }]`);
  run("VISVIVA_PROGRAM", "convert", source, model);
  // The red cube becomes a mesh of its own, on a body that is a green ball.
  const edited = readFileSync(model, "utf8")
    .replace(`"shows_collider"`, `"other"`)
    .replace("#ff0000", "#00ff00")
    .replace(`"type": "box"`, `"type": "sphere"`);
  writeFileSync(model, edited);
  await replay.openScene(`world = { duration = 0 }\nimport = [{ file = "model.gltf" }]`);
  const shown = await replay.patches();
  expect([shown.red.area > 1000, shown.green.area]).toEqual([true, 0]);
  await replay.press("Collision shapes");
  const colliding = await replay.patches();
  expect([colliding.red.area, colliding.green.area > 1000]).toEqual([0, true]);
  expect(colliding.green.area).toBeLessThan(shown.red.area);
});
