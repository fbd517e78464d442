import type { SnapshotReader } from '../../../protocol/inspect-types';

const MOST_ENTITIES = 5000;

/** The paths that find() knows, and that differ from this one only in their last name. */
export function pathsBeside(reader: SnapshotReader, path: string): string[] {
  const above = path.slice(0, path.lastIndexOf('/') + 1);
  const parent = above ? reader.find(above.slice(0, -1)) : undefined;
  if (parent === null) return [];
  // In a large world, only the search reaches the name that is being typed.
  const ids = [path.slice(above.length), ''].flatMap((search) =>
    reader.query({ parent, search, limit: MOST_ENTITIES }),
  );
  const names = new Set(ids.flatMap((id) => reader.summary(id)?.name ?? []));
  return [...names].map((name) => above + name).filter((each) => reader.find(each) !== null);
}
