import { defineElement } from '../element/element';

export type * from '../element/types';
export type * from '../sim/description';
export { StoaError } from './errors';
export type * from './geometry/types';
export type * from './input/types';
export type { PanelControls } from './panel-types';
export { start } from './start';
export type * from './types';

defineElement();
