// The engine alone. `flashSource` needs the kernel, so it is imported from its own file.
export * from './api.ts';
export * from './prose.ts';
export { openStory } from './story.ts';
