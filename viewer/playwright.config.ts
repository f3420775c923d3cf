// ctest runs these tests, and says where the programs are: see tests/viewer/CMakeLists.txt.
import { defineConfig } from "@playwright/test";

export default defineConfig({
  testDir: "tests",
  workers: 1,
  reporter: "list",
  timeout: 240_000,
  expect: { timeout: 60_000 },
  use: {
    viewport: { width: 1000, height: 600 },
    contextOptions: { reducedMotion: "reduce" },
    launchOptions: { executablePath: process.env.VISVIVA_CHROMIUM, args: ["--enable-unsafe-swiftshader"] },
  },
});
