// Guesses what a player of a text adventure meant to type: edit distance over a table, characters and a trie.
interface Trie {
  isWord?: boolean;
  next: Map<string, Trie>;
}

const VERBS = 'take talk taste look lock light open order push pull'.split(' ');
const TYPED = ['lok', 'pu', 'opne', 'ta'];

function buildTrie(words: string[]): Trie {
  const root: Trie = { next: new Map() };
  for (const word of words) {
    let node = root;
    for (const letter of word) {
      if (!node.next.has(letter)) node.next.set(letter, { next: new Map() });
      node = node.next.get(letter)!;
    }
    node.isWord = true;
  }
  return root;
}

function wordsBelow(node: Trie, prefix: string): string[] {
  const words = node.isWord ? [prefix] : [];
  for (const [letter, child] of node.next) words.push(...wordsBelow(child, prefix + letter));
  return words;
}

function completions(root: Trie, prefix: string): string[] {
  let node: Trie | undefined = root;
  for (const letter of prefix) node = node?.next.get(letter);
  return node ? wordsBelow(node, prefix) : [];
}

function editDistance(from: string, to: string): number {
  const table: number[][] = [];
  for (let i = 0; i <= from.length; i++) {
    table[i] = [i];
    for (let j = 1; j <= to.length; j++) {
      const change = from[i - 1] === to[j - 1] ? 0 : 1;
      table[i][j] =
        i === 0 ? j : Math.min(table[i - 1][j] + 1, table[i][j - 1] + 1, table[i - 1][j - 1] + change);
    }
  }
  return table[from.length][to.length];
}

export function work(): number {
  const trie = buildTrie(VERBS);
  let total = 0;
  for (const typed of TYPED) {
    const begun = completions(trie, typed);
    const [best] = (begun.length > 0 ? begun : VERBS)
      .map((verb) => ({ verb, distance: editDistance(typed, verb) }))
      .sort((a, b) => a.distance - b.distance);
    total = total * 100 + VERBS.indexOf(best.verb) * 10 + best.distance;
  }
  return total;
}
