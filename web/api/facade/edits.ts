// Changing entities from the page, through the commands of native/runtime/debug/edits.c.
import { encode } from '../../protocol/codec/encode';
import { checkEntity, checkKeys, checkNames, checkText } from '../../protocol/checks';
import { coded } from '../../protocol/errors';
import type { Inspect } from '../../protocol/inspect-types';
import type { Session } from '../../runtime/session/session';

type Edits = Pick<Inspect, 'set' | 'spawn' | 'destroy' | 'setParent' | 'rename' | 'add' | 'remove' | 'relate'>;

export function createEdits(session: () => Session): Edits {
  const schema = () => session().snapshot.schema;
  const edit = async (command: string, id: number, args: () => object = () => ({})) => {
    await session().send(command, { entity: checkEntity('id', id), ...args() });
  };
  const component = (name: string) => ({ component: schema().component(checkText('component', name)) });
  return {
    set: (id, path, value) =>
      edit('stoaSet', id, () => {
        const { index, kind } = schema().column(path);
        return { column: index, value: encode(kind, value, path, session().snapshot.heap) };
      }),
    async spawn(options = {}) {
      checkKeys('options', options, ['prefab', 'components', 'name', 'parent', 'scene']);
      const { prefab, components = [], name = '', parent = null, scene = 0 } = options;
      const indices = checkNames('options.components', components).map((each) => schema().component(each));
      const { length } = schema().kind('stoa_component_indices');
      if (components.length > length) throw coded('LIMIT', `A spawn takes at most ${length} components`);
      return (await session().send('stoaSpawn', {
        prefab: prefab === undefined ? -1 : schema().component(checkText('options.prefab', prefab)),
        count: indices.length,
        components: Array.from({ length }, (_, index) => indices[index] ?? 0),
        name,
        parent,
        scene,
      })) as number;
    },
    destroy: (id) => edit('stoaDestroy', id),
    setParent: (id, parent) => edit('stoaSetParent', id, () => ({ parent: checkEntity('parent', parent) })),
    rename: (id, name) => edit('stoaRename', id, () => ({ name: name === null ? '' : checkText('name', name) })),
    add: (id, name) => edit('stoaAdd', id, () => component(name)),
    remove: (id, name) => edit('stoaRemove', id, () => component(name)),
    async relate(source, relation, target) {
      const ends = { entity: checkEntity('source', source), target: checkEntity('target', target) };
      return (await session().send('stoaRelate', { ...ends, ...component(checkText('relation', relation)) })) as number;
    },
  };
}
