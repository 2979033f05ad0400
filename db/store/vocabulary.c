#include "db/store/vocabulary.h"

#include <string.h>

#include "model/base/intern.h"
#include "model/base/names.h"
#include "model/plan/algorithm.h"

static const char *const other_collectives[] = {"hypercube", "allreducebias", CB_PRIMITIVE_LAUNCH, CB_PRIMITIVE_FLAG};

static const char *const other_algos[] = {"nvls",     "nvlstree",  "collnet", "collnetdirect", "collnetchain", "pat",
                                          "hier",     "ce2",       "msccl",   "mscclpp",       "ce-scratch",   "dda",
                                          "gin-sdma", "a2a-pivot", "a2a-gda", "a2a-gin"};

static const struct {
    const char *label, *algo;
} labels[] = {
    {"ring*", "ring"},
    {"symtdm", "sym-tdm"},
    {"dda-ipc", "dda"},
    {"nvls_tree", "nvlstree"},
    {"collnet_direct", "collnetdirect"},
    {"collnet_chain", "collnetchain"},
    {"n/a", ""},
    {"unknown", ""},
};

bool cb_check_collective(const char *name, cb_error *err)
{
    cb_collective collective;
    return cb_names_find(CB_NAMES(other_collectives), "collective", name, NULL) >= 0 ||
           cb_collective_parse(name, &collective, err);
}

bool cb_check_proto(const char *name, cb_error *err)
{
    cb_proto proto;
    return !*name || cb_proto_parse(name, &proto, err);
}

const char *cb_collective_of_test(const char *name)
{
    const char *base = strrchr(name, '/') ? strrchr(name, '/') + 1 : name;
    const char *suffix = strstr(base, "_perf");
    char plain[48];
    size_t length = 0;
    for (const char *at = base; *at && at != suffix && length + 1 < sizeof plain; at++)
        if (g_ascii_isalnum(*at))
            plain[length++] = g_ascii_tolower(*at);
    plain[length] = '\0';
    return cb_intern(plain);
}

const char *cb_algo_of_label(const char *label)
{
    int row = cb_names_find(CB_NAMES(labels), "label", label, NULL);
    return cb_intern_lower(row < 0 ? label : labels[row].algo);
}

const char *cb_algo_of_name(const char *name, cb_error *err)
{
    bool is_path = strpbrk(name, "./") && g_ascii_strcasecmp(name, "n/a") != 0;
    const char *algo = is_path ? name : cb_algo_of_label(name);
    if (*algo && cb_names_find(CB_NAMES(other_algos), "algorithm", algo, NULL) < 0 && !cb_algorithm_find(algo, err))
        return NULL;
    return is_path ? cb_algorithm_find(name, NULL)->name : algo;
}
