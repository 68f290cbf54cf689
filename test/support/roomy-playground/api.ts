export { colorTileset, readSave, Rectangle, Scene, tilemapFromRows, writeSave } from 'picogame-ts';
