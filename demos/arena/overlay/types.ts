// The build writes Types from the declarations in page.h.
import type { OverlayContext } from 'stoa-engine';
import type { Types } from 'stoa:game';

export type Context = OverlayContext<Types>;
export type Card = Types['channels']['cards'][number];
export type Upgrade = Card['upgrade'];
export type Run = Types['events']['GameOver'];
