// What each run may call, and the scripts that it starts from.
import { createNoise } from '../../../host-sim/emulator/noise.ts';
import { Block, ItemField, JsonMode, Kind, Op, Wave } from '../../../runtime/core/kernel/layout.ts';
import { encodePgsnd } from '../../../tools/import/sound/pgsnd.ts';
import { type Dice, pick, SceneMaker } from './scenes.ts';
import { ScriptWriter, Step, wordBytes } from './script.ts';

/** A part of the kernel to fuzz. */
export interface Target {
  ops: Op[];
  seed(dice: Dice): ScriptWriter;
}

const SEEDS = 1000;
const DOCUMENTS = [
  '\ufeff{"a": [{"b": [1, -2.5e+3, {"c": "é😀\\n\\u0041"}], "c": "x"}, true], // note\n "b": /* * */ null,}',
  '{"a":[{"b":{"seventeen_letters":[[[[0, "s", 12, false]]]]}}, {"c": "\\ud83d\\ude00"}]}',
  '['.repeat(32) + ']'.repeat(32),
];
const RULES = ['', '-a/#/b +c -*', '-a/# ^a/#/c', '-*/*/*/* -#'];
const MAPS = ['["#.é#", "..\\u0023\\ud83d\\ude00", "#"]', '[[1, 2, 2047, 0,257, 3], [0.0, 300], []]'];
const COLUMNS = ['list :4pos *4many $7name %9turn', 'list :23pos *23many $24name %24turn'];
const LEVELS = [
  '{"list":[{"pos":[1.5,-2e1],"name":"a\\"","turn":90},{"name":"a\\"","rest":{"x":[1]}},7],"z":0}',
  '{"a":1,"list":[{"many":[[1,2],[3,4.001953125]],"name":"b"},{"pos":"no","turn":4194304}]}',
];

const cString = (script: ScriptWriter, text: string): number => script.store(Buffer.from(`${text}\0`));
const pieceBytes = (dice: Dice): number => pick(dice, 1, 7, 256, 256);
/** A record that is just too long for the arena tries its check, and a mutation seldom makes one. */
const overhang = (dice: Dice): number => pick(dice, 0, 0, 0, 1, 2, 4);

function json(dice: Dice): ScriptWriter {
  const script = new ScriptWriter();
  const freeFirst = dice(0, 1);
  if (freeFirst) script.block(200, 0);
  script.call(Op.JsonBegin, [dice(0, 1), pick(dice, 0, 0, 99990), cString(script, pick(dice, ...RULES))]);
  if (!freeFirst) script.block(dice(8, 200), 0);
  script.feed(pick(dice, ...DOCUMENTS), pieceBytes(dice));
  return script;
}

function cells(dice: Dice): ScriptWriter {
  const script = new ScriptWriter();
  const legend = script.store(wordBytes([3, 0x23, pick(dice, 1, 0x101), 0xe9, 2, 0x1f600, 0x403]));
  const turns = dice(0, 1) && script.block(8);
  script.call(Op.JsonBegin, [JsonMode.Cells, 0, legend, dice(0, 3) && script.block(8), turns, 4, 2]);
  script.feed(pick(dice, ...MAPS), pieceBytes(dice));
  return script;
}

function unpack(dice: Dice): ScriptWriter {
  const script = new ScriptWriter();
  const scene = new SceneMaker(script, dice).scene([]);
  const columns = cString(script, pick(dice, ...COLUMNS));
  script.block(pick(dice, 200, 400, 900), 0);
  script.call(Op.JsonBegin, [JsonMode.File]);
  script.feed(pick(dice, ...LEVELS), 256);
  script.call(Op.Unpack, [0, scene, columns, dice(20, 100)], Step.CallWithLength);
  return script;
}

function drawing(dice: Dice): ScriptWriter {
  const [width, height] = pick(dice, [48, 24], [48, 24], [33, 11], [320, 9]);
  const script = new ScriptWriter(width, height, !dice(0, 3));
  script.putLast(pick(dice, dice(0, 4), dice(2, 7)), overhang(dice));
  const picture = script.block(24 * 12 * 2);
  const maker = new SceneMaker(script, dice);
  const kinds = Array.from({ length: dice(1, 2) }, (): Kind => dice(Kind.Tilemap, Kind.Inset));
  const scene = maker.scene(kinds);
  script.call(Op.Present, [scene]);
  // The interrupt has not run yet. A list that loops is the smallest that overflows.
  const item = maker.items[kinds[0]]!;
  if (dice(0, 5)) script.change(item, ItemField.X, dice(-999, 999));
  else script.change(item, ItemField.Next, item);
  if (dice(0, 1)) script.call(Op.Present, [scene, dice(0, 1)]);
  else script.call(Op.Compose, [scene, dice(-4, 4), dice(-4, 4), 24, 12, picture]);
  return script;
}

/** More items than the list of commands, a band or a search for overlaps has room for, as a list that loops. */
function crowd(dice: Dice): ScriptWriter {
  const script = new ScriptWriter(33, 19, !dice(0, 1));
  script.block(pick(dice, 3200, 7000), 0);
  const maker = new SceneMaker(script, dice);
  const kind: Kind = pick(dice, Kind.Sprite, dice(Kind.Tilemap, Kind.Text));
  const scene = maker.scene([kind]);
  script.set(maker.items[kind]!, { [ItemField.Next]: maker.items[kind]! });
  script.call(Op.Present, [scene]);
  script.call(Op.Overlaps, [scene, -dice(1, 2), -dice(1, 2)]);
  return script;
}

function bodies(dice: Dice): ScriptWriter {
  const script = new ScriptWriter();
  script.block(dice(8, 64), 0);
  script.putLast(pick(dice, dice(1, 6), dice(7, 18)), overhang(dice));
  const maker = new SceneMaker(script, dice);
  const last = pick(dice, Kind.Sprite, Kind.Particles);
  const scene = maker.scene([Kind.Tilemap, Kind.Sprite, Kind.Sprite, last]);
  const { [Kind.Sprite]: sprite = 0, [Kind.Tilemap]: map = 0, [Kind.Particles]: layer } = maker.items;
  script.call(Op.Step, [scene, 600]);
  script.call(Op.Overlaps, [scene, pick(dice, -1, sprite), -dice(1, 2)]);
  script.call(Op.Swap, [map, 1, 2]);
  if (layer)
    for (const count of [3, -1]) script.call(Op.Particles, [layer, count, 0, 0, 300, dice(0, 2), 0xff]);
  script.call(Op.Step, [scene, 18000]);
  return script;
}

function heap(dice: Dice): ScriptWriter {
  const script = new ScriptWriter();
  const maker = new SceneMaker(script, dice);
  const scene = maker.scene([Kind.Rectangle, Kind.Rectangle]);
  const item = maker.items[Kind.Rectangle]!;
  const owned = script.block(16, item);
  script.block(dice(8, 100), 0);
  script.call(Op.Allocate, [dice(0, 80), pick(dice, scene, Block.Unowned), dice(0, 1), dice(-1, 1)]);
  script.call(Op.Order, [item, scene, dice(-1, 1)]);
  script.call(Op.Copy, [pick(dice, owned - 3, script.store(Buffer.alloc(16, 7), true)), owned, 16]);
  script.call(Op.Free, pick(dice, [item, scene], [scene]));
  return script;
}

function sound(dice: Dice): ScriptWriter {
  const script = new ScriptWriter();
  const samples = Float32Array.from({ length: dice(1, 200) }, () => dice(-100, 100) / 100);
  const file = encodePgsnd({ rateHz: 22050 / 2 ** dice(0, 2), samples });
  const tone = () => [
    dice(0, Wave.Noise),
    dice(0, 9),
    dice(0, 44000),
    dice(0, 44000),
    dice(0, 256),
    dice(0, 256),
  ];
  script.call(Op.PlaySamples, [script.store(file, true), file.length, 256, dice(0, 1)]);
  script.call(Op.PlayTones, [script.store(wordBytes([...tone(), ...tone()])), 2]);
  script.play(6);
  script.call(pick(dice, Op.PlayEffect, Op.Volume, Op.Pause, Op.StopMusic), [dice(0, 9), 256]);
  script.play(3);
  return script;
}

const SCAN = [Op.JsonBegin, Op.JsonFeed];

/** The targets by name. */
export const TARGETS: Record<string, Target> = {
  json: { ops: SCAN, seed: json },
  cells: { ops: SCAN, seed: cells },
  unpack: { ops: [...SCAN, Op.Unpack], seed: unpack },
  drawing: {
    ops: [Op.Inspect, Op.Present, Op.Finish, Op.Compose],
    seed: (dice) => (dice(0, 9) ? drawing : crowd)(dice),
  },
  bodies: {
    ops: [Op.Step, Op.Overlaps, Op.Particles, Op.Swap],
    seed: (dice) => (dice(0, 9) ? bodies : crowd)(dice),
  },
  heap: { ops: [Op.Allocate, Op.Free, Op.Order, Op.Copy, Op.Pad], seed: heap },
  sound: {
    ops: [Op.PlaySamples, Op.PlayEffect, Op.PlayTones, Op.StopMusic, Op.Volume, Op.Pause],
    seed: sound,
  },
};

/** A target's starting corpus, which is the same every time. */
export function seedsOf(target: Target): Buffer[] {
  const noise = createNoise(1);
  const dice: Dice = (low, high) => low + ((noise() >>> 8) % (high - low + 1));
  return Array.from({ length: SEEDS }, () => target.seed(dice).bytes());
}
