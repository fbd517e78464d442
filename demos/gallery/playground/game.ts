// The game that the playground's code runs in. It is built as any other, and so brings the engine and the whole
// authoring API. The script that frame/compile.ts writes calls it with `play`.
import * as layer2d from '../../../web/api/game/2d/index';
import * as space from '../../../web/api/game/3d/index';
import { stoaGuards as guards } from '../../../web/api/game/guards/globals';
import * as core from '../../../web/api/game/index';
import * as physics from '../../../web/api/game/physics';
import * as render from '../../../web/api/game/render';
import * as tiles from '../../../web/api/game/tiles/index';

declare const stoaHost: { play?: (load: typeof entry, guarded: typeof guards, exports: object) => unknown };

/** One of the package's entries, which must have these exports. */
function entry(path: string, names: string[] = []): object {
  const entries = {
    'stoa-engine/game': core,
    'stoa-engine/game/2d': layer2d,
    'stoa-engine/game/3d': space,
    'stoa-engine/game/physics': physics,
    'stoa-engine/game/render': render,
    'stoa-engine/game/tiles': tiles,
  };
  const found = new Map<string, object>(Object.entries(entries)).get(path);
  if (!found) throw new Error(`The playground has no module ${path} (there are ${Object.keys(entries).join(', ')})`);
  const missing = names.find((name) => !(name in found));
  if (missing === undefined) return found;
  const home = Object.entries(entries).find(([, exports]) => missing in exports)?.[0];
  throw new Error(`${path} has no export named ${missing}${home ? `, which is in ${home}` : ''}`);
}

export default stoaHost.play ? stoaHost.play(entry, guards, {}) : core.game({ uses: [space.layer3d] });
