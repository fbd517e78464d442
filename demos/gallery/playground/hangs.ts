// Remembers code that hung. A frozen tab can store nothing, so code is listed while it runs, and taken off afterwards.
import { read, write } from './storage';

const KEY = 'hung';
const MOST = 4;
/** Not in any code that the editor has. */
const SEPARATOR = '\r';

let running: string | undefined;

const listed = () => read(KEY)?.split(SEPARATOR) ?? [];

export const hungBefore = (code: string) => code !== running && listed().includes(code);

/** Says which code runs now, if any. The code before it has ended well. */
export function nowRunning(code: string | undefined): void {
  const list = [...listed().filter((each) => each !== running && each !== code), ...(code ? [code] : [])];
  write(KEY, list.length > 0 ? list.slice(-MOST).join(SEPARATOR) : undefined);
  running = code;
}

/** Leaves the running code on the list. */
export function hasHung(): void {
  running = undefined;
}
