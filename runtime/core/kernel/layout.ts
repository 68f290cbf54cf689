// The arena's layout, shared by the runtime and both kernels. `npm run kernel` turns every enum here
// into the C header. A record is a run of 32-bit words, and its enum gives each word's index. An
// *offset* counts bytes from the arena's start, and 0 means none. An *address* is an offset, or
// `Limit.Flash` plus an offset into flash. Colours are 0xRRGGBB; palettes and composed pixels are
// RGB565 with the high byte first.

/** Constants of the handshake. */
export const enum Abi {
  /** Raised by any change to this file that an older kernel would misread. */
  Version = 8,
  /** Word `n` of a new arena's signature is `Signature + n`. */
  Signature = 0x6a3e510,
  /** The same for a new workspace. */
  WorkspaceSignature = 0x6a3e520,
  /** Added to each `Op`, so that memory left behind by a soft reset is not taken for a call. */
  OpTag = 0x5c91d00,
}

/** Constants of an image with several games. */
export const enum Launcher {
  /**
   * As `Header.Version`, it makes an attach a launch. With -1 in `Header.A` that runs the chosen slot's blob,
   * and with a slot's index it restarts the board into that slot.
   */
  Call = -1,
  /** "PGLN", at the start of the pack's area. */
  TableMagic = 0x4e4c4750,
  Version = 1,
  /** The first four characters of the program: a line comment, "LN". */
  ProgramMagic = 0x4e4c2f2f,
}

/** The start of the pack's area in an image with several games. */
export const enum SlotTable {
  Magic,
  Version,
  Count,
  /** The slots follow. The first is the list's own. */
  Words,
}

export const enum SlotField {
  /** Signed offsets from the start of the pack's area and of the program's. Each may lie in the other's area. */
  Pack,
  Program,
  ProgramBytes,
  Words,
}

/** The kernel's private memory: a buffer of its own, which the runtime only marks with a signature and keeps. */
export const enum Workspace {
  Bytes = 25120,
}

/** The RAM that the arena and JavaScript's objects share. */
export const enum Pool {
  /** JerryScript's whole heap in the Kaluma image. */
  Bytes = 184312,
}

/** What the kernel noted of a fault that restarted the board. Sizes are in bytes. */
export const enum FaultField {
  /** 0 if the processor faulted for another reason. */
  IsOutOfHeap,
  Tick,
  /** The size of the allocation that failed, or 0. */
  Wanted,
  /** These three are as `Op.Measure` gives them. */
  Arena,
  Objects,
  Strings,
  Free,
  /** The blob's line in each running function from the innermost out, and then zeros. */
  Lines,
  Words = Lines + 16,
}

export const enum Limit {
  Flash = 0x1000000,
  FlashBytes = 0x200000,
  /** The longest side of a screen, and of a composed rectangle. */
  Screen = 320,
  /** The longest side of a frame. */
  Frame = 16384,
  /** The most cells along a side of a tilemap. */
  Map = 1024,
  /** The most particles in a layer. */
  Particles = 4096,
  /** Velocities are clamped to this, in 1/256 pixel a tick. */
  Speed = 0x100000,
  /** Scales, in 1/256, are clamped to this range. */
  MinScale = 16,
  MaxScale = 16384,
  /** Units of animation time in a second: every usual tick rate divides it. */
  Second = 18000,
}

/** The start of the arena. */
export const enum Header {
  /** Three words. The kernel clears them when it finds them. */
  Signature = 0,
  Version = 3,
  ArenaBytes,
  /** `Abi.OpTag` plus an `Op`. The kernel clears it. */
  Op,
  A,
  B,
  C,
  D,
  E,
  F,
  /** Further results of a call. */
  Out0,
  Out1,
  Out2,
  // The kernel copies these once, when it attaches.
  Width,
  Height,
  ColumnOffset,
  RowOffset,
  Bus,
  DcPin,
  CsPin,
  /** Eight pins, each -1 where the board lacks that button. */
  Buttons,
  /** The speaker's, or -1. */
  AudioPin = Buttons + 8,
  /** Not 0 to send 12 bits a pixel, the top four of each channel. The runtime tells the panel. */
  Rgb444,
  Words,
}

/**
 * What a call does, with its arguments in `Header.A` onward. A call with no tagged op attaches: the
 * kernel finds both signatures and returns its own version, or 0 if one is missing. It takes the arena
 * only if the versions agree. If a fault has just restarted the board, Out0 is then the offset
 * of a `FaultField` record, which lies in free space.
 */
export const enum Op {
  /** (address, offset, bytes): copies into the arena. */
  Copy = 1,
  /** (bitmap): fills in its stamp and coverage. Returns its highest index, or -1 for a bad record. */
  Inspect,
  /**
   * (scene, everything, has freed): starts sending what changed. The scene may be changed at once. If blocks have been
   * freed, the arena first gives back what it can spare.
   */
  Present,
  /** Waits for the frame, and gives the SPI bus back in 8-bit words with CS high. */
  Finish,
  /** (scene, x, y, width, height, offset): draws a rectangle of screen space into the arena, in the panel's colours. */
  Compose,
  /** The held buttons, as a pad mask. */
  Pad,
  /**
   * (bytes): enlarges the arena, so that a block of that size will fit. It may move. Returns whether it is worth
   * trying again. Only a board's arena grows.
   */
  Grow,
  /** (bytes, run): whether JavaScript can allocate so many bytes, with `run` of them in one piece. */
  HasRoom,
  /** Collects garbage if the next collection is no longer far off. */
  Tidy,
  /**
   * Collects garbage, and returns the pool's free bytes. Out0 is what the arena has in use, Out1 what objects take and
   * Out2 what strings take. The last two are 0 except on a board.
   */
  Measure,
  /**
   * (address, bytes, volume, is music): plays a `.pgsnd` file in flash, as the looping music or on the next
   * effect voice. This op and the next two return 1, or 0 if they refuse and change nothing.
   */
  PlaySamples,
  /** (effect, volume): plays a ready-made effect. */
  PlayEffect,
  /** (tones, count): plays a copy of some `ToneField` records, one after another. */
  PlayTones,
  StopMusic,
  /** (volume): sets the volume of the whole mix. */
  Volume,
  /** (paused): fades sound out, waits for silence and holds every voice, or goes on. Returns whether it was paused. */
  Pause,
}

/** Constants of sound. */
export const enum Mixer {
  /** One for music, and three that effects take in turn. */
  Voices = 4,
  FullVolume = 256,
  /** The PWM's period in cycles of the 125 MHz clock. A sample lasts five: 22,046 Hz, a third of a cent flat. */
  PwmCycles = 1134,
  SampleCycles = 5 * PwmCycles,
  /** The PWM level of silence. Levels go from 0 to just under twice this. */
  Middle = 512,
  /** Samples mixed at a time. Two blocks are kept, and an op takes effect from the next to be mixed. */
  BlockSamples = 128,
  /** How far the mix's volume moves in a sample, so that any change takes a block at most. */
  GainStep = 2,
  MaxTones = 16,
  MaxMs = 60000,
  /** Units of pitch in a hertz. */
  Hertz = 4,
  MaxPitch = 11000 * Hertz,
  /** What a unit of pitch adds to a 32-bit phase in each sample. */
  PhaseStep = 48705,
  /** A tone's pitch and volume move on once a beat. */
  BeatSamples = 32,
  BeatsIn2048Ms = 1411,
  /** In 1/65536 of a step of volume: more than the longest fade loses to rounding, so that none goes below 0. */
  VolumeRounding = 0xc000,
  /** Noise is a linear congruential generator's top half, drawn twice a cycle. */
  NoiseSeed = 0x2545f491,
  NoiseFactor = 1664525,
}

export const enum Wave {
  Square,
  Pulse,
  Triangle,
  Saw,
  Sine,
  Noise,
}

/** A tone's words. All but its wave are clamped to `Mixer`'s limits. */
export const enum ToneField {
  Wave,
  Ms,
  Pitch,
  EndPitch,
  Volume,
  EndVolume,
  Words,
}

/** The two words before each block of the heap, which fills the arena after the header. */
export const enum Block {
  /** With these two words, and a multiple of 8. */
  Bytes,
  /** The owning block's offset, `Unowned`, or 0 if the block is free. */
  Owner,
  Words,
  Unowned = 1,
  /** The owner of a block whose content is part of JerryScript's heap for now. */
  Lent = 2,
}

export const enum BitmapField {
  Pixels,
  Palette,
  Width,
  Height,
  Frames,
  /** Bytes from one row to the next. With 0, all rows are alike. */
  Stride,
  /** The index that is not drawn, or -1. */
  Key,
  /** Differs after each `Op.Inspect`, so that new art at an old address counts as a change. */
  Stamp,
  /** A `Coverage` byte for each frame follows. */
  Words,
}

export const enum Coverage {
  Mixed,
  Empty,
  Opaque,
}

export const enum AnimationField {
  /** Frames a second, in 1/256. */
  Rate,
  Loop,
  Count,
  /** A word for each frame follows. */
  Words,
}

/**
 * Byte offsets in a font. After `Codes`, the ascending 16-bit code points, come the glyphs: a byte a
 * row, the leftmost pixel in bit 7. The first glyph stands for every missing one.
 */
export const enum FontByte {
  Width,
  Height,
  Count,
  Codes = 4,
}

export const enum SceneField {
  First,
  Background,
  /** Screen = world + view, in pixels. */
  ViewX,
  ViewY,
  /** The tilemap whose solid tiles stop sprites. */
  Solids,
  /** Walls for the same sprites, in pixels. With no width there are none. */
  BoundsX,
  BoundsY,
  BoundsWidth,
  BoundsHeight,
  /** An item at the place that changed last, or 0. The search for the next one's place starts there. */
  Recent,
  Words,
}

export const enum Kind {
  Tilemap = 1,
  Sprite,
  Particles,
  Rectangle,
  Text,
  Inset,
}

/** The words that every item of a scene starts with. */
export const enum ItemField {
  Next,
  Kind,
  Z,
  /** Only the runtime uses it. */
  Previous,
  Flags,
  /** In 1/256 pixel. */
  X,
  Y,
  Words,
}

/** The first three are also a cell's orientation. */
export const enum Flag {
  FlipX = 1,
  FlipY = 2,
  Transpose = 4,
  Hidden = 8,
  Fixed = 16,
  Stop = 32,
  Bounce = 64,
}

/** The top byte of an effect word. The rest is a colour, or a dither level. */
export const enum Effect {
  None,
  Shadow,
  Flash,
  Tint,
  Dither,
}

export const enum Blocked {
  Left = 1,
  Right = 2,
  Up = 4,
  Down = 8,
}

/** The parts of `SpriteField.LastStep`: a mask of `Blocked`, and above it the whole pixels moved each way, signed. */
export const enum LastStep {
  Sides = 15,
  ShiftX = 4,
  Bits = 14,
  ShiftY = ShiftX + Bits,
}

export const enum SpriteField {
  Effect = ItemField.Words,
  Bitmap,
  Frame,
  /** 0 to 256. */
  AnchorX,
  AnchorY,
  /** Whole degrees, clockwise. */
  Angle,
  /** In 1/256; 0 is the same as 256. */
  Scale,
  /** In 1/256 pixel a tick. */
  VelocityX,
  VelocityY,
  Gravity,
  /** What the last `scene.tick` did, as `LastStep` describes. */
  LastStep,
  /** The hit box in pixels from the position. With no width it is the upright frame. */
  BoxX,
  BoxY,
  BoxWidth,
  BoxHeight,
  AnimationIndex,
  AnimationPhase,
  Animation,
  Tag,
  /**
   * The pixel at which its last move ended, with the low 16 bits of x below those of y. A sprite that is found elsewhere
   * was put there, and has passed through nothing.
   */
  Arrival,
  Words,
}

export const enum RectangleField {
  Effect = ItemField.Words,
  Width,
  Height,
  Color,
  Words,
}

export const enum TilemapField {
  Bitmap = ItemField.Words,
  Columns,
  Rows,
  /** Offsets of a byte a cell: the tiles, and their orientations if any has one. */
  Cells,
  Turns,
  /** A byte for each of 256 tiles. */
  Solid,
  Words = Solid + 64,
}

export const enum TextField {
  /** The offset and length of UTF-8, with a line feed between lines. */
  Bytes = ItemField.Words,
  Length,
  Color,
  /** -1 for none. */
  Background,
  /** A whole number, clamped to 1 to 16. */
  Scale,
  /** How much of each line lies left of the position, 0 to 256. */
  Align,
  /** An address, or 0 for the built-in font. */
  Font,
  /** `TextStyle` bits. With any, the cells are not filled. */
  Style,
  Words,
}

export const enum TextStyle {
  /** Widens each cell by a pixel. */
  Bold = 1,
  Italic = 2,
  Underline = 4,
  Strike = 8,
  /** A pixel all round the ink, in the background's colour. */
  Outline = 16,
  All = 31,
}

/**
 * Another scene, drawn as one picture into a box that is centred on the position. Each pixel is the mean of four
 * samples. Insets in that scene are left out. With a size outside 1 to `Limit.Screen`, or in a list that
 * loops, nothing is drawn.
 */
export const enum InsetField {
  BoxWidth = ItemField.Words,
  BoxHeight,
  /** The part of the scene's screen space that is shown, from (0, 0). */
  Width,
  Height,
  Scene,
  /** How many pixels are cut off each corner along its sides, clamped to 0 to 8. */
  Corner,
  Words,
}

export const enum ParticlesField {
  Capacity = ItemField.Words,
  Count,
  Size,
  Gravity,
  Fade,
  /** The particles follow. */
  Words,
}

/** A particle's words. The last three hold two 16-bit halves, the first named in the low one. */
export const enum ParticleField {
  /** From the layer's position, in 1/256 pixel. */
  X,
  Y,
  VelocityXY,
  LifeAndSpan,
  Color565,
  Words,
}
