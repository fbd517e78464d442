// A game's JSON Schema for scene files, with which text editors complete and check them.
import type { Description } from '../../protocol/description';
import { catalogueOf, type Members } from './catalogue';
import { ASSET_NUMBERS, ASSET_PATH, ASSET_TYPES, MAX_ASSET_NUMBER } from './check-assets';
import { VERSION } from './limits';
import { COLOR, integerRange, NON_FINITE, storedMembers, WIDE_INTEGER } from './stored';

type Schema = object | boolean;

const NAME = { type: 'string', minLength: 1 };
const ENTITY_NAME = { type: 'string', pattern: '^[^/]+$' };
const defined = (name: string) => ({ $ref: `#/definitions/${name}` });
const oneOf = (names: readonly string[]): Schema => names.length > 0 && { enum: names };
const listOf = (items: Schema) => ({ type: 'array', items });
const byName = (item: Schema) => ({ type: 'object', propertyNames: NAME, additionalProperties: item });
const closed = (properties: Record<string, Schema>) => ({ type: 'object', properties, additionalProperties: false });
const about = (description: string, schema: Schema): Schema => ({ description, allOf: [schema] });

/** The schemas of the kinds that are in use. */
class Kinds {
  readonly definitions = new Map<string, Schema>();
  readonly #description: Description;

  constructor(description: Description) {
    this.#description = description;
  }

  fields(members: Members): Schema {
    const stored = storedMembers(this.#description, members);
    return closed(Object.fromEntries(stored.map(({ name, kind }) => [name, this.#use(kind)])));
  }

  each(declared: Iterable<readonly [string, Members]>): Schema {
    return closed(Object.fromEntries(Array.from(declared, ([name, members]) => [name, this.fields(members)])));
  }

  #use(name: string): Schema {
    const key = `kind.${name}`;
    if (!this.definitions.has(key)) this.definitions.set(key, { description: name, ...this.#define(name) });
    return defined(key);
  }

  #define(name: string): object {
    const catalogue = catalogueOf(this.#description);
    const kind = catalogue.kind(name);
    const { form, size, min = 0, max = 0, element = '', length, names = [] } = kind;
    switch (form) {
      case 'bool':
        return { type: 'boolean' };
      case 'int':
      case 'uint': {
        const [low, high] = integerRange(kind).map(Number) as [number, number];
        const [minimum, maximum] = [Math.max(low, Number.MIN_SAFE_INTEGER), Math.min(high, Number.MAX_SAFE_INTEGER)];
        const number = { type: 'integer', minimum, maximum };
        return size === 8 ? { anyOf: [number, { type: 'string', pattern: WIDE_INTEGER.source }] } : number;
      }
      case 'float':
        return min < max
          ? { type: 'number', minimum: min, maximum: max }
          : { anyOf: [{ type: 'number' }, { enum: NON_FINITE }] };
      case 'color':
        return { description: 'A colour: "#rrggbb" or "#rrggbbaa"', type: 'string', pattern: COLOR.source };
      case 'entity':
        return { description: 'A reference: "#id", a path of names, or null', anyOf: [NAME, { type: 'null' }] };
      case 'enum':
      case 'table':
        // A file may declare assets of its own.
        return name === 'asset' ? { anyOf: [{ enum: names }, NAME] } : { enum: names };
      case 'nullable':
        return { anyOf: [this.#use(element), { type: 'null' }] };
      case 'array':
        return { ...listOf(this.#use(element)), minItems: length, maxItems: length };
      case 'struct':
        return this.fields(catalogue.fields(name)) as object;
      default:
        return { type: 'string' };
    }
  }
}

const ASSET = {
  ...closed({
    type: { enum: ASSET_TYPES },
    file: { description: 'Its path under assets/', type: 'string', pattern: ASSET_PATH.source },
    ...Object.fromEntries(
      ASSET_NUMBERS.map((key) => [key, { type: 'integer', minimum: 0, maximum: MAX_ASSET_NUMBER }]),
    ),
    frames: listOf(NAME),
  }),
  required: ['type', 'file'],
};

export function sceneSchema(description: Description): object {
  const { components, prefabs, relations, behaviours, systems } = catalogueOf(description);
  const kinds = new Kinds(description);
  const sealed = [...prefabs.values()].filter(({ open }) => !open);
  const pairsOf = (name: string, members: Members) => ({
    ...listOf({ type: 'object', allOf: [kinds.fields(members)], properties: { target: NAME }, required: ['target'] }),
    ...(components.get(name)?.exclusive && { maxItems: 1 }),
  });
  const node = {
    ...closed({
      existing: about('A child that is already made, by its name or index', {
        anyOf: [ENTITY_NAME, { type: 'integer', minimum: 0 }],
      }),
      name: ENTITY_NAME,
      id: about('What "#id" refers to', NAME),
      prefab: oneOf([...prefabs.keys()]),
      template: NAME,
      spawned: about('Stands for an entity that a mount hook spawns', { type: 'boolean' }),
      components: kinds.each(
        [...components.values()].flatMap(({ name, columns, relation }) => (relation ? [] : [[name, columns] as const])),
      ),
      relations: closed(Object.fromEntries(Array.from(relations, ([name, members]) => [name, pairsOf(name, members)]))),
      behaviours: kinds.each(behaviours),
      children: listOf(defined('entity')),
    }),
    dependencies: {
      existing: { properties: { prefab: false, template: false } },
      prefab: { properties: { template: false } },
      spawned: { properties: { existing: false, template: false } },
    },
    ...(sealed.length > 0 && {
      allOf: sealed.map(({ name, brings }) => ({
        if: { properties: { prefab: { const: name } }, required: ['prefab'] },
        then: { properties: { components: { type: 'object', propertyNames: { enum: [...brings] } } } },
      })),
    }),
  };
  const root = { type: 'object', allOf: [defined('entity')], properties: { existing: false } };
  const listable = [...systems].filter((_, index) => !description.systems[index]?.global);
  const scene = closed({
    time: about('The seconds at which its clock starts', { type: 'number', minimum: 0 }),
    systems: about('Each with the first values of its state', kinds.each(listable)),
    entities: listOf(defined('root')),
  });
  return {
    $schema: 'http://json-schema.org/draft-07/schema#',
    title: 'A Stoa scene file',
    // VS Code reads these two.
    allowComments: true,
    allowTrailingCommas: true,
    ...closed({
      $schema: { type: 'string' },
      version: { const: VERSION },
      assets: byName(ASSET),
      templates: byName(defined('root')),
      scenes: byName(scene),
      firstScene: NAME,
    }),
    required: ['version'],
    definitions: { entity: node, root, ...Object.fromEntries(kinds.definitions) },
  };
}
