import { configure } from '../scene/configure.ts';
import type { Scene } from '../scene/scene.ts';
import { ListMenu } from './list-menu.ts';
import type { MenuOptions } from './menu.ts';

/** What a confirmation can be given. */
export interface ConfirmMenuOptions extends Omit<MenuOptions<boolean>, 'title'> {
  /** The two entries' texts: `Yes` and `No` by default. */
  yes?: string;
  no?: string;
  /** Start on yes. By default it starts on no, so that a double press destroys nothing. */
  startOnYes?: boolean;
}

/** A question that is answered with `true` or `false`. B says no. */
export class ConfirmMenu extends ListMenu<boolean> {
  constructor(scene: Scene, question: string, options: ConfirmMenuOptions = {}) {
    const entries = [
      { text: options.yes || 'Yes', value: true },
      { text: options.no || 'No', value: false },
    ];
    const selected = options.startOnYes ? 0 : 1;
    super(scene, entries, configure({ title: question, cancel: false, selected }, options));
  }
}
