import { type Picture, toRgba } from '../hardware/picture.ts';

/** Shows pictures on a canvas, each of their pixels a whole number of the display's. */
export class Screen {
  /** @param room An element that the style sheet makes as large as the canvas may be. */
  constructor(
    private readonly canvas: HTMLCanvasElement,
    private readonly room: HTMLElement,
  ) {
    new ResizeObserver(() => this.fit()).observe(room);
    // Zooming can change the pixel ratio and leave the room's size as it was.
    addEventListener('resize', () => this.fit());
  }

  /** Draws a picture. */
  draw({ width, height, pixels }: Picture): void {
    const { canvas } = this;
    if (canvas.width !== width || canvas.height !== height) {
      Object.assign(canvas, { width, height });
      this.fit();
    }
    canvas.getContext('2d')!.putImageData(new ImageData(toRgba(pixels), width, height), 0, 0);
  }

  private fit(): void {
    const { canvas, room } = this;
    const fitting = Math.min(room.clientWidth / canvas.width, room.clientHeight / canvas.height);
    const scale = Math.max(1, Math.floor(fitting * devicePixelRatio));
    canvas.style.width = `${(canvas.width * scale) / devicePixelRatio}px`;
    canvas.style.height = `${(canvas.height * scale) / devicePixelRatio}px`;
  }
}
