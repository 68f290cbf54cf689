import { FileInput } from 'lucide-preact';
import { chooseTiledMap } from '../state/importing.ts';
import type { MenuItem } from '../ui/buttons.tsx';

/** A map brings both a level and assets, so it is in the menus of both. */
export const TILED_MAP_ITEM: MenuItem = {
  label: 'Tiled map',
  icon: FileInput,
  about: 'Choose the map, its tilesets and their pictures',
  onClick: chooseTiledMap,
};
