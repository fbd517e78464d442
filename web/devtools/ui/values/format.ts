// From values to text that parseValue() reads back exactly.
import { shortestSingle } from '../../../runtime/scenes/stored';
import { formatEntity } from '../../../protocol/entity-text';
import { kindOf, type Description } from './kinds';

/** The shortest text that reads back as the same float of `size` bytes. */
export function formatFloat(value: number, size: number): string {
  return Object.is(value, -0) ? '-0' : String(size === 4 ? shortestSingle(value) : value);
}

export function formatColor(value: number): string {
  return `#${value.toString(16).padStart(8, '0')}`;
}

function formatPart(description: Description, kindName: string | undefined, value: unknown): string {
  if (value === null || value === undefined) return 'null';
  const { form, size, element, fields = [] } = kindOf(description, kindName);
  switch (form) {
    case 'float':
      return formatFloat(value as number, size);
    case 'color':
      return formatColor(value as number);
    case 'entity':
      return formatEntity(value as number);
    case 'pointer':
      return `0x${(value as number).toString(16)}`;
    case 'string':
      return JSON.stringify(value);
    case 'enum':
    case 'table':
      // A row that a game adds as it runs may have any name.
      return /^(?!null$)\w+$/.test(value as string) ? (value as string) : JSON.stringify(value);
    case 'object':
    case 'scratch':
      return `<${kindName ?? ''}>`;
    case 'nullable':
      return formatPart(description, element, value);
    case 'array':
      return `[${Array.from(value as unknown[], (item) => formatPart(description, element, item)).join(', ')}]`;
    case 'struct': {
      const members = value as Record<string, unknown>;
      return `{${fields.map(({ name, kind }) => `${name}: ${formatPart(description, kind, members[name])}`).join(', ')}}`;
    }
    case 'bytes':
      return `0x${Array.from(value as Uint8Array, (byte) => byte.toString(16).padStart(2, '0')).join('')}`;
    default:
      return (value as boolean | number | bigint).toString();
  }
}

/** A string or a name is given as it is. Inside another value, a string is quoted. */
export function formatValue(description: Description, kindName: string, value: unknown): string {
  const bare = typeof value === 'string' && kindOf(description, kindName).form !== 'nullable';
  return bare ? value : formatPart(description, kindName, value);
}
