#include "calibrate/sweep/backends/menu.h"

#include <string.h>

#include "calibrate/sweep/backends/backends.h"
#include "db/import/variables.h"
#include "hw/library/paths.h"
#include "hw/library/steering.h"
#include "model/base/intern.h"
#include "model/plan/planner.h"
#include "model/policy/tuner/terms.h"
#include "predict/equality.h"

enum { MOST_THREAD_CTAS = 4, MOST_COLLECTIVE_CTAS = 64, MOST_COPY_CTAS = 256 };

struct cb_menu {
    const cb_site *site;
    GHashTable *policies; /* by interned variables */
    const char *classic;  /* the variables that let every call reach Ring and Tree */
    cb_call call;         /* of the last trial, for which `counts` holds */
    const cb_algorithm *algorithm;
    cb_row_terms counts;
};

cb_menu *cb_menu_new(const cb_site *site)
{
    cb_menu menu = {.site = site,
                    .policies = g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)cb_policy_free),
                    .classic = cb_policy_classic_variables(site->policy, site->machine)};
    return g_memdup2(&menu, sizeof menu);
}

void cb_menu_free(cb_menu *menu)
{
    if (menu)
        g_hash_table_unref(menu->policies);
    g_free(menu);
}

/* What the runtime chooses under the trial's variables. Returns the policy that has them, or NULL. */
static const cb_policy *choose_for(cb_menu *menu, const cb_trial *trial, cb_decision *decision, cb_error *err)
{
    cb_policy *policy = g_hash_table_lookup(menu->policies, trial->variables);
    if (!policy) {
        g_autoptr(cb_policy) copy = cb_policy_copy(menu->site->policy);
        if (cb_policy_has(copy, "gin.device_ctas"))
            cb_policy_set(copy, "gin.device_ctas", "128", NULL); /* the -V of a script, CB_DEVICE_KERNEL_CTAS */
        if (!cb_policy_setenv_all(copy, trial->variables, err))
            return NULL;
        policy = g_steal_pointer(&copy);
        g_hash_table_insert(menu->policies, (char *)trial->variables, policy);
    }
    return cb_policy_choose(policy, menu->site->machine, &trial->call, decision, err) ? policy : NULL;
}

/* Every forced path has the steering plugin for its tuner: if the library asks it, that path has declined the call.
 * The library's own choice runs without, since any tuner displaces RCCL's built-in rows. */
static const char *path_variables(const cb_site *site, const cb_call *call, const cb_choice *choice)
{
    g_autoptr(GString) lines = g_string_new(site->scripted ? "" : CB_STEERING_VARIABLE);
    if (cb_site_uses_device_kernel(site, call->collective))
        cb_path_device_variables(site->inventory.library, call, choice, lines);
    else if (!cb_path_variables(site->inventory.library, call, choice, lines))
        return NULL;
    return cb_intern(lines->str);
}

/* A library tells which classic kernel it ran, but of the other paths only that it did not fall through. So the
 * policy has to say where the variables lead, and which kernel of that path runs at this size. */
static bool follow_variables(cb_menu *menu, cb_trial *trial, cb_error *err)
{
    const cb_choice *asked = &trial->asked;
    trial->variables = path_variables(menu->site, &trial->call, asked);
    if (!trial->variables)
        return cb_fail(err, "no variable makes the library run %s", asked->algorithm->name);
    cb_decision decision;
    const cb_policy *policy = choose_for(menu, trial, &decision, err);
    if (!policy)
        return false;
    const cb_choice *reached = &decision.choice;
    if (!reached->algorithm || !g_str_has_prefix(reached->algorithm->name, asked->algorithm->name) ||
        reached->proto != asked->proto || (asked->ctas && reached->ctas != asked->ctas))
        return cb_fail(err, "no setting makes %s run %s there", cb_policy_name(policy), cb_choice_format(asked).text);
    trial->modelled = *reached;
    trial->asked.algorithm = reached->algorithm;
    trial->required = !asked->ctas; /* one point a size, all measured at one start of the workers */
    return true;
}

/* How the library reads a count of channels for this call. Their `channels` are those of one CTA. */
static const cb_row_terms *count_terms(cb_menu *menu, const cb_call *call, const cb_algorithm *algorithm)
{
    if (algorithm != menu->algorithm || !cb_same_call(call, &menu->call)) {
        menu->call = *call;
        menu->algorithm = algorithm;
        menu->counts = cb_policy_row_terms(menu->site->policy, menu->site->machine, call,
                                           &(cb_choice){.algorithm = algorithm, .ctas = 1});
    }
    return &menu->counts;
}

static bool check_count(int channels, const cb_row_terms *terms, cb_error *err)
{
    return channels <= terms->most_channels ||
           cb_cannot_run(err, "the library misreads a count above %d", terms->most_channels);
}

/* Nothing tells a script's reader that a variable was overruled, so the policy has to say that all of them hold.
 * They count channels without WarpSpeed's factor. */
static bool pin_by_variables(cb_menu *menu, cb_trial *trial, cb_error *err)
{
    const cb_choice *asked = &trial->asked;
    g_autoptr(GString) lines = g_string_new(menu->classic);
    g_autofree char *ctas = g_strdup_printf("%d", asked->ctas);
    cb_variables_set(lines, "NCCL_TUNER_PLUGIN", "none");
    cb_variables_set(lines, "NCCL_ALGO",
                     strcmp(asked->algorithm->name, "nvls-tree") == 0 ? "nvlstree" : asked->algorithm->name);
    cb_variables_set(lines, "NCCL_PROTO", cb_proto_name(asked->proto));
    cb_variables_set(lines, "NCCL_MIN_NCHANNELS", asked->ctas ? ctas : NULL);
    cb_variables_set(lines, "NCCL_MAX_NCHANNELS", asked->ctas ? ctas : NULL);
    trial->variables = cb_intern(lines->str);
    cb_decision decision;
    const cb_policy *policy = choose_for(menu, trial, &decision, err);
    if (!policy || !check_count(asked->ctas, count_terms(menu, &trial->call, asked->algorithm), err))
        return false;
    return (cb_same_kernel(&decision.choice, asked) &&
            cb_policy_channels(policy, menu->site->machine, &trial->call) >= asked->ctas) ||
           cb_cannot_run(err, "no variables make %s run %s there", cb_policy_name(policy),
                         cb_choice_format(asked).text);
}

/* The first versions of the tuner interface launch whatever they are told. NCCL_ALGO stops the kernels of windows. */
static bool steer_by_plugin(cb_menu *menu, cb_trial *trial, cb_error *err)
{
    const cb_site *site = menu->site;
    const cb_call *call = &trial->call;
    const cb_choice *asked = &trial->asked;
    g_autofree char *lines =
        g_strconcat(CB_STEERING_VARIABLE, menu->classic, call->registered ? "NCCL_ALGO=Ring,Tree\n" : "", NULL);
    trial->variables = cb_intern(lines);
    if (!site->backend->is_library || !site->ranks)
        return true;
    const char *version = cb_lines_value(site->observed, "tuner.version");
    if (version && strcmp(version, "3") < 0 &&
        !cb_policy_offers(site->policy, site->machine, call, asked->algorithm, asked->proto))
        return cb_cannot_run(err, "%s has no %s/%s there", cb_policy_name(site->policy), asked->algorithm->name,
                             cb_proto_name(asked->proto));
    const cb_row_terms *terms = count_terms(menu, call, asked->algorithm);
    trial->cta_scale = terms->scale_known ? terms->channels : 0;
    if (!asked->ctas)
        return true;
    if (!terms->scale_known)
        return cb_cannot_run(err, "it is not known whether the library has WarpSpeed, which scales a tuner's count");
    bool is_counted = strstr(site->observed, "channels.reported") != NULL;
    trial->modelled.ctas =
        is_counted ? MIN(asked->ctas, cb_policy_channels(site->policy, site->machine, call)) : asked->ctas;
    return check_count(trial->modelled.ctas * trial->cta_scale, terms, err);
}

static bool force_in_library(cb_menu *menu, cb_trial *trial, cb_error *err)
{
    if (cb_trial_is_default(trial)) {
        const cb_row_terms *terms = count_terms(menu, &trial->call, cb_algorithm_find("ring", NULL));
        trial->cta_scale = terms->scale_known ? terms->channels : 0;
        return true;
    }
    if (trial->asked.algorithm->text)
        return cb_cannot_run(err, "the library runs no algorithm from a file; the back ends hip, cuda and cpu do");
    if (!cb_tuner_can_name(trial->asked.algorithm))
        return follow_variables(menu, trial, err);
    return (menu->site->scripted ? pin_by_variables : steer_by_plugin)(menu, trial, err);
}

static bool fill_in(const cb_site *site, const cb_call *call, const cb_choice *choice, cb_trial *trial, cb_error *err)
{
    *trial = (cb_trial){.call = *call, .asked = *choice, .variables = cb_intern(""), .cta_scale = 1};
    trial->call.registered |= choice->algorithm && choice->algorithm->needs_windows;
    trial->required = cb_choice_is_open(choice) || call->collective == CB_COPY;
    cb_decision decision;
    if (cb_policy_complete(site->policy, site->machine, &trial->call, choice, &decision, err))
        trial->modelled = decision.choice;
    else if (!cb_choice_is_open(choice))
        return false;
    if (cb_choice_is_open(choice) || site->backend == &cb_backend_replay)
        return true;
    if (!trial->modelled.algorithm)
        return cb_fail_needing(err, "algo", "the runtime takes a path that is not modelled");
    const cb_algorithm *algorithm = trial->modelled.algorithm;
    if (!cb_algorithm_serves(algorithm, call->collective))
        return cb_fail(err, "%s does not serve %s", algorithm->name, cb_collective_name(call->collective));
    trial->asked.algorithm = choice->algorithm ? choice->algorithm : algorithm;
    trial->asked.proto = trial->modelled.proto;
    return true;
}

static bool has_a_plan(const cb_site *site, const cb_trial *trial, cb_error *err)
{
    cb_layout layout;
    if (!trial->modelled.algorithm)
        return cb_fail(err, "the runtime takes a path that is not modelled");
    return cb_layout_make(site->machine, &trial->call, &trial->modelled, &layout, err);
}

bool cb_menu_one(cb_menu *menu, const cb_call *call, const cb_choice *choice, cb_trial *trial, cb_error *err)
{
    const cb_site *site = menu->site;
    if (!fill_in(site, call, choice, trial, err))
        return false;
    if (site->backend->is_library)
        return force_in_library(menu, trial, err);
    return site->backend == &cb_backend_replay || has_a_plan(site, trial, err);
}

/* Doubling up to 8, then as finely as a tuner would care to choose, and ending with `most` itself. */
static int next_ctas(int ctas, int most, bool finely)
{
    int next = !finely || ctas < 8 ? 2 * ctas : ctas < 64 ? ctas + 8 : ctas < 128 ? ctas + 16 : ctas + 32;
    return ctas >= most ? 0 : MIN(next, most);
}

/* Where several kernels share a path, the path is offered once, under the name of the kernel that runs. */
static void add_choice(cb_menu *menu, const cb_call *call, const cb_choice *choice, bool by_runtime, GArray *trials)
{
    cb_trial trial;
    if (fill_in(menu->site, call, choice, &trial, NULL) &&
        (by_runtime ? force_in_library(menu, &trial, NULL) : has_a_plan(menu->site, &trial, NULL)) &&
        trial.asked.algorithm == choice->algorithm)
        g_array_append_val(trials, trial);
}

static int most_own_ctas(const cb_site *site, const cb_call *call, const cb_algorithm *algorithm)
{
    bool shares = site->virtual_ranks && call->collective != CB_COPY; /* in a copy, one rank has all the CTAs */
    int cus = (int)site->machine->value[CB_P_CU_COUNT] / (shares ? call->ranks : 1);
    if (call->collective == CB_COPY && algorithm->needs_windows)
        return 1; /* an engine does the copy */
    if (site->backend == &cb_backend_cpu)
        return MOST_THREAD_CTAS;
    return CLAMP(cus, 1, call->collective == CB_COPY ? MOST_COPY_CTAS : MOST_COLLECTIVE_CTAS);
}

/* The most CTAs that the runtime lets a sweep choose: 0 where it chooses them itself, and -1 if it lacks the pair. */
static int most_runtime_ctas(const cb_site *site, const cb_call *call, const cb_choice *pair)
{
    bool is_classic = cb_tuner_can_name(pair->algorithm);
    if (cb_site_uses_device_kernel(site, call->collective))
        return is_classic ? -1 : CB_DEVICE_KERNEL_CTAS;
    if (!is_classic)
        return call->registered || !pair->algorithm->needs_windows ? 0 : -1;
    bool offered = cb_policy_offers(site->policy, site->machine, call, pair->algorithm, pair->proto);
    return offered ? cb_policy_channels(site->policy, site->machine, call) : -1;
}

static void add_pair(cb_menu *menu, const cb_call *call, cb_choice choice, GArray *trials)
{
    const cb_site *site = menu->site;
    bool by_runtime = site->backend->is_library || (site->backend->is_computed && call->collective != CB_COPY);
    int most = by_runtime ? most_runtime_ctas(site, call, &choice) : most_own_ctas(site, call, choice.algorithm);
    if (most == 0)
        add_choice(menu, call, &choice, by_runtime, trials);
    for (choice.ctas = most > 0; choice.ctas; choice.ctas = next_ctas(choice.ctas, most, by_runtime))
        add_choice(menu, call, &choice, by_runtime, trials);
}

void cb_menu_all(cb_menu *menu, const cb_call *call, GArray *trials)
{
    for (const cb_algorithm *const *algorithm = cb_builtin_algorithms(); *algorithm; algorithm++)
        for (cb_proto proto = CB_LL; proto < CB_PROTO_COUNT; proto++)
            if (cb_algorithm_serves(*algorithm, call->collective) && (*algorithm)->kernels[proto])
                add_pair(menu, call, (cb_choice){.algorithm = *algorithm, .proto = proto}, trials);
}
