import { STOA_WORLD_SCENE } from './constants';
import type { ViewInfo } from './geometry-types';

/** As stoa_view_shows(). */
export function viewShows(view: ViewInfo, scene: number, hasCamera: (scene: number) => boolean): boolean {
  return view.scene === 0 || view.scene === scene || (view.scene === STOA_WORLD_SCENE && !hasCamera(scene));
}
