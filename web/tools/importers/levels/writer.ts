// Makes a level's entities: finds each one's prefab, and the columns for its shape and its properties.
import type { Description } from '../../../protocol/description';
import { catalogueOf, type Catalogue, type Component } from '../../../runtime/scenes/catalogue';
import type { SceneNode, Stored } from '../../../runtime/scenes/document';
import { unknown } from '../../../runtime/scenes/fault';
import { LevelFault, named, within } from './fault';
import type { AssetFolder } from './folder';
import { Textures } from './textures';
import { fold, isRecord, match, pointsText, storedAs, tidy, type Point, type References } from './values';

export interface Node extends Omit<SceneNode, 'components' | 'children'> {
  components: Record<string, Record<string, Stored>>;
  children?: Node[];
}

export type Properties = ReadonlyMap<string, unknown>;

/** An object's outline, around its entity and with y up. */
export interface Shape {
  readonly form: 'point' | 'box' | 'ellipse' | 'polygon' | 'line';
  readonly width: number;
  readonly height: number;
  readonly points: readonly Point[];
}

export interface Thing {
  readonly name: string;
  /** Its class. */
  readonly type: string;
  readonly properties: Properties;
  readonly id?: string;
  readonly shape?: Shape;
  /** Says more of where it is, for a warning. */
  readonly where: string;
}

/** What games and tutorials call the property that makes something solid. */
const SOLID = ['solid', 'collides', 'collision'];

export const isTrue = (value: unknown) => value === true || String(value).trim().toLowerCase() === 'true';

export function propertyOf(properties: Properties, name: string): unknown {
  return properties.get(match(name, properties.keys()) ?? '');
}

/** The columns of a Solid or a SolidTiles that these properties ask for, or null if they ask for neither. */
export function solidityOf(writer: LevelWriter, properties: Properties, shaped = false): Record<string, Stored> | null {
  const said = SOLID.map((name) => propertyOf(properties, name)).find((value) => value !== undefined);
  const columns = Object.entries({ one_way: 'bool', trigger: 'bool', layers: 'u16' }).flatMap(([name, kind]) => {
    const value = propertyOf(properties, name);
    return value === undefined
      ? []
      : [[name, within(named('property', name), () => storedAs(writer, kind, value))] as const];
  });
  const solid = said === undefined ? shaped : isTrue(said);
  return solid || columns.some(([, value]) => value === true) ? Object.fromEntries(columns) : null;
}

export function ellipse(width: number, height: number): Point[] {
  return Array.from({ length: 16 }, (_, index) => ({
    x: (width / 2) * Math.cos((index * Math.PI) / 8),
    y: (height / 2) * Math.sin((index * Math.PI) / 8),
  }));
}

function shapeColumns(component: string, { form, width, height, points }: Shape): Record<string, Stored> {
  const outline: Record<string, Stored> = points.length > 0 ? { points: pointsText(points) } : {};
  const size = { width: tidy(width), height: tidy(height), ...outline };
  if (form === 'point') return {};
  if (component === 'Solid') return { ...size, line: form === 'line' };
  if (component !== 'Collider' || form === 'box') return size;
  if (form === 'ellipse' && width === height) return { shape: 'circle', radius: tidy(width / 2) };
  const turns = points.map((a, index) => {
    const [b, c] = [1, 2].map((on) => points[(index + on) % points.length]) as [Point, Point];
    return (b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x);
  });
  const convex = turns.every((turn) => turn > 0) || turns.every((turn) => turn < 0);
  if (form !== 'line' && convex && points.length <= 8) return { shape: 'polygon', ...outline };
  // A chain is solid from its left, so a loop goes clockwise and a line goes to the right.
  const area = points.reduce(
    (sum, { x, y }, index) => sum + (x - (points.at(index - 1) as Point).x) * (y + (points.at(index - 1) as Point).y),
    0,
  );
  const backwards = form === 'line' ? (points[0] as Point).x > (points.at(-1) as Point).x : area < 0;
  return { shape: 'chain', loop: form !== 'line', points: pointsText(backwards ? [...points].reverse() : points) };
}

export class LevelWriter implements References {
  readonly catalogue: Catalogue;
  readonly textures: Textures;
  readonly ids = new Set<string>();
  readonly warnings = new Set<string>();
  readonly #objects = new Set<Node>();

  constructor(
    readonly folder: AssetFolder,
    readonly description: Description,
  ) {
    this.catalogue = catalogueOf(description);
    this.textures = new Textures(folder);
  }

  assetFor(text: string): string | undefined {
    const declared = this.description.assets.find(({ name, file }) => name === text || file.normalize() === text);
    return declared?.name ?? (this.folder.has(text) ? this.textures.image(text) : undefined);
  }

  prefabFor(type: string): Component | undefined {
    const prefabs = [...this.catalogue.prefabs.values()].filter(({ internal }) => !internal);
    return this.catalogue.prefabs.get(
      match(
        type,
        prefabs.map(({ name }) => name),
      ) ?? '',
    );
  }

  /** Whether an object shows the tile that it has in the editor. A prefab may have a look of its own, or none. */
  showsTile(prefab: Component | undefined): boolean {
    return (
      !prefab ||
      (prefab.brings.has('Sprite') && !['texture', 'shape'].some((column) => this.#decides(prefab, 'Sprite', column)))
    );
  }

  /** Whether a prefab's declaration gives a column a value. */
  #decides({ brings }: Component, component: string, column: string): boolean {
    const { columns, components } = this.description;
    return [...brings].some((part) =>
      this.catalogue.components.get(part)?.values?.some(({ column: index }) => {
        const decided = columns[index];
        return decided?.name === column && components[decided.component]?.name === component;
      }),
    );
  }

  /** The entity of an object, a layer or a level, with these components besides. */
  node(thing: Thing, components: Node['components'], prefab?: Component): Node {
    const { name, type, properties, id, shape } = thing;
    const title = (name || (prefab ? '' : type)).replaceAll('/', '-');
    const held = Object.entries(components).filter(([each]) => !prefab || prefab.open || prefab.brings.has(each));
    const node: Node = { name: title || undefined, id, prefab: prefab?.name, components: Object.fromEntries(held) };
    if (prefab ? prefab.brings.has('LevelObject') : type || shape || properties.size > 0) {
      const text = properties.size > 0 ? JSON.stringify(Object.fromEntries(properties)) : '';
      node.components.LevelObject = { type, properties: text, ...(shape && shapeColumns('LevelObject', shape)) };
    }
    if (shape) this.#objects.add(node);
    if (shape && prefab) this.#giveShape(node, prefab, shape);
    if (shape && !prefab) this.makeSolid(node, shape, solidityOf(this, properties));
    for (const [key, value] of properties)
      within(named('property', key), () => this.#setProperty(node, prefab, key, value, thing));
    return node;
  }

  /** Objects are roots, which a bare name finds, unless their layers do something for them. This takes those out. */
  takeRoots(layers: readonly Node[]): Node[] {
    return layers.flatMap((layer) => {
      const { components, children = [] } = layer;
      if (Object.keys(components).some((name) => name !== 'LevelObject')) return [];
      layer.children = children.filter((child) => !this.#objects.has(child));
      return [...children.filter((child) => this.#objects.has(child)), ...this.takeRoots(layer.children)];
    });
  }

  /** With physics it is a Collider, so that it stops bodies too. */
  makeSolid(node: Node, shape: Shape, solidity: Record<string, Stored> | null): void {
    if (!solidity || shape.form === 'point') return;
    const { one_way, ...rest } = solidity;
    if (this.catalogue.components.has('Collider') && !one_way)
      node.components.Collider = { ...shapeColumns('Collider', shape), ...rest };
    else node.components.Solid = { ...shapeColumns('Solid', shape), ...solidity };
  }

  #giveShape(node: Node, prefab: Component, shape: Shape): void {
    for (const part of [prefab.name, 'Solid', 'Mover', 'Collider'].filter((each) => prefab.brings.has(each))) {
      const { columns } = this.catalogue.components.get(part) as Component;
      const given = Object.entries(shapeColumns(part, shape)).filter(([column]) => columns.has(column));
      const own =
        part !== prefab.name &&
        ['width', 'height', 'radius', 'points', 'shape'].some((column) => this.#decides(prefab, part, column));
      for (const [column, value] of own ? [] : given)
        within(`its ${column}`, () => this.#setColumn(node, part, column, value));
    }
  }

  #setColumn(node: Node, component: string, name: string, value: unknown): void {
    const { columns } = this.catalogue.components.get(component) as Component;
    const column = columns.get(match(name, columns.keys()) ?? '');
    if (!column) throw unknown(null, `${component} has no column`, name, columns.keys());
    if (column.derived) throw new LevelFault(`the game derives ${component}.${column.name}, so a level can't set it`);
    const { form } = this.catalogue.kind(column.kind);
    // That is how editors say that a value is not set.
    if ((value === null && form !== 'nullable') || (value === '' && form !== 'string')) return;
    node.components[component] = { ...node.components[component], [column.name]: storedAs(this, column.kind, value) };
  }

  #setProperty(node: Node, prefab: Component | undefined, key: string, value: unknown, thing: Thing): void {
    const { components } = this.catalogue;
    const has = prefab ? [...prefab.brings] : Object.keys(node.components).filter((each) => each !== 'LevelObject');
    const [, before = '', after] = /^([^.]*)(?:\.(.*))?$/s.exec(key.trim()) ?? [];
    const whole = components.get(before);
    if (whole && !whole.relation && (after !== undefined || isRecord(value) || typeof value === 'boolean')) {
      if (value === false && after === undefined) return;
      if (!has.includes(before) && (whole.prefab || (prefab && !prefab.open))) {
        throw new LevelFault(`${prefab?.name ?? 'it'} has no ${before}, and can't gain it`);
      }
      node.components[before] ??= {};
      const members =
        after === undefined ? Object.entries(value === true ? {} : (value as object)) : [[after, value] as const];
      for (const [column, member] of members) this.#setColumn(node, before, column, member);
      return;
    }
    // A plain entity's properties may be anything, so only its layer's own columns are taken by their bare names.
    const having = (part: string) =>
      [...(components.get(part)?.columns.values() ?? [])].some(
        ({ name, derived }) => !derived && fold(name) === fold(key),
      );
    const owners = (prefab ? has : has.filter((part) => part === 'TileLayer' && key === 'z')).filter(having);
    const [owner, other] = prefab && owners.includes(prefab.name) ? [prefab.name] : owners;
    if (other)
      throw new LevelFault(
        `it could be ${owners.map((part) => `${part}.${key}`).join(' or ')}. Name it as one of those`,
      );
    if (owner) this.#setColumn(node, owner, key, value);
    if (owner || !prefab || prefab.brings.has('LevelObject')) return;
    const known = has.flatMap((part) => [...(components.get(part)?.columns.keys() ?? [])]);
    this.warnings.add(`${thing.where}: ${unknown(null, `${prefab.name} has no column`, key, new Set(known)).message}`);
  }
}
