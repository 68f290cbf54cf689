import { RP2040 } from 'rp2040js';
import type { Clock } from './clock.ts';
import { Block } from './memory-map.ts';
import type { Nvic } from './nvic.ts';

const PAD_AT_RESET = 0x56;

/**
 * rp2040js, for the blocks that need no correction: GPIO, the timer, PWM, USB, the clocks and the
 * rest. Its core, memories, SPI and DMA lie idle.
 */
export class StockBlocks extends RP2040 {
  /** Called each time that a block asks for a DMA transfer. */
  onDmaRequest: (request: number) => void = () => {};
  /** Called before each read of the timer. */
  onTimerRead: () => void = () => {};

  constructor(clock: Clock, nvic: Nvic) {
    super(clock);
    // It warns of every register that it lacks, and the SDK sets many that make no difference here.
    const ignore = () => {};
    this.logger = { debug: ignore, info: ignore, warn: ignore, error: ignore };
    this.setInterrupt = (irq, high) => nvic.setLine(irq, high);
    // It raises a PWM slice's request at each wrap and never lowers it, so each rise counts as one request.
    this.dma.setDREQ = (request) => this.onDmaRequest(request);
    const timer = this.findPeripheral(Block.TIMER);
    const readTimer = timer.readUint32.bind(timer);
    timer.readUint32 = (offset) => {
      this.onTimerRead();
      return readTimer(offset);
    };
    for (const pin of this.gpio) {
      pin.padValue = PAD_AT_RESET;
      pin.checkForUpdates();
    }
  }

  /** Leaves out the erasing of its own 16 MB of flash, which is never read. */
  override reset(): void {
    this.pwm.reset();
  }
}
