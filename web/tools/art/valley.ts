// The flock's valley: a lake among wooded hills, in a ring of mountains.
import { Color, MathUtils } from 'three';
import { ImprovedNoise } from 'three/addons/math/ImprovedNoise.js';
import { Glb, Surface } from './glb';

const { smoothstep, clamp, seededRandom } = MathUtils;
const CELLS = 96;
const REACH = 1900;
/** Out to this radius the land and its trees stay under LOWEST_FLIGHT, of demos/flock/flock.h. */
const OPEN = { radius: 440, height: 17 };
const TREES = 2200;

const perlin = new ImprovedNoise();
const noise = (x: number, z: number, size: number, layer = 0) =>
  perlin.noise(x / size + 40.3, z / size + 17.7, layer + 0.5);

function heightAt(x: number, z: number): number {
  const radius = Math.hypot(x, z);
  const shore = Math.hypot((x + 30) / 1.25, (z + 70) * 0.8) + 150 * noise(x, z, 210, 1) + 40 * noise(x, z, 70, 2);
  const hills = Math.min(OPEN.height, 11 + 14 * noise(x, z, 130, 3) + 4 * noise(x, z, 45, 4));
  const ridge = (size: number, layer: number) => (1 - 2 * Math.abs(noise(x, z, size, layer))) ** 2;
  const peaks = 40 + 215 * ridge(760, 5) + 70 * ridge(270, 6) + 18 * ridge(110, 7);
  const rise = smoothstep(radius, OPEN.radius, 1350) * (1 - 0.6 * smoothstep(radius, 1650, REACH));
  return -9 + (hills + 9) * smoothstep(shore, 110, 250) + peaks * rise;
}

const woods = (x: number, z: number) => smoothstep(noise(x, z, 150, 8) + 0.4 * noise(x, z, 50, 9), -0.05, 0.2);

function colourAt(x: number, y: number, z: number): Color {
  const slope = Math.hypot(heightAt(x + 8, z) - y, heightAt(x, z + 8) - y) / 8;
  return new Color(0x7d9a45)
    .lerp(new Color(0xb7a94f), clamp(0.35 + 1.4 * noise(x, z, 85, 10), 0, 1))
    .lerp(new Color(0x3f6238), 0.85 * woods(x, z))
    .lerp(new Color(0xcdb98a), 1 - smoothstep(y, 0.5, 4))
    .lerp(new Color(0x77707a), smoothstep(y + 130 * slope, 110, 220))
    .lerp(new Color(0xf6f2f2), smoothstep(y - 45 * slope + 50 * noise(x, z, 120, 11), 185, 225));
}

function addTree(surface: Surface, x: number, y: number, z: number): void {
  const [height, turn] = [9 + 8 * seededRandom(), seededRandom() * Math.PI];
  const leaves = new Color(0x2b5236).lerp(new Color(seededRandom() < 0.14 ? 0xd08a30 : 0x5c7d36), seededRandom());
  const tip = surface.corner([x, y + height, z], leaves);
  const skirt = [0, 1, 2, 3].map((side) => {
    const angle = turn + (side * Math.PI) / 2;
    return surface.corner(
      [x + 0.3 * height * Math.sin(angle), y - 1, z + 0.3 * height * Math.cos(angle)],
      leaves.clone().multiplyScalar(0.6),
    );
  });
  skirt.forEach((corner, side) => surface.indices.push(tip, corner, skirt[(side + 1) % 4] as number));
}

export function valley(): Promise<Uint8Array> {
  const surface = new Surface();
  seededRandom(7);
  // The cells grow towards the edge.
  const along = (cell: number) => {
    const share = ((cell + 0.7 * seededRandom() - 0.35) / CELLS) * 2 - 1;
    return REACH * share * (0.42 + 0.58 * share * share);
  };
  for (let row = 0; row <= CELLS; row++) {
    for (let column = 0; column <= CELLS; column++) {
      const [x, z] = [along(column), along(row)];
      const y = heightAt(x, z);
      const at = surface.corner([x, y, z], colourAt(x, y, z));
      const above = at - CELLS - 1;
      if (row && column) surface.indices.push(above - 1, at - 1, above, above, at - 1, at);
    }
  }
  for (let planted = 0; planted < TREES;) {
    const [radius, angle] = [760 * seededRandom() ** 0.7, seededRandom() * 2 * Math.PI];
    const [x, z] = [radius * Math.sin(angle), radius * Math.cos(angle)];
    const y = heightAt(x, z);
    if (y < 3 || y > 90 || seededRandom() > woods(x, z) + 0.02) continue;
    addTree(surface, x, y, z);
    planted++;
  }
  const glb = new Glb().oneSided();
  glb.add(surface, 1 / 16);
  return glb.write();
}
