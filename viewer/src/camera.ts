// The orbiting camera. The graphics card has only floats, so it works in "view space": the world, shifted to near
// what is being looked at and scaled to a size of about 1.
import * as THREE from "three";
import { OrbitControls } from "three/addons/controls/OrbitControls.js";

import type { Framing } from "./framing";

export class Camera {
  readonly lens = new THREE.PerspectiveCamera(36);
  readonly scale: number;
  /** The point of the world that is at the origin of view space. */
  readonly origin = new THREE.Vector3();
  private readonly controls: OrbitControls;
  private height = 1;
  private untouched = true;
  /** The distance at which it is coming to rest on what it follows. */
  private approach?: number;

  constructor(
    canvas: HTMLCanvasElement,
    private readonly framing: Framing,
    private readonly flat: boolean,
    changed: () => void,
  ) {
    this.scale = 1 / Math.max(...framing.subject.getSize(new THREE.Vector3()));
    this.controls = new OrbitControls(this.lens, canvas);
    this.controls.addEventListener("change", changed);
    this.controls.addEventListener("start", () => {
      this.untouched = false;
      this.approach = undefined;
    });
  }

  get target(): THREE.Vector3 {
    return this.controls.target;
  }

  get distance(): number {
    return this.lens.position.distanceTo(this.target);
  }

  get moving(): boolean {
    return this.approach !== undefined;
  }

  /** Changes a point of the world into one of view space. */
  place(point: THREE.Vector3): THREE.Vector3 {
    return point.sub(this.origin).multiplyScalar(this.scale);
  }

  /** How many pixels a length of the world takes at a point of view space. */
  pixels(length: number, point: THREE.Vector3): number {
    const perUnit = (this.height / 2) * this.lens.projectionMatrix.elements[5];
    return (length * this.scale * perUnit) / point.distanceTo(this.lens.position);
  }

  resize(width: number, height: number): void {
    this.height = height;
    this.lens.aspect = width / height;
    if (this.untouched) this.frame();
  }

  /** Shows the whole subject, from its broad side. */
  frame(): void {
    const { subject, landmarks } = this.framing;
    subject.getCenter(this.origin);
    const half = subject.getSize(new THREE.Vector3()).multiplyScalar(this.scale / 2);
    const [broad, narrow] = [Math.max(half.x, half.z), Math.min(half.x, half.z)];
    const [turn, tilt] = this.flat ? [0, 0] : narrow < 0.25 * Math.max(broad, half.y) ? [16, 12] : [32, 20];
    const azimuth = !this.flat && half.z > 1.5 * half.x ? 90 - turn : turn;
    const { degToRad } = THREE.MathUtils;
    this.lens.position.setFromSphericalCoords(1, degToRad(90 - tilt), degToRad(azimuth));
    this.lens.lookAt(this.target.set(0, 0, 0));

    const slope = 0.9 * Math.tan(degToRad(this.lens.fov / 2));
    const toLens = this.lens.quaternion.clone().invert();
    let distance = 0;
    for (const landmark of landmarks) {
      const { x, y, z } = this.place(landmark.clone()).applyQuaternion(toLens);
      distance = Math.max(distance, z + Math.max(Math.abs(x) / this.lens.aspect, Math.abs(y)) / slope);
    }
    this.lens.position.multiplyScalar(distance);

    this.untouched = true;
    this.approach = undefined;
    this.controls.update();
  }

  /** Turns toward a point of the world, and draws nearer if the thing there is small. */
  beginFollowing(point: THREE.Vector3, radius: number): void {
    const shift = this.place(point.clone());
    this.lens.position.sub(shift);
    this.target.sub(shift);
    this.origin.copy(point);
    this.untouched = false;
    const near = Math.max(24 * radius * this.scale, this.distance / 2);
    this.approach = radius > 0 ? Math.min(this.distance, near) : this.distance;
  }

  update(seconds: number): void {
    if (this.approach !== undefined) {
      const left = this.target.length() + Math.abs(this.distance - this.approach);
      const share = left < this.approach / 500 ? 1 : 1 - Math.exp(-10 * seconds);
      const offset = this.lens.position.clone().sub(this.target);
      offset.setLength(THREE.MathUtils.lerp(this.distance, this.approach, share));
      this.lens.position.copy(this.target.multiplyScalar(1 - share)).add(offset);
      if (share === 1) this.approach = undefined;
    }
    this.lens.near = this.distance / 40;
    this.lens.far = this.distance * 400;
    this.lens.updateProjectionMatrix();
    this.lens.updateMatrixWorld();
  }
}
