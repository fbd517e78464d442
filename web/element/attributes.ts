// Reads the element's attributes, and refuses a value that means nothing.
import { badArgument } from '../facade/errors';
import type { StartOptions } from '../facade/types';

export interface Settings extends Pick<StartOptions, 'mode' | 'seed' | 'record' | 'replay'> {
  readonly wait: 'visible' | 'click' | undefined;
}

function readChoice<Choice extends string>(host: Element, name: string, choices: Choice[]): Choice | undefined {
  const value = host.getAttribute(name);
  const choice = choices.find((each) => each === value);
  if (value === null || choice) return choice;
  throw badArgument(`The ${name} attribute`, choices.map((each) => `"${each}"`).join(' or '), value);
}

function readSeed(host: Element): bigint {
  const value = host.getAttribute('seed') ?? '0';
  if (/^\d{1,20}$/.test(value) && BigInt(value) < 2n ** 64n) return BigInt(value);
  throw badArgument('The seed attribute', 'an integer from 0 to 2^64 - 1', value);
}

export function readSettings(host: Element): Settings {
  return {
    mode: readChoice(host, 'mode', ['worker', 'inline']),
    seed: readSeed(host),
    record: host.hasAttribute('record'),
    replay: host.getAttribute('replay') ?? undefined,
    wait: readChoice(host, 'wait', ['visible', 'click']),
  };
}
