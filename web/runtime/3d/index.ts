// The entry of a game's 3d.js. It is bundled as a function of three.js, so that it can be given the page's own copy.
import { REVISION } from 'three';
import { LEAST_THREE_REVISION } from '../../protocol/manifest';
import { Layer } from './layer';
import type { OpenLayer } from './types';

if (!(parseInt(REVISION) >= LEAST_THREE_REVISION)) {
  throw new Error(`it needs three.js r${LEAST_THREE_REVISION} or later, and was given r${REVISION}`);
}

export { decodeModel } from './decode';
export const open: OpenLayer = (gl, session) => new Layer(gl, session);
