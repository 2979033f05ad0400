#include "db/import/intake.h"

#include <string.h>

#include "db/store/digest.h"
#include "db/store/fields.h"
#include "db/store/vocabulary.h"
#include "model/base/intern.h"
#include "model/machine/known_gpus.h"

enum { NOTES_OF_A_FILE = 20 };

struct cb_intake_run {
    int64_t id, points;
    bool names_device_kernel;
    GChecksum *checksum;
    GChecksum *beginning; /* of as many points as the file's unfinished run has, once there are that many */
};

static void free_run(void *data)
{
    cb_intake_run *open = data;
    g_checksum_free(open->checksum);
    g_checksum_free(open->beginning);
    g_free(open);
}

cb_intake *cb_intake_new(const char *path, const cb_import_facts *facts)
{
    cb_intake *intake = g_new(cb_intake, 1);
    *intake = (cb_intake){.path = cb_intern(path),
                          .facts = *facts,
                          .added = g_array_new(FALSE, FALSE, sizeof(int64_t)),
                          .known = g_array_new(FALSE, FALSE, sizeof(int64_t)),
                          .notes = g_array_new(FALSE, FALSE, sizeof(cb_error)),
                          .refusals = g_array_new(FALSE, FALSE, sizeof(cb_error)),
                          .open = g_hash_table_new_full(NULL, NULL, free_run, NULL),
                          .digests = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL)};
    cb_variables_pins(facts->run.environment, intake->pins);
    return intake;
}

void cb_intake_free(cb_intake *intake)
{
    cb_store_close(intake->store);
    g_clear_pointer(&intake->unfinished, g_array_unref);
    g_array_unref(intake->added);
    g_array_unref(intake->known);
    g_array_unref(intake->notes);
    g_array_unref(intake->refusals);
    g_hash_table_unref(intake->open);
    g_hash_table_unref(intake->digests);
    g_free(intake);
}

static bool fail(const cb_intake *intake, cb_error *err)
{
    return cb_fail(err, "%s", intake->failure.text);
}

void cb_intake_hint(cb_intake *intake, const char *needs, const char *format, ...)
{
    guint count = intake->notes->len - intake->notes_before;
    if (count > NOTES_OF_A_FILE)
        return;
    va_list args;
    va_start(args, format);
    g_autofree char *text = g_strdup_vprintf(format, args);
    va_end(args);
    cb_error line;
    cb_error_set(&line, "%s%s%s", intake->file, g_ascii_isdigit(*text) && count < NOTES_OF_A_FILE ? ":" : ": ",
                 count < NOTES_OF_A_FILE ? text : "further notes are left out");
    line.needs = needs;
    g_array_append_val(intake->notes, line);
}

void cb_intake_begin_file(cb_intake *intake, const char *name)
{
    intake->file = name;
    intake->added_before = intake->added->len;
    intake->known_before = intake->known->len;
    intake->notes_before = intake->notes->len;
}

bool cb_intake_end_file(cb_intake *intake, bool keep, cb_error *err)
{
    g_hash_table_remove_all(intake->open);
    g_hash_table_remove_all(intake->digests);
    if (!keep) {
        g_array_set_size(intake->added, intake->added_before);
        g_array_set_size(intake->known, intake->known_before);
        g_array_set_size(intake->notes, intake->notes_before);
    }
    /* Undoing a file that added nothing gives back the ids that it drew. */
    if (intake->marked && !*intake->failure.text)
        cb_store_end_mark(intake->store, intake->added->len > intake->added_before || (keep && intake->changed),
                          &intake->failure);
    intake->marked = intake->changed = false;
    return !*intake->failure.text || fail(intake, err);
}

static bool prepare_store(cb_intake *intake)
{
    cb_error *err = &intake->failure;
    if (!intake->store &&
        (!(intake->store = cb_store_open(intake->path, CB_STORE_CREATE, err)) || !cb_store_begin(intake->store, err) ||
         !(intake->unfinished = cb_store_unfinished_runs(intake->store, err))))
        return false;
    if (intake->marked)
        return true;
    intake->cut_short = NULL;
    for (guint i = 0; i < intake->unfinished->len; i++)
        if (strcmp(g_array_index(intake->unfinished, cb_run, i).source, intake->file) == 0)
            intake->cut_short = &g_array_index(intake->unfinished, cb_run, i);
    return intake->marked = cb_store_mark(intake->store, err);
}

cb_intake_run *cb_intake_open(cb_intake *intake, cb_error *err)
{
    cb_run blank = {0};
    if (!prepare_store(intake) || !cb_store_add_run(intake->store, &blank, &intake->failure)) {
        fail(intake, err);
        return NULL;
    }
    intake->first_id = intake->first_id ? intake->first_id : blank.id;
    cb_intake_run *open = g_new(cb_intake_run, 1);
    *open = (cb_intake_run){.id = blank.id, .checksum = cb_digest_new()};
    g_hash_table_add(intake->open, open);
    return open;
}

static void add_given_settings(const cb_intake *intake, cb_point *point)
{
    const cb_import_facts *facts = &intake->facts;
    cb_pins_apply(&(cb_pins){facts->algo, facts->proto, facts->ctas}, point);
    if (!cb_is_set(point->other_collective))
        cb_pins_apply(&intake->pins[point->call.collective], point);
    point->call.registered |= facts->registered;
    point->call.graph |= facts->graph;
    point->call.offset = point->call.offset ? point->call.offset : facts->offset;
    point->call.partition = point->call.partition ? point->call.partition : facts->partition;
}

bool cb_intake_add(cb_intake *intake, cb_intake_run *open, const cb_point *point, cb_error *err)
{
    cb_digest_add(point, open->checksum, NULL);
    open->points++;
    if (intake->cut_short && intake->cut_short->points == open->points)
        open->beginning = g_checksum_copy(open->checksum);
    cb_point stored = *point;
    stored.run = open->id;
    if (cb_is_set(intake->facts.algo) && g_str_has_prefix(point->algo, CB_DEVICE_KERNEL)) {
        stored.algo = "";
        open->names_device_kernel = true;
    }
    add_given_settings(intake, &stored);
    return cb_store_queue_point(intake->store, &stored, &intake->failure) || fail(intake, err);
}

/* Two runs of one file are both kept, even if they are alike. */
static char *digest_in_file(cb_intake *intake, const cb_intake_run *open, const cb_run *run)
{
    char *digest = cb_digest_text(open->checksum, run);
    int before = GPOINTER_TO_INT(g_hash_table_lookup(intake->digests, digest));
    char *numbered = before ? g_strdup_printf("%s-%d", digest, before) : g_strdup(digest);
    g_hash_table_replace(intake->digests, digest, GINT_TO_POINTER(before + 1)); /* NOLINT(performance-no-int-to-ptr) */
    return numbered;
}

/* Finds the stored run of that digest. Where that ran on other hosts, the digest is made to cover the hosts too. */
static bool find_by_digest(cb_intake *intake, const cb_run *run, char **digest, cb_run *known)
{
    if (!cb_store_find_digest(intake->store, *digest, known, &intake->failure))
        return false;
    if (!cb_digest_hides_hosts(known, run))
        return true;
    g_autofree char *plain = *digest, *hosts = g_compute_checksum_for_string(G_CHECKSUM_MD5, run->hosts, -1);
    *digest = g_strconcat(plain, "@", hosts, NULL);
    return cb_store_find_digest(intake->store, *digest, known, &intake->failure);
}

/* Sets known->id if the run is one that `show` printed, which names its run. */
static bool find_shown(cb_intake *intake, const cb_intake_run *open, const cb_run *run, cb_run *known)
{
    if (known->id || run->id <= 0 || run->id >= intake->first_id)
        return true;
    g_autoptr(GChecksum) stored = cb_digest_new();
    if (!cb_store_each_point(intake->store, run->id, cb_digest_add, stored, &intake->failure))
        return false;
    g_autofree char *ours = cb_digest_text(open->checksum, NULL);
    known->id = strcmp(ours, g_checksum_get_string(stored)) == 0 ? run->id : 0;
    return true;
}

/* An earlier release stored less of the run, its log has since shown how it ended, or the user now names its kernel. */
static bool complete_known(cb_intake *intake, const cb_intake_run *open, cb_run known, const cb_run *run)
{
    if (open->names_device_kernel) {
        intake->changed = intake->renamed = true;
        cb_intake_note(intake, "a device kernel of run %" G_GINT64_FORMAT " that had no name is now %s", known.id,
                       intake->facts.algo);
        if (!cb_store_name_device_kernel(intake->store, known.id, intake->facts.algo, intake->facts.proto,
                                         &intake->failure))
            return false;
    }
    bool has_ended = known.state == CB_RUN_UNFINISHED && run->state != CB_RUN_UNFINISHED;
    bool lacks_hosts = !cb_is_set(known.hosts) && cb_is_set(run->hosts);
    bool lacks_observed = !cb_is_set(known.observed) && cb_is_set(run->observed);
    if (!known.digest || !(has_ended || lacks_hosts || lacks_observed))
        return true;
    known.hosts = lacks_hosts ? run->hosts : known.hosts;
    known.observed = lacks_observed ? run->observed : known.observed;
    known.state = has_ended ? run->state : known.state;
    known.failure = has_ended ? run->failure : known.failure;
    intake->changed = true;
    return cb_store_update_run(intake->store, &known, &intake->failure);
}

/* Removes what an earlier import stored of this run, and takes over its label. */
static bool replace_beginning(cb_intake *intake, const cb_intake_run *open, cb_run *run)
{
    const cb_run *earlier = intake->cut_short;
    if (!earlier)
        return true;
    g_autofree char *digest = open->beginning ? cb_digest_text(open->beginning, run) : NULL;
    bool had_no_rows =
        !earlier->points && earlier->state == CB_RUN_UNFINISHED && g_strcmp0(earlier->hosts, run->hosts) == 0;
    if (!had_no_rows && !(digest && g_str_has_prefix(earlier->digest, digest) && !cb_digest_hides_hosts(earlier, run)))
        return true;
    cb_run stored;
    if (!cb_store_find_digest(intake->store, earlier->digest, &stored, &intake->failure))
        return false;
    if (!stored.id)
        return true;
    run->label = earlier->label;
    cb_intake_note(intake, "the log has grown, so run %" G_GINT64_FORMAT " replaces run %" G_GINT64_FORMAT, open->id,
                   stored.id);
    return cb_store_remove_run(intake->store, stored.id, &intake->failure);
}

/* The user's name for a single host replaces the log's, which may be a container's. Lists come as people type them. */
static const char *hosts_of(const cb_intake *intake, const cb_run *run)
{
    const cb_run *given = &intake->facts.run;
    const char *listed = cb_is_set(given->hosts) ? given->hosts : run->hosts ? run->hosts : "";
    g_auto(GStrv) names = g_strsplit_set(listed, " ,;\t", -1);
    g_autoptr(GString) hosts = g_string_new(NULL);
    for (char **name = names; *name; name++)
        if (**name)
            g_string_append_printf(hosts, "%s%s", hosts->len ? " " : "", *name);
    return cb_is_set(given->host) && !cb_is_set(given->hosts) && !strchr(hosts->str, ' ') ? "" : cb_intern(hosts->str);
}

static bool describe(cb_intake *intake, cb_run *run)
{
    static const cb_run_field replaced[] = {CB_R_LABEL, CB_R_HOST, CB_R_GPU, CB_R_VERSION, CB_R_POLICY};
    const cb_run *facts = &intake->facts.run;
    for (size_t i = 0; i < G_N_ELEMENTS(replaced); i++) {
        const cb_column *field = &cb_run_fields[replaced[i]];
        if (*cb_field_text(field, facts))
            cb_field_set_text(field, run, cb_field_text(field, facts), NULL);
    }
    cb_known_gpu gpu = cb_known_gpu_find(run->gpu ? run->gpu : "", "");
    g_auto(GStrv) hosts = cb_run_hosts(run);
    if (!cb_is_set(run->host))
        run->host = hosts[0];
    if (!cb_is_set(run->arch))
        run->arch = gpu.arch;
    if (cb_is_set(facts->backend) && g_strcmp0(run->backend, "sim") != 0) /* simulated times stay so */
        run->backend = facts->backend;
    if (!cb_is_set(run->backend))
        run->backend = *gpu.library ? gpu.library : "rccl";
    if (!cb_is_set(run->source))
        run->source = intake->file;
    g_autoptr(GString) environment = g_string_new(run->environment);
    cb_variables_add(environment, facts->environment);
    run->environment = environment->str;
    return cb_store_update_run(intake->store, run, &intake->failure);
}

bool cb_intake_close(cb_intake *intake, cb_intake_run *open, const cb_run *run, cb_error *err)
{
    cb_run described = *run, known = {0};
    described.id = open->id;
    described.hosts = hosts_of(intake, run);
    if (!open->points) { /* without times, two failures of the same hosts differ only in their files */
        g_autofree char *name = g_path_get_basename(intake->file);
        g_checksum_update(open->checksum, (const guchar *)name, -1);
    }
    g_autofree char *digest = digest_in_file(intake, open, run);
    bool stored = cb_store_flush(intake->store, &intake->failure) &&
                  find_by_digest(intake, &described, &digest, &known) && find_shown(intake, open, run, &known);
    described.digest = digest;
    if (known.id)
        stored = stored && cb_store_remove_run(intake->store, open->id, &intake->failure) &&
                 complete_known(intake, open, known, &described);
    else
        stored = stored && replace_beginning(intake, open, &described) && describe(intake, &described);
    g_array_append_vals(known.id ? intake->known : intake->added, known.id ? &known.id : &open->id, 1);
    g_hash_table_remove(intake->open, open);
    return stored || fail(intake, err);
}
