// three.js and its controls, from the 3D game that the panel inspects. The panel's own script has none of it.
import { signal, type Signal } from '@preact/signals';
import type * as THREE from 'three';
import type * as Controls from '../../runtime/3d/controls';
import type { Three } from '../../runtime/3d/types';
import type { Panel } from '../ui/context';

const SPACE = Symbol('space');

export type Space = typeof Controls & {
  readonly three: typeof THREE;
  readonly scene: Three['scene'];
  /** The first view's, as it was last drawn. */
  readonly drawn: () => THREE.PerspectiveCamera | THREE.OrthographicCamera;
};

/** Null in a 2D game, and until the controls are in. */
export function spaceOf(panel: Panel): Signal<Space | null> {
  return panel.state(SPACE, ({ game: { three }, load3d }) => {
    const space = signal<Space | null>(null);
    if (!three) return space;
    void panel.attempt(async () => {
      const controls = (await load3d(true)) as typeof Controls;
      const drawn = () => three.camera as THREE.PerspectiveCamera;
      space.value = { ...controls, three: three.module as typeof THREE, scene: three.scene, drawn };
    });
    return space;
  });
}
