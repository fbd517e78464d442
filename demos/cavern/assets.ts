// `npm run make -- art` draws and synthesises these. The levels and their tileset are Tiled's files.
import { image } from 'stoa-engine/game';
import { clip, sound } from 'stoa-engine/game/2d';

export const sprites = image('sprites', 'sprites.png', { columns: 8, rows: 3 });
export const liftPicture = image('lift', 'lift.png');
export const doorPicture = image('door', 'door.png');

const loop = (name: string, first: number, count: number, fps: number) =>
  clip(name, { first, count, fps, repeat: 'loop' });

export const clips = {
  idle: loop('idle', 0, 2, 2),
  run: loop('run', 2, 4, 12),
  rise: loop('rise', 6, 1, 1),
  fall: loop('fall', 7, 1, 1),
  cling: loop('cling', 8, 1, 1),
  climb: loop('climb', 8, 2, 7),
  crawl: loop('crawl', 10, 2, 6),
  flap: loop('flap', 12, 2, 8),
  glint: loop('glint', 16, 4, 6),
  burn: loop('burn', 21, 2, 7),
};
export const FRAMES = { roosting: 14, crate: 15, lantern: 20, sign: 23 };

export const sounds = {
  jump: sound('jump', 'jump.wav'),
  land: sound('land', 'land.wav'),
  gem: sound('gem', 'gem.wav'),
  stomp: sound('stomp', 'stomp.wav'),
  hurt: sound('hurt', 'hurt.wav'),
  light: sound('light', 'light.wav'),
  door: sound('leave', 'leave.wav'),
  tick: sound('tick', 'tick.wav'),
  music: sound('music', 'music.wav'),
};
