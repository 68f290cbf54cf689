/** As much of an array as a list that stays in its file can offer. */
export interface List<Element> {
  readonly length: number;
  readonly 0?: Element;
  forEach(visit: (element: Element, index: number) => void): void;
}
