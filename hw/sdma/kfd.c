#include "hw/sdma/kfd.h"

#include <hsakmt.h>
#include <stdio.h>
#include <stdlib.h>
#include <strings.h>

enum { RING_BYTES = 256 << 10, FULL_SHARE = 100 };

typedef struct ring {
    struct ring *next;
    void *memory;
    HSAuint32 peer;
    bool mapped, has_queue;
    HsaQueueResource queue;
} ring;

struct cb_kfd {
    HSAuint32 nodes;
    bool is_shared;
    ring *rings;
};

static bool check(HSAKMT_STATUS status, const char *function, cb_error *err)
{
    return status == HSAKMT_STATUS_SUCCESS || cb_fail(err, "%s failed with status %d", function, (int)status);
}

#define KMT(err, function, ...) check(function(__VA_ARGS__), #function, err)

#ifdef CB_HSAKMT_SHARES_DRM
#define OPEN_HINT ""
#else
#define OPEN_HINT "; this hsakmt is too old to share a GPU with HIP, so build collbench against ROCm's"
#endif

/* An hsakmt that is open already is ROCr's, and so are its system properties. */
static cb_kfd *open_kfd(cb_error *err)
{
    HSAKMT_STATUS status = hsaKmtOpenKFD();
    bool is_shared = status == HSAKMT_STATUS_KERNEL_ALREADY_OPENED;
    if (!is_shared && status != HSAKMT_STATUS_SUCCESS) {
        cb_error_set(err, "cannot open /dev/kfd: hsaKmtOpenKFD failed with status %d" OPEN_HINT, (int)status);
        return NULL;
    }
    HsaSystemProperties system = {0};
    cb_kfd *kfd = calloc(1, sizeof *kfd);
    if (kfd ? KMT(err, hsaKmtAcquireSystemProperties, &system) : cb_fail(err, "out of memory")) {
        *kfd = (cb_kfd){.nodes = system.NumNodes, .is_shared = is_shared};
        return kfd;
    }
    free(kfd);
    hsaKmtCloseKFD();
    return NULL;
}

static void close_kfd(cb_kfd *kfd)
{
    for (ring *next = kfd->rings; next; next = kfd->rings) {
        if (next->has_queue)
            hsaKmtDestroyQueue(next->queue.QueueId);
        if (next->mapped)
            hsaKmtUnmapMemoryToGPU(next->memory);
        if (next->memory)
            hsaKmtFreeMemory(next->memory, RING_BYTES);
        kfd->rings = next->next;
        free(next);
    }
    if (!kfd->is_shared)
        hsaKmtReleaseSystemProperties();
    free(kfd);
    hsaKmtCloseKFD();
}

/* HIP and the kernel driver number GPUs differently, so only the PCI address tells which is which. */
static bool find_node(const cb_kfd *kfd, const char *bus_id, HSAuint32 *node, HsaNodeProperties *found, cb_error *err)
{
    for (*node = 0; *node < kfd->nodes; ++*node) {
        if (!KMT(err, hsaKmtGetNodeProperties, *node, found))
            return false;
        char address[32];
        snprintf(address, sizeof address, "%04x:%02x:%02x.%x", found->Domain, found->LocationId >> 8 & 0xFF,
                 found->LocationId >> 3 & 0x1F, found->LocationId & 7);
        if (found->NumFComputeCores && strcasecmp(address, bus_id) == 0)
            return true;
    }
    return cb_fail(err, "the kernel driver has no GPU at %s", bus_id);
}

#ifdef CB_HSAKMT_PICKS_ENGINES
/* The queues to one peer take the engines of the mask in turn. */
static HSAuint32 next_engine(HSAuint32 engines, const ring *made)
{
    HSAuint32 left = engines;
    for (const ring *earlier = made->next; earlier; earlier = earlier->next)
        if (earlier->peer == made->peer && !(left &= left - 1))
            left = engines;
    return ffs((int)left) - 1;
}

static bool create_on_recommended_engine(HSAuint32 node, HSAuint32 link_count, HSAuint32 peer, ring *made)
{
    HsaIoLinkProperties *links = calloc(link_count + 1, sizeof *links);
    HSAuint32 engines = 0;
    if (links && KMT(NULL, hsaKmtGetNodeIoLinkProperties, node, link_count, links))
        for (HSAuint32 link = 0; link < link_count; link++)
            engines = links[link].NodeTo == peer ? links[link].RecSdmaEngIdMask : engines;
    free(links);
    return engines &&
           KMT(NULL, hsaKmtCreateQueueExt, node, HSA_QUEUE_SDMA_BY_ENG_ID, FULL_SHARE, HSA_QUEUE_PRIORITY_NORMAL,
               next_engine(engines, made), made->memory, RING_BYTES, NULL, &made->queue);
}
#endif

static bool create_queue(HSAuint32 node, const HsaNodeProperties *gpu, HSAuint32 peer, ring *made, cb_error *err)
{
#ifdef CB_HSAKMT_PICKS_ENGINES
    if (create_on_recommended_engine(node, gpu->NumIOLinks, peer, made))
        return true;
#endif
    HSA_QUEUE_TYPE type = peer != node && gpu->NumSdmaXgmiEngines ? HSA_QUEUE_SDMA_XGMI : HSA_QUEUE_SDMA;
    return KMT(err, hsaKmtCreateQueue, node, type, FULL_SHARE, HSA_QUEUE_PRIORITY_NORMAL, made->memory, RING_BYTES,
               NULL, &made->queue);
}

static bool add_queue(cb_kfd *kfd, const char *from, const char *to, cb_sdma_queue *queue, cb_error *err)
{
    HSAuint32 node = 0, peer = 0;
    HsaNodeProperties gpu, peer_gpu;
    if (!find_node(kfd, from, &node, &gpu, err) || !find_node(kfd, to, &peer, &peer_gpu, err))
        return false;
    ring *made = calloc(1, sizeof *made);
    if (!made)
        return cb_fail(err, "out of memory");
    made->peer = peer;
    made->next = kfd->rings;
    kfd->rings = made;

    HsaMemFlags flags = {.ui32 = {.NonPaged = 1, .HostAccess = 1, .ExecuteAccess = 1, .NoNUMABind = 1, .Uncached = 1}};
    made->mapped = KMT(err, hsaKmtAllocMemory, node, RING_BYTES, flags, &made->memory) &&
                   KMT(err, hsaKmtMapMemoryToGPU, made->memory, RING_BYTES, NULL);
    made->has_queue = made->mapped && create_queue(node, &gpu, peer, made, err);
    if (!made->has_queue)
        return false;
    uint64_t position = *made->queue.Queue_write_ptr_aql;
    if (position % sizeof(cb_sdma_packet))
        return cb_fail(err, "a new queue starts at byte %llu, between two packets", (unsigned long long)position);
    *queue = (cb_sdma_queue){.ring = (uintptr_t)made->memory,
                             .read_position = made->queue.QueueRptrValue,
                             .write_position = made->queue.QueueWptrValue,
                             .doorbell = made->queue.QueueDoorBell,
                             .ring_bytes = RING_BYTES,
                             .reserved = position,
                             .published = position};
    return true;
}

__attribute__((visibility("default"))) const cb_kfd_operations cb_kfd_module = {open_kfd, add_queue, close_kfd};
