// The scenes that a zone's data cannot tell. A zone's `script` names an export, and each `yield` waits a tick.
import { Blocked, type Director, playEffect, type Sprite, type Steps } from 'picogame-ts';
import { Colors } from './hud.ts';
import { addScore, Flag, local, Points, reach, state } from './state.ts';

const enum King {
  Hits = 3,
  /** In pixels a tick. Each hit adds one. */
  FirstSpeed = 3,
  WarningTicks = 24,
  DazedTicks = 75,
}

function* kindle(d: Director): Steps {
  const { x, y } = d.view.sprite('beacon');
  // The level's effects show the fire.
  d.set(`${d.view.name}_beacon`);
  d.view.play('chime');
  state.level.sparks.emit(x, y - 36, 64, 4, 30, Colors.Gold);
  addScore(Points.Beacon);
  yield* d.wait(30);
}

/** Lights a level's beacon, which opens its exit, and saves. */
export function* beacon(d: Director): Steps {
  if (d.ev(`${d.view.name}_beacon`)) return;
  yield* kindle(d);
  yield* reach(d, 'beacon') || [];
}

/** The last beacon. */
export function* ending(d: Director): Steps {
  yield* kindle(d);
  playEffect('win');
  yield* d.text(
    local(
      'Three fires shine over the valley, and everyone finds the way home. Even one sulking crab.',
      'Nad údolím září tři ohně a všichni zase trefí domů. Dokonce i jeden uražený krab.',
    ),
  );
  d.set(Flag.TheEnd);
}

/** He shivers, and then runs at the far gate. The rules make whatever is tagged `charging` cost a life. */
function* charge(d: Director, king: Sprite, speed: number): Steps {
  king.animation = 'charge';
  for (let tick = 0; tick < King.WarningTicks; tick++) {
    king.setEffect(tick % 8 < 4 ? 'flash' : 'none');
    yield;
  }
  king.tag = 'charging';
  king.vx = king.x > d.view.point('arena')!.x ? -speed : speed;
  do yield;
  while (!(king.blocked & (Blocked.Left | Blocked.Right)));
  king.tag = undefined;
  d.view.play('clank');
}

/** He lies open to a stomp for a while. Gives whether one came. */
function* daze(king: Sprite): Steps<boolean> {
  const { hero, sparks } = state.level;
  king.animation = 'dazed';
  for (let tick = 0; tick < King.DazedTicks; tick++) {
    if (king.overlaps(hero.sprite) && hero.fellFrom(king.y - 12)) {
      hero.bounce();
      sparks.emit(king.x, king.y - 16, 32, 4, 16, Colors.Ember);
      playEffect('explosion');
      return true;
    }
    yield;
  }
  return false;
}

/** The boss: dodge his charge, and land on him while he is dazed. */
export function* crabKing(d: Director): Steps {
  if (d.ev('king_beaten')) return;
  const king = d.view.sprite('king');
  king.setBox(-16, -20, 32, 20);
  king.collide = 'stop';
  yield* d.text(
    local(
      'A candle? In MY keep? A king cannot sleep with all that light! Stand still while I snuff you out.',
      'Svíčka? V MÉ tvrzi? Jak se má král vyspat, když se pořád svítí! Stůj, ať tě můžu sfouknout.',
    ),
  );
  // The press that closed the dialog must not be a jump too.
  yield;
  // The level's effects drop both gates.
  d.set(Flag.Fight);
  d.view.play('clank');
  try {
    for (let hits = 0; hits < King.Hits;) {
      yield* charge(d, king, King.FirstSpeed + hits);
      if (yield* daze(king)) console.log(`king hit ${++hits}`);
      yield* d.wait(15);
    }
  } finally {
    // A lost life stops the script, and then too the gates must open.
    d.set(Flag.Fight, false);
    king.tag = undefined;
    king.vx = 0;
    king.animation = 'walk';
    king.setEffect('none');
  }
  king.animation = 'dazed';
  yield* d.text(
    local(
      'Ow, my crown! All right, light it. I shall buy curtains.',
      'Au, moje koruna! Tak si ten maják zapal. Koupím si závěsy.',
    ),
  );
  state.level.sparks.emit(king.x, king.y - 16, 64, 4, 24, Colors.Cream);
  d.set('king_beaten');
  addScore(Points.King);
}
