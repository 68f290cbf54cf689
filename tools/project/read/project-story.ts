import { STORY_FILE } from '../../../runtime/rea/cards/story-files.ts';
import { displayPath } from '../../base/files.ts';
import type { CompiledStory } from '../../rea/compiler/api.ts';
import { checkGlyphs } from '../../rea/package/glyphs.ts';
import { loadStory, storyName } from '../../rea/package/load-story.ts';
import { packPictures } from '../../rea/package/pictures.ts';
import { refusal, type StoryRecord } from '../../rea/package/records.ts';
import { quote } from '../../base/suggest.ts';

/** A project's Rea story. */
export interface ProjectStory {
  /** Its folder, `.rea` or `.reast`. */
  path: string;
  /** The manifest's. */
  id?: string;
  /** What lists and pages call it. */
  name: string;
  compiled: CompiledStory;
  /** The scene's flags that it sets. */
  flagsSet: string[];
  /** What it takes of the pack, with its pictures. */
  flashBytes: number;
  /** Its records but those that only inform. It plays even if some are errors, and `check` tells them apart. */
  warnings: StoryRecord[];
  sourcePaths: string[];
}

/** The domain may have been renamed. */
const SETS_FLAG = /\{set\s+[^\s.]+\.flag\.([\p{L}\p{M}\p{N}_]+)/gu;

const totalBytes = (files: Map<string, Uint8Array>) =>
  [...files.values()].reduce((sum, bytes) => sum + bytes.length, 0);

/** Compiles the story at `path`, and adds it and its pictures to `files`. It is `hosted` if a game may visit it. */
export function packStory(path: string, files: Map<string, Uint8Array>, hosted: boolean): ProjectStory {
  const story = loadStory(path, { hosted });
  const { compiled } = story;
  const { requires = [] } = compiled.manifest;
  if (!hosted && requires.length > 0) {
    const message = `the story requires ${requires.map(quote).join(', ')}, which the stock reader lacks; supply them from a main.ts`;
    throw refusal('missing-extension', message, { file: displayPath(path) });
  }
  const otherBytes = totalBytes(files);
  files.set(STORY_FILE, compiled.bytes);
  packPictures(story, files);
  checkGlyphs(story);
  return {
    path,
    id: compiled.manifest.id,
    name: storyName(path, compiled),
    compiled,
    flagsSet: Object.values(story.texts).flatMap((text) =>
      [...text.normalize().matchAll(SETS_FLAG)].map(([, flag]) => flag),
    ),
    flashBytes: totalBytes(files) - otherBytes,
    warnings: story.records.filter(({ severity }) => severity !== 'info'),
    sourcePaths: [...story.files.pathsRead],
  };
}
