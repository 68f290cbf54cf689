import { type KeptFiles, loadFiles, storeFiles } from './kept-files.ts';

/** One game's saves, in the browser's storage or, while that refuses them, in the page. */
export class BrowserSaves {
  private isUnreadable = false;
  private unstored: KeptFiles = new Map();

  constructor(readonly id: string) {}

  /** Whether the browser has refused its storage, or that is full. */
  get areAtRisk(): boolean {
    return this.isUnreadable || this.unstored.size > 0;
  }

  /** What earlier visits and builds saved. */
  load(): KeptFiles {
    let stored: KeptFiles = new Map();
    try {
      stored = loadFiles(localStorage, this.id);
    } catch {
      this.isUnreadable = true;
    }
    return new Map([...new Map([...stored, ...this.unstored])].filter(([, content]) => content));
  }

  /** Keeps changes for later, with any that could not be kept before. */
  store(changes: KeptFiles): void {
    this.unstored = new Map([...this.unstored, ...changes]);
    try {
      storeFiles(localStorage, this.id, this.unstored);
      this.unstored.clear();
    } catch {
      // The status line says so.
    }
  }

  /** Removes them all. */
  clear(): void {
    this.store(new Map([...this.load().keys()].map((path) => [path, null])));
  }
}
