// The functions of `Math`, for when they are spread into, passed on or taken out, as in `const { floor } = Math`.

replace('Math', {
  floor(x: number): number {
    return $.mathFloor(x);
  },
  ceil(x: number): number {
    return $.mathCeil(x);
  },
  round(x: number): number {
    return $.mathRound(x);
  },
  trunc(x: number): number {
    return $.mathTrunc(x);
  },
  abs(x: number): number {
    return $.mathAbs(x);
  },
  sign(x: number): number {
    return $.mathSign(x);
  },
  sqrt(x: number): number {
    return $.mathSqrt(x);
  },

  max(best: number): number {
    if (!$.argumentCount()) return -Infinity;
    for (let index = 1; index < $.argumentCount(); index++) best = $.mathMax(best, $.argument(index));
    return +best;
  },

  min(best: number): number {
    if (!$.argumentCount()) return Infinity;
    for (let index = 1; index < $.argumentCount(); index++) best = $.mathMin(best, $.argument(index));
    return +best;
  },
});
