// Planes without end: each is a square that stays under the camera and fades toward its rim.
import * as THREE from "three";
import type { Camera } from "./camera";
import { extended } from "./materials";

/** In camera distances. */
const reach = 5;

// `vGrid` counts fine cells. A line fades where its neighbors crowd it.
const fragment = `
  vec2 perPixel = max(fwidth(vGrid), 1e-7);
  vec2 fine = (1.0 - min(abs(fract(vGrid + 0.5) - 0.5) / perPixel, 1.0)) * smoothstep(0.3, 0.05, perPixel);
  vec2 coarse = (1.0 - min(abs(fract(vGrid / 10.0 + 0.5) - 0.5) * 8.0 / perPixel, 1.0)) * smoothstep(3.0, 0.5, perPixel);
  float line = max(0.55 * max(fine.x, fine.y), max(coarse.x, coarse.y));
  diffuseColor.rgb *= 1.0 - 0.27 * line;
  diffuseColor.a = mix(diffuseColor.a, 1.0, 0.25 * line) * smoothstep(1.0, 0.12, length(vRim));`;

class Sheet extends THREE.Mesh<THREE.BufferGeometry, THREE.MeshLambertMaterial> {
  /** The grid's place at the center, and how many cells there are to the rim. */
  readonly grid = new THREE.Vector3();

  constructor() {
    super(new THREE.PlaneGeometry(2, 2, 8, 8).rotateX(-Math.PI / 2), new THREE.MeshLambertMaterial());
    extended(this.material, {
      shared: "uniform vec3 grid; varying vec2 vGrid; varying vec2 vRim;",
      vertex: "vRim = position.xz; vGrid = grid.xy + grid.z * position.xz;",
      fragment,
      uniforms: { grid: { value: this.grid } },
    });
    // It must not hide what is painted on it or lies flush with it.
    Object.assign(this.material, {
      transparent: true,
      polygonOffset: true,
      polygonOffsetFactor: 1,
      polygonOffsetUnits: 1,
    });

    this.frustumCulled = false;
  }
}

export interface PlaneLook {
  color: THREE.Color;
  opacity: number;
  /** A surface of water is seen from below; a wall must not hide the room behind it. */
  twoSided: boolean;
  shadowless?: boolean;
}

export class Planes {
  readonly group = new THREE.Group();
  /** The side of a fine cell, in the world. */
  cell = 1;
  private readonly sheets: Sheet[] = [];
  private used = 0;

  constructor(private readonly camera: Camera) {}

  /** Starts a new picture, whose cells are a power of ten times `unit`. */
  begin(unit: number): void {
    for (const sheet of this.sheets) sheet.visible = false;
    this.used = 0;
    this.cell = unit * 10 ** Math.floor(Math.log10(this.camera.distance / this.camera.scale / unit / 5));
  }

  /** `frame` is in the world, with the plane at its y = 0. */
  add(frame: THREE.Matrix4, { color, opacity, twoSided, shadowless }: PlaneLook): void {
    if (this.used === this.sheets.length) this.group.add((this.sheets[this.used] = new Sheet()));
    const sheet = this.sheets[this.used++];
    const { camera, cell } = this;
    const below = camera.target.clone().divideScalar(camera.scale).add(camera.origin);
    below.applyMatrix4(frame.clone().invert());
    const radius = reach * Math.max(camera.distance / camera.scale, Math.abs(below.y));
    sheet.grid.set((below.x / cell) % 10, (below.z / cell) % 10, radius / cell);
    sheet.position.copy(camera.place(below.setY(0).applyMatrix4(frame)));
    sheet.quaternion.setFromRotationMatrix(frame);
    sheet.scale.setScalar(radius * camera.scale);
    sheet.renderOrder = opacity === 1 ? -2 : -1;
    sheet.visible = true;
    sheet.receiveShadow = !shadowless;

    const side = twoSided ? THREE.DoubleSide : THREE.FrontSide;
    if (sheet.material.side !== side) sheet.material.needsUpdate = true;
    Object.assign(sheet.material, { opacity, side, depthWrite: opacity === 1 }).color.copy(color);
  }
}
