import type { ExecutionContext } from 'ava';
import type { BuildNews } from '../../host-sim/page/messages.ts';
import { type Draft, DRAFT_VERSION } from '../../tools/editor/model/protocol.ts';
import type { Running } from './computer.ts';

const URL_PATTERN = /http:\/\/127\.0\.0\.1:\d+\//;

/** Checks that a server gives a page, and each script and style sheet that the page names. */
async function checkPage(t: ExecutionContext, server: Running): Promise<string> {
  const url = await server.printed(URL_PATTERN);
  const page = await (await fetch(url)).text();
  const names = [...page.matchAll(/(?:src|href)="([^"]+\.(?:js|css))"/g)].map((match) => match[1]);
  t.true(names.length > 1, page);
  for (const name of names) t.is((await fetch(new URL(name, url))).status, 200, name);
  return url;
}

async function checkBuild(t: ExecutionContext, url: string): Promise<void> {
  let events = '';
  for await (const text of (await fetch(url)).body!.pipeThrough(new TextDecoderStream())) {
    if (/^data: .*\n/m.test((events += text))) break;
  }
  const news: BuildNews = JSON.parse(/^data: (.*)/m.exec(events)![1]);
  t.deepEqual([...news.faults, ...news.warnings], []);
  t.truthy(news.game);
}

/** Checks that `picogame play` serves its page and a game that built, then stops it. */
export async function checkPlay(t: ExecutionContext, server: Running): Promise<void> {
  await checkBuild(t, `${await checkPage(t, server)}builds`);
  await server.interrupt();
}

/** Checks that `picogame edit` serves its page and can build the project, then stops it. */
export async function checkEdit(t: ExecutionContext, server: Running): Promise<void> {
  const url = await checkPage(t, server);
  const call = async (name: string, body: object) => {
    const headers = { 'Content-Type': 'application/json' };
    const response = await fetch(`${url}api/${name}`, {
      method: 'POST',
      headers,
      body: JSON.stringify(body),
    });
    const text = await response.text();
    t.is(response.status, 200, text);
    return JSON.parse(text);
  };
  const { folder, stamps, tree } = (await call('open', {})).disk;
  const draft: Draft = { version: DRAFT_VERSION, writtenMs: 0, base: stamps, tree, files: [] };
  await call('play', { folder, request: { draft } });
  await checkBuild(t, `${url}play/builds`);
  await server.interrupt();
}
