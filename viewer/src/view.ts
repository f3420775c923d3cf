// The 3D view: puts the layers together, and finds what is clicked.
import * as THREE from "three";
import { Bodies, groundColor } from "./bodies";
import { Camera } from "./camera";
import { Colors } from "./colors";
import { find, setText } from "./dom";
import { Forms } from "./forms";
import { frame } from "./framing";
import { Guides } from "./guides";
import { Lights } from "./lights";
import { short } from "./numbers";
import { Painter } from "./painter";
import { Planes } from "./planes";
import { PointSets } from "./point-sets";
import { isScenery, vectorAt, visualsOf, type Body, type Moment, type Recording } from "./recording";
import type { Studio } from "./studio";
import type { Toggles } from "./toggles";
import type { Unit } from "./units";

export interface ViewEvents {
  changed: () => void;
  pick: (body?: Body) => void;
}

export class View {
  private readonly renderer: THREE.WebGLRenderer;
  private readonly scene = new THREE.Scene();
  private readonly lights = new Lights();
  private readonly studio: Studio;
  private readonly layers: { paint(moment: Moment, picked?: Body): void }[];
  /** The frame of the grid that stands in if there is no ground. */
  private readonly backdrop?: THREE.Matrix4;
  private readonly tag = find("tag", HTMLElement);
  private moment: Moment = { frame: 0, blend: 0 };
  private picked?: Body;
  private followed?: Body;

  /** Undefined if the browser has no WebGL 2. */
  static open(recording: Recording, toggles: Toggles, events: ViewEvents): View | undefined {
    const canvas = find("view", HTMLCanvasElement);
    const context = canvas.getContext("webgl2", { antialias: true });
    return context ? new View(canvas, context, recording, toggles, events) : undefined;
  }

  private constructor(
    private readonly canvas: HTMLCanvasElement,
    context: WebGL2RenderingContext,
    recording: Recording,
    toggles: Toggles,
    events: ViewEvents,
  ) {
    this.renderer = new THREE.WebGLRenderer({ canvas, context, alpha: true });
    this.renderer.setClearAlpha(0);
    this.renderer.shadowMap.enabled = true;

    const forms = new Forms(recording);
    const framing = frame(recording, forms.figures);
    const { subject, bottom, speed } = framing;
    const camera = new Camera(canvas, framing, recording.index.flat, events.changed);
    const [painter, planes] = [new Painter(), new Planes(camera)];
    this.studio = { recording, forms, colors: new Colors(recording), toggles, camera, painter, planes };
    const pointSets = new PointSets(this.studio);
    this.layers = [new Bodies(this.studio), pointSets, new Guides(this.studio, speed)];
    this.scene.add(this.lights.group, painter.group, planes.group, pointSets.group);

    const hasGround = recording.shapes.flat().some(({ type }) => type === "plane" || type === "terrain");
    const gap = 0.02 / camera.scale;
    if (!hasGround) {
      this.backdrop = recording.index.flat
        ? new THREE.Matrix4().makeRotationX(Math.PI / 2).setPosition(0, 0, subject.min.z - gap)
        : new THREE.Matrix4().setPosition(0, bottom - gap, 0);
    }

    const resize = () => {
      const [width, height] = [Math.max(canvas.clientWidth, 1), Math.max(canvas.clientHeight, 1)];
      this.renderer.setDrawingBufferSize(width, height, Math.min(devicePixelRatio, 2));
      camera.resize(width, height);
      events.changed();
    };
    resize();
    new ResizeObserver(resize).observe(canvas);
    canvas.addEventListener("webglcontextrestored", events.changed);
    this.pickOnClick(events);
  }

  /** Whether it needs another picture though nothing else changes. */
  get moving(): boolean {
    return this.studio.camera.moving;
  }

  setPicked(body?: Body): void {
    this.picked = body;
    this.followed = undefined;
    setText(find("tag-name", HTMLElement), body?.name ?? "");
  }

  frameAll(): void {
    this.studio.camera.frame();
  }

  draw(moment: Moment, seconds: number, lengthUnit: Unit): void {
    const { recording, camera, painter, planes } = this.studio;
    this.moment = moment;
    this.follow();
    camera.update(seconds);
    this.lights.follow(camera);
    planes.begin(lengthUnit.size);
    if (this.backdrop)
      planes.add(this.backdrop, {
        color: groundColor,
        opacity: 0.6,
        twoSided: false,
        shadowless: recording.index.flat,
      });
    painter.repaint(() => {
      for (const layer of this.layers) layer.paint(moment, this.picked);
    });
    this.renderer.render(this.scene, camera.lens);
    this.placeTag();
    setText(find("grid", HTMLElement), `Grid ${short(planes.cell / lengthUnit.size)} ${lengthUnit.symbol}`);
  }

  /** Where a body is in the world, and how large. Undefined while it does not exist. */
  private locate(body?: Body): { position: THREE.Vector3; radius: number } | undefined {
    const track = body?.trackAt(this.moment.frame);
    if (!track) return undefined;
    const position = vectorAt(track, "position", this.moment, new THREE.Vector3());
    const radii = visualsOf(track.style).map(({ shape }) => this.studio.forms.figures[shape].radius);
    return { position, radius: Math.max(...radii) };
  }

  /** The same in pixels. Undefined also behind the camera. */
  private onScreen(body?: Body): { x: number; y: number; radius: number } | undefined {
    const { camera } = this.studio;
    const found = this.locate(body);
    if (!found) return undefined;
    const radius = camera.pixels(found.radius, camera.place(found.position));
    const { x, y, z } = found.position.project(camera.lens);
    if (Math.abs(z) > 1) return undefined;
    return { x: ((1 + x) / 2) * this.canvas.clientWidth, y: ((1 - y) / 2) * this.canvas.clientHeight, radius };
  }

  private follow(): void {
    const found = this.locate(this.picked);
    if (!found) return;
    if (this.followed !== this.picked) this.studio.camera.beginFollowing(found.position, found.radius);
    this.followed = this.picked;
    this.studio.camera.origin.copy(found.position);
  }

  private placeTag(): void {
    const spot = this.onScreen(this.picked);
    this.tag.hidden = !spot;
    if (!spot) return;
    this.tag.style.translate = `${spot.x}px ${spot.y - Math.min(Math.max(1.2 * spot.radius, 6), 120)}px`;
  }

  private pickOnClick(events: ViewEvents): void {
    let start = new THREE.Vector2();
    const pixelOf = (event: MouseEvent) => new THREE.Vector2(event.offsetX, event.offsetY);
    this.canvas.addEventListener("pointerdown", (event) => (start = pixelOf(event)));
    this.canvas.addEventListener("click", (event) => {
      if (pixelOf(event).distanceTo(start) < 5) events.pick(this.bodyAt(pixelOf(event)));
    });
  }

  private bodyAt(pixel: THREE.Vector2): Body | undefined {
    const { recording, toggles, camera, painter } = this.studio;
    const ray = new THREE.Raycaster();
    const { clientWidth, clientHeight } = this.canvas;
    ray.setFromCamera(
      new THREE.Vector2((2 * pixel.x) / clientWidth - 1, 1 - (2 * pixel.y) / clientHeight),
      camera.lens,
    );
    const hit = painter.ownerOn(ray);
    if (hit) return hit;

    // A dot or a speck is hard to hit, so a near miss counts.
    let [nearest, least]: [Body | undefined, number] = [undefined, 16];
    for (const body of recording.bodies) {
      const shown = !isScenery(body) && toggles.shows(body.trackAt(this.moment.frame)?.style.toggle ?? "");
      const spot = shown ? this.onScreen(body) : undefined;
      const miss = spot && spot.radius < 12 ? Math.hypot(spot.x - pixel.x, spot.y - pixel.y) : Infinity;
      if (miss < least) [nearest, least] = [body, miss];
    }
    return nearest;
  }
}
