// Small maps of the tests' own, in Tiled's and LDtk's formats.
import { PNG } from 'pngjs';

export const COLOURS = [
  [255, 0, 0],
  [0, 255, 0],
  [0, 0, 255],
  [255, 255, 0],
];

/** Four tiles of 8 pixels in a row, whose top left pixels are white. All else is magenta. */
export function tilesImage({ margin = 0, spacing = 0, extra = 0 } = {}) {
  const image = new PNG({ width: 2 * margin + 32 + 3 * spacing + extra, height: 2 * margin + 8 });
  for (let at = 0; at < image.width * image.height; at++) {
    const [x, y] = [(at % image.width) - margin, Math.floor(at / image.width) - margin];
    const inside = x >= 0 && x % (8 + spacing) < 8 && y >= 0 && y < 8 && COLOURS[Math.floor(x / (8 + spacing))];
    const colour = !inside ? [255, 0, 255] : x % (8 + spacing) === 0 && y === 0 ? [255, 255, 255] : inside;
    image.data.set([...colour, 255], 4 * at);
  }
  return PNG.sync.write(image);
}

export const tileset = (inner = '', attributes = 'firstgid="1"') =>
  `<tileset ${attributes} name="set" tilewidth="8" tileheight="8"><image source="tiles.png"/>${inner}</tileset>`;

export const tmx = (inner, attributes = 'orientation="orthogonal" width="4" height="3"') =>
  `<?xml version="1.0" encoding="UTF-8"?>\n<map ${attributes} tilewidth="8" tileheight="8">\n${inner}\n</map>\n`;

export const tileLayer = (name, cells, inner = '', attributes = '') =>
  `<layer name="${name}" width="4" height="3" ${attributes}>${inner}<data encoding="csv">${cells}</data></layer>`;

export const properties = (values) =>
  `<properties>${Object.entries(values)
    .map(([name, value]) => {
      const [type, text] = Array.isArray(value) ? value : [{ boolean: 'bool', number: 'float' }[typeof value], value];
      return `<property name="${name}" ${type ? `type="${type}"` : ''} value="${text}"/>`;
    })
    .join('')}</properties>`;

export const ldtkLayer = (name, type, more) => ({
  __identifier: name,
  __type: type,
  __cWid: 4,
  __cHei: 3,
  __gridSize: 8,
  __opacity: 1,
  __pxTotalOffsetX: 0,
  __pxTotalOffsetY: 0,
  layerDefUid: 1,
  ...more,
});

export const ldtkLevel = (name, layerInstances, more) => ({
  identifier: name,
  iid: `iid-${name}`,
  worldX: 0,
  worldY: 0,
  pxWid: 32,
  pxHei: 24,
  __bgColor: '#102030',
  layerInstances,
  ...more,
});

export const ldtk = (levels, more) =>
  JSON.stringify({
    worldLayout: 'Free',
    levels,
    defs: {
      layers: [
        {
          uid: 1,
          intGridValues: ['dirt', 'ladder', 'one_way'].map((identifier, at) => ({
            value: at + 1,
            identifier,
            color: '#808080',
          })),
        },
      ],
      entities: [{ uid: 2 }],
      tilesets: [{ uid: 3, identifier: 'set', relPath: 'tiles.png', pxWid: 32, pxHei: 8, tileGridSize: 8 }],
    },
    ...more,
  });
