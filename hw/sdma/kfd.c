#include "hw/sdma/kfd.h"

#include <hsakmt.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

enum { RING_BYTES = 256 << 10, FULL_SHARE = 100 };

typedef struct ring {
    struct ring *next;
    void *memory;
    bool mapped, has_queue;
    HsaQueueResource queue;
} ring;

struct cb_kfd {
    HSAuint32 nodes;
    ring *rings;
};

static bool check(HSAKMT_STATUS status, const char *function, cb_error *err)
{
    return status == HSAKMT_STATUS_SUCCESS || cb_fail(err, "%s failed with status %d", function, (int)status);
}

#define KMT(err, function, ...) check(function(__VA_ARGS__), #function, err)

static cb_kfd *open_kfd(cb_error *err)
{
    if (!check(hsaKmtOpenKFD(), "cannot open /dev/kfd: hsaKmtOpenKFD", err))
        return NULL;
    HsaSystemProperties system = {0};
    cb_kfd *kfd = calloc(1, sizeof *kfd);
    if (kfd ? KMT(err, hsaKmtAcquireSystemProperties, &system) : cb_fail(err, "out of memory")) {
        kfd->nodes = system.NumNodes;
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
    free(kfd);
    hsaKmtReleaseSystemProperties();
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
               ffs((int)engines) - 1, made->memory, RING_BYTES, NULL, &made->queue);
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
