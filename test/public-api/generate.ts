// `npm run api`: adds what the user docs newly show to the listing. It removes nothing, so that no break can pass unseen.
import { writeFileSync } from 'node:fs';
import { currentLines, LISTING_PATH, pinnedLines } from './listing.ts';

const lines = new Set([...pinnedLines(), ...(await currentLines())]);
writeFileSync(LISTING_PATH, `${[...lines].sort().join('\n')}\n`);
