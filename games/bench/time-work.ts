import { run } from 'picogame-ts';

const WORK_PIN = 0;

/**
 * In the first tick, calls `work` again and again with nothing in between, so that any collection falls inside the
 * time. GPIO 0 changes before the first call and after each one. Then it prints what the calls returned.
 */
export function timeWork(work: () => number, calls: number): void {
  pinMode(WORK_PIN, OUTPUT);
  run((_dt, frame) => {
    if (frame > 1) return;
    const results: number[] = [];
    digitalToggle(WORK_PIN);
    while (results.length < calls) {
      results.push(work());
      digitalToggle(WORK_PIN);
    }
    console.log(`returned ${results.join(' ')}`);
  });
}
