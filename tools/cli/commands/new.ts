import { type Command, Option } from 'commander';
import { nextSteps } from '../../project/new/next-steps.ts';
import { type Template, TEMPLATES } from '../../project/new/templates.ts';
import { report } from './report.ts';

/** Adds `picogame new`. */
export function registerNew(program: Command): void {
  program
    .command('new')
    .description('start a project that plays at once, with art and a test')
    .argument('<dir>', 'a new or empty folder')
    .addOption(
      new Option(
        '--template <name>',
        'an adventure or a platformer in game.json, or an arcade game in main.ts',
      )
        .choices(TEMPLATES)
        .default('topdown'),
    )
    .action(async (dir: string, { template }: { template: Template }, command: Command) => {
      if (!dir) command.error('error: give the new project a folder, such as my-game');
      const { createProject } = await import('../../project/new/create-project.ts');
      const project = createProject(dir, template);
      report(command, { text: nextSteps(project), data: project });
    });
}
