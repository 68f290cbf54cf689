/** The sizes of the window through which files are read. */
export const enum Window {
  /** Each read of a loose file has its own cost, so the window is this large unless the arena is nearly full. */
  Bytes = 4096,
  LeastBytes = 512,
  /** What is read at first, unless more is expected. Each further read doubles what the window holds. */
  FirstBytes = 256,
}
