/** A symbol's value, given `readelf --wide --syms`. */
export function symbolValue(listing: string, name: string): number {
  const match = new RegExp(`^ *\\d+: ([0-9a-f]{8}) .* (?:\\d+|ABS) ${name}$`, 'm').exec(listing);
  if (!match) throw new Error(`the linker did not define ${name}`);
  return parseInt(match[1], 16);
}

/**
 * What would break once the `.ram` section is copied elsewhere, given `readelf --wide --relocs --syms`.
 * It may branch only within itself, and may hold absolute addresses only of what stays in flash.
 */
export function relocationFaults(listing: string): string[] {
  const start = symbolValue(listing, 'ramCodeStart');
  const end = symbolValue(listing, 'ramCodeEnd');
  const inside = (hex: string): boolean => parseInt(hex, 16) >= start && parseInt(hex, 16) < end;
  const relocations = listing.matchAll(/^([0-9a-f]{8}) +[0-9a-f]{8} (R_ARM_\w+) +([0-9a-f]{8}) +(\S+)/gm);
  return [...relocations].flatMap(([, place, type, target, name]) => {
    const absolute = type === 'R_ARM_ABS32';
    if (!inside(place) || absolute !== inside(target)) return [];
    return absolute
      ? `display/ram takes the address of ${name}, which moves with it`
      : `display/ram calls ${name}, which stays in flash: move it, or declare it IN_FLASH`;
  });
}
