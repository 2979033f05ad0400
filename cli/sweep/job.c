#include "cli/sweep/job.h"

#include <inttypes.h>
#include <string.h>

#include "calibrate/sweep/backends/backends.h"
#include "calibrate/sweep/backends/observe.h"
#include "cli/question.h"
#include "cli/runtime.h"
#include "hw/library/paths.h"
#include "model/base/units.h"
#include "model/machine/known_gpus.h"
#include "model/policy/release.h"

static const double USUAL_TIMEOUT_S = 60, LONGEST_TIMEOUT_S = 86400;

void cli_job_default(cli_job *job, const char *name, const char *value)
{
    if (!cli_has(&job->args, name))
        cli_give(&job->args, name, value);
}

/* An algorithm that relays through idle GPUs needs a rank on each of them, beside those of its call. */
static bool count_seats(const cli_job *job, int ranks, int *seats, cb_error *err)
{
    g_autoptr(GArray) choices = cli_choices(&job->args, err);
    *seats = ranks;
    for (guint i = 0; choices && ranks && cb_backend_is_own(job->site.backend) && i < choices->len; i++)
        *seats = MAX(*seats, cb_algorithm_gpus(g_array_index(choices, cb_choice, i).algorithm, job->machine,
                                               &(cb_call){.ranks = ranks, .nodes = 1}));
    return choices != NULL;
}

static bool seat_ranks(cli_job *job, cb_error *err)
{
    int ranks = 0, nodes = 0, seats = 0;
    if (!cli_int(&job->args, "ranks", 1, CB_MAX_RANKS, &ranks, err) ||
        !cli_int(&job->args, "nodes", 1, CB_MAX_RANKS, &nodes, err) || !count_seats(job, ranks, &seats, err) ||
        !cb_site_seat(&job->site, cb_pool_world(job->pool), seats, err))
        return false;
    if (!job->site.ranks)
        return true;
    if (nodes && nodes != job->site.nodes)
        return cb_fail(err, "-N %d, but the ranks are on %d; start them on more nodes with mpirun or srun", nodes,
                       job->site.nodes);
    g_autofree char *all = g_strdup_printf("%d", job->site.ranks), *hosts = g_strdup_printf("%d", job->site.nodes);
    cli_job_default(job, "ranks", all);
    cli_job_default(job, "nodes", hosts);
    int node_ranks = job->site.ranks / job->site.nodes;
    if (node_ranks > job->machine->value[CB_P_NODE_GPUS])
        cb_machine_state(job->machine, CB_P_NODE_GPUS, node_ranks, (cb_provenance){.basis = CB_ASSUMED});
    return true;
}

/* The CPU runs every mover, and so stands in for the machine that has them all. */
static bool load_machine(cli_job *job, cb_error *err)
{
    const cb_site *site = &job->site;
    const char *name = site->backend == &cb_backend_cpu ? "mi455x"
                       : *site->inventory.arch ? cb_known_gpu_find(site->inventory.name, site->inventory.arch).machine
                       : site->backend == &cb_backend_nccl || site->backend == &cb_backend_cuda ? "h100"
                                                                                                : "mi355x";
    cli_job_default(job, "machine", name);
    if (!cli_machine(&job->args, job->machine, err))
        return false;
    /* The seats depend on this one; the other settings wait for the policy. */
    g_autoptr(GPtrArray) settings = cli_all(&job->args, "set");
    for (guint i = 0; i < settings->len; i++)
        if (g_str_has_prefix(settings->pdata[i], "node.gpus="))
            cb_machine_set(job->machine, "node.gpus", strchr(settings->pdata[i], '=') + 1, NULL);
    return true;
}

static bool find_site(cli_job *job, const cb_backend *backend, bool offline, cb_error *err)
{
    const char *name = cli_text(&job->args, "backend", NULL);
    if (!backend && name && !(backend = cb_backend_find(name, err)))
        return false;
    job->site.backend = backend;
    if (backend && offline && (job->site.scripted || !cb_site_detect(&job->site, job->pool, backend, NULL))) {
        job->site.inventory = (cb_inventory){0};
        return load_machine(job, err);
    }
    if (!(backend && offline) && !cb_site_detect(&job->site, job->pool, backend, err))
        return false;
    if (job->site.backend == &cb_backend_replay && !(job->site.source = cli_text(&job->args, "points", NULL)))
        return cb_fail(err, "--backend replay needs --points FILE");
    if (g_strcmp0(job->site.source, "-") == 0)
        return cb_fail(err, "--backend replay reads a file, not standard input");
    return load_machine(job, err) && seat_ranks(job, err);
}

/* The release follows from the library's version and from what was observed, unless the user names it. */
static bool load_policy(cli_job *job, cb_error *err)
{
    const cb_site *site = &job->site;
    const char *given = cli_text(&job->args, "policy", NULL);
    cb_release release = {.policy = given ? given : cb_policy_for_machine(job->machine), .others = ""};
    if (*site->inventory.library &&
        !cb_release_find(site->backend->name, site->inventory.library, site->observed, given, &release, err))
        return false;
    cb_policy_free(job->policy);
    if (!(job->policy = cb_policy_load(release.policy, err)) ||
        !cb_policy_apply_settings(job->policy, release.settings, err))
        return false;
    if (!site->backend->is_library || !site->ranks)
        return true;
    if (strcmp(cb_policy_name(job->policy), CB_DEVICE_KERNEL_POLICY) == 0)
        return cb_fail(err, "the kernels of %s exist in rccl-tests alone; add --emit-script", CB_DEVICE_KERNEL_POLICY);
    if (strcmp(cb_policy_library(job->policy), site->backend->name) != 0)
        return cb_fail(err, "the policy %s is of %s, not of %s", release.policy, cb_policy_library(job->policy),
                       site->backend->name);
    g_autoptr(GString) environment = cb_site_environment();
    return cb_policy_setenv_all(job->policy, environment->str, err);
}

/* The runtime reads "8M" as 8, so a size reaches it spelt out. */
static void pass_on_variable(cli_job *job, const char *name, const char *value)
{
    g_autofree char *variable = g_ascii_strup(name, -1);
    uint64_t number;
    if (cb_parse_size(value, &number, NULL))
        g_string_append_printf(job->variables, "%s=%" PRIu64 "\n", variable, number);
    else
        g_string_append_printf(job->variables, "%s=%s\n", variable, value);
}

static bool apply_setting(cli_job *job, const char *text, cb_error *err)
{
    const char *value = NULL;
    g_autofree char *name = cli_setting(text, &value, err);
    if (!name ||
        (!cb_policy_passes_over(job->policy, name) && !cli_runtime_set(job->machine, job->policy, name, value, err)))
        return false;
    int param = cb_param_find(name, NULL);
    if (param >= 0 && !cb_params()[param].is_hardware && cb_backend_is_own(job->site.backend))
        g_string_append_printf(job->variant, "%s%s=%s", job->variant->len ? " " : "", cb_params()[param].name, value);
    if (param < 0 && !strchr(name, '.') && strchr(name, '_'))
        pass_on_variable(job, name, value);
    return true;
}

static bool read_limits(cli_job *job, cb_error *err)
{
    int seed = 1;
    job->site.timeout_s = USUAL_TIMEOUT_S;
    for (guint i = 0; i < job->args.given->len; i++)
        if (strchr(g_array_index(job->args.given, cli_given, i).value, '\n'))
            return cb_fail(err, "--%s has a line break in it", g_array_index(job->args.given, cli_given, i).name);
    if (!cli_format_of(&job->args, &job->format, err) || !cli_int(&job->args, "seed", 0, G_MAXINT, &seed, err) ||
        !cli_real(&job->args, "timeout", &job->site.timeout_s, err))
        return false;
    job->seed = (unsigned)seed;
    return (job->site.timeout_s > 0 && job->site.timeout_s <= LONGEST_TIMEOUT_S) ||
           cb_fail(err, "--timeout is in seconds, above 0 and up to %g", LONGEST_TIMEOUT_S);
}

/* Ranks that share a processor share its memory, and take turns. */
static void limit_sizes(cli_job *job)
{
    const cb_site *site = &job->site;
    const char *most = site->backend == &cb_backend_cpu                   ? "1M"
                       : site->virtual_ranks && site->backend->is_library ? "4M"
                       : site->virtual_ranks                              ? "256M"
                                                                          : NULL;
    uint64_t first = 0, last = 0;
    if (most && cb_parse_size(most, &last, NULL) && cli_size(&job->args, "minbytes", &first, NULL))
        cli_job_default(job, "maxbytes", cb_format_size(MAX(first, last)).text);
}

static bool load_runtime(cli_job *job, cb_error *err)
{
    if (!load_policy(job, err))
        return false;
    g_string_truncate(job->variables, 0);
    g_string_truncate(job->variant, 0);
    g_autoptr(GPtrArray) settings = cli_all(&job->args, "set");
    for (guint i = 0; i < settings->len; i++)
        if (!apply_setting(job, settings->pdata[i], err))
            return cb_fail_in(err, "--set");
    if (job->site.inventory.caches_vmm && cb_backend_is_own(job->site.backend) &&
        job->machine->value[CB_P_FIFO_ALLOCATOR] == CB_FIFO_VMM)
        g_string_append_printf(job->variant, "%svmm=cached", job->variant->len ? " " : "");
    job->site.machine = job->machine;
    job->site.policy = job->policy;
    job->site.variables = job->variables->str;
    return true;
}

/* The user's variables have to be known before the library starts, and the policy is loaded again after that. */
static bool observe(cli_job *job, const cli_job_request *request, cb_error *err)
{
    if (!job->site.backend->is_library || !job->site.ranks)
        return true;
    const char *observed = request->observed ? request->observed : cb_observe_library(&job->site, job->pool, err);
    if (!observed)
        return request->offline;
    job->site.observed = observed;
    return load_runtime(job, err);
}

/* By default, Ring on each CTA count at sizes that last as long as some products. */
static bool read_products(cli_job *job, cb_error *err)
{
    cb_site *site = &job->site;
    if (!cli_has(&job->args, "beside"))
        return true;
    if (!cb_product_series_parse(cli_text(&job->args, "beside", NULL), &site->beside, err))
        return cb_fail_in(err, "--beside");
    if (!site->backend->gpu || site->backend == &cb_backend_cpu || (site->virtual_ranks && site->processes > 1))
        return cb_fail(err, "--beside needs a GPU for each process");
    g_string_append_printf(job->variant, "%s%s", job->variant->len ? " " : "", cb_product_series_variant(site->beside));
    if (cli_has(&job->args, "points"))
        return true;
    cli_job_default(job, "collective", "allreduce");
    if (!cli_has(&job->args, "algo"))
        cli_job_default(job, "proto", "simple");
    cli_job_default(job, "algo", "ring");
    cli_job_default(job, "ctas", "2,4,8,16,24,32,40,48");
    if (!cli_any_of(&job->args, "minbytes maxbytes stepbytes")) {
        cli_job_default(job, "minbytes", "256M");
        cli_job_default(job, "maxbytes", "1G");
    }
    return true;
}

bool cli_job_open(const cli_args *args, cb_pool *pool, const cli_job_request *request, cli_job *job, cb_error *err)
{
    *job = (cli_job){.args.given = g_array_copy(args->given),
                     .pool = pool,
                     .site = {.observed = "", .hosts = "", .scripted = cli_has(args, "emit-script")},
                     .machine = g_new(cb_machine, 1),
                     .variables = g_string_new(NULL),
                     .variant = g_string_new(NULL),
                     .progress = cli_progress_start("sweeping")};
    if (!read_limits(job, err) || !find_site(job, request->backend, request->offline, err) || !load_runtime(job, err) ||
        !observe(job, request, err) || !read_products(job, err))
        return false;
    limit_sizes(job);
    return true;
}

void cli_job_clear(cli_job *job)
{
    if (!job->machine)
        return;
    cli_progress_clear(&job->progress);
    g_array_unref(job->args.given);
    g_string_free(job->variables, TRUE);
    g_string_free(job->variant, TRUE);
    cb_policy_free(job->policy);
    g_clear_pointer(&job->machine, g_free);
}

GArray *cli_job_shapes(const cli_job *job, const char *collectives, cb_error *err)
{
    GArray *shapes = cli_shapes(&job->args, job->machine, collectives, err);
    for (guint i = 0; shapes && i < shapes->len; i++) {
        cb_call *shape = &g_array_index(shapes, cb_call, i);
        if (shape->collective == CB_COPY && cb_backend_is_own(job->site.backend) && shape->root == 0)
            shape->ranks = 2;
    }
    return shapes;
}

const char *cli_job_basis(const cli_job *job)
{
    return job->site.backend == &cb_backend_sim ? "simulated" : "measured";
}

char *cli_job_describe(const cli_job *job)
{
    const cb_site *site = &job->site;
    const cb_inventory *found = &site->inventory;
    if (site->backend == &cb_backend_sim)
        return g_strdup_printf("simulated on %s under %s", job->machine->name, cb_policy_name(job->policy));
    if (site->backend == &cb_backend_replay)
        return g_strdup_printf("replayed from %s", site->source);
    if (!site->ranks)
        return g_strdup_printf("planned for %s on %s", site->backend->name, job->machine->name);
    g_autofree char *what = *found->library
                                ? g_strdup_printf("measured with back end %s %s (policy %s)", site->backend->name,
                                                  found->library, cb_policy_name(job->policy))
                                : g_strdup_printf("measured with back end %s", site->backend->name);
    if (site->backend == &cb_backend_cpu)
        return g_strdup_printf("%s: %d virtual ranks on CPU threads, which say nothing about a GPU", what, site->ranks);
    if (site->virtual_ranks)
        return g_strdup_printf("%s: %d virtual ranks on one %s (%s, %s), which say nothing about links", what,
                               site->ranks, found->name, found->arch, found->versions);
    return g_strdup_printf("%s on %d x %s (%s, %s) in %d node%s", what, site->ranks, found->name, found->arch,
                           found->versions, site->nodes, site->nodes > 1 ? "s" : "");
}

void cli_job_show_progress(void *job, const cb_trial *trial, double share)
{
    cli_progress_show(&((cli_job *)job)->progress, share, cb_trial_format(trial).text);
}
