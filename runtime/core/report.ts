/** Prints a line of the runtime's own on the console. */
export function report(line: string): void {
  console.log(`picogame: ${line}`);
}
