// Wraps a speech to fit a dialogue box, and counts its words: string methods, a Map, destructuring and sort.
const SPEECH =
  'The road to the north is closed, traveller. The river took the bridge in the spring, and the king has sent no one ' +
  'to mend it. If you must go north, take the old mine. The miners left in a hurry, and the lamps are still on the ' +
  'walls. Bring oil, bring rope, and do not follow the singing. My brother followed the singing, and all that came ' +
  'back was his hat. It is a good hat. You may have it for ten coins, and the rope for five.';
const DULL_WORDS = new Set(['the', 'a', 'and', 'to', 'is', 'in', 'it']);

function wrap(text: string, columns: number): string[] {
  const lines: string[] = [];
  let line = '';
  for (const word of text.split(' ')) {
    if (line.length + word.length >= columns) {
      lines.push(line.padEnd(columns));
      line = word;
    } else line = line ? `${line} ${word}` : word;
  }
  return [...lines, line];
}

function countWords(text: string): Map<string, number> {
  const counts = new Map<string, number>();
  for (const piece of text.toLowerCase().split(' ')) {
    const word = piece.endsWith('.') || piece.endsWith(',') ? piece.slice(0, -1) : piece;
    if (!DULL_WORDS.has(word)) counts.set(word, (counts.get(word) ?? 0) + 1);
  }
  return counts;
}

function widthPixels(line: string): number {
  let width = 0;
  for (const char of line.trim()) width += 'il.,'.includes(char) ? 3 : char === char.toUpperCase() ? 7 : 6;
  return width;
}

export function work(): number {
  const widest = Math.max(...wrap(SPEECH, 32).map(widthPixels));
  const summary = [...countWords(SPEECH)]
    .sort(([wordA, countA], [wordB, countB]) => countB - countA || (wordA < wordB ? -1 : 1))
    .slice(0, 10)
    .map(([word, count]) => `${word}:${count}`)
    .join(',');
  let hash = widest;
  for (let i = 0; i < summary.length; i++) hash = (hash * 31 + summary.charCodeAt(i)) % 1000003;
  return hash;
}
