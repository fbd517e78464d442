// Finds the line that an error is about.
import { messageOf } from '../../../../web/protocol/errors';
import type { Problem } from '../messages';

const PLACE = /,? at game\.ts:(\d+),?/;

/** The kernel's own checks know no line, but they name a declaration. */
function lineThatDeclares(message: string, code: string): number | undefined {
  const words = (text: string) => ` ${text.split(/\W+/).join(' ')} `;
  const named = code.split('\n').flatMap((text, index) => {
    const name = /\w\(\s*['"]([^'"]+)['"][,)]/.exec(text)?.[1];
    const at = name === undefined ? -1 : words(message).indexOf(words(name));
    return at < 0 ? [] : { at, line: index + 1 };
  });
  return named.sort((a, b) => a.at - b.at)[0]?.line;
}

export function problemOf(thrown: unknown, code: string): Problem {
  const { line, loc } = (thrown ?? {}) as { line?: number; loc?: { line: number } };
  const message = messageOf(thrown);
  const placed = PLACE.exec(message)?.[1];
  return {
    message: message.replace(PLACE, '').replace(/ \(\d+:\d+\)$/, ''),
    line: placed ? Number(placed) : (loc?.line ?? line ?? lineThatDeclares(message, code)),
  };
}
