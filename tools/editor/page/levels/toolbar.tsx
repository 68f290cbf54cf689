import {
  Eraser,
  Grid3x3,
  type LucideIcon,
  Magnet,
  MapPin,
  Maximize,
  MousePointer2,
  PaintBucket,
  Paintbrush,
  PersonStanding,
  Pipette,
  Shield,
  Square,
  SquareDashed,
  Stamp,
  ZoomIn,
  ZoomOut,
} from 'lucide-preact';
import type { JSX } from 'preact';
import { isTileTool, mapPath, takeTool, tool, type Tool } from '../state/selection.ts';
import { TOOL_KEYS } from './shortcuts.ts';
import { Button } from '../ui/buttons.tsx';
import { cellAt } from './tile-tools.ts';
import { cursor, fitLevel, showsFlags, showsGrid, snaps, zoom, zoomBy } from './viewport.ts';

/** Each tool's name and icon, and how it is used. */
export const TOOLS: Record<Tool, [label: string, icon: LucideIcon, use: string]> = {
  select: ['Select', MousePointer2, 'Drag to move, Alt+drag to copy. Shift selects several.'],
  brush: ['Brush', Paintbrush, 'Drag to paint. The right button picks up tiles from the map.'],
  rectangle: ['Rectangle', Square, 'Drag to paint a rectangle.'],
  fill: ['Fill', PaintBucket, 'Click to fill an area.'],
  eraser: ['Eraser', Eraser, 'Drag to erase.'],
  picker: ['Picker', Pipette, 'Click a tile to paint with it.'],
  stamp: ['Stamp', Stamp, 'Drag over tiles to paint with them, or to copy or delete them.'],
  sprite: ['Sprite', PersonStanding, 'Click to place a sprite.'],
  member: ['Group', PersonStanding, 'Click to add to the group. Escape ends it.'],
  zone: ['Zone', SquareDashed, 'Drag out an area in which something happens.'],
  point: ['Point', MapPin, 'Click to mark a place where the player can arrive.'],
};

const GROUPS: (keyof typeof TOOL_KEYS)[][] = [
  ['select'],
  ['brush', 'rectangle', 'fill', 'eraser', 'picker', 'stamp'],
  ['sprite', 'zone', 'point'],
];

/** The tools, and the switches of the view. */
export function Toolbar(): JSX.Element {
  return (
    <div class="toolbar" role="toolbar" aria-label="Tools">
      {GROUPS.map((names, index) => (
        <div class="group">
          {names.map((name) => (
            <Button
              compact={index < 2}
              tone="quiet"
              label={TOOLS[name][0]}
              icon={TOOLS[name][1]}
              hint={TOOL_KEYS[name].toUpperCase()}
              pressed={tool.value === name}
              disabled={isTileTool(name) && !mapPath.value}
              onClick={() => takeTool(name)}
            />
          ))}
        </div>
      ))}
      <div class="group end">
        <Button
          compact
          label="Grid"
          hint="G"
          icon={Grid3x3}
          pressed={showsGrid.value}
          onClick={() => (showsGrid.value = !showsGrid.value)}
        />
        <Button
          compact
          label="Snap to the grid"
          icon={Magnet}
          pressed={snaps.value}
          onClick={() => (snaps.value = !snaps.value)}
        />
        <Button
          compact
          label="Show tile flags"
          icon={Shield}
          pressed={showsFlags.value}
          onClick={() => (showsFlags.value = !showsFlags.value)}
        />
      </div>
    </div>
  );
}

function CursorPlace(): JSX.Element {
  const place = cursor.value;
  return (
    <output aria-live="off">
      {place && `cell ${cellAt(place).join(', ')} · pixel ${place.map(Math.floor).join(', ')}`}
    </output>
  );
}

/** How to use the tool, where the cursor is, and the zoom. */
export function CanvasFoot(): JSX.Element {
  return (
    <div class="canvas-foot">
      <span class="use">{TOOLS[tool.value][2]}</span>
      <CursorPlace />
      <Button compact label="Zoom out" hint="-" icon={ZoomOut} onClick={() => zoomBy(-1)} />
      <output class="zoom" aria-label="Zoom">
        {Math.round(zoom.value * 100)}%
      </output>
      <Button compact label="Zoom in" hint="+" icon={ZoomIn} onClick={() => zoomBy(1)} />
      <Button compact label="Fit the level" hint="0" icon={Maximize} onClick={fitLevel} />
    </div>
  );
}
