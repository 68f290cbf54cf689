import type { Command } from 'commander';
import { requireSoundProject } from '../../check/check.ts';
import { formatUsage } from '../../check/usage-table.ts';
import { report, showProgress } from './report.ts';
import { counted } from '../../base/terminal-text.ts';

/** Adds `picogame check`. */
export function registerCheck(program: Command): void {
  program
    .command('check')
    .description('find every fault in a game, and show what it takes of flash and RAM')
    .argument('[path]', 'a project folder or a JSON file', '.')
    .action(async (path: string, _options: object, command: Command) => {
      const onProgress = (done: number, total: number) =>
        showProgress(`Loading level ${done + 1} of ${total}`);
      const { file, levels, assets, cards, usage, warnings } = await requireSoundProject(path, {
        onProgress,
      });
      const ofGame =
        cards === undefined || levels + assets > 0
          ? [counted(levels, 'level'), counted(assets, 'asset')]
          : [];
      const counts = cards === undefined ? ofGame : [...ofGame, counted(cards, 'card')];
      report(command, {
        text: `${formatUsage(usage!)}\n${file}: ok (${counts.join(', ')})`,
        data: { file, levels, assets, cards, usage },
        warnings,
      });
    });
}
