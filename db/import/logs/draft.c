#include "db/import/logs/draft.h"

#include <math.h>
#include <string.h>

#include "db/import/logs/debug.h"
#include "db/import/logs/shape.h"
#include "db/import/points.h"
#include "db/import/text/shell.h"
#include "db/store/fields.h"
#include "db/store/vocabulary.h"
#include "model/base/intern.h"
#include "model/machine/known_gpus.h"
#include "model/plan/algorithm.h"

enum { HELD_ROWS = 2048, WARP_SPEED_CHANNELS = 4 };

void cb_log_context_init(cb_log_context *context)
{
    *context = (cb_log_context){.environment = g_string_new(NULL),
                                .command = g_string_new(NULL),
                                .observed = g_string_new(NULL),
                                .choice = g_string_new(NULL)};
}

void cb_log_context_clear(cb_log_context *context)
{
    g_string_free(context->environment, TRUE);
    g_string_free(context->command, TRUE);
    g_string_free(context->observed, TRUE);
    g_string_free(context->choice, TRUE);
}

void cb_draft_init(cb_draft *draft, cb_intake *intake, const cb_input *input)
{
    *draft = (cb_draft){.intake = intake, .input = input, .settings = cb_point_empty()};
    cb_log_context_init(&draft->context);
    draft->devices = g_array_new(FALSE, TRUE, sizeof(cb_device));
    draft->details = g_string_new(NULL);
    draft->paths = g_string_new(",");
    draft->rows = g_array_new(FALSE, FALSE, sizeof(cb_log_row));
}

void cb_draft_clear(cb_draft *draft)
{
    if (!draft->rows)
        return;
    cb_log_context_clear(&draft->context);
    g_array_unref(draft->devices);
    g_string_free(draft->details, TRUE);
    g_string_free(draft->paths, TRUE);
    g_array_unref(g_steal_pointer(&draft->rows));
}

const char *cb_version_of_code(long code)
{
    long major = code < 10000 ? 1000 : 10000; /* up to 2.8, the minor number had one digit */
    if (code < 2000 || code > 999999)
        return NULL;
    return cb_intern_line("%ld.%ld.%ld", code / major, code % major / 100, code % 100);
}

bool cb_log_row_allows(const cb_log_row *row, double least_bytes, double most_bytes)
{
    const double slack = 1.002;
    double least = (row->time_us.value - row->time_us.error) * MAX(row->algbw.value - row->algbw.error, 0) * 1e3;
    double most = (row->time_us.value + row->time_us.error) * (row->algbw.value + row->algbw.error) * 1e3;
    return most_bytes * slack >= least && least_bytes <= most * slack;
}

static const char *library_of(const cb_draft *draft)
{
    const char *given = draft->intake->facts.run.backend;
    return cb_is_set(given)         ? given
           : draft->context.library ? draft->context.library
                                    : cb_known_gpu_find(draft->placement.gpu ? draft->placement.gpu : "", "").library;
}

/* -D times a kernel of the test program's own, and not the library's choice. */
static void name_device_kernel(cb_draft *draft)
{
    cb_point *settings = &draft->settings;
    cb_collective collective = settings->call.collective;
    const char *name = cb_intern_line(CB_DEVICE_KERNEL "%d", draft->device_kernel);
    bool has_policy = draft->device_kernel == 3 && strcmp(library_of(draft), "nccl") != 0 &&
                      (collective == CB_REDUCESCATTER || collective == CB_ALLGATHER || collective == CB_BROADCAST);
    draft->policy = has_policy ? "rccl-tests-gin" : NULL;
    draft->pins = has_policy ? (cb_pins){0} : (cb_pins){name, NULL, draft->device_ctas};
    g_string_append_printf(draft->details, "device_kernel=%d\n", draft->device_kernel);
    if (!has_policy && !cb_is_set(draft->intake->facts.algo))
        cb_intake_hint(draft->intake, "algo",
                       "%s is a kernel of the test program, and cannot be fitted or predicted until its plan is named",
                       name);
    if (draft->device_ctas)
        g_string_append_printf(draft->details, "device_ctas=%d\n", draft->device_ctas);
}

static bool read_choice(cb_draft *draft, cb_error *err)
{
    g_auto(GStrv) words = NULL;
    if (!g_shell_parse_argv(draft->context.choice->str, NULL, &words, NULL))
        return true;
    cb_point choice = cb_point_empty();
    for (char **word = words; *word; word++) {
        g_auto(GStrv) parts = g_strsplit(*word, "=", 2);
        if (parts[0] && parts[1] && !cb_points_set(&choice, parts[0], parts[1], err))
            return cb_fail_in(err, "collbench choice");
    }
    draft->pins.algo = *choice.algo ? choice.algo : draft->pins.algo;
    draft->pins.proto = *choice.proto ? choice.proto : draft->pins.proto;
    draft->pins.ctas = choice.ctas ? MIN(choice.ctas, CB_MAX_CTAS) : draft->pins.ctas;
    draft->settings.chunk_bytes = choice.chunk_bytes;
    draft->settings.cta_scale = choice.cta_scale;
    draft->settings.asked = choice.asked;
    draft->settings.variant = choice.variant;
    return true;
}

static bool complete(cb_draft *draft, cb_error *err)
{
    cb_point *settings = &draft->settings;
    draft->placement = cb_devices_placement(draft->devices);
    const char *commanded = cb_command_collective(draft->context.command->str);
    if (commanded && draft->collective && commanded != draft->collective)
        g_string_truncate(draft->context.command, 0); /* it is that of another run, which printed nothing */
    cb_command_apply(draft, strcmp(library_of(draft), "nccl") == 0);
    if (!cb_shape_infer(draft, err))
        return false;
    settings->call.graph = draft->graph;
    settings->call.registered = draft->registered;
    settings->call.grouped = draft->grouped;
    /* From RCCL 2.30's time on, alltoallv_perf draws a random matrix in place of its ramp. */
    const char *version = draft->intake->facts.run.version;
    version = cb_is_set(version) ? version : draft->context.version;
    if (settings->call.collective == CB_ALLTOALLV && (!version || strverscmp(version, "2.29") >= 0))
        settings->variant = "counts=unknown";
    if (draft->placement.groups > 1)
        settings->variant = cb_intern_line("groups=%d", draft->placement.groups);
    cb_pins pins[CB_COLLECTIVE_COUNT];
    cb_variables_pins(draft->context.environment->str, pins);
    draft->pins = *settings->other_collective ? (cb_pins){0} : pins[settings->call.collective];
    if (draft->device_kernel)
        name_device_kernel(draft);
    return read_choice(draft, err);
}

static void note_path(cb_draft *draft, const char *algo)
{
    char listed[40];
    g_snprintf(listed, sizeof listed, ",%.32s,", algo);
    if (*algo && draft->paths->len < 256 && !strstr(draft->paths->str, listed))
        g_string_append(draft->paths, listed + 1);
}

static void take_report(cb_draft *draft, const cb_point *reported, cb_point *point)
{
    if (draft->device_kernel || (!*reported->algo && !*reported->proto))
        return;
    const char *algo = cb_algo_of_label(reported->algo);
    bool is_gin = strcmp(algo, "gin-sdma") == 0, is_family = is_gin || strcmp(algo, "dda") == 0;
    if (is_family && draft->grouped) /* -A asks outside the group, and inside one these paths are closed */
        return;
    bool pin_is_member = is_family && draft->context.choice->len && cb_is_set(draft->pins.algo) &&
                         (is_gin ? !strstr("ring tree", draft->pins.algo) : g_str_has_prefix(draft->pins.algo, algo));
    point->algo = pin_is_member ? draft->pins.algo : algo;
    point->proto = *reported->proto && cb_check_proto(reported->proto, NULL) ? reported->proto : "";
    point->ctas = point->ctas_used = is_gin ? 0 : reported->ctas_used; /* GIN reports a constant */
    note_path(draft, algo);
    if (strcmp(reported->algo, "ring*") == 0) {
        point->cta_scale = WARP_SPEED_CHANNELS;
        cb_variables_set(draft->context.observed, "warpspeed.built", "1");
    }
}

static void judge(cb_draft *draft, const cb_log_row *row, cb_point *point)
{
    /* A count of wrong elements is at least 1. An older release's error may be rounding, which grows with the ranks. */
    double tolerance = MIN((cb_dtype_bytes(point->call.dtype) <= 2 ? 1e-2 : 1e-4) * point->call.ranks, 0.5);
    bool checkable = !*point->other_collective &&
                     point->call.collective != CB_ALLTOALLV; /* the others count their bytes in ways of their own */
    if (row->wrong > tolerance) {
        point->outcome = CB_POINT_WRONG;
    } else if (draft->cpu_time) {
        point->outcome = CB_POINT_SUSPECT;
        point->cause = "the run reports CPU time (-C 1)";
    } else if (point->time_us <= 0 ||
               (checkable && !cb_log_row_agrees(row, draft->convention.alg_factor * (double)point->call.bytes))) {
        point->outcome = CB_POINT_SUSPECT;
        point->cause = "the printed bandwidth contradicts the time";
    } else if (fabs(row->busbw.value - draft->convention.bus_factor * row->algbw.value) >
               2 * (row->busbw.error + 2 * row->algbw.error) + 1e-3 * row->busbw.value) {
        point->outcome = CB_POINT_SUSPECT;
        point->cause = "the bus bandwidth is that of another collective or rank count";
    }
    if (point->outcome == CB_POINT_SUSPECT && !draft->suspects++) {
        draft->first_suspect_line = row->line;
        draft->first_suspect_cause = point->cause;
    }
}

static bool deliver(cb_draft *draft, const cb_log_row *row, cb_error *err)
{
    cb_point point = draft->settings;
    cb_call *call = &point.call;
    call->bytes = row->point.call.bytes * (draft->convention.sizes_are_slices ? call->ranks : 1);
    if (call->bytes > CB_MAX_BYTES)
        return cb_fail(err, "%s:%ld: the size is beyond the limit of %s", draft->input->name, row->line,
                       cb_format_size(CB_MAX_BYTES).text);
    call->inplace = row->point.call.inplace;
    call->dtype = row->point.call.dtype;
    point.other_dtype = row->point.other_dtype;
    if (*point.other_collective || cb_collective_reduces(call->collective)) {
        call->op = row->point.call.op;
        point.other_op = row->point.other_op;
    }
    call->root = row->root > 0 && row->root < call->ranks ? row->root : 0;
    call->offset = (uint32_t)draft->unaligned_elements * cb_dtype_bytes(call->dtype);
    point.time_us = row->time_us.value;
    take_report(draft, &row->point, &point);
    cb_pins_apply(&draft->pins, &point);
    judge(draft, row, &point);
    return cb_intake_add(draft->intake, draft->open, &point, err);
}

static bool release_rows(cb_draft *draft, cb_error *err)
{
    if (!complete(draft, err))
        return cb_fail_in(err, "%s:%ld", draft->input->name, g_array_index(draft->rows, cb_log_row, 0).line);
    bool going = (draft->open = cb_intake_open(draft->intake, err));
    for (guint i = 0; going && i < draft->rows->len; i++)
        going = deliver(draft, &g_array_index(draft->rows, cb_log_row, i), err);
    g_array_set_size(draft->rows, 0);
    return going;
}

bool cb_draft_add(cb_draft *draft, const cb_log_row *row, cb_error *err)
{
    if (row->point.call.bytes == 0)
        return true;
    if (draft->open)
        return deliver(draft, row, err);
    return g_array_append_vals(draft->rows, row, 1)->len < HELD_ROWS || release_rows(draft, err);
}

static const char *observed_of(cb_draft *draft)
{
    GString *observed = draft->context.observed, *paths = draft->paths;
    const cb_call *call = &draft->settings.call;
    /* On 8 processes of one node MSCCL says so as it starts, in a log that has the lines of that phase. */
    if (call->ranks == 8 && call->nodes == 1 && draft->gpus_of_a_process == 1 &&
        strcmp(library_of(draft), "rccl") == 0 && cb_lines_value(observed->str, "channels") &&
        !cb_lines_value(observed->str, "msccl.built") && !strstr(draft->context.environment->str, "MSCCL"))
        cb_variables_set(observed, "msccl.built", "0");
    cb_debug_conclude(&draft->context, draft->intake->facts.run.environment, call->nodes, call->ranks);
    if (strstr(paths->str, ",dda,"))
        cb_variables_set(observed, "dda.built", "1");
    if (paths->len > 1)
        cb_variables_set(observed, "paths", g_string_truncate(paths, paths->len - 1)->str + 1);
    return observed->str;
}

static bool close_run(cb_draft *draft, cb_error *err)
{
    bool crashed = !draft->complete && draft->failure;
    g_autofree char *hosts = draft->hosts ? g_strdup(draft->hosts) : cb_devices_hosts(draft->devices);
    if (draft->suspects)
        cb_intake_note(draft->intake, "%ld: %s; %ld time%s marked as suspect, and kept out of fits",
                       draft->first_suspect_line, draft->first_suspect_cause, draft->suspects,
                       draft->suspects == 1 ? " is" : "s are");
    const cb_placement *place = &draft->placement;
    cb_run run = {
        .host = place->host,
        .gpu = place->gpu,
        .backend = draft->context.library,
        .virtual_ranks = place->shares_gpus && draft->settings.call.nodes <= place->hosts,
        .version = draft->context.version,
        .policy = draft->policy,
        .environment = draft->context.environment->str,
        .command = draft->context.command->str,
        .details = draft->details->str,
        .state = draft->complete ? CB_RUN_COMPLETE
                 : crashed       ? CB_RUN_CRASHED
                                 : CB_RUN_UNFINISHED,
        .hosts = hosts,
        .observed = observed_of(draft),
        .failure = crashed ? draft->failure : NULL,
    };
    return cb_intake_close(draft->intake, draft->open, &run, err);
}

/* A run that ended before its first result says nothing of times, but much of its hosts. */
static bool open_without_rows(cb_draft *draft, cb_error *err)
{
    if (draft->open || draft->complete || !(draft->devices->len || draft->hosts))
        return true;
    draft->placement = cb_devices_placement(draft->devices);
    cb_intake_note(draft->intake, "%ld: the run ended before its first result%s%s", draft->input->line,
                   draft->failure ? ": " : "", draft->failure ? draft->failure : "");
    return (draft->open = cb_intake_open(draft->intake, err));
}

bool cb_draft_finish(cb_draft *draft, cb_error *err)
{
    bool delivered = (draft->rows->len ? release_rows(draft, err) : open_without_rows(draft, err)) &&
                     (!draft->open || close_run(draft, err));
    cb_draft_clear(draft);
    cb_draft_init(draft, draft->intake, draft->input);
    return delivered;
}
