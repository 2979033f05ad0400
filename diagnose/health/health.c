#include "diagnose/health/health.h"

#include <gsl/gsl_statistics_double.h>
#include <math.h>
#include <string.h>

#include "diagnose/faults.h"
#include "diagnose/health/wording.h"
#include "model/base/intern.h"

const char *cb_health_verdict_name(cb_health_verdict verdict)
{
    static const char *const names[] = {"ok", "unknown", "suspect", "explained", "bad"};
    return names[verdict];
}

/* A host or a group, while the tests are gone through. */
typedef struct {
    cb_health_row row;
    int severity;       /* of the finding that its evidence is of */
    GPtrArray *entries; /* of the test at hand */
} subject;

typedef struct {
    GHashTable *hosts, *groups; /* interned name -> subject */
    GHashTable *wrong_all_over; /* a set of the names of collectives */
    cb_health *health;
    bool has_bandwidth_remark;
} examination;

static void free_subject(void *data)
{
    g_ptr_array_unref(((subject *)data)->entries);
    g_free(data);
}

static subject *subject_of(GHashTable *table, const char *name)
{
    subject *found = g_hash_table_lookup(table, name);
    if (found)
        return found;
    found = g_new(subject, 1);
    *found = (subject){.row = {.name = cb_intern(name),
                               .verdict = CB_HEALTH_UNKNOWN,
                               .slowdown = NAN,
                               .busbw = NAN,
                               .usual_busbw = NAN,
                               .evidence = "",
                               .next_test = "",
                               .source = ""},
                       .entries = g_ptr_array_new()};
    g_hash_table_insert(table, (void *)found->row.name, found);
    return found;
}

static void give_entry(subject *to, const cb_entry *entry, GPtrArray *involved)
{
    if (!to->entries->len)
        g_ptr_array_add(involved, to);
    g_ptr_array_add(to->entries, (void *)entry);
}

static double median_of(const GPtrArray *entries, size_t offset)
{
    g_autofree double *values = g_new(double, entries->len);
    size_t count = 0;
    for (guint i = 0; i < entries->len; i++) {
        values[count] = G_STRUCT_MEMBER(double, entries->pdata[i], offset);
        count += !isnan(values[count]);
    }
    return count ? gsl_stats_median(values, 1, count) : NAN;
}

static int count_faults(const subject *of, cb_fault fault)
{
    int count = 0;
    for (guint i = 0; i < of->entries->len; i++)
        count += ((const cb_entry *)of->entries->pdata[i])->faults[fault];
    return count;
}

static void add_figures(subject *of, const cb_health_test *test)
{
    cb_health_row *row = &of->row;
    row->runs += test->point ? 0 : (int)of->entries->len;
    row->slow += MAX(count_faults(of, CB_FAULT_SLOW), count_faults(of, CB_FAULT_SHORT));
    row->crashed += count_faults(of, CB_FAULT_CRASHED);
    row->wrong += count_faults(of, CB_FAULT_WRONG);
    double slowdown = median_of(of->entries, offsetof(cb_entry, slowdown)),
           busbw = median_of(of->entries, offsetof(cb_entry, busbw));
    if (slowdown > row->slowdown || (isnan(row->slowdown) && !isnan(busbw))) {
        row->slowdown = slowdown;
        row->busbw = busbw;
        row->usual_busbw = test->usual_busbw;
    }
}

/* The middle one of its entries that have the fault, or NULL. */
static const cb_entry *example_of(const subject *of, cb_fault fault)
{
    int skipped = count_faults(of, fault) / 2;
    for (guint i = 0; i < of->entries->len; i++)
        if (((const cb_entry *)of->entries->pdata[i])->faults[fault] && !skipped--)
            return of->entries->pdata[i];
    return NULL;
}

/* Another job may slow one repeat, but nothing excuses a crash or a wrong result. */
static bool has_fault(const subject *group, cb_fault fault)
{
    int count = count_faults(group, fault);
    return count && (fault >= CB_FAULT_CRASHED || 2 * count >= (int)group->entries->len);
}

static bool can_show(const subject *group, const cb_health_test *test, cb_fault fault)
{
    return fault == CB_FAULT_SLOW ? !isnan(median_of(group->entries, offsetof(cb_entry, slowdown)))
                                  : (fault == CB_FAULT_CRASHED) == !test->point;
}

/* Gives the verdict, and returns true, if the finding is its worst so far. */
static bool worsen(subject *of, cb_health_verdict verdict, cb_fault fault)
{
    int severity = (int)verdict * CB_FAULT_COUNT + (int)fault;
    if (severity <= of->severity)
        return false;
    of->severity = severity;
    of->row.verdict = verdict;
    return true;
}

static void judge_host(subject *of, const cb_test_finding *finding, const cb_tested_host *tested)
{
    if (finding->fault <= CB_FAULT_SHORT && tested->cleared && of->row.verdict == CB_HEALTH_UNKNOWN)
        of->row.verdict = CB_HEALTH_OK;
    bool is_suspect = !tested->cleared && tested->open_faulty && !finding->blame->all_over;
    if ((tested->blamed || is_suspect) &&
        worsen(of, tested->blamed ? CB_HEALTH_BAD : CB_HEALTH_SUSPECT, finding->fault)) {
        of->row.evidence = cb_host_evidence(finding, tested, example_of(of, finding->fault));
        of->row.next_test = cb_host_next_test(finding, tested);
    }
}

static void judge_group(subject *of, const cb_test_finding *finding, const cb_tested_group *tested)
{
    bool explained = tested->explained || finding->blame->all_over;
    if (tested->faulty && worsen(of, explained ? CB_HEALTH_EXPLAINED : CB_HEALTH_BAD, finding->fault)) {
        const cb_entry *example = example_of(of, finding->fault);
        of->row.evidence = cb_group_evidence(finding, example);
        of->row.source = example->run->source;
    }
}

static void add_sentence(GPtrArray *sentences, const char *sentence)
{
    if (sentence && !g_ptr_array_find(sentences, sentence, NULL))
        g_ptr_array_add(sentences, (void *)sentence);
}

static void examine_fault(const examination *exam, const cb_health_test *test, const GPtrArray *groups, cb_fault fault)
{
    g_auto(cb_blame) blame = cb_blame_new();
    cb_test_finding finding = {.test = test, .fault = fault, .blame = &blame};
    const cb_entry *example = NULL;
    for (guint i = 0; i < groups->len; i++) {
        const subject *group = groups->pdata[i];
        if (!can_show(group, test, fault))
            continue;
        cb_blame_add(&blame, group->row.name, has_fault(group, fault));
        if (has_fault(group, fault))
            example = example_of(group, fault);
        else
            finding.sound = ((const cb_entry *)group->entries->pdata[0])->run;
    }
    /* What is wrong on all hosts of one kind is the software's fault on a lone host of another, too. */
    const char *collective = fault == CB_FAULT_WRONG && test->point ? cb_point_collective(test->point) : "";
    bool is_known = g_hash_table_contains(exam->wrong_all_over, collective) && !finding.sound;
    if (is_known)
        blame.all_over = true;
    else
        cb_blame_assign(&blame);
    if (blame.all_over && *collective)
        g_hash_table_add(exam->wrong_all_over, (void *)collective);
    for (guint i = 0; i < blame.hosts->len; i++) {
        const cb_tested_host *host = blame.hosts->pdata[i];
        judge_host(subject_of(exam->hosts, host->name), &finding, host);
    }
    for (guint i = 0; i < blame.groups->len; i++) {
        const cb_tested_group *group = blame.groups->pdata[i];
        judge_group(subject_of(exam->groups, group->hosts), &finding, group);
    }
    if (blame.all_over && !is_known)
        add_sentence(*collective && cb_check_is_unreliable(test->point) ? exam->health->remarks
                                                                        : exam->health->all_over,
                     cb_all_over_evidence(&finding, example));
}

static void examine_test(examination *exam, const cb_health_test *test, const cb_health_limits *limits)
{
    g_autoptr(GPtrArray) groups = g_ptr_array_new();
    g_autoptr(GPtrArray) hosts = g_ptr_array_new();
    for (guint i = 0; i < test->entries->len; i++) {
        const cb_entry *entry = &g_array_index(test->entries, cb_entry, i);
        subject *group = subject_of(exam->groups, entry->hosts);
        group->row.host_count = test->nodes;
        give_entry(group, entry, groups);
        g_auto(GStrv) names = g_strsplit(entry->hosts, " ", -1);
        for (char **name = names; *name; name++)
            give_entry(subject_of(exam->hosts, *name), entry, hosts);
    }
    for (cb_fault fault = 0; fault < CB_FAULT_COUNT; fault++)
        if (fault != CB_FAULT_SHORT || (limits->expected_busbw > 0 && !isnan(test->usual_busbw)))
            examine_fault(exam, test, groups, fault);
    g_ptr_array_extend(groups, hosts, NULL, NULL);
    for (guint i = 0; i < groups->len; i++) {
        add_figures(groups->pdata[i], test);
        g_ptr_array_set_size(((subject *)groups->pdata[i])->entries, 0);
    }
    add_sentence(exam->health->all_over, cb_usual_run_fault(test));
    const char *remark = limits->expected_busbw || exam->has_bandwidth_remark ? NULL : cb_usual_run_remark(test);
    exam->has_bandwidth_remark |= remark != NULL;
    add_sentence(exam->health->remarks, remark);
}

/* Among those whose worst finding is of one kind, the share of runs that have it decides, and then the time. */
static double harm_of(const subject *of)
{
    const cb_health_row *row = &of->row;
    cb_fault fault = of->severity % CB_FAULT_COUNT;
    double share = (fault == CB_FAULT_WRONG     ? row->wrong
                    : fault == CB_FAULT_CRASHED ? row->crashed
                                                : 0) /
                   (double)row->runs;
    return 1e6 * share + (isnan(row->slowdown) ? 1 : row->slowdown);
}

static int worst_first(const void *a, const void *b)
{
    const subject *x = a, *y = b;
    int order = x->severity != y->severity ? y->severity - x->severity : (int)y->row.verdict - (int)x->row.verdict;
    order = order ? order : (harm_of(x) < harm_of(y)) - (harm_of(x) > harm_of(y));
    return order ? order : strverscmp(x->row.name, y->row.name);
}

static GArray *list_rows(GHashTable *subjects)
{
    GArray *rows = g_array_new(FALSE, FALSE, sizeof(cb_health_row));
    g_autoptr(GList) sorted = g_list_sort(g_hash_table_get_values(subjects), worst_first);
    for (const GList *each = sorted; each; each = each->next)
        g_array_append_val(rows, ((subject *)each->data)->row);
    return rows;
}

static void conclude(const examination *exam)
{
    cb_health *health = exam->health;
    health->hosts = list_rows(exam->hosts);
    health->groups = list_rows(exam->groups);
    for (guint i = 0; i < health->hosts->len; i++) {
        health->bad_hosts += g_array_index(health->hosts, cb_health_row, i).verdict == CB_HEALTH_BAD;
        health->unknown_hosts += g_array_index(health->hosts, cb_health_row, i).verdict == CB_HEALTH_UNKNOWN;
    }
    for (guint i = 0; i < health->groups->len; i++) {
        cb_health_row *group = &g_array_index(health->groups, cb_health_row, i);
        health->bad_groups += group->verdict == CB_HEALTH_BAD;
        if (group->verdict == CB_HEALTH_UNKNOWN && !isnan(group->slowdown))
            group->verdict = CB_HEALTH_OK;
    }
}

cb_health cb_health_of(const GArray *runs, const GArray *points, const cb_health_limits *limits)
{
    cb_health health = {.all_over = g_ptr_array_new(), .remarks = g_ptr_array_new(), .runs = (int)runs->len};
    g_autoptr(GPtrArray) tests = cb_health_tests(runs, points, limits, &health.unplaced_runs);
    g_autoptr(GHashTable) hosts = g_hash_table_new_full(g_str_hash, g_str_equal, NULL, free_subject);
    g_autoptr(GHashTable) groups = g_hash_table_new_full(g_str_hash, g_str_equal, NULL, free_subject);
    g_autoptr(GHashTable) wrong_all_over = g_hash_table_new(g_str_hash, g_str_equal);
    examination exam = {.hosts = hosts, .groups = groups, .wrong_all_over = wrong_all_over, .health = &health};
    for (guint i = 0; i < tests->len; i++)
        examine_test(&exam, tests->pdata[i], limits);
    conclude(&exam);
    return health;
}

void cb_health_clear(cb_health *health)
{
    g_clear_pointer(&health->hosts, g_array_unref);
    g_clear_pointer(&health->groups, g_array_unref);
    g_clear_pointer(&health->all_over, g_ptr_array_unref);
    g_clear_pointer(&health->remarks, g_ptr_array_unref);
}
