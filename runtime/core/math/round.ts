/** The nearest whole number, halves going away from zero. */
export function roundAway(value: number): number {
  return (value < 0 ? value - 0.5 : value + 0.5) | 0;
}
