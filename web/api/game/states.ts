import { codecAt } from './codecs';
import { claim, declare, findInC, INFO, type Declaration, type Info } from './declarations';
import { declareStruct } from './fields';
import { STOA_SORT_KIND } from './native/abi';
import { c, running } from './native/memory';
import type { Fields, State } from './values';
import { plainPlace, viewOf } from './views';

function stateOf<Of extends Fields>(declared: Info<'state'>): State<Of> {
  const info = Object.assign(declared, { codec: codecAt(declared.address) });
  const place = plainPlace(() => c.stoa_state_in(running(), info.address, 0));
  return viewOf(info.codec, place, 0, info.name, { [INFO]: { value: info } }) as State<Of>;
}

/**
 * Declares values that belong to no entity, and takes the place of a module's variables:
 * `const Score = state('Score', { points: i32 })`, and then `Score.points += 1`. It is the whole game's, unless a
 * scene, a system or a prefab has it as its `state`.
 */
export function state<Of extends Fields>(name: string, fields: Of): State<Of> {
  return stateOf(declare('state', name, () => declareStruct(name, fields).address));
}

/** One of the engine's own. Naming the bundle that it is `from` keeps that in the game. */
export function engineState<Of extends Fields>(name: string, from?: Declaration<'bundle'>): State<Of> {
  claim(from, 'bundle');
  return stateOf({ sort: 'state', name, address: findInC(STOA_SORT_KIND, name) });
}
