import { statSync } from 'node:fs';
import test from 'ava';
import { relocationFaults } from '../../tools/kernel/relocations.ts';

/** What readelf prints for one relocation, with the RAM code from 0x100 to 0x200. */
function listing(place: string, type: string, target: string): string {
  return [
    `00000${place}  0000010a ${type}  00000${target}   someFunction`,
    '   7: 00000100     0 NOTYPE  GLOBAL DEFAULT    2 ramCodeStart',
    '   8: 00000200     0 NOTYPE  GLOBAL DEFAULT    2 ramCodeEnd',
  ].join('\n');
}

test('code that is copied to RAM may branch within itself and hold addresses in flash', (t) => {
  t.deepEqual(relocationFaults(listing('110', 'R_ARM_THM_CALL', '181')), []);
  t.deepEqual(relocationFaults(listing('110', 'R_ARM_ABS32', '301')), []);
  t.deepEqual(relocationFaults(listing('310', 'R_ARM_THM_CALL', '181')), []);
});

test('code that is copied to RAM may not branch out of itself or hold its own address', (t) => {
  t.regex(relocationFaults(listing('110', 'R_ARM_THM_CALL', '301'))[0], /calls someFunction/);
  t.regex(relocationFaults(listing('110', 'R_ARM_ABS32', '181'))[0], /takes the address of someFunction/);
});

test('the committed kernel fits its place in flash', (t) => {
  t.true(statSync(new URL('../../firmware/kernel.bin', import.meta.url)).size <= 32768);
});
