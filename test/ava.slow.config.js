import base, { SLOW_FILES } from '../ava.config.js';

export default { ...base, files: SLOW_FILES };
