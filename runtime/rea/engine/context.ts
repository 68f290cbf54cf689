// What `context.` reads: the host's last word, or what the engine knows itself.
import type { Value } from './api.ts';
import type { Run } from './run.ts';
import { isArray, UNKNOWN } from './values.ts';

export const enum Ms {
  Minute = 60000,
  Hour = 3600000,
  Day = 86400000,
}

export function now({ state }: Run): number {
  return state.timeMs + (state.epochMs || 0);
}

function calendar(ms: number, field: string): Value {
  const days = Math.floor(ms / Ms.Day);
  // Years are taken to start in March, which puts the leap day last. Day 0 is 1 March of the year 0.
  const quarters = 4 * (days + 719468) + 3;
  const ofCentury = (quarters % 146097) | 3;
  const fifths = 5 * ((ofCentury % 1461) >> 2) + 2;
  const month = ((((fifths / 153) | 0) + 2) % 12) + 1;
  const year = 100 * ((quarters / 146097) | 0) + ((ofCentury / 1461) | 0) + +(month < 3);
  const day = (((fifths % 153) / 5) | 0) + 1;
  const values = [
    ms,
    `${year}-${`0${month}`.slice(-2)}-${`0${day}`.slice(-2)}`,
    Math.floor(ms / Ms.Hour) % 24,
    Math.floor(ms / Ms.Minute) % 60,
    day,
    month,
    year,
    'thursday friday saturday sunday monday tuesday wednesday'.split(' ')[days % 7],
    'winter spring summer autumn'.split(' ')[((month / 3) | 0) % 4],
  ];
  return values['now date hour minute day month year weekday season'.split(' ').indexOf(field)];
}

export function readRole({ state, host, header }: Run): string | undefined {
  return state.role ?? (host.group ? undefined : header.role);
}

export function readContext(run: Run, name: string): Value {
  const { context } = run;
  const { location } = context;
  if (context[name] != null) return context[name];
  if (name === 'group.role') return readRole(run);
  if (name === 'group.size') return 1;
  if (name === 'group.readers') return [context['reader.name'] ?? 'reader'];
  if (name.startsWith('time.') && run.hasClock) return calendar(now(run), name.slice(5)) ?? UNKNOWN;
  const axis = ['location.lat', 'location.lng'].indexOf(name);
  return axis >= 0 && isArray(location) ? location[axis] : UNKNOWN;
}
