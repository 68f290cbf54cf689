/** The error numbers that the shims use, as Kaluma spells them. */
export const enum Errno {
  ENOENT = -2,
  EBADF = -9,
  EEXIST = -17,
  ENOTDIR = -20,
  EISDIR = -21,
  EINVAL = -22,
  ENOSPC = -28,
  ENAMETOOLONG = -36,
  ENOTEMPTY = -39,
  EINVPIN = -140,
  EDEVINIT = -145,
}

/** Kaluma's message for each. */
export const ERRNO_MESSAGES: Record<Errno, string> = {
  [Errno.ENOENT]: 'No such file or directory',
  [Errno.EBADF]: 'Bad file number',
  [Errno.EEXIST]: 'File exists',
  [Errno.ENOTDIR]: 'Not a directory',
  [Errno.EISDIR]: 'Is a directory',
  [Errno.EINVAL]: 'Invalid argument',
  [Errno.ENOSPC]: 'No space left on device',
  [Errno.ENAMETOOLONG]: 'File name too long',
  [Errno.ENOTEMPTY]: 'Directory not empty',
  [Errno.EINVPIN]: 'Invalid pin number',
  [Errno.EDEVINIT]: 'Device Init/Deinit Error',
};

/** A failure on the host's side of a shim. The program sees it as a `SystemError`. */
export class ErrnoError extends Error {
  constructor(readonly errno: Errno) {
    super(ERRNO_MESSAGES[errno]);
  }
}

/** Throws one. */
export function fail(errno: Errno): never {
  throw new ErrnoError(errno);
}
