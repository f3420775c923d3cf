// Bundles the viewer into one page, and writes that as viewer.html and as viewer_page.inc, its bytes for C++.
// It takes its libraries from the working folder and writes there, so that a build leaves the source alone.
import { readFileSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join, resolve } from "node:path";
import { fileURLToPath } from "node:url";

const source = fileURLToPath(new URL(".", import.meta.url));
const libraries = resolve("node_modules");
const esbuild = createRequire(resolve("package.json"))("esbuild");

function bundle(entry) {
  const { text } = esbuild.buildSync({
    entryPoints: [join(source, "src", entry)],
    nodePaths: [libraries],
    bundle: true,
    minify: true,
    format: "iife",
    target: ["chrome103", "firefox113", "safari16.4"],
    legalComments: "none",
    write: false,
  }).outputFiles[0];
  if (/<\/(script|style)|<!--/i.test(text)) throw new Error(`${entry} holds text that would end its element`);
  return text;
}

const licenses = [
  ["Visviva", join(source, "..", "LICENSE")],
  ["three.js", join(libraries, "three", "LICENSE")],
  ["uPlot", join(libraries, "uplot", "LICENSE")],
].map(([name, path]) => `${name}\n\n${readFileSync(path, "utf8").trim()}`);

const pieces = {
  style: `<style>${bundle("style.css")}</style>`,
  script: `<script>${bundle("main.ts")}</script>`,
  licenses: licenses.join("\n\n\n").replaceAll("&", "&amp;").replaceAll("<", "&lt;"),
};
const template = readFileSync(join(source, "src", "page.html"), "utf8");
const page = Buffer.from(template.replace(/<!--(style|script|licenses)-->/g, (_, name) => pieces[name]));

writeFileSync("viewer.html", page);
writeFileSync("viewer_page.inc", Array.from(page, (byte, i) => (i % 32 ? "" : "\n") + byte).join(",") + "\n");
