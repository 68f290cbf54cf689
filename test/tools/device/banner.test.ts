import test from 'ava';
import { requireKaluma } from '../../../tools/device/identify.ts';

test('a board that is still booting, and of whose banner only the end was heard, is waited for', async (t) => {
  const port = {
    name: 'port',
    nowMs: 0,
    onText: (_text: string) => {},
    write() {},
    async reopen() {},
    async waitUntil(done: () => boolean, limitMs: number) {
      if (port.nowMs === 0) port.onText(`${'-'.repeat(47)}\r\n\r\n`);
      if ((port.nowMs += limitMs) > 3000) port.onText("'hello 1.2.1 rp2'\r\n");
      return done();
    },
  };
  await t.notThrowsAsync(requireKaluma(port, 10_000));
});
