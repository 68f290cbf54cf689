import { Option } from 'commander';

/** `--no-compile`, which gives `BuildOptions.compile`. */
export const compileOption = (): Option =>
  new Option('--no-compile', 'leave all the code as bytecode, which is slower, to compare with');
