/** The oldest steps are forgotten past this many. Each shares nearly all of its memory with its neighbours. */
const MAX_STEPS = 1000;

interface Step<State> {
  state: State;
  /** What the edit that led to it is called. */
  label: string;
}

/** States that never change, in the order that edits made them. */
export class History<State> {
  private steps: Step<State>[];
  private index = 0;
  /** Set while the latest step may still grow. */
  private gesture: string | undefined;

  constructor(first: State) {
    this.steps = [{ state: first, label: '' }];
  }

  /** The current state. */
  get now(): State {
    return this.steps[this.index].state;
  }

  /** What `undo` would take back, if anything. */
  get undoLabel(): string | undefined {
    return this.index > 0 ? this.steps[this.index].label : undefined;
  }

  /** What `redo` would do again, if anything. */
  get redoLabel(): string | undefined {
    return this.steps[this.index + 1]?.label;
  }

  /** Whether an edit with this `gesture` would join the latest step. */
  continues(gesture?: string): boolean {
    return gesture !== undefined && gesture === this.gesture;
  }

  /** The states that lead up to an edit with this `gesture`. The last is the one that the gesture starts from. */
  before(gesture?: string): State[] {
    return this.steps.slice(0, this.index + (this.continues(gesture) ? 0 : 1)).map(({ state }) => state);
  }

  /** Adds a step. Steps in a row with one `gesture`, such as a stroke or a typed word, are undone as one. */
  push(state: State, label: string, gesture?: string): void {
    const kept = this.continues(gesture) ? this.index : this.index + 1;
    this.steps = [...this.steps.slice(0, kept), { state, label }].slice(-MAX_STEPS - 1);
    this.index = this.steps.length - 1;
    this.gesture = gesture;
  }

  /** Makes the next edit a step of its own. */
  endGesture(): void {
    this.gesture = undefined;
  }

  /** Goes back one step, or with 1 forward, if there is one. */
  travel(direction: -1 | 1): void {
    if (this.steps[this.index + direction]) this.index += direction;
    this.endGesture();
  }

  /** Forgets the steps up to the last one whose state `isBarred`, so that no undo leads there. The current one stays. */
  forgetUpTo(isBarred: (state: State) => boolean): void {
    const count = this.steps.slice(0, this.index).findLastIndex(({ state }) => isBarred(state)) + 1;
    this.steps = this.steps.slice(count);
    this.index -= count;
  }

  /** Changes every state, for something that was not an edit and that undoing should not take back. */
  rewrite(change: (state: State) => State): void {
    this.steps = this.steps.map(({ state, label }) => ({ state: change(state), label }));
  }
}
