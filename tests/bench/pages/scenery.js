// The contenders of still_1m, each for a page of its own. tests/bench/games/meadow is the game.
import { placeCanvas, running } from './frames.js';
import { HEIGHT, WIDTH } from './worlds.js';

export const stoa = () => running('meadow', placeCanvas(WIDTH, HEIGHT), { count: 1_000_000 });
export const few = () => running('meadow', placeCanvas(WIDTH, HEIGHT), { count: 2000 });
