import * as THREE from "three";
import type { Finish } from "./forms";

/** Adds GLSL to one of three's materials. `fragment` may change `diffuseColor`. */
export function extended<M extends THREE.Material>(
  material: M,
  code: { shared?: string; vertex?: string; fragment: string; uniforms?: Record<string, THREE.IUniform> },
): M {
  const { shared = "", vertex = "", fragment, uniforms } = code;
  const after = (source: string, chunk: string, text: string) =>
    `${shared}\n${source.replace(`#include <${chunk}>`, `$&\n${text}`)}`;
  material.onBeforeCompile = (shader) => {
    Object.assign(shader.uniforms, uniforms);
    shader.vertexShader = after(shader.vertexShader, "begin_vertex", vertex);
    shader.fragmentShader = after(shader.fragmentShader, "color_fragment", fragment);
  };
  material.customProgramCacheKey = () => fragment;
  return material;
}

export function inked<M extends THREE.Material>(material: M, { opacity = 1, overlay = false }): M {
  const transparent = overlay || opacity < 1;
  material.setValues({ opacity, transparent, depthWrite: !transparent, depthTest: !overlay });
  return material;
}

// Lines are a pixel wide at any distance, and fade where they would crowd.
const patterns: Partial<Record<Finish, string>> = {
  edges: `
    vec3 perPixel = max(fwidth(vLocal), 1e-7);
    vec3 inset = (0.5 - abs(vLocal)) / perPixel + 1e9 * step(0.5, abs(vFace));
    float edge = 1.0 - smoothstep(0.4, 1.5, min(inset.x, min(inset.y, inset.z)));
    diffuseColor.rgb *= 1.0 - 0.38 * edge * smoothstep(0.3, 0.05, max(perPixel.x, max(perPixel.y, perPixel.z)));`,
  terrain: `
    vec2 perPixel = max(fwidth(40.0 * vLocal.xz), 1e-7);
    vec2 line = (1.0 - min(abs(fract(40.0 * vLocal.xz) - 0.5) / perPixel, 1.0)) * smoothstep(0.4, 0.1, perPixel);
    diffuseColor.rgb *= (1.0 - 0.2 * max(line.x, line.y)) * (0.5 + 0.5 * pow(abs(normalize(vFace).y), 4.0));`,
  quarters: `
    vec2 side = clamp(vLocal.xz / max(fwidth(vLocal.xz), 1e-7), -1.0, 1.0);
    diffuseColor.rgb *= 0.87 + 0.13 * side.x * side.y;`,
};

export function solidMaterial(finish: Finish): THREE.MeshPhongMaterial {
  const isSheet = finish === "smooth" || finish === "terrain";
  const material = new THREE.MeshPhongMaterial({
    shininess: 40,
    specular: isSheet ? 0x000000 : 0x262626,
    flatShading: finish === "facets",
    side: isSheet || finish === "facets" ? THREE.DoubleSide : THREE.FrontSide,
  });
  const fragment = patterns[finish];
  if (!fragment) return material;
  return extended(material, {
    shared: "varying vec3 vLocal; varying vec3 vFace;",
    vertex: "vLocal = position; vFace = normal;",
    fragment,
  });
}

export function dotMaterial(size: number): THREE.PointsMaterial {
  return extended(new THREE.PointsMaterial({ size, sizeAttenuation: false, vertexColors: true }), {
    fragment: `
      float reach = 2.0 * length(gl_PointCoord - 0.5);
      if (reach > 1.0) discard;
      diffuseColor.rgb *= 1.0 - 0.35 * smoothstep(0.6, 0.9, reach);`,
  });
}
