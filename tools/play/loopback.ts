// What `play` and `edit` share: a server that only its own page, on this computer, can talk to.
import { once } from 'node:events';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { Fault } from '../base/fault.ts';
import type { PageFile } from './page-files.ts';

const LOOPBACK = '127.0.0.1';
/** Any port passes, because a forwarded one differs from ours. It is the name that DNS rebinding changes. */
const LOOPBACK_HOST = /^(127\.0\.0\.1|localhost)(:\d+)?$/i;
const RECONNECT_MS = 1000;

const HEADERS = {
  'Cache-Control': 'no-store',
  // The worker evaluates the game, and the editor shows the simulator's page in a frame.
  'Content-Security-Policy':
    "default-src 'self'; script-src 'self' 'unsafe-eval'; img-src data: blob:; media-src blob:; frame-ancestors 'self'",
  'Cross-Origin-Resource-Policy': 'same-origin',
  'X-Content-Type-Options': 'nosniff',
};

/** Starts a response. */
export function begin(
  response: ServerResponse,
  status: number,
  type = 'text/plain',
  extra = {},
): ServerResponse {
  return response.writeHead(status, { ...HEADERS, ...extra, 'Content-Type': `${type}; charset=utf-8` });
}

/** Server-sent events. */
export class EventStream<Message> {
  private readonly listeners = new Set<ServerResponse>();
  private latestEvent = '';

  /** @param replays Whether a page that opens later is told the latest message. */
  constructor(private readonly replays: boolean) {}

  /** Tells every open page. */
  publish(message: Message): void {
    const event = `data: ${JSON.stringify(message)}\n\n`;
    if (this.replays) this.latestEvent = event;
    for (const listener of this.listeners) listener.write(event);
  }

  /** Adds a page. */
  subscribe(response: ServerResponse): void {
    response.write(`retry: ${RECONNECT_MS}\n\n${this.latestEvent}`);
    this.listeners.add(response.on('close', () => this.listeners.delete(response)));
  }
}

/** Answers a POST. */
export type Handler = (request: IncomingMessage, response: ServerResponse) => void;

/** What is at a path. */
export type Route = PageFile | EventStream<never> | Handler;

/** Serves its routes from memory. It never reads a path from disk. */
export class LoopbackServer {
  private readonly server = createServer((request, response) => this.answer(request, response));

  constructor(private readonly routes: Map<string, Route>) {}

  /** Listens on `port`, where 0 is any. Without one it takes `usualPort`, or any if that is in use. */
  async listen(port: number | undefined, usualPort: number): Promise<this> {
    const listen = (number: number) => once(this.server.listen(number, LOOPBACK), 'listening');
    await listen(port ?? usualPort).catch(({ code, message }: NodeJS.ErrnoException) => {
      if (port === undefined) return listen(0);
      const reason = code === 'EADDRINUSE' ? 'it is in use' : message;
      throw new Fault(`cannot listen on port ${port}: ${reason}; choose another, or leave --port out`);
    });
    return this;
  }

  /** The page's address. */
  get url(): string {
    return `http://${LOOPBACK}:${(this.server.address() as AddressInfo).port}/`;
  }

  /** Stops listening, and drops the open pages. */
  async close(): Promise<void> {
    this.server.close().closeAllConnections();
    await once(this.server, 'close');
  }

  private answer(request: IncomingMessage, response: ServerResponse): void {
    const { headers, method = '', url = '' } = request;
    const { host = '', origin = `http://${host}` } = headers;
    const route = this.routes.get(url.split('?')[0]);
    const methods = typeof route === 'function' ? ['POST'] : ['GET', 'HEAD'];

    if (!LOOPBACK_HOST.test(host) || origin !== `http://${host}`) {
      begin(response, 403).end(`picogame answers only its own page; open ${this.url}\n`);
    } else if (!route) {
      begin(response, 404).end('Not found\n');
    } else if (!methods.includes(method)) {
      begin(response, 405, 'text/plain', { Allow: methods.join(', ') }).end('Method not allowed\n');
    } else if (typeof route === 'function') {
      route(request, response);
    } else if (!(route instanceof EventStream)) {
      begin(response, 200, route.type).end(route.content);
    } else if (method === 'HEAD') {
      begin(response, 200, 'text/event-stream').end();
    } else {
      route.subscribe(begin(response, 200, 'text/event-stream'));
    }
  }
}
