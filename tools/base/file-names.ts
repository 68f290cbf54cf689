/** The name that the device reads a game's JSON under, whatever it is called on the host. */
export const GAME_JSON = 'game.json';
/** A project's own code starts here. */
export const MAIN_TS = 'main.ts';
/** A project's story scripts are the exports of this. */
export const STORY_TS = 'story.ts';
