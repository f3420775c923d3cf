// The geometry of shapes. Parts that differ only in size share a form, so that they are drawn together.
import * as THREE from "three";
import type { Part } from "./format";
import type { MeshData, Recording } from "./recording";

/** `edges` darkens a box's edges, and `quarters` marks a round thing, so that its spin shows. */
export type Finish = "edges" | "quarters" | "facets" | "smooth" | "terrain" | "plain";

export interface Form {
  geometry: THREE.BufferGeometry;
  finish: Finish;
}

export interface Piece {
  form: Form;
  /** From the form's frame to the body's. */
  matrix: THREE.Matrix4;
}

export interface Figure {
  pieces: Piece[];
  /** The frame of each plane in the body's. */
  planes: THREE.Matrix4[];
  /** Around the pieces, in the body's frame. Empty if there are none. */
  box: THREE.Box3;
  /** Half the longest side of that. */
  radius: number;
}

function frameOf({ pose }: Part): THREE.Matrix4 {
  const rotation = new THREE.Quaternion().fromArray(pose, 3);
  return new THREE.Matrix4().makeRotationFromQuaternion(rotation).setPosition(pose[0], pose[1], pose[2]);
}

export class Forms {
  readonly figures: Figure[];
  private readonly forms = new Map<string, Form>();
  /** Around a circle. */
  private readonly segments: number;

  constructor(private readonly recording: Recording) {
    const count = recording.bodies.length;
    this.segments = count < 300 ? 48 : count < 3000 ? 24 : 12;
    this.figures = recording.shapes.map((parts) => this.figureOf(parts));
  }

  /** A sphere of diameter 1, for one of `count` points. */
  bead(count: number): Form {
    const detail = count < 2000 ? 3 : count < 20000 ? 2 : 1;
    return this.form(`bead ${detail}`, "plain", () => new THREE.IcosahedronGeometry(0.5, detail));
  }

  private form(key: string, finish: Finish, make: () => THREE.BufferGeometry): Form {
    const form = this.forms.get(key) ?? { geometry: make(), finish };
    this.forms.set(key, form);
    return form;
  }

  private figureOf(parts: Part[]): Figure {
    const pieces = parts.filter((part) => part.type !== "plane").map((part) => this.pieceOf(part));
    const box = new THREE.Box3();
    for (const { form, matrix } of pieces) {
      if (!form.geometry.boundingBox) form.geometry.computeBoundingBox();
      if (form.geometry.boundingBox) box.union(form.geometry.boundingBox.clone().applyMatrix4(matrix));
    }
    const radius = Math.max(...box.getSize(new THREE.Vector3())) / 2;
    return { pieces, planes: parts.filter((part) => part.type === "plane").map(frameOf), box, radius };
  }

  private pieceOf(part: Part): Piece {
    if ("mesh" in part) return this.meshPiece(part, this.recording.meshes[part.mesh], part.mesh);
    const n = this.segments;
    const size = new THREE.Vector3().fromArray(part.size);
    const piece = (form: Form) => ({ form, matrix: frameOf(part).scale(size) });
    switch (part.type) {
      case "sphere":
        return piece(this.form("sphere", "quarters", () => new THREE.SphereGeometry(0.5, n, n / 2)));
      case "cylinder":
        return piece(this.form("cylinder", "quarters", () => new THREE.CylinderGeometry(0.5, 0.5, 1, n)));
      case "cone":
        return piece(this.form("cone", "quarters", () => new THREE.ConeGeometry(0.5, 1, n)));
      case "capsule": {
        const length = Number((size.y / size.x).toPrecision(3));
        size.setScalar(size.x);
        return piece(
          this.form(`capsule ${length}`, "quarters", () => new THREE.CapsuleGeometry(0.5, length, n / 4, n)),
        );
      }
      default:
        return piece(this.form("box", "edges", () => new THREE.BoxGeometry()));
    }
  }

  // It is centered and scaled to 1 while its numbers are still doubles.
  private meshPiece(part: Part, { points, indices }: MeshData, number: number): Piece {
    const box = new THREE.Box3().setFromArray(points);
    const center = box.getCenter(new THREE.Vector3());
    const size = Math.max(...box.getSize(new THREE.Vector3()));
    const form = this.form(`mesh ${number}`, part.type === "terrain" ? "terrain" : "facets", () => {
      const positions = Float32Array.from(points, (value, i) => (value - center.getComponent(i % 3)) / size);
      const geometry = new THREE.BufferGeometry().setAttribute("position", new THREE.BufferAttribute(positions, 3));
      geometry.setIndex(new THREE.BufferAttribute(indices, 1)).computeVertexNormals();
      return geometry;
    });
    const fit = new THREE.Matrix4().makeScale(size, size, size).setPosition(center);
    return { form, matrix: frameOf(part).multiply(fit) };
  }
}
