// The entry of stoa-engine. Everything that is named here is a promise: see docs/reference-js.md.
import { defineElement } from '../element/element';

export type { StoaGameElement, StoaGameEvents, StoaGameState } from '../element/types';
export type { Recording, RecordOptions, Replay, ReplaySource } from '../replay/types';
export type { SceneAsset, SceneFile, SceneNode, SceneSource, SceneTemplate } from '../scenes/document';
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
} from '../sim/description';
export { StoaError } from './errors';
export type { Geometry, Outline, Point, ViewInfo, Viewpoint } from './geometry/types';
export type { ControlName } from './input/controls';
export type { ActionInfo, BindingList, Bindings, Input, SavedBindings } from './input/types';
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
  Phase,
  Query,
  RetainedSnapshot,
  SceneInfo,
  SnapshotHistory,
  SnapshotReader,
  SpawnOptions,
  StateInfo,
  SystemInfo,
} from './inspect-types';
export type { PanelControls } from './panel-types';
export type { ExportSceneOptions, LoadedScene, LoadSceneOptions, Scenes, ShippedSceneFile } from './scene-types';
export { start } from './start';
export type {
  BuiltInEvents,
  Channel,
  Game,
  GameModule,
  GameSource,
  GameTypes,
  LogLine,
  Mode,
  NumberArray,
  Overlay,
  OverlayContext,
  Progress,
  Sound,
  SoundGroup,
  StartOptions,
  Stats,
  UntypedGame,
} from './types';

defineElement();
