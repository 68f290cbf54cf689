// How a Rea story lies in the pack. The build writes these files and the card screens read them.

/** The compiled story. */
export const STORY_FILE = 'story.pgrea';

/** The most that the pack holds of a picture, in pixels. */
export const enum PictureBox {
  CardWidth = 120,
  CardHeight = 168,
  InlineWidth = 304,
  InlineHeight = 160,
}

/** The `.pal8` file of the picture that a story calls `path`. */
export function pictureFileName(path: string): string {
  return `${path}.pal8`;
}
