// Typed events. Listeners run before the call that sent the event returns.
import type { Codec } from './codec';
import { codecAt } from './codecs';
import { claim, declare, findInC, INFO, infoOf, type Declaration, type Info } from './declarations';
import { attachmentOf, entityOrNull, handleOf, type Attached, type Entity } from './entity';
import { declareStruct, encoded } from './fields';
import {
  stoa_audience,
  stoa_behaviour,
  stoa_component,
  stoa_event,
  stoa_heard,
  stoa_listener,
  stoa_scene,
  STOA_SORT_EVENT,
  stoa_system,
  STOA_TAKES_TWO,
} from './native/abi';
import { Callbacks } from './native/callbacks';
import { checkOptions } from './native/errors';
import type { Layout } from './native/layout';
import { allocate, c, getU32, itemsAt, pointers, scoped } from './native/memory';
import { newStruct, readMember, readStruct, writeStruct } from './native/structs';
import { SceneLoad } from './scene-load';
import type { AnyBehaviour, AnyComponent, Fields, NoFields, Inputs, Values } from './values';
import { world, type World } from './world';

/** An event. Its calls return false if a listener stopped it. Members that are left out have their defaults. */
export interface Event<Of extends Fields = Fields> {
  readonly [INFO]: Info<'event'> & { readonly codec: Codec };
  /** Tells the whole game, or only one scene, or only the entities of one component or prefab. */
  emit(payload?: Inputs<Of>, audience?: SceneLoad | AnyComponent): boolean;
  /** Tells one entity, then each of its ancestors, then its scene and the game. */
  send(entity: Entity, payload?: Inputs<Of>): boolean;
}

/** Where an event is being heard. */
export interface Heard {
  /** The entity that it was sent to, if any. */
  readonly target: Entity | null;
  /** Keeps any further listener from hearing it. */
  readonly stop: () => void;
  /** The running game. */
  readonly world: World;
}

/** Where an entity is hearing an event. */
export interface HeardBy extends Heard {
  /** The one whose component, prefab or behaviour is listening. */
  readonly entity: Entity;
}

function eventOf<Of extends Fields>(declared: Info<'event'>): Event<Of> {
  const codec = codecAt(readMember(stoa_event, declared.address, 'payload'));
  const dispatch = (payload: object, audience: Partial<stoa_audience>) =>
    scoped((at) =>
      c.stoa_dispatch(at, declared.address, encoded(codec, payload, declared.name), newStruct(stoa_audience, audience)),
    ) !== 0;
  return {
    [INFO]: Object.assign(declared, { codec }),
    emit(payload = {}, audience) {
      if (audience instanceof SceneLoad) return dispatch(payload, { scene: audience.id });
      return dispatch(payload, { component: audience && infoOf(audience, 'component', 'prefab').address });
    },
    // No entity at all would mean the whole game.
    send: (entity, payload = {}) => handleOf(entity) !== 0n && dispatch(payload, { entity: entity.id }),
  };
}

/** Declares an event: `event('Hit', { amount: i32(1) })`. With `toPage`, it also arrives at the page's `game.on()`. */
export function event<Of extends Fields = NoFields>(
  name: string,
  payload?: Of,
  options: { readonly toPage?: boolean } = {},
): Event<Of> {
  checkOptions(name, options, 'toPage');
  return eventOf(
    declare('event', name, (title) =>
      writeStruct(stoa_event, findInC(STOA_SORT_EVENT, name) || allocate(stoa_event.size), {
        name: title,
        payload: declareStruct(name, payload ?? {}).address,
        to_page: options.toPage,
      }),
    ),
  );
}

/** One of the engine's own. Naming the bundle that it is `from` keeps that in the game. */
export function engineEvent<Of extends Fields>(name: string, from?: Declaration<'bundle'>): Event<Of> {
  claim(from, 'bundle');
  return eventOf({ sort: 'event', name, address: findInC(STOA_SORT_EVENT, name) });
}

type Body = (payload: never, heard: never) => unknown;

function declareListener(event: Event, body: Body, behaviour?: AnyBehaviour): Info<'listener'> {
  const { name, address, codec } = infoOf(event, 'event');
  return declare('listener', name, () => {
    const callbacks = new Callbacks(`a listener of ${name}`);
    const hear = callbacks.add(STOA_TAKES_TWO, body, (_, it, payload) => {
      const { target, self, actor } = readStruct(stoa_heard, it);
      const entity = entityOrNull(self);
      const attached = behaviour && entity && attachmentOf(entity, behaviour);
      let stopped = false as boolean;
      const { options, state } = attached ?? {};
      const heard = { entity, target: entityOrNull(target), world, options, state, stop: () => (stopped = true) };
      const call = (given: unknown) => body(given as never, heard as never);
      if (attached) attached.during(actor, call, codec.read(payload));
      else call(codec.read(payload));
      if (stopped) writeStruct(stoa_heard, it, { stop: true });
    });
    return newStruct(stoa_listener, { event: address, hear, user: callbacks.user });
  });
}

const OWNERS: Record<string, Layout<{ listeners: number }>> = {
  component: stoa_component,
  prefab: stoa_component,
  behaviour: stoa_behaviour,
  scene: stoa_scene,
  system: stoa_system,
};

/** Has the game listen: `on(WaveCleared, ({ wave }) => …)`. Like any declaration, it goes at the top level. */
export function on<Of extends Fields>(event: Event<Of>, body: (payload: Values<Of>, heard: Heard) => unknown): void;
/** Has each entity of a component or prefab listen: `on(Orc, Hit, ({ amount }, { entity }) => …)`. */
export function on<Of extends Fields>(
  owner: AnyComponent,
  event: Event<Of>,
  body: (payload: Values<Of>, heard: HeardBy) => unknown,
): void;
/** Has a behaviour listen. */
export function on<Of extends Fields, Options extends Fields, State extends Fields>(
  owner: AnyBehaviour<Options, State>,
  event: Event<Of>,
  body: (payload: Values<Of>, heard: HeardBy & Attached<Options, State>) => unknown,
): void;
/** Has each load of a scene listen, or a system while it is on. */
export function on<Of extends Fields>(
  owner: Declaration<'scene' | 'system'>,
  event: Event<Of>,
  body: (payload: Values<Of>, heard: Heard) => unknown,
): void;
export function on(owner: Declaration, event: Event | Body, body?: Body): void {
  if (!body) {
    declareListener(owner as Event, event as Body);
    return;
  }
  const { sort, address } = infoOf(owner, 'component', 'prefab', 'behaviour', 'scene', 'system');
  const listener = declareListener(event as Event, body, sort === 'behaviour' ? (owner as AnyBehaviour) : undefined);
  const layout = OWNERS[sort] as Layout<{ listeners: number }>;
  const earlier = itemsAt(readMember(layout, address, 'listeners')).map(getU32);
  writeStruct(layout, address, { listeners: pointers([...earlier, listener.address]) });
  listener.listed = true;
}
