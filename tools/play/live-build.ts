import { basename, sep } from 'node:path';
import type { BuildNews } from '../../host-sim/page/messages.ts';
import { FlashMap } from '../../runtime/core/board/flash-map.ts';
import { buildProject } from '../build/build.ts';
import type { Build, BuildOptions } from '../bundle/assemble.ts';
import { formatProblem } from '../base/fault.ts';
import { sha256 } from '../base/sha256.ts';
import { forBoard } from '../bytecode/program.ts';
import { flashImage } from '../uf2/flash-image.ts';
import { refuseLinksOut } from './confine.ts';
import { servedProblems } from './served-problems.ts';
import { type ProjectWatcher, watchProject } from './watch-project.ts';

/** What the page is told of a build that worked. The emulator needs its flash `image`. */
export function newsOf({ project, board, blob, pack, warnings }: Build, image?: Uint8Array): BuildNews {
  const name = (!project.jsonPath && project.story?.name) || basename(project.folder);
  const base64 = (bytes: Uint8Array): string => Buffer.from(bytes).toString('base64');
  const imageBase64 = image && base64(image.subarray(0, FlashMap.Littlefs));
  return {
    game: { id: project.id, name, board, blob, packBase64: base64(pack), imageBase64 },
    version: sha256(blob, pack, imageBase64 ?? ''),
    faults: [],
    warnings: warnings.map(formatProblem),
  };
}

/** Builds a project again whenever a file in it, or one that it was built from, changes. */
export class LiveBuild {
  private watcher: ProjectWatcher | undefined;
  private news: BuildNews = { version: '', faults: [], warnings: [] };
  /** Builds run one at a time, so that an older one never has the last word. */
  private building = Promise.resolve();
  private queued = false;

  /**
   * @param folder The project's folder: `path`, or the one that holds it.
   * @param options With `confined`, a link out of the project is a fault. With `firmwareUf2`, the news has the image.
   */
  constructor(
    private readonly path: string,
    private readonly folder: string,
    private readonly options: BuildOptions & { confined?: boolean; firmwareUf2?: Uint8Array },
    private readonly onNews: (news: BuildNews) => void,
  ) {}

  /** Starts watching, and resolves after the first build, whether or not it worked. */
  async start(): Promise<void> {
    this.watcher = await watchProject(this.folder, () => this.rebuild());
    await this.rebuild();
  }

  /** Stops watching, once any build in hand is done. */
  async close(): Promise<void> {
    await this.watcher?.close();
    await this.building;
  }

  private rebuild(): Promise<void> {
    if (this.queued) return this.building;
    this.queued = true;
    return (this.building = this.building.then(async () => {
      this.queued = false;
      const news = await this.build();
      const summary = ({ version, faults, warnings }: BuildNews) =>
        JSON.stringify([version, faults, warnings]);
      if (summary(news) !== summary(this.news)) this.onNews((this.news = news));
    }));
  }

  private async build(): Promise<BuildNews> {
    try {
      if (this.options.confined) refuseLinksOut(this.folder);
      const build = await buildProject(this.path, this.options);
      this.watcher?.add(build.watchFiles.filter((file) => !file.startsWith(this.folder + sep)));
      const { firmwareUf2 } = this.options;
      return newsOf(build, firmwareUf2 && flashImage(await forBoard(build, firmwareUf2), firmwareUf2));
    } catch (error) {
      return { ...this.news, faults: servedProblems(error).map(formatProblem) };
    }
  }
}
