// The C API and the CMake functions, as a surface.
import type { Entry, Macro, Node } from './compiler';
import { descriptorReader } from './descriptors';

const isPublic = ({ name = '' }: { name?: string }) => /^stoa_.*[^_]$/i.test(name);
const childrenOf = (node: Node, kind: string) => (node.inner ?? []).filter((child) => child.kind === kind);
const typeOf = (node: Node) => (node.type?.qualType ?? '').replaceAll('_Bool', 'bool');
const declaration = (type: string, name = '') => (type.endsWith('*') ? type + name : `${type} ${name}`);

/** Parameters keep their names, so that swapping two of one type shows. */
function signatureOf(node: Node): string {
  const parameters = childrenOf(node, 'ParmVarDecl').map((one) => declaration(typeOf(one), one.name));
  const [result = ''] = typeOf(node).split('(');
  return `${result}(${[...parameters, ...(node.variadic ? ['...'] : [])].join(', ')})`;
}

export function enumerators(node: Node): [name: string, value: number][] {
  let value = -1;
  return childrenOf(node, 'EnumConstantDecl').map((constant) => {
    const given = constant.inner?.find(({ kind }) => kind !== 'FullComment');
    value = given ? Number(given.value ?? given.inner?.[0]?.value) : value + 1;
    return [constant.name ?? '', value];
  });
}

function enumPromises(node: Node): string[] {
  return enumerators(node).flatMap(([name, value]) => {
    // Errors travel by name, and a count grows with its list.
    const shape = name.startsWith('STOA_ERROR_') ? 'error code' : name.endsWith('_COUNT') ? 'count' : String(value);
    return isPublic({ name }) ? [`${name}: ${shape}`] : [];
  });
}

function promisesOf(node: Node): string[] {
  if (node.kind === 'EnumDecl') return enumPromises(node);
  if (!isPublic(node)) return [];
  const { name = '' } = node;
  if (node.kind === 'FunctionDecl') return [`${name}(): ${signatureOf(node)}`];
  if (node.kind !== 'RecordDecl') return [`${name}: ${typeOf(node)}`];
  return childrenOf(node, 'FieldDecl')
    .filter((member) => !member.name?.endsWith('_'))
    .map((member, index) => `${name}.${member.name ?? ''}: member ${String(index + 1)}, ${typeOf(member)}`);
}

function macroPromise({ name, parameters, body }: Macro): string {
  return parameters ? `${name}(): macro ${parameters.replaceAll(',', ', ')}` : `${name}: macro ${body}`.trim();
}

function cmakePromises(cmake: string): string[] {
  return [...cmake.matchAll(/^function\((stoa_\w+) ?(.*?)\)(.*?)^endfunction/gms)].flatMap(
    ([, name = '', first, body]) => {
      const lists = /cmake_parse_arguments\(PARSE_ARGV \d+ \w+\s+"(.*?)"\s+"(.*?)"\s+"(.*?)"/.exec(body ?? '') ?? [];
      const keywords = ['option', 'one value', 'list'].flatMap((shape, index) =>
        (lists[index + 1]?.match(/\w+/g) ?? []).map((keyword) => `${name}(${keyword}): ${shape}`),
      );
      return [`${name}(): CMake function (${first ?? ''})`, ...keywords];
    },
  );
}

/**
 * A type or enumeration that the manual shows is promised whole. Of a struct that only a macro names, the members that
 * the manual uses are promised, but not their order.
 */
function promised(lines: string[], shown: Set<string>, header = ''): string[] {
  const isShown = (line: string) => shown.has(/^(?:[a-z]+ |STOA_ERROR_)?(\w+)/.exec(line)?.[1] ?? '');
  if (lines.some(isShown)) return lines;
  // No macro names the structs of these.
  if (header === 'host.h' || header === 'layers.h') return [];
  return lines
    .filter((line) => shown.has(/^stoa_\w+(\.\w+)/.exec(line)?.[1] ?? ''))
    .map((line) => line.replace(/member \d+, /, ''));
}

/** The surface of the headers, and of emscripten.cmake's text. A name that moves to another entry is gone from its own. */
export function cSurface(entries: Entry[], cmake: string, shown: Set<string>): string {
  const descriptorPromises = descriptorReader(entries.flatMap((entry) => entry.declarations));
  const ofDeclaration = (node: Node) => {
    if (!node.loc?.expansionLoc) return promisesOf(node);
    return node.kind === 'VarDecl' && !node.name?.endsWith('_') ? descriptorPromises(node) : [];
  };
  // The constants of an enumeration with no name are unrelated.
  const groupsOf = (node: Node) =>
    node.kind === 'EnumDecl' && !node.name ? ofDeclaration(node).map((line) => [line]) : [ofDeclaration(node)];
  const groups = entries.map(({ header, declarations, macros }) => ({
    header,
    all: [...declarations.flatMap(groupsOf), ...macros.filter(isPublic).map((macro) => [macroPromise(macro)])],
  }));
  // The kind of a promised column or member, such as Blend, goes with it.
  const direct = groups.flatMap(({ all }) => all.flatMap((lines) => promised(lines, shown)));
  const kinds = direct.flatMap((line) => /^[A-Z]\w*\.\w+: (?:member \d+, )?([A-Z]\w*)/.exec(line)?.[1] ?? []);
  const names = new Set([...shown, ...kinds]);
  const sections = groups.map(({ header, all }) =>
    all.flatMap((lines) => promised(lines, names, header)).map((line) => `${header} ${line}`),
  );
  const functions = cmakePromises(cmake).filter((line) => promised([line], shown).length > 0);
  const title = ['# What the C API promises. `npm run make -- reference` writes this.'];
  return [title, ...sections, functions].map((lines) => `${lines.join('\n')}\n`).join('\n');
}
