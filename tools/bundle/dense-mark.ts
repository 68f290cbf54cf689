/** Ends a bundle that is spelled for size. Its code takes more heap for each byte. */
export const DENSE_MARK = '/*!*/';
