#include "model/algorithm.h"

#include <glib.h>

#include "model/names.h"

/* A row for each algorithm, which model/algorithms/ defines as cb_algorithm_ROW. */
#define ALGORITHMS(ROW)                                                                                                \
    ROW(ring)                                                                                                          \
    ROW(tree)                                                                                                          \
    ROW(direct)                                                                                                        \
    ROW(dda)                                                                                                           \
    ROW(dda_oneshot)                                                                                                   \
    ROW(dda_twoshot)                                                                                                   \
    ROW(lsa)                                                                                                           \
    ROW(lsa_oneshot)                                                                                                   \
    ROW(lsa_twoshot)                                                                                                   \
    ROW(gin_twoshot)                                                                                                   \
    ROW(sdma)                                                                                                          \
    ROW(sdma_scatter)                                                                                                  \
    ROW(sdma_ring)                                                                                                     \
    ROW(ce)                                                                                                            \
    ROW(sym)                                                                                                           \
    ROW(sym_tdm)                                                                                                       \
    ROW(halving)                                                                                                       \
    ROW(vector)                                                                                                        \
    ROW(tdm)

#define DECLARE(name) extern const cb_algorithm cb_algorithm_##name;
#define ADDRESS(name) &cb_algorithm_##name,

ALGORITHMS(DECLARE)
const cb_algorithm *const cb_algorithms[] = {ALGORITHMS(ADDRESS) NULL};

const cb_algorithm *cb_algorithm_find(const char *name, cb_error *err)
{
    const char *names[G_N_ELEMENTS(cb_algorithms)] = {0};
    for (int i = 0; cb_algorithms[i]; i++)
        names[i] = cb_algorithms[i]->name;
    int row = cb_names_find(CB_NAMES(names), "algorithm", name, err);
    return row < 0 ? NULL : cb_algorithms[row];
}

cb_choice cb_choice_settle(cb_choice choice)
{
    if (choice.proto == CB_PROTO_UNSET)
        choice.proto = CB_SIMPLE;
    if (choice.ctas == 0 && choice.algorithm)
        choice.ctas = choice.algorithm->default_ctas;
    return choice;
}

cb_choice_text cb_choice_format(const cb_choice *choice)
{
    cb_choice_text result;
    int length =
        g_snprintf(result.text, sizeof result.text, "%s%s%s", choice->algorithm ? choice->algorithm->name : "?",
                   choice->proto ? "/" : "", cb_proto_name(choice->proto));
    if (choice->ctas)
        g_snprintf(result.text + length, sizeof result.text - length, " x%d", choice->ctas);
    return result;
}
