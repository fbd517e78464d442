import type { ComponentChildren } from 'preact';
import type { SnapshotReader } from '../../../protocol/inspect-types';
import { usePinnedChannels } from '../charts/pins';
import { seriesOf } from '../charts/series';
import { useLive, usePanel } from '../../ui/context';
import { markChange, memberOf } from '../rewind/changes';
import { IconButton } from '../../ui/icon-button';
import { Section } from '../../ui/section';
import { formatValue, ValueView } from '../../ui/values';
import { CommandForm } from './command-form';

interface ReadingProps {
  readonly name: ComponentChildren;
  readonly kind: string;
  readonly value: unknown;
  /** Finds the value in another snapshot. */
  readonly read: (reader: SnapshotReader) => unknown;
  readonly action?: ComponentChildren;
}

/** A struct has a line for each member. */
function Reading({ name, kind, value, read, action }: ReadingProps) {
  const panel = usePanel();
  const { description } = panel.reader();
  const { fields } = description.kinds[kind] ?? {};
  const members = value as Record<string, unknown> | null;
  const mark = fields && members ? {} : markChange(panel, value, read, (was) => formatValue(description, kind, was));
  return (
    <li>
      <div class="commands-row" {...mark}>
        <span class="mono">{name}</span>
        {fields && members ? <span /> : <ValueView kind={kind} value={value} />}
        <span class="commands-extras">{action}</span>
      </div>
      {fields && members && (
        <ul>
          {fields.map((field) => (
            <Reading
              key={field.name}
              name={field.name}
              kind={field.kind}
              value={members[field.name]}
              read={(reader) => memberOf(read(reader), field.name)}
            />
          ))}
        </ul>
      )}
    </li>
  );
}

function Channels() {
  const pinned = usePinnedChannels();
  const channels = useLive(
    (reader) =>
      reader.description.channels.map(({ name, kind }) => ({
        name,
        kind,
        value: reader.channel(name),
        plottable: seriesOf(reader.description, kind, 1).length > 0,
      })),
    [],
  );
  if (channels.length === 0) return <p class="empty">This game has no channels.</p>;
  return (
    <ul class="commands-readings" aria-label="Channels">
      {channels.map(({ name, kind, value, plottable }) => {
        const pressed = pinned.value.includes(name);
        const toggle = () => {
          pinned.value = pressed ? pinned.value.filter((each) => each !== name) : [...pinned.value, name];
        };
        const pin = plottable && <IconButton icon="pin" label={`Pin ${name}`} pressed={pressed} onClick={toggle} />;
        return (
          <Reading
            key={name}
            name={name}
            kind={kind}
            value={value}
            read={(reader) => reader.channel(name)}
            action={pin}
          />
        );
      })}
    </ul>
  );
}

function States() {
  const states = useLive((reader) => reader.states(), [], 250);
  if (states.length === 0) return <p class="empty">This game has no states.</p>;
  return (
    <ul class="commands-readings" aria-label="States">
      {states.map(({ kind, owner, ownerName, scene, value }, index) => (
        <Reading
          key={index}
          name={kind}
          kind={kind}
          value={value}
          read={(reader) =>
            reader.states().find((each) => each.kind === kind && each.ownerName === ownerName && each.scene === scene)
              ?.value
          }
          action={
            <span class="badge" title={`In load ${String(scene)}`}>
              {owner} {owner !== 'game' && ownerName}
            </span>
          }
        />
      ))}
    </ul>
  );
}

export function CommandsTab() {
  const commands = useLive(({ description }) => description.commands, []).filter(({ internal }) => !internal);
  return (
    <div class="commands">
      <div class="commands-parts">
        <Section title="Commands">
          {commands.length === 0 && <p class="empty">This game has no commands.</p>}
          {commands.map((command) => (
            <CommandForm key={command.name} command={command} />
          ))}
        </Section>
        <div>
          <Section title="Channels">
            <Channels />
          </Section>
          <Section title="States">
            <States />
          </Section>
        </div>
      </div>
    </div>
  );
}
