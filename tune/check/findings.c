#include "tune/check/findings.h"

#include "model/base/error.h"
#include "model/base/units.h"

static void free_finding(void *data)
{
    cb_finding *finding = data;
    g_free(finding->text);
    g_array_unref(finding->lines);
    g_free(finding);
}

cb_findings cb_findings_new(void)
{
    return (cb_findings){g_ptr_array_new_with_free_func(free_finding), g_hash_table_new(g_str_hash, g_str_equal)};
}

void cb_findings_clear(cb_findings *findings)
{
    g_clear_pointer(&findings->by_text, g_hash_table_unref);
    g_clear_pointer(&findings->all, g_ptr_array_unref);
}

void cb_findings_add(cb_findings *findings, bool is_fault, const char *kind, int line, const char *format, ...)
{
    char text[CB_LINE_BYTES];
    va_list args;
    va_start(args, format);
    cb_format_line(text, sizeof text, format, args);
    va_end(args);
    cb_finding *finding = g_hash_table_lookup(findings->by_text, text);
    if (!finding) {
        finding = g_new(cb_finding, 1);
        *finding = (cb_finding){
            .kind = kind, .text = g_strdup(text), .is_fault = is_fault, .lines = g_array_new(TRUE, TRUE, sizeof(int))};
        g_ptr_array_add(findings->all, finding);
        g_hash_table_insert(findings->by_text, finding->text, finding);
    }
    if (line)
        g_array_append_val(finding->lines, line);
}

static int by_weight(const void *a, const void *b)
{
    const cb_finding *left = *(cb_finding *const *)a, *right = *(cb_finding *const *)b;
    if (left->is_fault != right->is_fault)
        return right->is_fault - left->is_fault;
    return g_array_index(left->lines, int, 0) - g_array_index(right->lines, int, 0);
}

/* A row with wildcards is found once for each shape. */
static void sort_lines(GArray *lines)
{
    g_array_sort(lines, cb_compare_ints);
    int *line = (int *)lines->data;
    guint kept = 0;
    for (guint i = 0; i < lines->len; i++)
        if (!kept || line[i] != line[kept - 1])
            line[kept++] = line[i];
    g_array_set_size(lines, kept);
}

void cb_findings_sort(cb_findings *findings)
{
    for (guint i = 0; i < findings->all->len; i++)
        sort_lines(((cb_finding *)findings->all->pdata[i])->lines);
    g_ptr_array_sort(findings->all, by_weight);
}
