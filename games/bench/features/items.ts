import {
  type Bitmap,
  circleBitmap,
  colorTileset,
  freeArena,
  type Item,
  Label,
  Particles,
  Rectangle,
  rectBitmap,
  Sprite,
  textBitmap,
  Tilemap,
  tilemapFromRows,
} from 'picogame-ts';
import { expect, hiddenScene, listOf, prose, type Steps, time } from './time.ts';

const square = rectBitmap(8, 8, 0xffffff);
const remove = (item: Item): void => item.remove();
const dispose = (bitmap: Bitmap): void => bitmap.dispose();

/** Rows of `#` and `.`. */
function rowsOf(columns: number, rows: number): string[] {
  return listOf(rows, () => '#..#.'.repeat(columns).slice(0, columns));
}

/** Making and changing tilemaps. */
export function* tiles(): Steps {
  const scene = hiddenScene();
  const tileset = colorTileset(16, 16, [0xff0000, 0x00ff00]);
  for (const [columns, rows] of [
    [40, 30],
    [120, 100],
  ]) {
    const size = `${columns}x${rows}`;
    const text = rowsOf(columns, rows);
    const numbers = text.map((row) => Array.from(row, (cell) => (cell === '#' ? 1 : 0)));
    const fromText = () => tilemapFromRows(scene, tileset, text, { '#': 1 });
    const fromNumbers = () => tilemapFromRows(scene, tileset, numbers);
    yield* time(`new Tilemap, ${size}`, () => new Tilemap(scene, tileset, columns, rows), { after: remove });
    yield* time(`tilemapFromRows, ${size} of text`, fromText, { after: remove });
    yield* time(`tilemapFromRows, ${size} numbers`, fromNumbers, { rounds: 2, after: remove });
    const map = fromText();
    yield* time(`map.swap, ${size}`, (round) => map.swap(round & 1, 2));
    yield* time(`map.fill, ${size}`, () => map.fill(1));
    yield* time(`map.setFlag, ${size}`, (round) => map.setFlag(round, 'solid'));
    yield* time(`map.set, all of ${size}`, () => {
      for (let row = 0; row < rows; row++) {
        for (let column = 0; column < columns; column++) map.set(column, row, 2);
      }
    });
    map.remove();
  }
  scene.dispose();
}

/** Making labels and changing their text. */
export function* labels(): Steps {
  const scene = hiddenScene();
  for (const length of [20, 200]) {
    const texts = [prose(length), prose(length).toUpperCase()];
    const make = () => new Label(scene, texts[1], { x: 4, y: 4 });
    yield* time(`new Label, ${length} characters`, make, { after: remove });
    const label = make();
    yield* time(`label.text, ${length} characters`, (round) => (label.text = texts[round & 1]));
  }
  yield* time('new Rectangle', () => new Rectangle(scene, 40, 20, 0xffffff, { x: 4, y: 4 }), {
    after: remove,
  });
  scene.dispose();
}

/** Making, ordering, moving and removing sprites. */
export function* sprites(): Steps {
  for (const count of [30, 300]) {
    const scene = hiddenScene();
    const make = (index: number) => new Sprite(scene, square, { x: index, y: index, vx: 1, tag: 'foes' });
    const all = listOf(count, make);
    yield* time(`new Sprite, among ${count}`, make, { after: remove });
    yield* time(`sprite.z, among ${count}`, (round) => (all[round].z = round + 1));
    yield* time(`sprite.z, of all ${count}`, (round) => {
      all.forEach((sprite, index) => (sprite.z = (index * 7 + round) % count));
    });
    yield* time(`scene.tick, ${count} moving`, () => scene.tick());
    yield* time(`scene.group, of ${count}`, () => scene.group('foes'));
    yield* time(`sprite.state, among ${count}`, () => all[0].state);
    yield* time(`freeArena, with ${count} sprites`, freeArena, { rounds: 2 });
    yield* time(`sprite.remove, among ${count}`, (round) => all[count / 2 + round].remove());
    yield* time(`scene.dispose, with ${count}`, () => scene.dispose(), { rounds: 1 });
  }
}

/** Shots among foes, of which one pair meets. */
export function* overlaps(): Steps {
  for (const count of [10, 100]) {
    const scene = hiddenScene();
    const row = (tag: string, y: number) =>
      listOf(count, (index) => new Sprite(scene, square, { x: index * 16, y, tag }));
    const [shot] = row('shots', 0);
    row('foes', 100);
    shot.y = 100;
    const after = (pairs: number) => expect(pairs === 1);
    yield* time(`overlaps, a sprite and ${count}`, () => scene.overlaps(shot, 'foes'), { after });
    yield* time(`overlaps, ${count} and ${count}`, () => scene.overlaps('shots', 'foes', () => {}), {
      after,
    });
    scene.dispose();
  }
}

/** A layer of particles, full. */
export function* particles(): Steps {
  const scene = hiddenScene();
  for (const capacity of [64, 640]) {
    const sparks = new Particles(scene, { capacity, gravity: 0.1, fade: true });
    const emit = (life: number) => sparks.emit(160, 120, capacity, 2, life);
    yield* time(`emit, ${capacity}`, () => emit(1), { after: () => [sparks.tick(), sparks.tick()] });
    emit(100);
    yield* time(`tick, ${capacity}`, () => sparks.tick(), { after: () => expect(sparks.count === capacity) });
    yield* time(`state, ${capacity}`, () => sparks.state, { rounds: 2 });
  }
  scene.dispose();
}

/** Bitmaps that the code makes. The larger has ten times the pixels. */
export function* bitmaps(): Steps {
  for (const side of [16, 50]) {
    const size = `${side}x${side}`;
    const rows = rowsOf(side, side);
    yield* time(`rectBitmap, ${size}`, () => rectBitmap(side, side, 0xffffff), { after: dispose });
    yield* time(`circleBitmap, ${size}`, () => circleBitmap(side, 0xffffff), { after: dispose });
    yield* time(`textBitmap, ${size}`, () => textBitmap(rows, { '#': 0xffffff }), { after: dispose });
  }
}
