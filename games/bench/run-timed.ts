import { run } from 'picogame-ts';

const UPDATE_PIN = 0;

/** Runs a game at its ordinary pace, with GPIO 0 high during each update. */
export function runTimed(update: () => void): void {
  pinMode(UPDATE_PIN, OUTPUT);
  run(() => {
    digitalWrite(UPDATE_PIN, HIGH);
    update();
    digitalWrite(UPDATE_PIN, LOW);
  });
}
