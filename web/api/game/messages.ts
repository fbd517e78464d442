// Talking with the page: commands come in, and channels go out with each snapshot.
import { codecAt } from './codecs';
import { declare, findInC, INFO, infoOf, type Declaration } from './declarations';
import { checkSame, encoded, structOrNone } from './fields';
import type { Kind } from './kinds';
import { stoa_channel, stoa_command, STOA_SORT_CHANNEL, STOA_TAKES_ONE } from './native/abi';
import { Callbacks } from './native/callbacks';
import { checkOptions } from './native/errors';
import { c, mark, release, running } from './native/memory';
import { newStruct, readMember } from './native/structs';
import type { Fields, Input, Values } from './values';
import { world, type World } from './world';

/** Something that the page can ask for, once `game()` lists it. */
export type Command = Declaration<'command'>;

/** What a command may have besides its arguments. */
export interface CommandOptions<Result> {
  /** The kind of what the body returns, which the page's call resolves with. */
  readonly result?: Kind<Result, unknown>;
  /** It only answers a question, and changes nothing. It is not recorded, and works during a replay. */
  readonly passive?: boolean;
}

/** Declares a command: `command('hurt', { target: entity, amount: i32(1) }, (world, { target, amount }) => …)`. */
export function command<Args extends Fields, Result = unknown>(
  name: string,
  args: Args,
  body: (world: World, args: Values<Args>) => unknown extends Result ? unknown : Input<NoInfer<Result>> | undefined,
  options: CommandOptions<Result> = {},
): Command {
  checkOptions(name, options, 'result passive');
  const info = declare('command', name, (title) => {
    const callbacks = new Callbacks(name);
    const codec = structOrNone(`${name}_args`, args);
    const result = options.result && infoOf(options.result, 'kind').codec;
    const run = callbacks.add(STOA_TAKES_ONE, body, (_, address) => {
      const value = body(world, (codec?.read(address) ?? {}) as Values<Args>);
      if (!result || value === undefined) return;
      c.stoa_reply_with(running(), result.address, encoded(result, value, `The result of ${name}`));
    });
    const kinds = { args: codec?.address, result: result?.address };
    return newStruct(stoa_command, { name: title, ...kinds, run, passive: options.passive, user: callbacks.user });
  });
  return { [INFO]: info };
}

/** A value that the page reads from each snapshot. It is not hashed. */
export interface Channel<Value> extends Declaration<'channel'> {
  /** Gives it a new value, in any phase. */
  show(value: Input<Value>): void;
}

/** Declares a channel: `channel('score', u32)`. */
export function channel<Value>(name: string, kind: Kind<Value, unknown>): Channel<Value> {
  const { codec } = infoOf(kind, 'kind');
  const info = declare('channel', name, (title) => {
    const theirs = findInC(STOA_SORT_CHANNEL, name);
    if (theirs) checkSame(name, codec.shape, codecAt(readMember(stoa_channel, theirs, 'kind')).shape);
    return theirs || newStruct(stoa_channel, { name: title, kind: codec.address });
  });
  return {
    [INFO]: info,
    show(value) {
      const from = mark;
      c.stoa_write_channel(running(), info.address, encoded(codec, value, name));
      release(from);
    },
  };
}
