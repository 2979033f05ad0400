#include "diagnose/logged.h"

#include "model/base/intern.h"

#define TCP                                                                                                            \
    "tcp-network", "the nodes talk through TCP and not RDMA; check NCCL_IB_DISABLE, NCCL_IB_HCA, the network plugin, " \
                   "and that the job sees the NICs"
#define NO_GDR                                                                                                         \
    "no-gpudirect",                                                                                                    \
        "the network goes through host memory; check NCCL_NET_GDR_LEVEL, and that peer memory or DMA-BUF works"
#define NO_P2P                                                                                                         \
    "no-p2p", "GPUs of a node reach each other through host memory; check NCCL_P2P_DISABLE, NCCL_P2P_LEVEL, ACS and "  \
              "the IOMMU"
#define TUNER CB_CAUSE_TUNER, "a tuner, and not the runtime, chose the kernels; try NCCL_TUNER_PLUGIN=none"

static const struct {
    const char *name, *meaning;
    const char *key, *value; /* a NULL value matches any but "none" */
    const char *says;        /* the log's words for what was observed; NULL where the key is a variable */
    bool across_nodes;
} signs[] = {
    {TCP, CB_OBSERVED_NETWORK, "Socket", .says = "Using network ", .across_nodes = true},
    {TCP, "NCCL_NET", "Socket", .across_nodes = true},
    {NO_P2P, "NCCL_P2P_DISABLE", "1"},
    {NO_P2P, "NCCL_P2P_LEVEL", "LOC"},
    {NO_P2P, CB_OBSERVED_SHM, "1", .says = "via SHM"},
    {NO_GDR, CB_OBSERVED_GDR, "0", .says = "GDR ", .across_nodes = true},
    {NO_GDR, "NCCL_NET_GDR_LEVEL", "LOC", .across_nodes = true},
    {NO_GDR, "NCCL_NET_GDR_LEVEL", "0", .across_nodes = true},
    {TCP, "NCCL_IB_DISABLE", "1", .across_nodes = true},
    {TUNER, CB_OBSERVED_TUNER, .says = "Using tuner plugin "},
    {TUNER, "NCCL_TUNER_PLUGIN"},
};

/* The value that shows the sign, or NULL. */
static const char *shown(const cb_run *run, size_t row)
{
    /* A network plugin works without the built-in verbs, so what was observed overrules this variable. */
    if (g_str_equal(signs[row].key, "NCCL_IB_DISABLE") && cb_lines_value(run->observed, CB_OBSERVED_NETWORK))
        return NULL;
    const char *value = cb_lines_value(signs[row].says ? run->observed : run->environment, signs[row].key);
    const char *wanted = signs[row].value;
    return value && (g_ascii_strcasecmp(value, wanted ? wanted : "none") == 0) == (wanted != NULL) ? value : NULL;
}

cb_cause cb_logged_cause_of(const cb_run *run, int nodes, const cb_run *sound)
{
    for (size_t row = 0; row < G_N_ELEMENTS(signs); row++) {
        const char *value = nodes > 1 || !signs[row].across_nodes ? shown(run, row) : NULL, *says = signs[row].says;
        if (!value || (sound && shown(sound, row) == value))
            continue;
        g_autofree char *advice =
            says ? g_strdup_printf("the log says '%s%s', so %s", says, g_str_has_suffix(says, " ") ? value : "",
                                   signs[row].meaning)
                 : g_strdup_printf("the run sets %s=%s, so %s", signs[row].key, value, signs[row].meaning);
        return (cb_cause){signs[row].name, cb_intern(advice)};
    }
    return (cb_cause){0};
}
