// Snapshots: a world's whole state, to go back to. See docs/rollback.md.
#ifndef CAIRN_SNAPSHOT_H
#define CAIRN_SNAPSHOT_H

#include "cairn/types.h"

/// Everything but a world's allocator, threads and clock. It shares the world's shapes, so use the
/// two from one thread at a time, as also any other world that it is restored into. It may outlive
/// them all.
typedef struct cairn_snapshot cairn_snapshot;

/// `*snapshot` is NULL, or an older one to overwrite, which seldom needs to allocate.
/// Fails with CAIRN_NO_MEMORY, and leaves the older one as it was.
cairn_result cairn_world_snapshot(cairn_world *world, cairn_snapshot **snapshot);

/// From here the same calls give the same results, and the same ids. So drop the ids that were
/// given since the snapshot: they will be given again. The list of events is left empty, and every
/// body counts as moved. Fails with CAIRN_NO_MEMORY.
cairn_result cairn_world_restore(cairn_world *world, const cairn_snapshot *snapshot);

/// NULL is ignored.
void cairn_snapshot_destroy(cairn_snapshot *snapshot);

/// Returns how many bytes the snapshot takes with its shapes, and writes them if they fit.
size_t cairn_snapshot_to_bytes(const cairn_snapshot *snapshot, void *out_bytes, size_t capacity);

/// `allocator` may be NULL. Fails with CAIRN_DAMAGED, CAIRN_OTHER_RELEASE or CAIRN_NO_MEMORY. The
/// checksum finds accidents and not forgeries, so take bytes only from those whom you trust.
cairn_result cairn_snapshot_from_bytes(const void *bytes, size_t size,
                                       const cairn_allocator *allocator,
                                       cairn_snapshot **out_snapshot);

#endif
