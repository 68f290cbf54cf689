export type { DialogStyle } from './dialog.ts';
export { Director, type Playable, type Script, type Steps } from './director.ts';
export { Fade, Fading, StoryZ } from './fade.ts';
export { Story } from './story.ts';
export { wrapText } from '../ui/wrap.ts';
export type { Lines } from './zone-data.ts';
