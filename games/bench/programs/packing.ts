// Packs a level with a Huffman code and unpacks it: a tree of unions, a stream of bits in a typed array, and strings.
type Tree = { weight: number } & ({ char: string } | { zero: Tree; one: Tree });

const LEVEL = [
  '########################',
  '#......$.......#...^^..#',
  '#.@..####...$..#..####.#',
  '#....#..#......D.....$.#',
  '#.~~~#..####...#..k....#',
  '########################',
].join('\n');

class BitStream {
  readonly bytes = new Uint8Array(128);
  position = 0;

  write(bit: number): void {
    this.bytes[this.position >> 3] |= bit << (this.position & 7);
    this.position++;
  }

  read(): number {
    const bit = (this.bytes[this.position >> 3] >> (this.position & 7)) & 1;
    this.position++;
    return bit;
  }
}

function buildTree(text: string): Tree {
  const weights: Record<string, number> = {};
  for (const char of text) weights[char] = (weights[char] || 0) + 1;
  const forest: Tree[] = Object.keys(weights).map((char) => ({ char, weight: weights[char] }));
  while (forest.length > 1) {
    const [zero, one] = forest.sort((a, b) => a.weight - b.weight).splice(0, 2);
    forest.push({ zero, one, weight: zero.weight + one.weight });
  }
  return forest[0];
}

function listCodes(
  tree: Tree,
  path: number[] = [],
  codes = new Map<string, number[]>(),
): Map<string, number[]> {
  if ('char' in tree) return codes.set(tree.char, path);
  listCodes(tree.zero, [...path, 0], codes);
  return listCodes(tree.one, [...path, 1], codes);
}

export function work(): number {
  const tree = buildTree(LEVEL);
  const codes = listCodes(tree);
  const stream = new BitStream();
  for (const char of LEVEL) for (const bit of codes.get(char)!) stream.write(bit);
  const sizeBits = stream.position;

  stream.position = 0;
  let unpacked = '';
  while (stream.position < sizeBits) {
    let node = tree;
    while (!('char' in node)) node = stream.read() ? node.one : node.zero;
    unpacked += node.char;
  }
  return unpacked === LEVEL ? stream.bytes.reduce((sum, byte) => (sum * 33 + byte) & 0xffffff, sizeBits) : -1;
}
