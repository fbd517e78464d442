// The sprites of draw_100k.
export const BIRDS = 100_000;
export const SIDE = 256;
/** The top left corner of a sprite of 2 by 2 pixels wraps around here. */
export const FIELD = SIDE - 2;
export const bird = (i) => ({ x: i % 251, y: i % 241, vx: 1 + (i % 3), vy: 1 + (i % 2) });
