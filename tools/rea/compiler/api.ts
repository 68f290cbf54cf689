// What goes into `compileStory` (compile.ts) and what comes out. It reads no file and never throws for any text.
import type { PlayFault, Value } from '../../../runtime/rea/engine/api.ts';

/** A place in a source text. Lines and columns count from 1. */
export interface Spot {
  file: string;
  line: number;
  col: number;
}

/** Validation fails on the first two, and on warnings only in strict mode. */
export type Severity = 'fatal' | 'error' | 'warning' | 'degraded' | 'info';

/** An author's record. Its message is `what is wrong; what to do`. */
export interface Diagnostic extends Spot {
  severity: Severity;
  /** Such as `link/unknown-card`. */
  code: string;
  message: string;
}

/** The keys of `manifest.json` that the language needs, already validated. */
export interface Manifest {
  id?: string;
  title?: string;
  version?: string;
  /** A BCP-47 tag, for `plural`. English by default. */
  language?: string;
  /** The first is the entry. By default, every text outside `deck/`, in sorted order. */
  parts?: (string | { file: string; name?: string })[];
  /** Folders such as `deck/dock`, whose texts hold cards. A text under `deck/` in no such folder is warned of. */
  decks?: string[];
  readers?: number[];
  /** Capabilities wanted. `link` is the one that the build acts on. */
  sensors?: string[];
  solo_mode?: 'all_roles' | 'single_role';
  /** The author's own names for `story`, `part`, `shared` and `context`, keyed by those. */
  domains?: Record<string, string>;
  /** The namespaces of host extensions. A call into any other is warned of, and still tried. */
  requires?: string[];
}

/** A story's sources. */
export interface StoryInput {
  /** Each `.rea` text by its path from the package's root, with `/` between folders. A BOM and CRLF may stay. */
  texts: Record<string, string>;
  /** Absent for a lone file, which may then start with `{define manifest …}`. */
  manifest?: Manifest;
  /** From `reast.json`, by whole name: they override the opening `{set}`s. */
  presets?: Record<string, Value>;
  /** Game code may `visit` any deck or card, and set any variable, so none is reported as out of reach. */
  hosted?: boolean;
  /** Makes the story call `Host.reach`. Its play is otherwise the same. */
  cover?: boolean;
}

/** One mention of a picture. The engine names it by the same `path`. */
export interface ImageUse extends Spot {
  path: string;
  use: 'art' | 'back' | 'layer' | 'inline';
  /** A layer's, as a percentage of the card's width; an inline picture's, in pixels. */
  width?: number;
  /** An inline picture's, in pixels. */
  height?: number;
}

/** Something that a reading may or may not come to. A `card` is reached when it is played. */
export interface CoverPoint extends Spot {
  kind: 'section' | 'option' | 'branch' | 'card' | 'handler';
  /** The anchor, the card's id, or the start of the source. */
  name: string;
}

/** A card's definition. */
export interface CardSummary extends Spot {
  id: string;
  deck?: string;
  /** The kind of input that wakes it. */
  trigger?: string;
  /** An input that its `match=` accepts, if one could be made up. */
  sample?: string;
}

/** A compiled story. It is playable whatever its diagnostics say. */
export interface CompiledStory {
  /** For `openStory(bytesSource(bytes))`, or for the pack. */
  bytes: Uint8Array;
  /** In order of file, line and column. */
  diagnostics: Diagnostic[];
  /** The one given, or the lone file's own. */
  manifest: Manifest;
  images: ImageUse[];
  /** What `{define file}` embeds, by path. */
  files: Map<string, Uint8Array>;
  /** By card number. */
  cards: CardSummary[];
  /** By the number that `Host.reach` is given. */
  points: CoverPoint[];
  /** Inputs that some card, option or `{scan}` answers to, for a reader that is a program. */
  samples: { kind: string; value: string }[];
  /** The record for what `Host.report` was given. */
  explain(fault: PlayFault, address: number): Diagnostic;
}
