import type { Machine } from '../../host-sim/hardware/machine.ts';
import { type BackEnd, createMachine } from '../../tools/testing/back-ends.ts';
import type { ButtonName } from '../../runtime/core/board/board.ts';
import type { Build } from '../../tools/bundle/assemble.ts';

/** A freshly flashed board that boots by itself, used through its buttons and its serial port as a person would. */
export async function bareBoard(build: Build, on: Extract<BackEnd, 'sim' | 'emu'>) {
  const machine: Machine = await createMachine(build, { on });
  let unread = '';
  machine.onSerial = (text) => (unread += text);
  const wait = (ms: number) => void machine.runUntil(() => false, ms);
  /** The next match in what it prints. All up to there is dropped. */
  const expect = (pattern: RegExp, limitMs = 4000): RegExpExecArray => {
    let testedLength = -1;
    const found = () => testedLength !== (testedLength = unread.length) && pattern.test(unread);
    if (!machine.runUntil(found, limitMs)) throw new Error(`no ${pattern} in: ${unread}`);
    const match = pattern.exec(unread)!;
    unread = unread.slice(match.index + match[0].length);
    return match;
  };
  const hold = (buttons: ButtonName[], ms: number) => {
    for (const button of buttons) machine.setButton(button, true);
    wait(ms);
    for (const button of buttons) machine.setButton(button, false);
  };
  return {
    machine,
    wait,
    expect,
    hold,
    unread: () => unread,
    tap: (button: ButtonName) => (hold([button], 70), wait(70)),
    /** Waits for a first frame to be lit. */
    waitForPicture() {
      for (let ms = 0; !machine.screen().pixels.some(Boolean); ms += 20) {
        if (ms > 4000) throw new Error(`the panel stayed dark after: ${unread}`);
        wait(20);
      }
    },
    ask(expression: string) {
      machine.typeLine(`console.log('=' + '=' + JSON.stringify(${expression}) + '=' + '=')`);
      return JSON.parse(expect(/==(.*)==/)[1]);
    },
  };
}
