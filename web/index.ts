// The entry of stoa-engine. Everything that is named here is a promise: see docs/reference-js.md.
import { defineElement } from './api/element/element';
import { setPanelLoader } from './api/facade/panel';

export type { StoaGameElement, StoaGameEvents, StoaGameState } from './api/element/types';
export type { Recording, RecordOptions, Replay, ReplaySource } from './runtime/replay/types';
export type { SceneAsset, SceneFile, SceneNode, SceneSource, SceneTemplate } from './runtime/scenes/document';
export type {
  ActionDescription,
  AssetDescription,
  ColumnDescription,
  CommandDescription,
  ComponentDescription,
  Description,
  FieldDescription,
  KindDescription,
  KindForm,
  StateDescription,
  SystemDescription,
} from './protocol/description';
export { StoaError } from './protocol/errors';
export type { Geometry, Outline, Point, ViewInfo, Viewpoint, Viewpoint3D } from './protocol/geometry-types';
export type { Three } from './runtime/3d/types';
export type { ControlName } from './runtime/input/controls';
export type { ActionInfo, Bindings, Input, SavedBindings } from './runtime/input/types';
export type { BindingList } from './protocol/game-types';
export type {
  ArchetypeInfo,
  BehaviourInfo,
  Breakpoint,
  ChunkView,
  ColumnCopy,
  CoroutineInfo,
  EntityInfo,
  EntitySummary,
  Inspect,
  PairInfo,
  Phase,
  Query,
  RetainedSnapshot,
  SceneInfo,
  SnapshotHistory,
  SnapshotReader,
  SpawnOptions,
  StateInfo,
  SystemInfo,
} from './protocol/inspect-types';
export type { PanelControls } from './api/facade/panel-types';
export type {
  ExportSceneOptions,
  LoadedScene,
  LoadSceneOptions,
  Scenes,
  ShippedSceneFile,
} from './runtime/scenes/types';
export { start } from './api/facade/start';
export type { BuiltInEvents, Channel, Game, Overlay, OverlayContext, StartOptions } from './api/facade/types';
export type { Checkpoint, Settings, SlotInfo, Slots } from './runtime/saves/types';
export type { ByteSource, LogLine, Mode, Progress, Sound, SoundGroup } from './runtime/types';
export type { GameModule, GameSource, GameTypes, NumberArray, Stats, UntypedGame } from './protocol/game-types';

// The library's build turns this into './inspector.js', which browsers and bundlers can both follow.
setPanelLoader(() => import('./devtools/index'));
defineElement();
