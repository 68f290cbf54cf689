/** How many frames a bitmap can have, and so how many tiles a tileset. */
export const MAX_FRAMES = 256;

/** A picture has at most the area of this square: far more than fits in flash, and too little to exhaust memory. */
export const MAX_SQUARE_SIDE = 4096;
