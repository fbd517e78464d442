// Rewrites a recording's acts for the build that plays them, whose numbers and layouts may differ.
import { STOA_RING_BYTES } from '../../protocol/constants';
import { PlanWriter } from '../scenes/plan-writer';
import { readActs, type ActWriter, type MessageAct } from './acts';
import { readPayload, type Dictionary, type Match } from './dictionary';
import { translatePlan } from './plans';

type Args = Record<string, unknown>;
type Renumber = (args: Args, dictionary: Dictionary) => Args;

/** Well within what the simulation takes of a journal at once. */
const PIECE_BYTES = STOA_RING_BYTES / 2;
/** Each command that takes a plan, with the one that brings its pieces. */
const PIECE_COMMANDS = new Map([
  ['stoaShipDefine', 'stoaShipPiece'],
  ['stoaSceneDefine', 'stoaScenePiece'],
  ['stoaSceneLoad', 'stoaScenePiece'],
]);
const BRINGS_PIECE = new Set(PIECE_COMMANDS.values());

const action: Renumber = (args, names) => ({ action: names.match('actions', Number(args.action)).index });
const asset: Renumber = (args, names) => ({ asset: names.asset(Number(args.asset)) });
const component: Renumber = (args, names) => ({ component: names.match('components', Number(args.component)).index });

const set: Renumber = (args, names) => {
  const { name, index, from, to, alike } = names.match('columns', Number(args.column));
  const value = args.value as Uint8Array;
  return { column: index, value: alike ? value : names.write(to, readPayload(from, value), name) };
};

const spawn: Renumber = ({ prefab, count, components }, names) => {
  const renumber = (index: unknown) => names.match('components', Number(index)).index;
  const listed = (components as unknown[]).slice(0, Number(count)).map(renumber);
  const length = names.to.legend.kinds.stoa_component_indices?.length ?? 0;
  return {
    prefab: Number(prefab) < 0 ? prefab : renumber(prefab),
    components: Array.from({ length }, (_, index) => listed[index] ?? 0),
  };
};

/** Every built-in command that is recorded and has an index among its arguments, with the arguments that change. */
const RENUMBERED = new Map<string, Renumber>(
  Object.entries({
    stoaAction: action,
    stoaBind: action,
    stoaAssetFrame: asset,
    stoaAssetIn: asset,
    stoaModel: asset,
    stoaModelClip: asset,
    stoaAdd: component,
    stoaRemove: component,
    stoaRelate: component,
    stoaSet: set,
    stoaSpawn: spawn,
  }),
);

/** Hears each message as the playing build will get it. */
export type Listener = (name: string, read: () => Args) => void;

class Translation {
  readonly #dictionary: Dictionary;
  readonly #out: ActWriter;
  readonly #listener: Listener;
  /** A plan is held back until it is whole, since it can change in length. */
  readonly #gathered = new Map<string, { readonly command: Match; readonly plan: PlanWriter }>();

  constructor(dictionary: Dictionary, out: ActWriter, listener: Listener) {
    this.#dictionary = dictionary;
    this.#out = out;
    this.#listener = listener;
  }

  message({ act, topic, payload }: MessageAct): void {
    const command = this.#dictionary.match('commands', topic);
    const { name } = command;
    const [renumber, pieces] = [RENUMBERED.get(name), PIECE_COMMANDS.get(name)];
    if (command.alike && !renumber && !pieces && !BRINGS_PIECE.has(name)) {
      this.#send(act, command, payload);
      return;
    }
    const args = readPayload(command.from, payload) as Args;
    if (BRINGS_PIECE.has(name)) {
      if (args.at === 0) this.#gathered.set(name, { command, plan: new PlanWriter() });
      this.#gathered.get(name)?.plan.append(args.piece as Uint8Array);
      return;
    }
    this.#write(act, command, {
      ...args,
      ...(pieces ? this.#sendPlan(act, pieces, args) : renumber?.(args, this.#dictionary)),
    });
  }

  #sendPlan(act: number, pieces: string, { what, total }: Args): Args {
    const gathered = this.#gathered.get(pieces);
    this.#gathered.delete(pieces);
    // With a piece missing, the command fails as it did.
    if (!gathered || gathered.plan.bytes.length !== total) return {};
    const plan = what === 'asset' ? gathered.plan.bytes : translatePlan(this.#dictionary, gathered.plan.bytes);
    for (let start = 0; start < plan.length; start += PIECE_BYTES) {
      const piece = plan.subarray(start, start + PIECE_BYTES);
      this.#write(act, gathered.command, { at: start, total: plan.length, piece });
    }
    return { total: plan.length };
  }

  #write(act: number, command: Match, args: Args): void {
    this.#send(act, command, this.#dictionary.write(command.to, args, command.name));
  }

  #send(act: number, { name, index, to }: Match, payload: Uint8Array): void {
    this.#listener(name, () => readPayload(to, payload) as Args);
    this.#out.message(act, index, payload);
  }
}

/** Throws a MismatchError if the game lacks something that the acts use. Any other error means they are damaged. */
export function translate(acts: Uint8Array, dictionary: Dictionary, out: ActWriter, listener: Listener): void {
  const translation = new Translation(dictionary, out, listener);
  let done = 0;
  readActs(acts, (message) => {
    out.copy(acts.subarray(done, message.start));
    done = message.end;
    translation.message(message);
  });
  out.copy(acts.subarray(done));
}
