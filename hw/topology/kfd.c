/* The kernel driver's topology: nodes/N/properties and nodes/N/io_links/M/properties, each lines of "key value". */
#include <math.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#include "hw/topology/topology.h"
#include "model/base/file.h"
#include "model/base/intern.h"
#include "model/base/units.h"

enum { LINK_PCIE = 2, LINK_XGMI = 11, MOST_FILE_BYTES = 1 << 16, MOST_ENTRIES = 4096, FUNCTION_BITS = 3 };

typedef struct {
    int node;
    uint64_t package;       /* PCI domain, bus and device; partitions differ in the function */
    const char *properties; /* interned */
} gpu;

/* 0 where an older driver lacks the key. */
static uint64_t property(const char *properties, const char *key)
{
    g_autofree char *line_start = g_strdup_printf("\n%s ", key);
    const char *line = strstr(properties, line_start);
    return line ? g_ascii_strtoull(line + strlen(line_start), NULL, 10) : 0;
}

static int count_property(const char *properties, const char *key)
{
    return (int)MIN(property(properties, key), 1 << 15);
}

static char *read_properties(const char *parent, int entry)
{
    g_autofree char *path = g_strdup_printf("%s/%d/properties", parent, entry);
    GString *text = cb_file_read(path, MOST_FILE_BYTES, NULL);
    return text ? g_string_free(g_string_prepend_c(text, '\n'), FALSE) : NULL;
}

/* One more than the highest number that names an entry. */
static int count_entries(const char *folder)
{
    g_autoptr(GDir) entries = g_dir_open(folder, 0, NULL);
    int count = 0, number;
    for (const char *name; entries && (name = g_dir_read_name(entries));)
        if (cb_parse_int(name, 0, MOST_ENTRIES, &number, NULL))
            count = MAX(count, number + 1);
    return count;
}

static GArray *read_gpus(const char *nodes)
{
    GArray *gpus = g_array_new(FALSE, FALSE, sizeof(gpu));
    for (int node = 0, count = count_entries(nodes); node < count; node++) {
        g_autofree char *properties = read_properties(nodes, node);
        if (!properties || !property(properties, "simd_count"))
            continue;
        gpu found = {node, property(properties, "domain") << 32 | property(properties, "location_id") >> FUNCTION_BITS,
                     cb_intern(properties)};
        g_array_append_val(gpus, found);
    }
    return gpus;
}

/* A workstation's display GPU is not the one that collectives run on. */
static void keep_the_largest_kind(GArray *gpus)
{
    const char *largest = g_array_index(gpus, gpu, 0).properties;
    for (guint i = 1; i < gpus->len; i++)
        if (property(g_array_index(gpus, gpu, i).properties, "simd_count") > property(largest, "simd_count"))
            largest = g_array_index(gpus, gpu, i).properties;
    uint64_t target = property(largest, "gfx_target_version");
    for (guint i = gpus->len; i-- > 0;)
        if (property(g_array_index(gpus, gpu, i).properties, "gfx_target_version") != target)
            g_array_remove_index(gpus, i);
}

static int gpu_at(const GArray *gpus, uint64_t node)
{
    for (guint i = 0; i < gpus->len; i++)
        if ((uint64_t)g_array_index(gpus, gpu, i).node == node)
            return (int)i;
    return -1;
}

/* Leaves in `links_to` the rate to each GPU of another package, or -1 for a link that gives none. */
static void read_links(const char *nodes, const GArray *gpus, int index, cb_topology *topology)
{
    const gpu *own = &g_array_index(gpus, gpu, index);
    g_autofree char *links = g_strdup_printf("%s/%d/io_links", nodes, own->node);
    topology->gpu[index].package = own->package;
    for (int link = 0, count = count_entries(links); link < count; link++) {
        g_autofree char *properties = read_properties(links, link);
        if (!properties)
            continue;
        int peer = gpu_at(gpus, property(properties, "node_to"));
        double gbps = (double)property(properties, "max_bandwidth") / 1e3;
        if (peer < 0 && property(properties, "type") == LINK_PCIE)
            topology->gpu[index].pcie_gbps = gbps;
        if (peer < 0 || property(properties, "type") != LINK_XGMI ||
            g_array_index(gpus, gpu, peer).package == own->package)
            continue;
        topology->gpu[index].links_to[peer] = gbps > 0 ? (float)gbps : -1;
        if (gbps > 0 && (topology->link_gbps == 0 || gbps < topology->link_gbps))
            topology->link_gbps = gbps;
    }
}

/* The driver also lists GPUs that are two links away, with no rate. Where no link has one, as between partitions, all
 * are taken for single links. */
static void count_links(cb_topology *topology)
{
    for (int from = 0; from < topology->gpus; from++)
        for (float *to = topology->gpu[from].links_to; to < topology->gpu[from].links_to + topology->gpus; to++)
            *to = topology->link_gbps > 0 ? roundf(MAX(*to, 0) / (float)topology->link_gbps) : -*to;
}

/* A target's version is major x 10000 + minor x 100 + stepping, and its name has the last two in hexadecimal. */
static void describe_gpu(const char *properties, cb_topology *topology)
{
    unsigned target = (unsigned)property(properties, "gfx_target_version");
    int simds = count_property(properties, "simd_per_cu");
    int link_engines = count_property(properties, "num_sdma_xgmi_engines");
    snprintf(topology->arch, sizeof topology->arch, "gfx%u%x%x", target / 10000, target / 100 % 100, target % 100);
    topology->cus = simds ? count_property(properties, "simd_count") / simds : 0;
    topology->cu_warps = simds * count_property(properties, "max_waves_per_simd");
    topology->lds_bytes = count_property(properties, "lds_size_in_kb") * CB_KIB;
    topology->sdma_engines = link_engines ? link_engines : count_property(properties, "num_sdma_engines");
    topology->sdma_queues = count_property(properties, "num_sdma_queues_per_engine");
}

bool cb_topology_read_kfd(const char *folder, cb_topology *topology, cb_error *err)
{
    g_autofree char *nodes = g_build_filename(folder, "nodes", NULL);
    g_autofree char *below = g_build_filename(folder, "topology", "nodes", NULL);
    const char *found = access(nodes, F_OK) == 0 ? nodes : access(below, F_OK) == 0 ? below : NULL;
    if (!found)
        return cb_fail(err, "%s is no KFD topology: it has no folder 'nodes'", folder);
    g_autoptr(GArray) gpus = read_gpus(found);
    if (!gpus->len)
        return cb_fail(err, "%s lists no GPU that this process may read", found);
    keep_the_largest_kind(gpus);
    const gpu *first = &g_array_index(gpus, gpu, 0);
    if (!property(first->properties, "gfx_target_version"))
        return cb_fail(err, "%s/%d/properties has no gfx_target_version", found, first->node);
    if (gpus->len > CB_MAX_LINKED_GPUS)
        return cb_fail(err, "%s lists more GPUs than the limit of %d", found, CB_MAX_LINKED_GPUS);
    *topology = (cb_topology){.source = "KFD topology", .gpus = (int)gpus->len};
    describe_gpu(first->properties, topology);
    for (int index = 0; index < topology->gpus; index++)
        read_links(found, gpus, index, topology);
    count_links(topology);
    return true;
}
