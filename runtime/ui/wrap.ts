/** Breaks text into rows of at most `columns` cells: at each `\n`, else at a space, else inside a word. */
export function wrapText(text: string, columns: number): string[] {
  const rows: string[] = [];
  for (const line of text.split('\n')) {
    let start = 0;
    for (let at = 0, space = 0, cells = 0; at < line.length; at++) {
      const code = line.charCodeAt(at);
      if (code === 32) space = at;
      // A combining accent takes no cell, nor does the second half of a surrogate pair.
      if ((code >= 0x300 && code < 0x370) || code >> 10 === 0x37) continue;
      if (cells++ && cells > columns) {
        if (space > start) at = space;
        rows.push(line.slice(start, at));
        while (line[at] === ' ') at++;
        start = at--;
        cells = 0;
      }
    }
    if (!start || start < line.length) rows.push(line.slice(start));
  }
  return rows;
}
