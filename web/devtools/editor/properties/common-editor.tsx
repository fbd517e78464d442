// One control for a value of several entities.
import { usePanel } from '../../ui/context';
import { kindOf, ValueEditor } from '../../ui/values';
import { isSame } from '../../ui/values/equal';

interface Props {
  readonly kind: string;
  readonly label: string;
  /** One for each entity, as `onCommit` is given. */
  readonly values: readonly unknown[];
  readonly onCommit: (values: readonly unknown[]) => Promise<void>;
}

export function differ(values: readonly unknown[]): boolean {
  return values.some((other) => !isSame(values[0], other));
}

/** Where structs or arrays differ, an edit of one part leaves each entity its own other parts. */
export function CommonEditor({ kind, label, values, onCommit }: Props) {
  const { form, fields = [], element = '', length = 0 } = kindOf(usePanel().reader().description, kind);
  const mixed = differ(values);
  const isArray = form === 'array';
  if (!mixed || (!isArray && form !== 'struct')) {
    const toAll = (value: unknown) => onCommit(values.map(() => value));
    return <ValueEditor kind={kind} value={values[0]} mixed={mixed} label={label} onCommit={toAll} />;
  }
  const wholes = values as readonly Record<string, unknown>[];
  const parts = isArray ? Array.from({ length }, (_, index) => ({ name: String(index), kind: element })) : fields;
  return (
    <span class="value-parts" role="group" aria-label={label}>
      {parts.map(({ name, kind: partKind }) => (
        <span key={name} class="value-part">
          <span class="dim">{isArray ? `[${name}]` : name}</span>
          <CommonEditor
            kind={partKind}
            label={isArray ? `${label}[${name}]` : `${label}.${name}`}
            values={wholes.map((whole) => whole[name])}
            onCommit={(to) =>
              onCommit(wholes.map((whole, at) => Object.assign(isArray ? [] : {}, whole, { [name]: to[at] })))
            }
          />
        </span>
      ))}
    </span>
  );
}
