export type * from '../sim/description';
export { StoaError } from './errors';
export { start } from './start';
export type * from './types';
