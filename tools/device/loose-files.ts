import { PatchName } from '../../runtime/core/files/patch-format.ts';
import { isObject } from '../base/json-file.ts';
import type { Agent, Base } from './agent.ts';
import { keyOf } from './checksum.ts';
import { patchOf } from './patch.ts';
import { EvaluationError } from './port.ts';
import { recallContent } from './sent-cache.ts';

/** What is to override the pack, by name. `null` hides a file of the pack. */
export type Overrides = ReadonlyMap<string, Uint8Array | null>;

const MANIFEST = 'manifest';
const DRAFT = 'manifest.new';
const MANIFEST_VERSION = 1;
/** No file has this name, so the runtime finds what is listed under it missing. */
const HIDDEN = 'none';

/** A game's folder on littlefs. Each file in it is named by the `contentKey` of what the game reads from it. */
export class LooseFiles {
  /** From a file's name in the project to its name in the folder, as the manifest in force has them. */
  listed = new Map<string, string>();
  private stored = new Set<string>();
  private staged = this.listed;
  private hasFolder = false;

  private constructor(
    private readonly agent: Agent,
    private readonly folder: string,
    private readonly packHash: string,
  ) {}

  /** Reads the game's folder. A manifest that is unreadable or for another pack lists nothing, as on the board. */
  static async open(agent: Agent, id: string, packHash: string): Promise<LooseFiles> {
    const files = new LooseFiles(agent, `/games/${id}`, packHash);
    await files.read();
    return files;
  }

  /**
   * Writes what the folder lacks, to no effect until `commit`. Returns the names whose content will change.
   * @param packed Gives a file of the pack, if the host knows its content.
   */
  async stage(
    overrides: Overrides,
    packed: (name: string) => Base | undefined = () => undefined,
  ): Promise<string[]> {
    await this.tidy();
    const patches = new Map<string, Uint8Array>();
    const storedName = (name: string, content: Uint8Array): string => {
      const key = keyOf(content);
      // A patch belongs to one file of the pack, so two files cannot share it.
      const patchName = `${key}-${keyOf(Buffer.from(name))}${PatchName.Suffix}`;
      const kept = [key, patchName].find(
        (other) => this.stored.has(other) && this.listed.get(name) === other,
      );
      const base = kept ? undefined : packed(name);
      const patch = base && patchOf(content, base.content);
      if (patch) patches.set(name, patch);
      return kept ?? (patch ? patchName : key);
    };
    const next = new Map(
      [...overrides].map(([name, content]) => [name, content ? storedName(name, content) : HIDDEN]),
    );
    const isMissing = (key?: string): boolean => key !== undefined && key !== HIDDEN && !this.stored.has(key);
    const changed = [...new Set([...next.keys(), ...this.listed.keys()])].filter(
      (name) => next.get(name) !== this.listed.get(name) || isMissing(next.get(name)),
    );
    this.staged = changed.length > 0 ? next : this.listed;
    // Made even if it stays empty: that takes a third of a second, which `flash` can then spare the first edit.
    if (!this.hasFolder) {
      await this.agent.makeFolder(this.folder).catch((error) => {
        if (next.size > 0 || !(error instanceof EvaluationError)) throw error;
      });
    }
    if (changed.length === 0 || next.size === 0) return changed;
    try {
      for (const [name, key] of next) {
        if (!isMissing(key)) continue;
        if (patches.has(name)) await this.write(key, patches.get(name)!, name);
        else await this.write(key, overrides.get(name)!, name, this.baseOf(name) ?? packed(name));
      }
      const manifest = { version: MANIFEST_VERSION, pack: this.packHash, files: Object.fromEntries(next) };
      await this.write(DRAFT, Buffer.from(JSON.stringify(manifest)), 'the list of files');
    } catch (error) {
      // Saves need the room.
      if (error instanceof EvaluationError) await this.tidy();
      throw error;
    }
    return changed;
  }

  /** Puts the staged set in force, in one step that a power cut cannot split, and removes what it replaces. */
  async commit(): Promise<void> {
    if (this.stored.delete(DRAFT)) await this.agent.call(['rename', this.path(DRAFT), this.path(MANIFEST)]);
    this.listed = this.staged;
    await this.tidy();
  }

  private async read(): Promise<void> {
    const { agent } = this;
    this.hasFolder = (await agent.size(this.folder)) !== null;
    if (this.hasFolder) this.stored = new Set(await agent.call<string[]>(['readdir', this.folder]));
    if (!this.stored.has(MANIFEST)) return;
    const text = await agent.read(this.path(MANIFEST), (await agent.size(this.path(MANIFEST)))!);
    try {
      const { version, pack, files } = JSON.parse(text.toString());
      if (version !== MANIFEST_VERSION || pack !== this.packHash || !isObject(files)) return;
      this.listed = new Map(Object.entries(files).map(([name, key]) => [name, String(key)]));
    } catch {
      // The next set replaces it.
    }
  }

  /** Removes what the manifest does not list, such as the remains of an interrupted push. An empty one goes first. */
  private async tidy(): Promise<void> {
    const inUse = new Set(this.listed.size > 0 ? [MANIFEST, ...this.listed.values()] : []);
    for (const name of [MANIFEST, ...this.stored]) {
      if (!inUse.has(name) && this.stored.delete(name)) await this.agent.call(['unlink', this.path(name)]);
    }
  }

  private baseOf(name: string): Base | undefined {
    const key = this.listed.get(name) ?? HIDDEN;
    const content = this.stored.has(key) ? recallContent(key) : undefined;
    return content && { source: this.path(key), content };
  }

  private async write(storedName: string, content: Uint8Array, label: string, base?: Base): Promise<void> {
    await this.agent.write(this.path(storedName), content, label, base);
    this.stored.add(storedName);
  }

  private path(storedName: string): string {
    return `${this.folder}/${storedName}`;
  }
}
