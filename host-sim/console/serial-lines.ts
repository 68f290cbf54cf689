// eslint-disable-next-line no-control-regex -- matching terminal codes is the point
const TERMINAL_CODES = /\x1b(?:\[[0-9;?]*[A-Za-z]|[78])|\r/g;
/** `console.log` wipes the REPL's prompt with this. */
const ERASE_LINE = '\x1b[2K';

/** Makes a listener for `Machine.onSerial` that calls `onLine` with each whole line, as plain text. */
export function serialLines(onLine: (line: string) => void): (text: string) => void {
  let unfinished = '';
  return (text) => {
    unfinished += text;
    if (!text.includes('\n')) return;
    const lines = unfinished.split('\n');
    unfinished = lines.pop()!;
    for (const line of lines) onLine(line.split(ERASE_LINE).pop()!.replace(TERMINAL_CODES, ''));
  };
}
