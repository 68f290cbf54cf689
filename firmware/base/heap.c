#include "base/heap.h"

#define BLOCK_BYTES (Block_Words * 4)

INLINE int contentOf(const Arena *arena, const Head *head) {
  return (uintptr_t)(head + 1) - (uintptr_t)arena->header;
}

void resetHeap(const Arena *arena) {
  *(Head *)arenaAt(arena, HEAP_START) = (Head){arena->bytes - HEAP_START, 0};
}

Space scratchSpace(const Arena *arena) {
  Space best = {0, 0};
  uint32_t size;
  EACH_BLOCK (arena, head, size) {
    if (!head->owner && size - BLOCK_BYTES > best.bytes)
      best = (Space){contentOf(arena, head), size - BLOCK_BYTES};
  }
  return best;
}

HeapUse heapUse(const Arena *arena) {
  HeapUse use = {0, 0, arena->bytes};
  uint32_t size;
  EACH_BLOCK (arena, head, size) {
    if (head->owner == Block_Lent) use.lentBytes += size;
    if (head->owner) continue;
    use.freeBytes += size;
    if (blockAfter(head, size) == end) use.end = arena->bytes - size;
  }
  return use;
}

// `item` must have been checked.
static void link(const Arena *arena, int item, int scene, int z) {
  if (!isRecord(arena, scene, SceneField_Words)) return;
  int32_t *record = arenaAt(arena, scene), *pointer = record + SceneField_First, *other;
  for (Walk walk = walkScene(arena, record); (other = nextItem(arena, &walk)) && other[ItemField_Z] <= z;) {
    pointer = other + ItemField_Next;
  }
  int32_t *words = arenaAt(arena, item);
  words[ItemField_Z] = z;
  words[ItemField_Next] = *pointer;
  *pointer = item;
}

static bool unlink(const Arena *arena, uint32_t item, int scene) {
  if (!isRecord(arena, scene, SceneField_Words)) return false;
  int32_t *record = arenaAt(arena, scene), *pointer = record + SceneField_First, *other;
  for (Walk walk = walkScene(arena, record); (other = nextItem(arena, &walk));
       pointer = other + ItemField_Next) {
    if (walk.offset != item) continue;
    *pointer = walk.next;
    return true;
  }
  return false;
}

int allocate(const Arena *arena, int bytes, int owner, int kind, int z) {
  bool possible = owner && bytes >= (kind ? ItemField_Words * 4 : 0);
  uint32_t needed = possible ? (((uint32_t)bytes + 7) & ~7u) + BLOCK_BYTES : UINT32_MAX;
  uint32_t freeBytes = 0, size;
  EACH_BLOCK (arena, head, size) {
    if (head->owner) continue;
    if (size < needed) {
      freeBytes += size;
      continue;
    }
    if (size > needed) *blockAfter(head, needed) = (Head){size - needed, 0};
    *head = (Head){needed, owner};
    clearWords(head + 1, needed / 4 - Block_Words);
    int offset = contentOf(arena, head);
    if (kind) {
      ((int32_t *)(head + 1))[ItemField_Kind] = kind;
      link(arena, offset, owner, z);
    }
    return offset;
  }
  arena->header[Header_Out0] = freeBytes;
  return 0;
}

void freeBlock(const Arena *arena, int block, int scene) {
  if (!isRecord(arena, block, 0)) return;
  unlink(arena, block, scene);
  uint32_t size;
  // Grandchildren go first, while their owners still say whose they are.
  EACH_BLOCK (arena, head, size) {
    uint32_t parent = head->owner - BLOCK_BYTES;
    if (isRecord(arena, parent, Block_Words) && ((Head *)arenaAt(arena, parent))->owner == block)
      head->owner = 0;
  }
  Head *freeRun = NULL;
  EACH_BLOCK (arena, head, size) {
    if (contentOf(arena, head) == block || head->owner == block) head->owner = 0;
    if (head->owner) freeRun = NULL;
    else if (freeRun) freeRun->bytes += size;
    else freeRun = head;
  }
}

void order(const Arena *arena, int item, int scene, int z) {
  if (unlink(arena, item, scene)) link(arena, item, scene, z);
}
