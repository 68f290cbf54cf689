// `npx rollup -c` writes the stock player's blob. The settings are in tools/bundle/.
import { tsImport } from 'tsx/esm/api';

const { stockPlayerConfig } = await tsImport('./tools/bundle/stock-player-config.ts', import.meta.url);

export default stockPlayerConfig();
