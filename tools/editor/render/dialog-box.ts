import { Canvas } from '../../../host-sim/reference-kernel/canvas.ts';
import { drawScene, paintedBox, stage } from './kernel-drawing.ts';

/** The foot of the panel for each page of a dialog, over `background`. With `choices` it is a question. */
export function dialogPages(
  lines: string[],
  width: number,
  background: number,
  choices?: string[],
): Canvas[] {
  const named = choices && [choices[0] || 'Yes', choices[1] || 'No'];
  return Array.from(stage.dialogPages(lines.join('\n'), width, background, named), (scene) => {
    const { x: margin, y, height } = paintedBox(scene)!;
    return drawScene(new Canvas(0, y - margin, width, height + 2 * margin), scene);
  });
}
