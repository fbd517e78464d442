// The flock's starling and hawk, which face along z.
import type { Node } from '@gltf-transform/core';
import { Euler, Quaternion } from 'three';
import { Glb, Surface, type Corner } from './glb';

const MILLIMETRE = 0.001;

/** Two triangles, since there are so many. */
export function starling(): Promise<Uint8Array> {
  const surface = new Surface();
  const [beak, tail] = [surface.corner([0, 0, 0.48], 0x2c2733), surface.corner([0, 0, -0.3], 0x2c2733)];
  for (const side of [-1, 1]) surface.indices.push(beak, surface.corner([0.72 * side, 0.46, -0.28], 0x453a44), tail);
  const glb = new Glb();
  glb.add(surface, MILLIMETRE);
  return glb.write();
}

const COLOURS = {
  back: 0x7a4c2c,
  wing: 0x92603a,
  bar: 0xd2ab7a,
  tip: 0x3d2a22,
  belly: 0xe6d3b4,
  tail: 0xb4552a,
  beak: 0xe8b93c,
};

function body(): Surface {
  const surface = new Surface();
  const ring = (z: number, radius: number, y = 0) =>
    [0, 1, 2, 3, 4, 5].map((at): Corner => [
      radius * Math.sin((at * Math.PI) / 3),
      y + radius * Math.cos((at * Math.PI) / 3),
      z,
    ]);
  const rings = [
    ring(0.86, 0.004, -0.05),
    ring(0.74, 0.05),
    ring(0.62, 0.11, 0.02),
    ring(0.45, 0.11),
    ring(0.15, 0.19, -0.03),
    ring(-0.25, 0.14, -0.02),
    ring(-0.6, 0.05),
  ];
  rings.slice(1).forEach((to, index) => {
    const from = rings[index] as Corner[];
    for (let at = 0; at < 6; at++) {
      const colour = index === 0 ? COLOURS.beak : at === 2 || at === 3 ? COLOURS.belly : COLOURS.back;
      surface.polygon(colour, ...([from[at], to[at], to[(at + 1) % 6], from[(at + 1) % 6]] as Corner[]));
    }
  });
  const fan = [-3, -2, -1, 0, 1, 2, 3].map((at): Corner => [
    0.72 * Math.sin(at * 0.17),
    at % 2 ? 0.01 : -0.01,
    -0.4 - 0.72 * Math.cos(at * 0.17),
  ]);
  return surface.polygon(COLOURS.tail, [0, 0.04, -0.3], ...fan);
}

/** From the shoulder to the wrist. */
const arm = (side: number) =>
  new Surface()
    .polygon(
      COLOURS.wing,
      [0, 0, 0.3],
      [0.38 * side, 0.04, 0.4],
      [0.75 * side, 0, 0.42],
      [0.75 * side, 0, -0.05],
      [0, 0, -0.1],
    )
    .polygon(COLOURS.bar, [0, 0, -0.1], [0.75 * side, 0, -0.05], [0.75 * side, -0.01, -0.16], [0, -0.01, -0.2])
    .polygon(
      COLOURS.back,
      [0, -0.01, -0.2],
      [0.75 * side, -0.01, -0.16],
      [0.75 * side, -0.03, -0.32],
      [0.35 * side, -0.04, -0.4],
      [0, -0.03, -0.32],
    );

function hand(side: number): Surface {
  const surface = new Surface().polygon(
    COLOURS.wing,
    [0, 0, 0.42],
    [0.42 * side, 0, 0.36],
    [0.4 * side, 0, 0],
    [0.2 * side, -0.02, -0.24],
    [0, -0.03, -0.32],
  );
  for (let feather = 0; feather < 6; feather++) {
    const [x, z, angle] = [0.4 - 0.008 * feather ** 2, 0.36 - 0.105 * feather, 0.05 + 0.17 * feather];
    const length = 0.55 - 0.012 * (feather - 1) ** 2;
    const [tipX, tipZ] = [x + length * Math.cos(angle), z - 0.05 - length * Math.sin(angle)];
    surface.polygon(
      COLOURS.tip,
      [(x - 0.05) * side, 0, z],
      [(tipX - 0.06) * side, 0.07, tipZ + 0.05],
      [tipX * side, 0.09, tipZ],
      [(x - 0.08) * side, 0, z - 0.14],
    );
  }
  return surface;
}

/** For each clip, its seconds, and the lift and the sweep of the arm and of the hand at a phase. */
const CLIPS: Record<string, [number, (phase: number) => [number, number][]]> = {
  glide: [
    2.4,
    (phase) => [
      [0.16 + 0.04 * Math.sin(phase), 0],
      [-0.1 + 0.05 * Math.sin(phase - 1), 0.06],
    ],
  ],
  flap: [
    0.5,
    (phase) => [
      [0.15 + 0.6 * Math.sin(phase), 0],
      [-0.1 + 0.5 * Math.sin(phase - 1.1), 0.2 + 0.2 * Math.cos(phase)],
    ],
  ],
  stoop: [
    0.4,
    (phase) => [
      [0.25, 0.45],
      [-0.4 + 0.02 * Math.sin(phase), 0.75],
    ],
  ],
};
const KEYS = 12;

export function hawk(): Promise<Uint8Array> {
  const glb = new Glb();
  glb.add(body(), MILLIMETRE);
  const wings = [-1, 1].map((side) => {
    const shoulder = glb.joint(`shoulder${side}`, [0.1 * side, 0.07, 0.05]);
    const wrist = glb.joint(`wrist${side}`, [0.75 * side, 0, 0], shoulder);
    glb.add(arm(side), MILLIMETRE, shoulder);
    glb.add(hand(side), MILLIMETRE, wrist);
    return [side, [shoulder, wrist]] as [number, Node[]];
  });
  const shares = Array.from({ length: KEYS + 1 }, (_, key) => key / KEYS);
  for (const [name, [seconds, anglesAt]] of Object.entries(CLIPS)) {
    const animation = glb.document.createAnimation(name);
    const times = glb.accessor(
      'SCALAR',
      Float32Array.from(shares, (share) => share * seconds),
    );
    for (const [side, joints] of wings) {
      joints.forEach((joint, index) => {
        const turns = shares.flatMap((share) => {
          const [lift, sweep] = anglesAt(share * 2 * Math.PI)[index] as [number, number];
          return new Quaternion().setFromEuler(new Euler(0, sweep * side, lift * side, 'ZYX')).toArray();
        });
        const sampler = glb.document
          .createAnimationSampler()
          .setInput(times)
          .setOutput(glb.accessor('VEC4', Float32Array.from(turns)));
        const channel = glb.document
          .createAnimationChannel()
          .setTargetNode(joint)
          .setTargetPath('rotation')
          .setSampler(sampler);
        animation.addSampler(sampler).addChannel(channel);
      });
    }
  }
  return glb.write();
}
