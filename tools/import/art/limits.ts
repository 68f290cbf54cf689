/** How many frames a bitmap can have, and so how many tiles a tileset. */
export const MAX_FRAMES = 256;
