// Keeps the wire busy: starts each composed strip the moment the one before is out, and then composes more.
#include "display/display.h"

#define CASET 0x2a
#define RASET 0x2b
#define RAMWR 0x2c

INLINE void drain(Spi *spi) {
  while (spi->SSPSR & SSPSR_BSY) {
  }
}

// The format may change only while the block is idle and disabled (datasheet 4.4.3). CS goes high first,
// so that the panel ignores whatever the clock does meanwhile.
void setWordSize(const Display *display, uint32_t size) {
  Spi *spi = display->spi;
  drain(spi);
  GPIO_OUT_SET = display->csMask;
  spi->SSPCR1 &= ~SSPCR1_SSE;
  spi->SSPCR0 = (spi->SSPCR0 & ~SSPCR0_DSS) | size;
  spi->SSPCR1 |= SSPCR1_SSE;
}

OUT_OF_LINE void changeWords(const Display *display, uint32_t size) {
  setWordSize(display, size);
  GPIO_OUT_CLR = display->csMask;
}

// A 16-bit word carries a NOP and then the command, and two of 12 bits carry one more NOP. D/C may change only
// while the bus is idle.
OUT_OF_LINE void sendCommand(const Display *display, int command, bool inTwoWords) {
  Spi *spi = display->spi;
  drain(spi);
  GPIO_OUT_CLR = display->dcMask;
  if (inTwoWords) spi->SSPDR = 0;
  spi->SSPDR = command;
  drain(spi);
  GPIO_OUT_SET = display->dcMask;
}

OUT_OF_LINE void sendRange(const Display *display, int command, int first, int end) {
  sendCommand(display, command, false);
  display->spi->SSPDR = first;
  display->spi->SSPDR = end - 1;
}

INLINE int pixelCount(const Canvas *canvas) { return canvas->pitch * (canvas->area.bottom - canvas->area.top); }

// A panel takes 12-bit pixels in pairs. Only the last band can have an odd number, so its strip gets a window of its
// own and ends with its first pixel again, which wraps around onto itself.
void narrowStrip(Strip *strip) {
  int count = pixelCount(&strip->canvas);
  if (count & 1) strip->pixels[count] = strip->pixels[0];
  narrowPixels(strip->pixels, count);
}

// The window reaches the screen's bottom, so that a strip right under the last one needs no commands.
INLINE void startStrip(Display *display, const Canvas *canvas) {
  const Area *area = &canvas->area;
  bool sameColumns = area->left == display->windowLeft && area->right == display->windowRight;
  int count = pixelCount(canvas), padding = count & display->rgb444;
  if (!sameColumns || area->top != display->windowRow || padding) {
    // A range is no whole number of 12-bit words.
    if (display->rgb444) changeWords(display, WORDS_OF(16));
    if (!sameColumns)
      sendRange(display, CASET, display->columnOffset + area->left, display->columnOffset + area->right);
    sendRange(display, RASET, display->rowOffset + area->top, display->rowOffset + display->height);
    if (display->rgb444) changeWords(display, WORDS_OF(12));
    sendCommand(display, RAMWR, display->rgb444);
  }
  CH_READ_ADDR = (uintptr_t)canvas->pixels;
  CH_TRANS_COUNT = count + padding;
  CH_CTRL_TRIG = display->control;
  display->windowLeft = area->left;
  display->windowRight = area->right;
  display->windowRow = area->bottom;
  display->sending = true;
}

void pump(Display *display) {
  for (;;) {
    // Acknowledged before BUSY is read, so that a strip which ends after that interrupts again.
    DMA_INTS1 = 1u << CHANNEL;
    if (display->sending && !(CH_CTRL_TRIG & CTRL_BUSY)) {
      Strip *sent = display->oldest;
      display->oldest = display->other;
      display->other = sent;
      display->sending = false;
      display->queued--;
    }
    int queued = display->queued;
    if (queued && !display->sending) startStrip(display, &display->oldest->canvas);
    if (queued == 2 || !display->composing) return;
    Strip *strip = queued ? display->other : display->oldest;
    if (composeStrip(display, strip)) {
      if (display->rgb444) narrowStrip(strip);
      display->queued = queued + 1;
    }
    barrier();
  }
}
