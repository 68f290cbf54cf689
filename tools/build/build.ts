import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { STORY_TS } from '../base/file-names.ts';
import { assemble, type Build, type BuildOptions, inRuntime, sourcesFor } from '../bundle/assemble.ts';
import { readProject, wantsLink } from '../project/read/project.ts';

/** Builds the project at `path`, a folder, a story or a JSON file. It needs no Kaluma image, and writes only to the cache. */
export async function buildProject(path: string, options: BuildOptions = {}): Promise<Build> {
  const project = options.project ?? readProject(path);
  const storyPath = join(project.folder, STORY_TS);
  const stockReader = wantsLink(project.story)
    ? 'programs/stock-reader-with-link.ts'
    : 'programs/stock-reader.ts';
  const stockPath =
    project.story && inRuntime(project.jsonPath ? 'programs/stock-player-with-cards.ts' : stockReader);
  const hasScripts = (project.jsonPath || project.mainPath) && existsSync(storyPath);
  const sources = options.stock
    ? sourcesFor(stockPath)
    : sourcesFor(project.mainPath ?? stockPath, hasScripts ? storyPath : undefined);
  if (!options.ship || !project.jsonPath) return assemble(project, sources, options);

  const { shippedFiles } = await import('./ship.ts');
  return assemble(project, sources, options, await shippedFiles(await assemble(project, sources, options)));
}
