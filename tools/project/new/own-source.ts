import { existsSync, readFileSync } from 'node:fs';
import { basename, dirname, join, resolve, sep } from 'node:path';
import { PACKAGE_ROOT } from '../../base/files.ts';
import { decodeText } from '../../base/text.ts';

const asSource = (path: string): string => `file:${path.split(sep).join('/')}`;

/**
 * Where npm can get the picogame-ts that is at `root`. One that npm installed gives the git URL or the tarball that
 * it came from, since its own folder may be a cache of `npx`'s. Any other gives its folder.
 */
export function ownSource(root = PACKAGE_ROOT): string {
  if (basename(dirname(root)) !== 'node_modules') return asSource(root);
  const host = resolve(root, '../..');
  const source = requestedBy(host);
  if (!source?.startsWith('file:')) return source ?? asSource(root);
  const path = resolve(host, source.slice('file:'.length));
  return asSource(existsSync(path) ? path : root);
}

function requestedBy(host: string): string | undefined {
  try {
    const path = join(host, 'package.json');
    const { dependencies, devDependencies } = JSON.parse(decodeText(readFileSync(path), path));
    const source = devDependencies?.['picogame-ts'] ?? dependencies?.['picogame-ts'];
    // A bare version would name whatever a registry has under this name.
    return typeof source === 'string' && /[:/]/.test(source) ? source : undefined;
  } catch {
    return undefined;
  }
}
