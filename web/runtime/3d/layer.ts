// Has three.js draw a snapshot's 3D draw list, in the context that the 2D renderer then draws over.
import * as module from 'three';
import { Group, Scene, WebGLRenderer } from 'three';
import type { CanvasSize } from '../display/size';
import type { Session } from '../session/session';
import { Batches } from './batches';
import { Cameras } from './cameras';
import { Geometry } from './geometry';
import { Instancing } from './instancing';
import { Lights } from './lights';
import { readList, type List } from './list';
import { colourOf, partsOf } from './objects';
import { Picture } from './picture';
import { PointerLock } from './pointer-lock';
import { Sky } from './sky';
import { Templates } from './templates';
import type { Layer3D, Three } from './types';

/** What one view keeps from frame to frame. */
interface Stage {
  readonly group: Group;
  readonly batches: Batches;
  readonly cameras: Cameras;
  readonly lights: Lights;
  readonly sky: Sky;
}

export class Layer implements Layer3D {
  readonly three: Three;
  readonly #session: Session;
  readonly #renderer: WebGLRenderer;
  readonly #scene = new Scene();
  /** All that is the game's own. */
  readonly #root = new Group();
  readonly #picture = new Picture();
  readonly #stages: Stage[] = [];
  readonly #lifetime = new AbortController();
  readonly #instancing: Instancing;
  readonly #pointerLock: PointerLock;
  readonly #templates = new Templates((template) => {
    for (const { batches } of this.#stages) batches.forget(template);
    for (const { material } of partsOf(template.root)) this.#instancing.forget(material);
  });
  readonly #geometry = new Geometry(this.#templates);
  #list: List | null = null;
  #outdated = false;
  #hadGuests = false;

  constructor(gl: WebGL2RenderingContext, session: Session) {
    const canvas = gl.canvas as HTMLCanvasElement;
    const { signal } = this.#lifetime;
    const renderer = (this.#renderer = new WebGLRenderer({ canvas, context: gl }));
    canvas.removeAttribute('data-engine');
    renderer.shadowMap.enabled = true;
    renderer.autoClear = renderer.info.autoReset = false;
    renderer.resetState();
    this.#session = session;
    this.#instancing = new Instancing(gl);
    this.#pointerLock = new PointerLock(
      canvas,
      (args) => void (session.failure ?? session.send('stoaMouse', args)),
      signal,
    );
    this.#scene.add(this.#root);
    const { cameras } = this.#stage(0);
    this.three = {
      module,
      renderer,
      scene: this.#scene,
      boundsOf: (entity) => this.#geometry.boundsOf(session.shown, entity),
      get camera() {
        return cameras.current;
      },
    };
    session.media.assets.metrics.space = this.#geometry;
    session.media.assets.subscribe((id, content, present) => {
      if (signal.aborted) return;
      this.#templates.set(id, present ? content : null);
      this.#outdated = true;
    });
  }

  /** Nothing tells when the page's own objects change. */
  get isRestless(): boolean {
    return this.#hadGuests || this.#scene.children.length > 1;
  }

  get isOutdated(): boolean {
    return this.#outdated;
  }

  inherit({ scene }: Three): void {
    if (scene instanceof Scene) for (const guest of scene.children.slice(1)) this.#scene.add(guest);
  }

  load(): void {
    const { shown, past } = this.#session;
    const list = (this.#list = readList(shown));
    this.#outdated = false;
    if (!list) return;
    this.#pointerLock.want(list.lock_pointer && !past && !shown.paused);
    this.#instancing.load(shown.heap.bytes, list);
    for (const [index, view] of list.views.entries()) {
      this.#stage(index).batches.load(view.batches, shown.heap.bytes, list.instances);
    }
  }

  draw(size: CanvasSize, alpha: number): number {
    const [renderer, picture, list] = [this.#renderer, this.#picture, this.#list];
    const { width, height } = (this.#geometry.size = size);
    this.#hadGuests = this.#scene.children.length > 1;
    if (!list || !(width > 0 && height > 0)) return 0;
    renderer.resetState();
    renderer.info.reset();
    this.#instancing.setAlpha(alpha);
    picture.fit(width, height, list.views[0]?.antialias ?? false);
    const areas = list.views.map(({ viewport: { left, bottom, ...part } }) => {
      const [x, y] = [Math.round(left * width), Math.round(bottom * height)];
      return [
        x,
        y,
        Math.round((left + part.width) * width) - x,
        Math.round((bottom + part.height) * height) - y,
      ] as const;
    });
    const clear = (background: number, area: (typeof areas)[number]) => {
      picture.open(renderer, ...area);
      renderer.setClearColor(colourOf(background));
      renderer.clear();
    };
    const whole = [0, 0, width, height] as const;
    if (String(areas[0]) !== String(whole)) {
      clear(list.background, whole);
      renderer.render(new Group(), this.#stage(0).cameras.current);
    }
    for (const [index, view] of list.views.entries()) {
      const [stage, area] = [this.#stage(index), areas[index] as (typeof areas)[number]];
      if (!(area[2] > 0 && area[3] > 0)) continue;
      for (const { group } of this.#stages) group.visible = group === stage.group;
      stage.sky.apply(view, this.#templates.texture(view.environment.panorama), this.#scene, renderer);
      stage.lights.set(view.lights, alpha);
      stage.batches.pose(alpha);
      clear(view.background, area);
      renderer.render(this.#scene, stage.cameras.aim(view, area[2] / area[3], alpha));
    }
    picture.copyToCanvas(renderer);
    renderer.resetState();
    return renderer.info.render.calls;
  }

  restore(): void {
    this.#list = null;
    this.#instancing.restore();
    for (const { sky } of this.#stages) sky.forgetLight();
  }

  destroy(): void {
    this.#lifetime.abort();
    this.#templates.destroy();
    for (const { lights, sky } of this.#stages) {
      lights.set([], 1);
      sky.free();
    }
    this.#instancing.destroy();
    this.#picture.free();
    this.#renderer.dispose();
  }

  #stage(index: number): Stage {
    if (index === this.#stages.length) {
      const [batches, lights, sky] = [new Batches(this.#templates, this.#instancing), new Lights(), new Sky()];
      const group = new Group().add(batches, lights, sky.mesh);
      this.#root.add(group);
      this.#stages.push({ group, batches, lights, sky, cameras: new Cameras() });
    }
    return this.#stages[index] as Stage;
  }
}
