// The contenders of draw_100k, each for a page of its own. tests/bench/games/dots is Stoa's game.
import { placeCanvas, running, served, stepped } from './frames.js';
import { bird, BIRDS, FIELD, SIDE } from './dot-field.js';

export const stoa = () => running('dots', placeCanvas(SIDE, SIDE));

/** No engine and no sprites: what the browser takes to show a canvas that is cleared in each frame. */
export function blank() {
  const canvas = Object.assign(placeCanvas(SIDE, SIDE), { width: SIDE, height: SIDE });
  const gl = canvas.getContext('webgl2', { alpha: false, antialias: false, depth: false });
  gl.clearColor(0, 0, 1, 1);
  return stepped(() => requestAnimationFrame(() => gl.clear(gl.COLOR_BUFFER_BIT)));
}

async function pixi(fill) {
  const PIXI = await import(served('peers/pixi.js'));
  const app = new PIXI.Application();
  await app.init({
    canvas: placeCanvas(SIDE, SIDE),
    width: SIDE,
    height: SIDE,
    preference: 'webgl',
    antialias: false,
    eventMode: 'none',
    eventFeatures: { move: false, globalMove: false, click: false, wheel: false },
  });
  app.stage.interactiveChildren = false;
  const texture = await PIXI.Assets.load(served('games/dots/assets/dot.png'));
  const birds = Array.from({ length: BIRDS }, (_, i) => bird(i));
  const [vx, vy] = ['vx', 'vy'].map((axis) => Int32Array.from(birds, (one) => one[axis]));
  return stepped(fill(PIXI, app.stage, texture, birds, vx, vy));
}

const wrap = (place) => (place >= FIELD ? place - FIELD : place);

export const pixi_particles = () =>
  pixi(({ Particle, ParticleContainer, Rectangle }, stage, texture, birds, vx, vy) => {
    const particles = birds.map(({ x, y }) => new Particle({ texture, x, y }));
    const container = new ParticleContainer({
      texture,
      dynamicProperties: { position: true, vertex: false, rotation: false, uvs: false, color: false },
      boundsArea: new Rectangle(0, 0, SIDE, SIDE),
    });
    for (const particle of particles) container.addParticle(particle);
    stage.addChild(container);
    return () => {
      for (let i = 0; i < BIRDS; i++) {
        const particle = particles[i];
        particle.x = wrap(particle.x + vx[i]);
        particle.y = wrap(particle.y + vy[i]);
      }
    };
  });

export const pixi_sprites = () =>
  pixi(({ Sprite }, stage, texture, birds, vx, vy) => {
    const places = birds.map(({ x, y }) => stage.addChild(new Sprite({ texture, x, y })).position);
    return () => {
      for (let i = 0; i < BIRDS; i++) {
        const place = places[i];
        place.set(wrap(place.x + vx[i]), wrap(place.y + vy[i]));
      }
    };
  });
