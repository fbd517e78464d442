// A platformer of three Tiled levels. docs/cavern.md says where to look for what.
import { game, slots } from 'stoa-engine/game';
import { layer2d } from 'stoa-engine/game/2d';
import { prowl } from './enemies';
import { control } from './hero';
import { LEVELS } from './levels';
import { buildScreen, runMenus } from './menus';
import { runLifts } from './things';

export default game({
  uses: [layer2d, slots],
  systems: [runLifts, control, prowl, runMenus],
  firstScene: LEVELS[0].scene,
  onStart: buildScreen,
});
