#include "hw/topology/wiring.h"

#include "model/base/intern.h"

/* PCIe 4.0 x16, for a topology that gives no rate; and a partition's way out of its package, in links. */
static const double USUAL_PCIE_GBPS = 31.5, PARTITION_WIDTH = 12;

static double pcie_gbps(const cb_topology_gpu *gpu)
{
    return gpu->pcie_gbps > 0 ? gpu->pcie_gbps : USUAL_PCIE_GBPS;
}

static int first_of_package(const cb_topology *topology, int gpu)
{
    int first = 0;
    while (topology->gpu[first].package != topology->gpu[gpu].package)
        first++;
    return first;
}

static bool shares_package(const cb_topology *topology, int gpu)
{
    for (int other = 0; other < topology->gpus; other++)
        if (other != gpu && topology->gpu[other].package == topology->gpu[gpu].package)
            return true;
    return false;
}

static bool shares_bridge(const cb_topology *topology, int gpu)
{
    const cb_topology_gpu *own = &topology->gpu[gpu];
    for (const cb_topology_gpu *other = topology->gpu; own->bridge && other < topology->gpu + topology->gpus; other++)
        if (other->bridge == own->bridge && other->package != own->package)
            return true;
    return false;
}

static double links_between(const cb_topology *topology, int a, int b)
{
    return MAX(topology->gpu[a].links_to[b], topology->gpu[b].links_to[a]);
}

static const char *vertex_of(const char *kind, int number)
{
    return cb_intern_line("%s%d", kind, number);
}

/* The partitions of a package share its links. */
static const char *package_vertex(const cb_topology *topology, int gpu)
{
    return vertex_of(shares_package(topology, gpu) ? "package" : "", first_of_package(topology, gpu));
}

static void join(GArray *pairs, const char *a, const char *b, double width)
{
    cb_link link = {.width = CLAMP(width, 1e-3, 1e3)};
    g_strlcpy(link.ends[0], a, sizeof link.ends[0]);
    g_strlcpy(link.ends[1], b, sizeof link.ends[1]);
    g_array_append_val(pairs, link);
}

static void add_direct_links(const cb_topology *topology, GArray *pairs)
{
    for (int a = 0; a < topology->gpus; a++) {
        if (shares_package(topology, a))
            join(pairs, vertex_of("", a), package_vertex(topology, a), PARTITION_WIDTH);
        for (int b = a + 1; first_of_package(topology, a) == a && b < topology->gpus; b++)
            if (first_of_package(topology, b) == b && links_between(topology, a, b) > 0)
                join(pairs, package_vertex(topology, a), package_vertex(topology, b), links_between(topology, a, b));
    }
}

static void add_pcie_links(const cb_topology *topology, double unit_gbps, GArray *pairs)
{
    for (int gpu = 0; gpu < topology->gpus; gpu++) {
        if (first_of_package(topology, gpu) != gpu)
            continue;
        int bridge = topology->gpu[gpu].bridge, first = 0;
        double width = pcie_gbps(&topology->gpu[gpu]) / unit_gbps;
        bool bridged = shares_bridge(topology, gpu) && !shares_package(topology, gpu);
        join(pairs, package_vertex(topology, gpu), bridged ? vertex_of("pcie", bridge) : "host", width);
        while (topology->gpu[first].bridge != bridge)
            first++;
        if (bridged && first == gpu)
            join(pairs, vertex_of("pcie", bridge), "host", width);
    }
}

/* PCIe carries only what the GPUs' own links cannot. */
static void make_graph(const cb_topology *topology, double unit_gbps, cb_wiring *wiring)
{
    g_autoptr(GArray) pairs = g_array_new(FALSE, FALSE, sizeof(cb_link));
    add_direct_links(topology, pairs);
    wiring->links = cb_links_make(pairs, NULL);
    if (wiring->links && cb_links_gpus(wiring->links) == topology->gpus)
        return;
    wiring->description = pairs->len ? "in groups that PCIe joins" : "behind PCIe switches";
    add_pcie_links(topology, unit_gbps, pairs);
    wiring->links = cb_links_make(pairs, NULL);
}

cb_wiring cb_wiring_of(const cb_topology *topology, double usual_gbps)
{
    if (topology->switch_links)
        return (cb_wiring){"behind switches", CB_SWITCH, topology->switch_links * topology->link_gbps};
    double first = links_between(topology, 0, 1), most = 0, least_pcie = pcie_gbps(topology->gpu);
    bool even = true, partitioned = false, bridged = false;
    for (int a = 0; a < topology->gpus; a++) {
        partitioned |= shares_package(topology, a);
        bridged |= shares_bridge(topology, a);
        least_pcie = MIN(least_pcie, pcie_gbps(&topology->gpu[a]));
        for (int b = 0; b < a; b++) {
            even &= links_between(topology, a, b) == first;
            most = MAX(most, links_between(topology, a, b));
        }
    }
    double link_gbps = topology->link_gbps > 0 ? topology->link_gbps : usual_gbps;
    if (!partitioned && most > 0 && even)
        return (cb_wiring){"on a mesh", CB_MESH, first > 1 ? first * link_gbps : topology->link_gbps};
    if (!partitioned && most == 0 && !bridged)
        return (cb_wiring){"on PCIe", CB_SWITCH, least_pcie};
    cb_wiring wiring = {partitioned ? "in partitions" : "on uneven links", CB_MESH,
                        most > 0 ? topology->link_gbps : least_pcie};
    make_graph(topology, most > 0 ? link_gbps : least_pcie, &wiring);
    return wiring;
}
