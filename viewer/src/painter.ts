// Draws solids, dots and strokes afresh for each picture, all of one sort in one call to the graphics card.
import * as THREE from "three";
import { LineMaterial } from "three/addons/lines/LineMaterial.js";
import { LineSegments2 } from "three/addons/lines/LineSegments2.js";
import { LineSegmentsGeometry } from "three/addons/lines/LineSegmentsGeometry.js";
import type { Form } from "./forms";
import { dotMaterial, inked, solidMaterial } from "./materials";
import type { Body } from "./recording";

export interface Pen {
  /** In pixels. */
  width: number;
  opacity?: number;
  overlay?: boolean;
}

/** Items that each have some numbers for their place and some for their color. It grows as needed. */
abstract class Batch<Made extends THREE.Mesh | THREE.Points = THREE.Mesh | THREE.Points> {
  count = 0;
  object?: Made;
  protected places = new Float32Array(0);
  protected colors = new Float32Array(0);
  private capacity = 0;
  private builtFor = 0;

  constructor(
    private readonly placeWidth: number,
    private readonly colorWidth: number,
  ) {}

  finish(parent: THREE.Object3D): void {
    if (this.builtFor < this.capacity) {
      if (this.object) {
        parent.remove(this.object);
        this.dispose(this.object);
      }
      this.object = this.build();
      this.object.frustumCulled = false;
      this.builtFor = this.capacity;
      parent.add(this.object);
    }
    if (!this.object) return;
    this.object.visible = this.count > 0;
    this.upload(this.object);
  }

  /** The index of a new item. */
  protected next(): number {
    if (this.count === this.capacity) {
      this.capacity = Math.max(1, 2 * this.capacity);
      const grown = (old: Float32Array, width: number) => {
        const array = new Float32Array(this.capacity * width);
        array.set(old);
        return array;
      };
      this.places = grown(this.places, this.placeWidth);
      this.colors = grown(this.colors, this.colorWidth);
    }
    return this.count++;
  }

  protected dispose(object: Made): void {
    object.geometry.dispose();
  }

  protected abstract build(): Made;
  protected abstract upload(object: Made): void;
}

export class Solids extends Batch<THREE.InstancedMesh> {
  readonly owners: (Body | undefined)[] = [];
  private readonly material: THREE.Material;

  constructor(
    private readonly form: Form,
    readonly opacity: number,
    private readonly overlay: boolean,
  ) {
    super(16, 3);
    this.material = inked(solidMaterial(form.finish), { opacity, overlay });
  }

  add(matrix: THREE.Matrix4, color: THREE.Color, owner?: Body): void {
    const index = this.next();
    matrix.toArray(this.places, 16 * index);
    color.toArray(this.colors, 3 * index);
    this.owners[index] = owner;
  }

  protected build(): THREE.InstancedMesh {
    const mesh = new THREE.InstancedMesh(this.form.geometry, this.material, 0);
    mesh.instanceMatrix = new THREE.InstancedBufferAttribute(this.places, 16);
    mesh.instanceColor = new THREE.InstancedBufferAttribute(this.colors, 3);
    mesh.boundingSphere = new THREE.Sphere(new THREE.Vector3(), 1e18);
    mesh.castShadow = mesh.receiveShadow = this.opacity === 1 && !this.overlay;
    mesh.renderOrder = this.overlay ? 2 : 0;
    return mesh;
  }

  protected upload(mesh: THREE.InstancedMesh): void {
    mesh.count = this.count;
    for (const attribute of [mesh.instanceMatrix, mesh.instanceColor]) if (attribute) attribute.needsUpdate = true;
  }

  // Its geometry is shared.
  protected override dispose(mesh: THREE.InstancedMesh): void {
    mesh.dispose();
  }
}

export class Dots extends Batch<THREE.Points> {
  private readonly material: THREE.Material;

  constructor(private readonly pen: Pen) {
    super(3, 3);
    this.material = inked(dotMaterial(pen.width), pen);
  }

  add(point: THREE.Vector3, color: THREE.Color): void {
    const index = this.next();
    point.toArray(this.places, 3 * index);
    color.toArray(this.colors, 3 * index);
  }

  protected build(): THREE.Points {
    const geometry = new THREE.BufferGeometry()
      .setAttribute("position", new THREE.BufferAttribute(this.places, 3))
      .setAttribute("color", new THREE.BufferAttribute(this.colors, 3));
    return Object.assign(new THREE.Points(geometry, this.material), { renderOrder: this.pen.overlay ? 2 : 0 });
  }

  protected upload({ geometry }: THREE.Points): void {
    geometry.setDrawRange(0, this.count);
    geometry.attributes.position.needsUpdate = geometry.attributes.color.needsUpdate = true;
  }
}

export class Strokes extends Batch<LineSegments2> {
  private readonly material: LineMaterial;

  constructor(private readonly pen: Pen) {
    super(6, 6);
    this.material = inked(new LineMaterial({ linewidth: pen.width, vertexColors: true }), pen);
  }

  add(from: THREE.Vector3, to: THREE.Vector3, color: THREE.Color): void {
    const at = 6 * this.next();
    from.toArray(this.places, at);
    to.toArray(this.places, at + 3);
    color.toArray(this.colors, at);
    color.toArray(this.colors, at + 3);
  }

  protected build(): LineSegments2 {
    const geometry = new LineSegmentsGeometry().setPositions(this.places).setColors(this.colors);
    return Object.assign(new LineSegments2(geometry, this.material), { renderOrder: this.pen.overlay ? 2 : 0 });
  }

  protected upload({ geometry }: LineSegments2): void {
    geometry.instanceCount = this.count;
    geometry.attributes.instanceStart.needsUpdate = geometry.attributes.instanceColorStart.needsUpdate = true;
  }
}

export function remembered<Key, Value>(map: Map<Key, Value>, key: Key, make: () => Value): Value {
  const value = map.get(key) ?? make();
  map.set(key, value);
  return value;
}

export class Painter {
  readonly group = new THREE.Group();
  private readonly batches: Batch[] = [];
  private readonly solidsByForm = new Map<Form, Map<number, Solids>>();
  private readonly dotsByPen = new Map<string, Dots>();
  private readonly strokesByPen = new Map<string, Strokes>();

  /** `paint` adds all that the next picture shows. */
  repaint(paint: () => void): void {
    for (const batch of this.batches) batch.count = 0;
    paint();
    for (const batch of this.batches) batch.finish(this.group);
  }

  solids(form: Form, opacity: number, overlay: boolean): Solids {
    const byInk = remembered(this.solidsByForm, form, () => new Map<number, Solids>());
    return remembered(byInk, overlay ? opacity + 2 : opacity, () => this.keep(new Solids(form, opacity, overlay)));
  }

  dots(pen: Pen): Dots {
    return remembered(this.dotsByPen, JSON.stringify(pen), () => this.keep(new Dots(pen)));
  }

  strokes(pen: Pen): Strokes {
    return remembered(this.strokesByPen, JSON.stringify(pen), () => this.keep(new Strokes(pen)));
  }

  /** The owner of the nearest solid on a ray. What is translucent counts only with no owned solid behind it. */
  ownerOn(ray: THREE.Raycaster): Body | undefined {
    const hits = this.batches.flatMap((batch) => {
      if (!(batch instanceof Solids) || !batch.object) return [];
      return ray.intersectObject(batch.object).map(({ distance, instanceId = 0 }) => {
        return { distance, owner: batch.owners[instanceId], opaque: batch.opacity === 1 };
      });
    });
    hits.sort((a, b) => a.distance - b.distance);
    const wall = hits.find((hit) => hit.opaque);
    return wall?.owner ?? hits.find((hit) => hit.owner && hit.distance <= (wall?.distance ?? Infinity))?.owner;
  }

  private keep<B extends Batch>(batch: B): B {
    this.batches.push(batch);
    return batch;
  }
}
