// The TypeScript types of the engine's components, states and events.
import type { Node } from './compiler';
import { enumerators } from './surface';

const BUILT_IN = /^(bool|[uif]\d+|entity|color|string|bytes|asset)$/;

const fieldsOf = ({ inner = [] }: Node) => inner.filter(({ kind }) => kind === 'FieldDecl');
const kindIn = (field: Node | undefined) => /stoa_cell_(\w+)/.exec(field?.type?.qualType ?? '')?.[1] ?? '';
const recordsIn = (node: Node | undefined) => (node?.inner ?? []).filter(({ kind }) => kind === 'RecordDecl');

/** A module that has the fields of each of `names`, from the declarations that the macros left in `nodes`. */
export function engineTypes(nodes: Node[], names: Set<string>): string {
  const values = nodes.filter(({ kind }) => kind === 'EnumDecl').flatMap(enumerators);
  const struct = (name: string) => nodes.find((node) => node.kind === 'RecordDecl' && node.name === name);

  function typeOf(kind: string): string {
    if (BUILT_IN.test(kind)) return `typeof kinds.${kind}`;
    if (struct(kind)) return `kinds.Struct<${fields(kind)}>`;
    const alias = nodes.find((node) => node.kind === 'TypedefDecl' && node.name === kind);
    if (alias?.type?.qualType.endsWith(']')) return `kinds.Kind<ValueOf<${typeOf(kindIn(alias))}>[]>`;
    if (kindIn(alias)) return typeOf(kindIn(alias));
    if (alias?.type?.qualType === 'uint16_t') return 'typeof kinds.asset';
    const members = values.flatMap(([name]) => (name.startsWith(`${kind}_`) ? `'${name.slice(kind.length + 1)}'` : []));
    return `kinds.Enumeration<${members.join(' | ')}>`;
  }

  function fields(name: string): string {
    // A component is a union around a struct that has, for each column, a union and then a member of that type.
    const columns = recordsIn(nodes[nodes.findIndex((node) => node.name === `stoa_columns_${name}`) - 1])[0];
    const own = struct(name);
    const members = own
      ? fieldsOf(own).map((field) => [field.name, kindIn(field)])
      : recordsIn(columns).map((union, at) => [fieldsOf(columns as Node)[at]?.name, kindIn(fieldsOf(union)[1])]);
    if (members.length === 0) return 'NoFields';
    return `{ ${members.map(([key = '', kind = '']) => `${key}: ${typeOf(kind.replace('_Bool', 'bool'))}`).join('; ')} }`;
  }

  const types = [...names].sort().map((name) => `export type ${name} = ${fields(name)};\n`);
  return `import type * as kinds from '../kinds';\nimport type { NoFields, ValueOf } from '../values';\n\n${types.join('')}`;
}
