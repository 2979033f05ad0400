#include "model/plan/text/file.h"

#include <string.h>

#include "model/base/intern.h"
#include "model/base/units.h"
#include "model/plan/text/msccl.h"
#include "model/plan/text/prove.h"
#include "model/plan/text/source.h"

enum { DIGEST_LETTERS = 6, MOST_RANKS_TRIED = 16 };

/* All that a schedule and its proof depend on. */
typedef struct {
    int collective, ranks, nodes, root, aliases, proto, ctas, gpus, fifo_slots;
} shape;

typedef struct {
    shape key;
    cb_schedule *expanded; /* NULL for MSCCL, which has one for all */
    bool is_proved;
    cb_error *failure; /* why it is not taken, or what the proof found */
} instance;

typedef struct {
    cb_algorithm algorithm;
    const char *path;
    GBytes *text;
    cb_source *source; /* or else */
    cb_msccl msccl;
    GRecMutex lock; /* a proof writes plans while it holds this */
    GHashTable *instances;
} algorithm_file;

static guint hash_shape(const void *key)
{
    const shape *s = key;
    return (((s->collective * 257U + s->ranks) * 257 + s->nodes) * 257 + s->root + s->ctas * 16) * 8 + s->proto * 2 +
           s->aliases;
}

static gboolean same_shape(const void *a, const void *b)
{
    return memcmp(a, b, sizeof(shape)) == 0;
}

static void free_instance(void *data)
{
    instance *old = data;
    cb_schedule_free(old->expanded);
    g_free(old->failure);
    g_free(old);
}

static bool msccl_takes(const algorithm_file *file, const cb_call *call, cb_error *err)
{
    const cb_msccl *msccl = &file->msccl;
    if (call->ranks != msccl->schedule->ranks)
        return cb_cannot_run(err, "%s is for %d ranks, not %d", file->path, msccl->schedule->ranks, call->ranks);
    if (!(cb_call_aliases(call) ? msccl->inplace : msccl->out_of_place))
        return cb_cannot_run(err, "%s is for calls %s only", file->path, msccl->inplace ? "in place" : "out of place");
    return call->root == 0 || cb_cannot_run(err, "%s is for root 0 only", file->path);
}

/* The caller holds the lock. */
static instance *instance_for(algorithm_file *file, const cb_machine *machine, const cb_call *call,
                              const cb_choice *choice)
{
    shape key = {.collective = call->collective,
                 .ranks = call->ranks,
                 .nodes = call->nodes,
                 .root = call->root,
                 .aliases = cb_call_aliases(call),
                 .proto = choice->proto,
                 .ctas = file->source && file->source->tests_ctas ? MIN(choice->ctas, CB_FILE_MAX_GROUPS) : 0,
                 .gpus = cb_algorithm_gpus(&file->algorithm, machine, call),
                 .fifo_slots = (int)machine->value[CB_P_FIFO_SLOTS]};
    instance *found = g_hash_table_lookup(file->instances, &key);
    if (found)
        return found;
    cb_error why;
    found = g_new(instance, 1);
    *found = (instance){key, file->source ? cb_source_expand(file->source, call, choice, key.gpus, &why) : NULL};
    bool is_taken = file->source ? found->expanded != NULL : msccl_takes(file, call, &why);
    found->failure = is_taken ? NULL : g_memdup2(&why, sizeof why);
    g_hash_table_add(file->instances, found);
    return found;
}

static const cb_schedule *schedule_of(const algorithm_file *file, const instance *made)
{
    return made->expanded ? made->expanded : file->msccl.schedule;
}

static const cb_schedule *schedule_for(const cb_choice *choice, const cb_machine *machine, const cb_call *call,
                                       bool proved, cb_error *err)
{
    algorithm_file *file = (algorithm_file *)choice->algorithm;
    g_autoptr(GRecMutexLocker) locker = g_rec_mutex_locker_new(&file->lock);
    instance *made = instance_for(file, machine, call, choice);
    cb_error why;
    if (proved && !made->failure && !made->is_proved &&
        !(made->is_proved = cb_schedule_prove(schedule_of(file, made), file->path, machine, call, choice, &why)))
        made->failure = g_memdup2(&why, sizeof why);
    if (made->failure && err)
        *err = *made->failure;
    return made->failure ? NULL : schedule_of(file, made);
}

static void write_file(cb_builder *builder)
{
    cb_schedule_write(schedule_for(&builder->layout->choice, builder->machine, builder->call, false, NULL), builder);
}

/* A send of several chunks is one transfer only if they are whole, so nothing is then cut into rounds. */
static bool cut_chunks(const cb_call *call, const cb_schedule *schedule, cb_layout *layout, cb_error *err)
{
    const char *name = layout->choice.algorithm->name;
    if (layout->choice.ctas != schedule->groups)
        return cb_cannot_run(err, "%s has %d thread blocks, not %d", name, schedule->groups, layout->choice.ctas);
    uint64_t unit = (uint64_t)cb_dtype_bytes(call->dtype) * schedule->blocks;
    if (layout->message_bytes % unit)
        return cb_cannot_run(err, "%s takes only multiples of %d elements, which are %s bytes", name, schedule->blocks,
                             cb_format_size(unit).text);
    layout->block_bytes = layout->slice_bytes = layout->message_bytes / schedule->blocks;
    layout->lanes = layout->groups = schedule->groups;
    if (!schedule->has_wide_sends)
        return true;
    if (layout->choice.chunk_bytes && layout->choice.chunk_bytes < layout->block_bytes)
        return cb_cannot_run(err, "%s sends several of its chunks at once, so they cannot be cut smaller", name);
    layout->choice.chunk_bytes = cb_round_up(layout->block_bytes, CB_SLICE_ALIGN);
    return true;
}

static bool lay_out(const cb_machine *machine, const cb_call *call, cb_layout *layout, cb_error *err)
{
    const algorithm_file *file = (const algorithm_file *)layout->choice.algorithm;
    const cb_schedule *schedule = schedule_for(&layout->choice, machine, call, file->algorithm.text, err);
    if (!schedule)
        return false;
    int groups = schedule->groups, ctas = layout->choice.ctas;
    if (file->source && ctas < groups)
        return cb_cannot_run(err, "%s needs a CTA for each of its %d groups, and has %d", file->algorithm.name, groups,
                             ctas);
    layout->outline = (cb_outline){.blocks = schedule->blocks,
                                   .peer_lanes = groups > 1 ? groups : 0,
                                   .pipelined = file->source && file->source->pipelined};
    if (!cb_layout_cut(machine, call, layout, err))
        return false;
    if (file->source && file->source->slice_bytes) {
        layout->slice_bytes = cb_round_up(cb_div_up(layout->block_bytes, ctas / groups), file->source->slice_bytes);
        layout->lanes = groups * (int)cb_div_up(layout->block_bytes, layout->slice_bytes);
    }
    return file->source || cut_chunks(call, schedule, layout, err);
}

bool cb_algorithm_is_file(const cb_algorithm *algorithm)
{
    return algorithm->lay_out == lay_out;
}

bool cb_is_algorithm_path(const char *path)
{
    static const char *const endings[] = {".yaml", ".yml", ".xml"};
    const char *ending = strrchr(path, '.');
    return ending && cb_names_find(CB_NAMES(endings), "ending", ending, NULL) >= 0;
}

static const char *name_of(const char *path, GChecksum *digest)
{
    g_autofree char *base = g_path_get_basename(path);
    int length = (int)(cb_is_algorithm_path(base) ? strrchr(base, '.') - base : (ptrdiff_t)strlen(base));
    g_autofree char *stem = g_ascii_strdown(base, MIN(length, CB_FILE_LONGEST_NAME - 1 - DIGEST_LETTERS));
    g_strcanon(stem, G_CSET_a_2_z G_CSET_DIGITS "-", '_');
    g_autofree char *name = g_strdup_printf("%s@%.*s", stem, DIGEST_LETTERS, g_checksum_get_string(digest));
    return cb_intern(name);
}

cb_algorithm *cb_algorithm_file_read(const char *path, GBytes *text, cb_error *err)
{
    gsize bytes = 0;
    const char *letters = g_bytes_get_data(text, &bytes);
    letters = letters ? letters : "";
    g_autoptr(GChecksum) digest = g_checksum_new(G_CHECKSUM_SHA1);
    g_autofree algorithm_file *file = g_new0(algorithm_file, 1);
    if (cb_msccl_detect(letters, bytes) ? !cb_msccl_read(path, letters, bytes, digest, &file->msccl, err)
                                        : !(file->source = cb_source_read(path, letters, bytes, digest, err)))
        return NULL;
    cb_algorithm *algorithm = &file->algorithm;
    *algorithm = file->source ? file->source->algorithm : file->msccl.algorithm;
    algorithm->name = name_of(path, digest);
    algorithm->text = letters;
    algorithm->text_bytes = bytes;
    algorithm->lay_out = lay_out;
    algorithm->write = write_file;
    file->path = cb_intern(path);
    file->text = g_bytes_ref(text);
    file->instances = g_hash_table_new_full(hash_shape, same_shape, free_instance, NULL);
    g_rec_mutex_init(&file->lock);
    return (cb_algorithm *)g_steal_pointer(&file);
}

void cb_algorithm_file_free(cb_algorithm *algorithm)
{
    g_autofree algorithm_file *file = (algorithm_file *)algorithm;
    if (!file)
        return;
    g_hash_table_unref(file->instances);
    g_rec_mutex_clear(&file->lock);
    g_bytes_unref(file->text);
    cb_source_free(file->source);
    cb_schedule_free(file->msccl.schedule);
}

cb_algorithm *cb_algorithm_file_builtin(const cb_builtin *builtin)
{
    g_autoptr(GBytes) text = g_bytes_new_static(builtin->text, builtin->bytes);
    cb_algorithm *algorithm = cb_algorithm_file_read(builtin->name, text, NULL);
    g_assert(algorithm);
    algorithm->name = builtin->name;
    algorithm->text = NULL;
    algorithm->text_bytes = 0;
    return algorithm;
}

static bool takes(const algorithm_file *file, const cb_machine *machine, const cb_call *call, const cb_choice *choice)
{
    return file->source
               ? cb_source_takes(file->source, call, choice, cb_algorithm_gpus(&file->algorithm, machine, call))
               : msccl_takes(file, call, NULL);
}

/* The fewest nodes of the machine that the ranks fill evenly. */
static int nodes_for(const cb_machine *machine, int ranks)
{
    int nodes = (int)cb_div_up(ranks, (uint64_t)machine->value[CB_P_NODE_GPUS]);
    while (ranks % nodes)
        nodes++;
    return nodes;
}

/* It tries fewer ranks first, and then more. */
cb_call cb_algorithm_file_example(const cb_algorithm *algorithm, const cb_machine *machine, cb_call call)
{
    cb_choice choice = cb_choice_with_defaults((cb_choice){algorithm});
    cb_call other = call;
    for (int i = 0; i < 2 * CB_FILE_MAX_RANKS; i++) {
        other.ranks = i / 2 < call.ranks ? call.ranks - i / 2 : i / 2 + 1;
        other.nodes = nodes_for(machine, other.ranks);
        other.inplace = i % 2;
        if (other.ranks > 1 && takes((const algorithm_file *)algorithm, machine, &other, &choice))
            return other;
    }
    return call;
}

typedef struct {
    const algorithm_file *file;
    const cb_machine *machine;
    cb_proof *proof;
    cb_error *err;
} prover;

static bool prove_call(const prover *with, const cb_call *call, const cb_choice *choice)
{
    cb_proof *proof = with->proof;
    if (!takes(with->file, with->machine, call, choice))
        return true;
    if (!schedule_for(choice, with->machine, call, true, with->err))
        return false;
    if (!proof->calls++)
        *proof = (cb_proof){.calls = 1, .ranks = {call->ranks}, .nodes = {call->nodes}};
    proof->rank_counts += proof->ranks[1] != call->ranks;
    proof->ranks[1] = call->ranks;
    proof->nodes[0] = MIN(proof->nodes[0], call->nodes);
    proof->nodes[1] = MAX(proof->nodes[1], call->nodes);
    return true;
}

static bool prove_choices(const prover *with, const cb_call *call)
{
    const cb_source *source = with->file->source;
    cb_choice usual = cb_choice_with_defaults((cb_choice){&with->file->algorithm}), choice = usual;
    const int ctas[] = {1, 2, 3, usual.ctas};
    for (choice.proto = CB_LL; choice.proto < CB_PROTO_COUNT; choice.proto++)
        for (size_t i = 0; i < G_N_ELEMENTS(ctas); i++) {
            choice.ctas = ctas[i];
            bool differs = (choice.proto == usual.proto || (source && source->tests_protocol)) &&
                           (choice.ctas == usual.ctas || (source && source->tests_ctas));
            if (differs && choice.algorithm->kernels[choice.proto] && !prove_call(with, call, &choice))
                return false;
        }
    return true;
}

static bool prove_job(const prover *with, int ranks, int nodes)
{
    for (cb_collective collective = 0; collective < CB_COLLECTIVE_COUNT; collective++) {
        int roots = cb_collective_has_root(collective) ? ranks : 1;
        for (int i = 0; cb_algorithm_serves(&with->file->algorithm, collective) && i < 2 * roots; i++) {
            cb_call call = {collective, ranks, nodes, .root = i / 2, .inplace = i % 2};
            bool is_new = call.inplace == cb_call_aliases(&call) && (call.root < 2 || call.root == ranks - 1);
            if (is_new && !prove_choices(with, &call))
                return false;
        }
    }
    return true;
}

bool cb_algorithm_file_prove(const cb_algorithm *algorithm, const cb_machine *machine, int ranks, int nodes,
                             cb_proof *proof, cb_error *err)
{
    const algorithm_file *file = (const algorithm_file *)algorithm;
    bool by_nodes =
        file->source && algorithm->crosses_nodes && (file->source->tests_nodes || algorithm->uses_idle_gpus);
    *proof = (cb_proof){0};
    prover with = {file, machine, proof, err};
    int last = ranks ? ranks : CB_FILE_MAX_RANKS;
    for (int count = ranks ? MAX(ranks, 2) : 2; count <= last && (count <= MOST_RANKS_TRIED || !proof->calls); count++)
        for (int on = nodes ? nodes : 1; on <= (nodes ? nodes : by_nodes ? count : 1); on++)
            if (count % on == 0 && (on == 1 || algorithm->crosses_nodes) && !prove_job(&with, count, on))
                return false;
    return proof->calls || cb_cannot_run(err, "%s takes no call %s, so nothing is proved", file->path,
                                         ranks || nodes ? "of that job" : "of any job");
}
