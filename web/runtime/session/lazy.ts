// The parts of a session that are bundles of their own, each fetched when it is first wanted.
import { coded, messageOf, StoaError } from '../../protocol/errors';

export type UsePart<Part> = <Value>(work: (part: Part) => Promise<Value>) => Promise<Value>;

/** Each bundle has its own copy of the class. */
export function adoptError(error: unknown): StoaError {
  if (error instanceof Error && error.name === 'StoaError') Object.setPrototypeOf(error, StoaError.prototype);
  return error as StoaError;
}

export function lazyPart<Part>(file: string, load: () => Promise<Part>): UsePart<Part> {
  let part: Promise<Part> | undefined;
  return async (work) => {
    part ??= load().catch((cause: unknown) => {
      part = undefined;
      throw coded('LOAD_FAILED', `${file}, which belongs beside stoa.js, did not load (${messageOf(cause)})`, {
        cause,
      });
    });
    try {
      return await work(await part);
    } catch (error) {
      throw adoptError(error);
    }
  };
}
