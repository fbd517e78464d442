// Gives Tiled's XML the shape of its JSON. Numbers stay text, which schema.ts reads either way.
import { parseXml, XmlElement } from '@rgrove/parse-xml';
import { parseJson } from '../levels/fault';

type Json = Record<string, unknown>;

const LAYERS = new Map([
  ['layer', 'tilelayer'],
  ['objectgroup', 'objectgroup'],
  ['imagelayer', 'imagelayer'],
  ['group', 'group'],
]);
const LISTS = new Map([
  ['map tileset', 'tilesets'],
  ['tileset tile', 'tiles'],
  ['objectgroup object', 'objects'],
]);

const elementsOf = ({ children }: XmlElement) => children.filter((child) => child instanceof XmlElement);

function valueOf(property: XmlElement): unknown {
  const { type, value = property.text } = property.attributes;
  const inner = elementsOf(property);
  if (type === 'list') return inner.map((item) => ({ type: item.attributes.type, value: valueOf(item) }));
  if (type === 'class')
    return Object.fromEntries(inner.flatMap(elementsOf).map((each) => [each.attributes.name, valueOf(each)]));
  if (type === 'bool') return value === 'true' || value === '1';
  return ['int', 'float', 'object'].includes(type ?? '') && Number.isFinite(Number(value)) ? Number(value) : value;
}

function cellsOf(holder: XmlElement, encoding: string | undefined): unknown {
  return encoding ? holder.text : elementsOf(holder).map(({ attributes }) => Number(attributes.gid ?? 0));
}

function partsOf(child: XmlElement): Json {
  const { name, attributes } = child;
  const inner = elementsOf(child);
  switch (name) {
    case 'properties':
      return { properties: inner.map((each) => ({ ...each.attributes, value: valueOf(each) })) };
    case 'image':
      return { image: attributes.source ?? (inner.length > 0 ? null : ''), transparentcolor: attributes.trans };
    case 'data': {
      const chunks = inner.filter((each) => each.name === 'chunk');
      if (chunks.length === 0) return { ...attributes, data: cellsOf(child, attributes.encoding) };
      return {
        ...attributes,
        chunks: chunks.map((each) => ({ ...each.attributes, data: cellsOf(each, attributes.encoding) })),
      };
    }
    case 'animation':
      return { animation: inner.map((each) => each.attributes) };
    case 'polygon':
    case 'polyline':
      return {
        [name]: (attributes.points?.match(/\S+/g) ?? []).map((pair) => ({
          x: pair.split(',')[0],
          y: pair.split(',')[1],
        })),
      };
    case 'ellipse':
    case 'capsule':
    case 'point':
      return { [name]: true };
    case 'text':
      return { text: { ...attributes, text: child.text } };
    default:
      return { [name]: convert(child) };
  }
}

function convert(element: XmlElement): Json {
  const json: Json = { ...element.attributes };
  const append = (key: string, item: Json) => ((json[key] ??= []) as Json[]).push(item);
  for (const child of elementsOf(element)) {
    const [type, list] = [LAYERS.get(child.name), LISTS.get(`${element.name} ${child.name}`)];
    if (type && element.name !== 'tile') append('layers', { ...convert(child), type });
    else if (list) append(list, convert(child));
    else Object.assign(json, partsOf(child));
  }
  return json;
}

/** A map, a tileset or a template, in either form. */
export function parseTiled(text: string): unknown {
  if (!text.trimStart().startsWith('<')) return parseJson(text);
  const root = parseXml(text.trimStart()).root as XmlElement;
  return { ...convert(root), type: root.name };
}
