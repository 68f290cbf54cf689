// Formats a race's results as text: toFixed, padding, regular expressions, replace with a callback, and parsing.
const RESULTS = [
  'ada_lovelace;83456;1250300;0.914',
  'grace_hopper;79012;2400150;0.8725',
  'alan_turing;101999;98000;0.66',
  'joan_clarke;91230;730025;0.7049',
  'tommy_flowers;125004;4100;0.31',
  'mary_somerville;88888;1000000;1',
];
const ROW = '{place} {name} {time} {score} {accuracy}';
const SUFFIXES = ['th', 'st', 'nd', 'rd'];

function parse(line: string) {
  const [id, ms, score, accuracy] = line.split(';');
  return { id, ms: parseInt(ms, 10), score: Number(score), accuracy: parseFloat(accuracy) };
}

const titleCase = (id: string): string =>
  id.replace(/_/g, ' ').replace(/\b[a-z]/g, (letter) => letter.toUpperCase());
const withCommas = (value: number): string => value.toString().replace(/\B(?=(\d{3})+$)/g, ',');
const clock = (ms: number): string =>
  `${Math.floor(ms / 60000)}:${((ms % 60000) / 1000).toFixed(2).padStart(5, '0')}`;
const fill = (template: string, fields: Record<string, string>): string =>
  template.replace(/\{(\w+)\}/g, (_, name: string) => fields[name]);

function table(lap: number): string {
  const rows = RESULTS.map(parse)
    .sort((a, b) => a.ms - b.ms)
    .map(({ id, ms, score, accuracy }, index) =>
      fill(ROW, {
        place: `${index + 1}${SUFFIXES[index + 1] ?? 'th'}`,
        name: titleCase(id).padEnd(16, '.'),
        time: clock(ms * lap),
        score: withCommas(score * lap).padStart(10),
        accuracy: `${(accuracy * 100).toFixed(1)}%`,
      }),
    );
  return [`LAP ${lap}`, '-'.repeat(48), ...rows].join('\n');
}

export function work(): number {
  let hash = 0;
  for (let lap = 1; lap <= 2; lap++) {
    const text = table(lap);
    hash = hash * 1000 + text.length + text.lastIndexOf(',');
  }
  return hash;
}
