import { FlashMap } from '../../runtime/core/board/flash-map.ts';
import type { Agent, Base } from './agent.ts';
import { keyOf } from './checksum.ts';
import { recallContent, recallPack, rememberPack } from './sent-cache.ts';

const HEADER = Buffer.from('PGPK\x01\0\0\0', 'latin1');
const HEADER_BYTES = 12;
const MAX_DIRECTORY_BYTES = 64 * 1024;

/** A pack that is in a board's flash. */
export class FlashedPack {
  /** The `contentKey` of those files for which it is known. */
  private readonly keys: Map<string, string>;

  private constructor(
    private readonly agent: Agent,
    private readonly offset: number,
    readonly hash: string,
    /** Each file's offset in the pack, and its length. */
    readonly entries: Map<string, number[]>,
  ) {
    this.keys = recallPack(hash);
  }

  /** Reads its directory. A pack that is missing, damaged or of another version gives undefined. */
  static async read(agent: Agent, offset: number = FlashMap.Pack): Promise<FlashedPack | undefined> {
    const header = await agent.read(offset, HEADER_BYTES);
    const sizeBytes = header.readUInt32LE(HEADER.length);
    if (!header.subarray(0, HEADER.length).equals(HEADER) || sizeBytes > MAX_DIRECTORY_BYTES)
      return undefined;
    const text = await agent.read(offset + HEADER_BYTES, sizeBytes);
    try {
      const { hash, files } = JSON.parse(text.toString());
      return new FlashedPack(agent, offset, String(hash), new Map(Object.entries(files)));
    } catch {
      return undefined;
    }
  }

  /** Whether it has this very file. The board is asked for a checksum only if the host has not kept one. */
  async holds(name: string, content: Uint8Array): Promise<boolean> {
    const [offset, sizeBytes] = this.entries.get(name) ?? [];
    if (sizeBytes !== content.length) return false;
    if (!this.keys.has(name)) {
      this.agent.onProgress(`Comparing ${name}`);
      this.keys.set(name, await this.agent.key(this.offset + offset, sizeBytes));
      rememberPack(this.hash, this.keys);
    }
    return this.keys.get(name) === keyOf(content);
  }

  /** One of its files, if the host has kept the content. */
  base(name: string): Base | undefined {
    const content = this.keys.has(name) ? recallContent(this.keys.get(name)!) : undefined;
    return content && { source: this.offset + this.entries.get(name)![0], content };
  }
}
