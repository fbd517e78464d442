import type { Description, SystemDescription } from '../../../protocol/description';

/** A filter for the components that a system's query asks for. */
export function filterOfQuery({ components }: Description, query: NonNullable<SystemDescription['query']>): string {
  const { all, none, any, eachInstance } = query;
  const nameOf = (index: number) => components[index]?.name ?? '';
  const instances = components.flatMap(({ instanceOf }, index) => (instanceOf === eachInstance ? [index] : []));
  const groups = [
    ...all.filter((index) => index !== eachInstance).map((index) => [index]),
    ...(eachInstance === null ? [] : [[eachInstance, ...instances]]),
    ...any,
  ];
  const clauses = groups.map((group) => group.map(nameOf).join('|'));
  return [...new Set(clauses), ...none.map((index) => `!${nameOf(index)}`)].join(' ');
}
