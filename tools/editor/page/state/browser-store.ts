// The browser's own store, which may be full or switched off.

/** The entries whose keys start with `prefix`, each by the rest of its key. */
export function storedUnder(prefix: string): [rest: string, text: string][] {
  try {
    return Object.entries<string>(localStorage)
      .filter(([key]) => key.startsWith(prefix))
      .map(([key, text]) => [key.slice(prefix.length), text]);
  } catch {
    return [];
  }
}

/** Stores a text, or with none removes it. False if the browser refuses, and then the old text stays. */
export function store(key: string, text?: string): boolean {
  try {
    if (text === undefined) localStorage.removeItem(key);
    else localStorage.setItem(key, text);
    return true;
  } catch {
    return false;
  }
}
