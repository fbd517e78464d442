// The part of a simulation module that only checkpoints, saves and edits need. web/tools/cli/split-module.js makes it.
// A worker hears no message while it runs, so the page leaves the bytes in memory that they share.
import type { DeferredFile } from '../../protocol/manifest';
import { loadWasmBytes, resolveUrl } from '../load';

/** The commands that may call it. */
const COMMANDS =
  /^stoa(Checkpoint|Restore|ResumeAt|Save|LoadRoom|KeepHistory|Hash|Set|Spawn|Destroy|SetParent|Rename|Add|Remove|Relate|PauseWhen)$/;

export class Deferred {
  /** For Boot.deferred. */
  readonly bytes: Uint8Array;
  readonly #file: DeferredFile;
  #loading: Promise<void> | undefined;
  #loaded = false;

  constructor(file: DeferredFile, shared: boolean) {
    this.#file = file;
    this.bytes = new Uint8Array(new (shared ? SharedArrayBuffer : ArrayBuffer)(file.size));
  }

  /** After a failure, the next call tries again. */
  load(): Promise<void> {
    // The site may have another build by now.
    return (this.#loading ??= loadWasmBytes(resolveUrl(this.#file.url), { integrity: this.#file.integrity }).then(
      (bytes) => {
        this.bytes.set(bytes);
        this.#loaded = true;
      },
      (error: unknown) => {
        this.#loading = undefined;
        throw error;
      },
    ));
  }

  /** What a command has to wait for, if anything. */
  before(command: string): Promise<void> | undefined {
    return this.#loaded || !COMMANDS.test(command) ? undefined : this.load();
  }
}
