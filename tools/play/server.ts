import type { BuildNews } from '../../host-sim/page/messages.ts';
import { EventStream, LoopbackServer, type Route } from './loopback.ts';
import { type PageBackEnd, pageFiles } from './page-files.ts';

/** Tried first, so that a tab left open finds the next `play` too. */
const DEFAULT_PORT = 2040;

/** The page and the stream that it takes its builds from, below `prefix`. */
export async function playRoutes(
  builds: EventStream<BuildNews>,
  prefix = '',
  on?: PageBackEnd,
): Promise<[string, Route][]> {
  const routes: [string, Route][] = [...(await pageFiles(on)), ['/builds', builds]];
  return routes.map(([path, route]) => [prefix + path, route]);
}

/** Serves the page and a stream of builds, to this computer only. */
export class PlayServer extends LoopbackServer {
  private constructor(
    routes: [string, Route][],
    private readonly builds: EventStream<BuildNews>,
  ) {
    super(new Map(routes));
  }

  /** Listens on `port`, where 0 is any. Without one it takes the default, or any if that is in use. */
  static async start(port?: number, on?: PageBackEnd): Promise<PlayServer> {
    const builds = new EventStream<BuildNews>(true);
    return new PlayServer(await playRoutes(builds, '', on), builds).listen(port, DEFAULT_PORT);
  }

  /** Tells every open page, and each that opens later. */
  publish(news: BuildNews): void {
    this.builds.publish(news);
  }
}
