// The answers of the REPL and of the agent, as `push` reads them. Whatever becomes of them on the way, a request gives
// what the board said or one of the port's errors.
import assert from 'node:assert/strict';
import { Agent } from '../../../tools/device/agent.ts';
import { checksum } from '../../../tools/device/checksum.ts';
import { EvaluationError, MachineError } from '../../../tools/device/port.ts';
import { Repl } from '../../../tools/device/repl.ts';
import { ScriptedPort } from '../rigs/scripted-port.ts';
import type { Target } from '../engine/target.ts';

const CONTENT = Buffer.from('a file\0\xff', 'latin1');
const NAMES = ['manifest', 'dvůr'];
const REFUSAL = 'Error: No space left on device';
/** The questions that `connect` and `Agent.start` ask, with some to spare. */
const MOST_OPENING_ANSWERS = 8;
/** The question that follows `.reset`. */
const RESET_ID = 2;

function answerOf(value: unknown): string {
  const raw = +Buffer.isBuffer(value);
  const bytes = raw ? (value as Buffer) : Buffer.from(JSON.stringify(value));
  return JSON.stringify([bytes.toString('base64'), checksum(bytes, raw), raw]);
}

/** An agent that has started, and the number of its next question. */
async function started(port: ScriptedPort): Promise<[Agent, number]> {
  for (let id = 1; id <= MOST_OPENING_ANSWERS; id++)
    port.pieces.push(`${id === RESET_ID ? 'soft reset\r\n' : ''}'pg~${id}=0'\r\n`);
  const repl = new Repl(port, 1000);
  await repl.connect();
  const agent = await Agent.start(repl);
  return [agent, MOST_OPENING_ANSWERS + 1 - port.pieces.splice(0).length];
}

const [, FIRST_ID] = await started(new ScriptedPort([]));
const ANSWERS = [answerOf([CONTENT.length]), answerOf(CONTENT), answerOf([NAMES]), answerOf([0, REFUSAL])];
const TRUTHS = [CONTENT.length, CONTENT, NAMES].map((value) => JSON.stringify(value));

export default {
  maxBytes: 512,
  corpus: () => [
    Buffer.from(ANSWERS.map((json, n) => `\x1b[32m'pg~${FIRST_ID + n}=${json}'\x1b[0m\r\n`).join('')),
  ],
  async run(input) {
    const port = new ScriptedPort([]);
    const [agent] = await started(port);
    port.pieces.push(...input.toString().split(/(?<=\n)/));
    try {
      for (let count = 0; count < ANSWERS.length; count++) {
        const value = JSON.stringify(await agent.call(['size', '/']));
        assert.ok(TRUTHS.includes(value), `a changed answer passed: ${value}`);
      }
    } catch (error) {
      if (error instanceof MachineError) return false;
      if (!(error instanceof EvaluationError) || error.message !== REFUSAL) throw error;
    }
    return true;
  },
} satisfies Target;
