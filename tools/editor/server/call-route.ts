import type { IncomingMessage } from 'node:http';
import { Fault } from '../../base/fault.ts';
import { begin, type Handler } from '../../play/loopback.ts';
import { servedProblems } from '../../play/served-problems.ts';
import { decode, encode } from '../model/wire.ts';

/** Room for the largest picture that the tools read, as base64 of its file and of its pixels. */
const MAX_REQUEST_MEGABYTES = 200;

async function bodyOf(request: IncomingMessage): Promise<unknown> {
  const chunks: Buffer[] = [];
  let bytes = 0;
  for await (const chunk of request)
    if ((bytes += chunk.length) <= MAX_REQUEST_MEGABYTES * 2 ** 20) chunks.push(chunk);
  if (bytes > MAX_REQUEST_MEGABYTES * 2 ** 20)
    throw new Fault(`that is over ${MAX_REQUEST_MEGABYTES} MB; use smaller files`);
  try {
    return decode(Buffer.concat(chunks).toString());
  } catch {
    throw new Fault('the request is not JSON; reload the page');
  }
}

/** Answers a POST of JSON with what `call` gives, or with the problems of its Fault. */
export function callRoute(call: (request: never) => unknown): Handler {
  return async (request, response) => {
    const answer = (status: number, body: unknown) =>
      void begin(response, status, 'application/json').end(encode(body));
    // A form on another site cannot send this type.
    if (request.headers['content-type'] !== 'application/json')
      return answer(415, [{ message: 'send JSON' }]);
    try {
      answer(200, await call((await bodyOf(request)) as never));
    } catch (error) {
      answer(error instanceof Fault ? 422 : 500, servedProblems(error));
    }
  };
}
