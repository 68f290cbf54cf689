// Reads littlefs's blocks straight from flash. Kaluma calls JavaScript with a new typed array for every 256 bytes, which
// is most of the time of any call of `fs`.
#include "base/rp2040.h"
#include "engine/kaluma.h"

enum { BLOCK_BYTES = 4096 };

// The start of littlefs's `lfs_config`. Its context is a node in Kaluma's list of file systems.
typedef struct {
  struct {
    const void *previous;
  } *context;
  uint32_t callbacks[4], readBytes, programBytes, blockBytes, blockCount;
} Config;

int blkdev_read(const Config *config, uint32_t block, uint32_t offset, void *buffer, uint32_t bytes);
void *memcpy(void *to, const void *from, size_t bytes);

// The first file system is the one that Kaluma mounts at boot. Any other is on a device of the game's own.
int readBlock(const Config *config, uint32_t block, uint32_t offset, void *buffer, uint32_t bytes) {
  bool isBoards = !config->context->previous && config->blockBytes == BLOCK_BYTES &&
                  config->blockCount == (FlashMap_End - FlashMap_Littlefs) / BLOCK_BYTES;
  if (!isBoards) return blkdev_read(config, block, offset, buffer, bytes);
  memcpy(buffer, (const void *)(XIP_BASE + FlashMap_Littlefs + block * BLOCK_BYTES + offset), bytes);
  return 0;
}
