import { useErrorBoundary } from 'preact/hooks';
import { Pins } from '../inspector/charts/pins';
import { messageOf } from '../../protocol/errors';
import { usePanel } from '../ui/context';
import { EditSurface } from '../editor/canvas/surface';
import { onEditKey } from '../editor/keys';
import { CollidersButton } from '../inspector/overlay/colliders';
import { Overlay } from '../inspector/overlay/overlay';
import { PickButton } from '../inspector/overlay/pick-button';
import { useBreakpoint } from '../inspector/entities/breakpoint';
import { Timeline } from '../inspector/rewind/timeline';
import { FreeView, FreeViewButton } from '../space/free-view';
import { tabs, type Tab } from '../tabs';
import { Divider } from '../ui/divider';
import { IconButton } from '../ui/icon-button';
import { isNarrow, resize, share, side, switchSide } from './dock';
import { StatusLine } from './status-line';
import { TabList } from './tab-list';
import { TimeControls, useTimeKeys } from './time-controls';

/** A tab that throws takes only itself down. */
function TabPanel({ tab: { id, View } }: { tab: Tab }) {
  const [thrown, retry] = useErrorBoundary() as [unknown, () => void];
  return (
    <div class="frame-view" id="frame-view" role="tabpanel" aria-labelledby={`frame-tab-${id}`}>
      {thrown ? (
        <p class="empty" role="alert">
          <span class="error">{messageOf(thrown)}</span> <button onClick={retry}>Try again</button>
        </p>
      ) : (
        <View />
      )}
    </div>
  );
}

export function Frame({ onClose }: { onClose: () => void }) {
  const panel = usePanel();
  const onTimeKey = useTimeKeys();
  useBreakpoint();
  const tab = tabs.find(({ id }) => id === panel.tab.value);
  const atRight = side.value === 'right';
  return (
    <div
      class="frame"
      role="region"
      aria-label={`Inspector of ${panel.game.name}`}
      tabIndex={-1}
      data-side={side.value}
      onKeyDown={(event) => {
        if (event.defaultPrevented || event.isComposing) return;
        if (tab?.id === 'edit' && (event.ctrlKey || event.metaKey)) onEditKey(panel, event);
        onTimeKey(event);
        if (event.key !== 'Escape') return;
        // One Escape too many in a field should not cost the whole panel.
        const target = event.target as HTMLInputElement;
        const isIdlePrompt = target.hasAttribute('data-first-focus') && target.value === '';
        if (isIdlePrompt || !target.matches('input, textarea, select')) onClose();
        else event.currentTarget.querySelector<HTMLElement>('.frame-tab[aria-selected=true]')?.focus();
      }}
    >
      <Overlay />
      {tab?.id === 'edit' ? <EditSurface /> : <FreeView />}
      <Divider
        label="Resize the inspector"
        upright={atRight}
        at={1 - share.value}
        within={() => new DOMRect(0, 0, innerWidth, innerHeight)}
        onMove={(at) => resize(1 - at)}
      />
      <div class="frame-body">
        <div class="frame-bar">
          <PickButton />
          <CollidersButton />
          {tab?.id !== 'edit' && <FreeViewButton />}
          <TabList />
          <TimeControls />
          <div class="frame-window">
            {!isNarrow.value && (
              <IconButton
                icon={atRight ? 'dockBottom' : 'dockRight'}
                label={atRight ? 'Dock at the bottom' : 'Dock at the right'}
                onClick={switchSide}
              />
            )}
            <IconButton icon="close" label="Close the inspector" onClick={onClose} />
          </div>
        </div>
        {tab && <TabPanel key={tab.id} tab={tab} />}
        <Pins />
        <Timeline />
        <StatusLine />
      </div>
    </div>
  );
}
