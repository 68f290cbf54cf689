/** A string as Kaluma's "ascii" bytes: Latin-1, and 0 for anything beyond it. */
export function latin1Bytes(text: string): Uint8Array {
  const bytes = new Uint8Array(text.length);
  for (let at = 0; at < text.length; at++) if (text[at] <= '\xff') bytes[at] = text.charCodeAt(at);
  return bytes;
}

/** The reverse of `latin1Bytes`. */
export function latin1Text(bytes: Uint8Array): string {
  let text = '';
  for (const byte of bytes) text += String.fromCharCode(byte);
  return text;
}
