import { spawn } from 'node:child_process';
import { copyFileSync, existsSync, mkdirSync, readdirSync, readFileSync, symlinkSync } from 'node:fs';
import { homedir } from 'node:os';
import { basename, delimiter, join } from 'node:path';
import type { ExecutionContext } from 'ava';
import { isTaken } from '../../tools/base/files.ts';
import { firmwarePath } from '../../tools/uf2/firmware.ts';
import { tempFolder } from '../support/setup.ts';

/** What is taken off the PATH. */
const COMPILERS = /^(.*-)?(g?cc|[cg]\+\+|c[89]9|cpp|clang(\+\+)?|as|ld|[cg]?make|python)([-.\d].*)?$/;

/** A command that runs until it is stopped. */
export interface Running {
  /** The first match in its output. */
  printed(pattern: RegExp): Promise<string>;
  /** Ctrl+C. */
  interrupt(): Promise<unknown>;
}

/** A newcomer's shell, in an empty folder outside the checkout. Its folder and variables last between commands. */
export class Computer {
  /** For what is not the newcomer's own, such as the package to install. */
  readonly home: string;
  folder: string;
  env: NodeJS.ProcessEnv;

  constructor(private readonly t: ExecutionContext) {
    const home = (this.home = tempFolder(t, {}, 'home'));
    const [bin, cache, npmCache, folder] = ['bin', 'cache', 'npm', 'my games'].map((name) =>
      join(home, name),
    );
    for (const path of [bin, cache, npmCache, folder]) mkdirSync(path);
    // npm puts the checkout's own programs on the PATH.
    for (const place of process.env.PATH!.split(delimiter).filter((path) => !path.includes('node_modules'))) {
      for (const name of existsSync(place) ? readdirSync(place) : []) {
        if (!COMPILERS.test(name) && !isTaken(join(bin, name)))
          symlinkSync(join(place, name), join(bin, name));
      }
    }
    if (existsSync(firmwarePath())) copyFileSync(firmwarePath(), join(cache, basename(firmwarePath())));
    // Downloads are shared with the real cache, but what npx installs is not left there.
    const downloads = join(process.env.npm_config_cache ?? join(homedir(), '.npm'), '_cacache');
    if (existsSync(downloads)) symlinkSync(downloads, join(npmCache, '_cacache'));
    const isOurs = (name: string) =>
      /^(PICOGAME|AVA|TSX|GIT_|NODE_(PATH|OPTIONS)|npm_config_local_prefix)/.test(name);
    this.folder = folder;
    this.env = {
      ...Object.fromEntries(Object.entries(process.env).filter(([name]) => !isOurs(name))),
      PATH: bin,
      PICOGAME_CACHE: cache,
      npm_config_cache: npmCache,
      npm_config_prefer_offline: 'true',
      npm_config_audit: 'false',
      npm_config_fund: 'false',
      npm_config_update_notifier: 'false',
    };
  }

  /** Runs lines of shell, which must all succeed, and gives what they print. */
  async run(lines: string): Promise<string> {
    const state = join(this.home, 'state');
    const startMs = performance.now();
    const { output, status } = await this.spawn(`${lines}\nenv -0 >"$0"`, state).ended;
    if (status !== 0) throw Error(`${lines}\nexited with ${status}:\n${output}`);
    this.t.log(`${Math.round((performance.now() - startMs) / 1000)} s: ${lines.trim().split('\n')[0]}`);
    const entries = readFileSync(state, 'utf8').split('\0').filter(Boolean);
    this.env = Object.fromEntries(entries.map((entry) => entry.split(/=(.*)/s, 2)));
    this.folder = this.env.PWD!;
    return output;
  }

  /** Starts a server. It is stopped when the test ends, if not before. */
  start(lines: string): Running {
    const { child, ended, output } = this.spawn(lines);
    const interrupt = (): Promise<unknown> => {
      if (!child.stdout.closed) process.kill(-child.pid!, 'SIGINT');
      return ended;
    };
    this.t.teardown(interrupt as () => Promise<void>);
    const printed = (pattern: RegExp): Promise<string> =>
      new Promise((resolve, reject) => {
        const look = (): void => void (pattern.test(output()) && resolve(pattern.exec(output())![0]));
        child.stdout.on('data', look);
        look();
        void ended.then(() => reject(Error(`${lines}\nended early:\n${output()}`)));
      });
    return { printed, interrupt };
  }

  private spawn(lines: string, name = 'bash') {
    // In a group of its own, as a terminal would start it.
    const child = spawn('bash', ['-ec', lines, name], {
      cwd: this.folder,
      env: this.env,
      detached: true,
      stdio: ['ignore', 'pipe', 'pipe'],
    });
    let output = '';
    for (const stream of [child.stdout, child.stderr]) stream.on('data', (text) => (output += text));
    const ended = new Promise<{ status: number | null; output: string }>((resolve) =>
      child.on('close', (status) => resolve({ status, output })),
    );
    return { child, ended, output: () => output };
  }
}
