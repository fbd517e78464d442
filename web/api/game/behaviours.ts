// Behaviours: logic that is attached to one entity.
import { declare, INFO } from './declarations';
import { attachmentOf, entityAt, type Attached, type Entity } from './entity';
import { structOrNone } from './fields';
import { stoa_actor, stoa_behaviour, STOA_TAKES_ONE } from './native/abi';
import { Callbacks } from './native/callbacks';
import { checkOptions } from './native/errors';
import { newStruct } from './native/structs';
import type { Behaviour, Fields, NoFields } from './values';
import { world, type World } from './world';

/** What a behaviour's hook is given. */
export interface Actor<Options extends Fields, State extends Fields> extends Attached<Options, State> {
  /** The one that it is attached to. */
  readonly entity: Entity;
  /** The length of a step, in seconds. */
  readonly dt: number;
  /** The running game. */
  readonly world: World;
}

/** What a behaviour has. */
export interface BehaviourOptions<Options extends Fields, State extends Fields> {
  /** What it is given when it is attached. */
  readonly options?: Options;
  /** What it remembers. */
  readonly state?: State;
  /** As it is attached. */
  readonly onMount?: (actor: Actor<Options, State>) => unknown;
  /** In each step, before the game's systems, in the order of attachment. */
  readonly onStep?: (actor: Actor<Options, State>) => unknown;
  /** As it is removed, or its entity is destroyed. */
  readonly onUnmount?: (actor: Actor<Options, State>) => unknown;
}

/**
 * Declares a behaviour. For crowds, a system is faster.
 *
 *     const Spin = behaviour('Spin', {
 *       options: { speed: f32(2) },
 *       onStep: ({ entity, options, dt }) => (entity.rotation += options.speed * dt),
 *     });
 */
export function behaviour<Options extends Fields = NoFields, State extends Fields = NoFields>(
  name: string,
  given: BehaviourOptions<Options, State>,
): Behaviour<Options, State> {
  checkOptions(name, given, 'options state onMount onStep onUnmount');
  const codecs = {
    options: structOrNone(`${name}_options`, given.options),
    state: structOrNone(`${name}_state`, given.state),
  };
  const callbacks = new Callbacks(name);
  const hook = (body: (typeof given)['onStep']) =>
    callbacks.add(STOA_TAKES_ONE, body, (run, actor) => {
      const entity = entityAt(actor + stoa_actor.members.entity[0]);
      const attached = attachmentOf(entity, declaration);
      const { options, state } = attached;
      attached.during(actor, run, { entity, options, state, dt: world.dt, world } as Actor<Options, State>);
    });
  const declared = declare('behaviour', name, (title) =>
    newStruct(stoa_behaviour, {
      name: title,
      options: codecs.options?.address,
      state: codecs.state?.address,
      on_mount: hook(given.onMount),
      on_step: hook(given.onStep),
      on_unmount: hook(given.onUnmount),
      user: callbacks.user,
    }),
  );
  const info = Object.assign(declared, codecs);
  const declaration: Behaviour<Options, State> = Object.assign((values: object) => ({ values, [INFO]: info }), {
    [INFO]: info,
  });
  return declaration;
}
