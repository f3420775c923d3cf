import * as THREE from "three";
import type { Camera } from "./camera";

const towardSun = new THREE.Vector3(-0.25, 0.82, 0.55).normalize();
const shadowPixels = 2048;

/** The sky, a sun that casts shadows, and a lamp beside the camera so that no side is dull. */
export class Lights {
  readonly group = new THREE.Group();
  private readonly sun = new THREE.DirectionalLight("#fff6ea", 1.75);
  private readonly lamp = new THREE.DirectionalLight("#ffffff", 0.7);

  constructor() {
    const { sun, lamp } = this;
    sun.castShadow = true;
    sun.shadow.mapSize.setScalar(shadowPixels);
    sun.shadow.radius = 2;
    this.group.add(new THREE.HemisphereLight("#f2f6ff", "#b5b0ac", 1.5), sun, sun.target, lamp, lamp.target);
  }

  /** Shadows cover what the camera sees, so they sharpen as it draws near. */
  follow(camera: Camera): void {
    const { sun, lamp } = this;
    const reach = camera.distance * 0.9;
    sun.target.position.copy(camera.target);
    sun.position.copy(camera.target).addScaledVector(towardSun, 4 * reach);
    Object.assign(sun.shadow.camera, {
      left: -reach,
      right: reach,
      top: reach,
      bottom: -reach,
      near: 0,
      far: 8 * reach,
    });
    sun.shadow.camera.updateProjectionMatrix();
    sun.shadow.normalBias = (4 * reach) / shadowPixels;
    sun.shadow.bias = -1e-4;
    lamp.target.position.copy(camera.target);
    lamp.position.copy(camera.lens.position);
  }
}
