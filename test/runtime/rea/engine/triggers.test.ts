// Cards that an input wakes.
import test from 'ava';
import { PLAY, woken } from './card-texts.ts';
import { cards, codes, compile, read, Reader } from './reader.ts';

const STAY = '[#stay]\n+ [Stay] -> stay\n';

test('a trigger wakes a card at a choice, a hand, an input or a wait', (t) => {
  for (const pause of [STAY, PLAY, '{input name=story.x}', '{wait when story.x}']) {
    const reader = read(woken('w trigger=scan') + cards('a') + pause);
    const { kind } = reader.story.pause;
    t.deepEqual([reader.send('scan'), reader.text, reader.story.pause.kind], ['card', 'WOKEN', kind]);
  }
});

test('any kind of input will do, and wakes only its own cards', (t) => {
  const reader = read(woken('w trigger=whistle') + STAY);
  t.deepEqual(
    [reader.send('scan'), reader.send('whistle'), reader.story.about.triggers],
    ['nothing', 'card', ['whistle']],
  );
});

test('match is a search that ignores case, and without it any value does', (t) => {
  const reader = read(
    woken('w trigger=scan repeatable match="kľ[uú]č-\\d+$"') + woken('v trigger=nfc') + STAY,
  );
  t.deepEqual(
    ['môj KĽÚČ-12', 'kľúč-1x'].map((code) => reader.send('scan', code)),
    ['card', 'nothing'],
  );
  t.is(reader.send('nfc', 'anything'), 'card');
});

test('a card in a deck is never woken', (t) => {
  const text = cards('a trigger=scan') + STAY;
  t.deepEqual([read(text).send('scan'), codes(text)], ['nothing', ['link/trigger-on-deck-card']]);
});

test('one input wakes one card, by when, use, cooldown, priority and weight', (t) => {
  const heads = [
    'a priority=3 when false',
    'b priority=2',
    'c priority=1 repeatable cooldown=2',
    'e repeatable',
    'f repeatable weight=0',
  ];
  const reader = read(
    heads.map((head) => woken(head.replace(' ', ' trigger=scan '), head[0])).join('') + STAY,
  );
  for (const kind of ['scan', 'scan', 'scan', 'nfc', 'scan']) reader.send(kind);
  t.is(reader.text, 'b|c|e|c');
});

test('event.kind and event.value are there for when, and throughout the body', (t) => {
  const reader = read(
    woken('w trigger=scan when event.value != "no"', '* [On]\n  {event.kind} {event.value}') + STAY,
  );
  t.deepEqual([reader.send('scan', 'no'), reader.send('scan', 'yes')], ['nothing', 'card']);
  t.is(reader.take('On').text, 'scan yes');
});

test('the story resumes after a card or its divert, with the same hand and fresh options', (t) => {
  const card = woken('w trigger=scan', '{set story.key = true}\n-> aside');
  const aside = '[#aside]\nAside.\n[#other]\nNot this.';
  const reader = read(`${card}Door.\n* [Wait]\n* {story.key} [Unlock]\n${aside}`);
  reader.send('scan');
  t.deepEqual([reader.text, reader.offered], ['Door.|Aside.', ['Wait', 'Unlock']]);
  const dealt = read(
    `${card}${cards('a', 'b', 'c', 'e', 'f', 'g alone when story.key')}{play deck="d", deal=2}\n${aside}`,
  );
  const before = dealt.offered;
  dealt.send('scan');
  t.deepEqual(dealt.offered, before);
});

test('a card that an interruption has used up, or set cooling, leaves the hand', (t) => {
  const card = woken('w trigger=scan', '{play a}{play b}{play c}');
  const reader = read(card + cards('a', 'b repeatable cooldown=1', 'c repeatable', 'e') + PLAY);
  reader.send('scan');
  t.deepEqual(reader.offered, ['c', 'e']);
});

test('a side path whose options are used up returns, and does not end the story', (t) => {
  const text = `${woken('w trigger=scan repeatable', 'Again.\n* [Once]')}{give key}\n${STAY}
    {define item key begin}\n* [Turn]\n{end define}`;
  const reader = read(text);
  reader.send('scan');
  t.is(reader.take('Once').send('scan'), 'card');
  reader.do((story) => story.playFromBag('key'));
  reader.take('Turn').do((story) => story.playFromBag('key'));
  t.deepEqual([reader.text, reader.offered, reader.bag], ['Again.|Again.', ['Stay'], ['key']]);
  t.deepEqual(reader.playFaults, ['flow/no-eligible-choice', 'flow/no-eligible-choice']);

  const visitor = new Reader(compile(text));
  visitor.do((story) => story.visit({ card: 'w' }));
  visitor.take('Once').do((story) => story.visit({ card: 'w' }));
  t.like(visitor.story, { pause: { reason: 'idle' }, interruptible: true });
});

test('what a triggered card changes stays changed', (t) => {
  const reader = read(woken('w trigger=scan', '{set story.n = 1}{give key}{earn silver=2}') + STAY);
  reader.send('scan');
  t.deepEqual([reader.story.get('story.n'), reader.bag, reader.story.coins().total], [1, ['key'], 20]);
});

test('a save inside a triggered card restores there, with its way back', (t) => {
  const reader = read(woken('w trigger=scan', '* [On]\n  {event.value}') + STAY);
  reader.send('scan', 'code');
  const later = reader.reloaded().take('On');
  t.deepEqual([later.text, later.offered], ['code', ['Stay']]);
});

test('input during a triggered card is dropped, and the card may still deal', (t) => {
  const reader = read(woken('w trigger=scan', PLAY) + woken('v trigger=nfc') + cards('a') + STAY);
  reader.send('scan');
  t.is(reader.send('nfc'), 'nothing');
  t.deepEqual([reader.take('a').text, reader.offered], ['A', ['Stay']]);
});

test('input that matches nothing changes nothing, and is no error', (t) => {
  const reader = read(STAY);
  const { pause } = reader.story;
  t.deepEqual([reader.send('scan', 'x'), reader.playFaults], ['nothing', ['env/no-match']]);
  t.is(reader.story.pause, pause);
});

test('a pending menu has an input before any card', (t) => {
  const reader = read(
    `${woken('w trigger=scan')}{define action door scan="^D"}\n* hidden [&door] Opened.\n- On.\n${STAY}`,
  );
  t.deepEqual(
    [reader.send('scan', 'D1'), reader.send('scan', 'D1'), reader.text],
    ['option', 'card', 'Opened.|On.|WOKEN'],
  );
});

test('the fence is a flag that starts open and outlasts a part', (t) => {
  const texts = {
    'a.rea': '+ [Go]\n  {triggers off}{triggers off}\n  [[ b.rea ]]',
    'b.rea': `+ [Go]\n  {triggers on}\n${STAY}`,
  };
  const reader = read({ texts });
  t.deepEqual(
    [
      reader.story.interruptible,
      reader.take('Go').story.interruptible,
      reader.take('Go').story.interruptible,
    ],
    [true, false, true],
  );
});

test("a closed fence stops triggers and the Bag, but not the story's own plays or menus", (t) => {
  const reader = read(
    `${woken('w trigger=scan')}${cards('a', 'b')}{define action door scan=D}{give a}{triggers off}{play b}\n* hidden [&door] Opened.`,
  );
  t.deepEqual(
    [reader.send('scan'), reader.story.playFromBag('a'), reader.send('scan', 'D'), reader.text],
    ['nothing', false, 'option', 'B|Opened.'],
  );
});

test('a running trigger or Bag play blocks both', (t) => {
  const text = `${woken('w trigger=scan repeatable', '+ [On]')}${woken('a deck=d', '+ [On]')}${cards('b')}{give a}{give b}\n${STAY}`;
  const [scanned, bagged] = [read(text), read(text)];
  t.deepEqual([scanned.send('scan'), bagged.story.playFromBag('a')], ['card', true]);
  for (const reader of [scanned, bagged]) {
    t.deepEqual([reader.send('scan'), reader.story.playFromBag('b')], ['nothing', false]);
    t.true(reader.take('On').story.playFromBag('b'));
  }
});

test('loading gives the fence as it was saved, either way', (t) => {
  const reader = read(`+ [Go]\n  {triggers off}\n${STAY}`);
  const { story } = reader;
  const saves = [story.save(), reader.take('Go').story.save()];
  t.deepEqual(
    saves.map((save) => (story.load(save), story.interruptible)),
    [true, false],
  );
});
