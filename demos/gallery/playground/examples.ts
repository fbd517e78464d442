const sources = import.meta.glob<string>('./examples/*.ts', { query: '?raw', import: 'default', eager: true });

const ORDER =
  'sprites input systems behaviours prefabs events sequences animation text cameras lights particles picking physics models checkpoints';

/** The code of each example by its name, in the order to read them in. */
export const examples = new Map(ORDER.split(' ').map((name) => [name, sources[`./examples/${name}.ts`] as string]));
