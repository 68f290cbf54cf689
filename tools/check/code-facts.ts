import { Cache } from '../base/cache.js';
import type { Place, Problem } from '../base/fault.ts';
import { MAIN_TS, STORY_TS } from '../base/file-names.ts';
import type { ProjectFolder } from '../project/read/folder.ts';

/** A string in the code, and where it is. */
export interface Literal {
  text: string;
  place: Place;
}

/** What a project's TypeScript has to do with its story. */
export interface CodeFacts {
  hasStory: boolean;
  /** The exports of `story.ts`, and the names given to `director.on`. */
  scripts: string[];
  flagsSet: string[];
  /** For each flag that is set by a template such as `${level}_lit`, the text around its gaps. */
  flagForms: string[][];
  flagsTested: Literal[];
  /** What dialogs show. */
  texts: Literal[];
  gotos: (Literal & { point?: string })[];
  hasOwnFont: boolean;
  syntaxErrors: Problem[];
}

/** It saves loading the compiler, which takes longer than all the rest of `check`. */
const scans = new Cache<CodeFacts>('checks', 200);

/** The facts of a project with no code. */
export function noCode(): CodeFacts {
  return {
    hasStory: false,
    scripts: [],
    flagsSet: [],
    flagForms: [],
    flagsTested: [],
    texts: [],
    gotos: [],
    hasOwnFont: false,
    syntaxErrors: [],
  };
}

/** Reads `story.ts`, `main.ts` and the files that they import. */
export async function readCodeFacts(folder: ProjectFolder): Promise<CodeFacts> {
  const [storyPath, mainPath] = [STORY_TS, MAIN_TS].map((name) => folder.find(name) && folder.pathOf(name));
  if (!storyPath && !mainPath) return noCode();
  // Places are shown relative to the working folder.
  return scans.getOrMake([process.cwd(), storyPath, mainPath], async (inputs) => {
    const { scanCode } = await import('./code-scan.ts');
    return scanCode(storyPath, mainPath, (path) => inputs.note(path));
  });
}
