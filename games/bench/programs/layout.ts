// Lays out a settings screen and finds what a pointer is on: abstract classes, super, getters and setters.
abstract class Widget {
  x = 0;
  y = 0;
  abstract get width(): number;
  abstract get height(): number;

  place(x: number, y: number): void {
    this.x = x;
    this.y = y;
  }

  find(x: number, y: number): Widget | undefined {
    return x >= this.x && y >= this.y && x < this.x + this.width && y < this.y + this.height
      ? this
      : undefined;
  }
}

class Caption extends Widget {
  static readonly CELL = { width: 6, height: 12 };

  constructor(public text: string) {
    super();
  }

  get width(): number {
    return this.text.length * Caption.CELL.width;
  }

  get height(): number {
    return Caption.CELL.height;
  }
}

class Slider extends Caption {
  #value = 0;

  get value(): number {
    return this.#value;
  }

  set value(value: number) {
    this.#value = Math.max(0, Math.min(100, value));
    this.text = `${this.#value}%`;
  }

  override get width(): number {
    return super.width + 50;
  }
}

abstract class Box extends Widget {
  constructor(
    protected readonly children: Widget[],
    protected readonly gap = 4,
  ) {
    super();
  }

  override find(x: number, y: number): Widget | undefined {
    if (!super.find(x, y)) return undefined;
    for (const child of this.children) {
      const found = child.find(x, y);
      if (found) return found;
    }
    return this;
  }
}

class Row extends Box {
  get width(): number {
    return this.children.reduce((sum, child) => sum + child.width + this.gap, -this.gap);
  }

  get height(): number {
    return Math.max(...this.children.map((child) => child.height));
  }

  override place(x: number, y: number): void {
    super.place(x, y);
    for (const child of this.children) {
      child.place(x, y);
      x += child.width + this.gap;
    }
  }
}

class Column extends Box {
  get width(): number {
    return Math.max(...this.children.map((child) => child.width));
  }

  get height(): number {
    return this.children.reduce((sum, child) => sum + child.height + this.gap, -this.gap);
  }

  override place(x: number, y: number): void {
    super.place(x, y);
    for (const child of this.children) {
      child.place(x + Math.floor((this.width - child.width) / 2), y);
      y += child.height + this.gap;
    }
  }
}

export function work(): number {
  const rows = ['Music', 'Effects', 'Brightness', 'Speed'].map(
    (name) => new Row([new Caption(name), new Slider('0%')]),
  );
  const screen = new Column([new Caption('Settings'), ...rows], 6);
  let total = 0;
  for (let click = 0; click < 10; click++) {
    screen.place(10, 10);
    const found = screen.find(20 + ((click * 37) % 100), 12 + ((click * 18) % 90));
    if (found instanceof Slider) found.value += 35;
    total += (found?.x ?? -1) + (found?.width ?? 0);
  }
  return total;
}
