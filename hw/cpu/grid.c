#include "hw/cpu/grid.h"

#include <errno.h>
#include <glib.h>
#include <sched.h>
#include <string.h>

enum { STACK_BYTES = 256 << 10, UNWRITTEN = 0xDD, POLLS_BEFORE_SLEEP = 2, SLEEP_US = 50 };

/* Threads wait at a gate until all exist, since some that started alone would wait for the others for ever. */
typedef struct {
    const cb_cpu_grid *grid;
    pthread_rwlock_t gate;
    int error;
} wave;

typedef struct {
    wave *wave;
    pthread_t id;
    cb_cpu_thread thread;
    cb_cpu_tdm tdm;
    pthread_barrier_t barrier; /* the block's, in its first worker */
} worker;

static void *work(void *argument)
{
    worker *me = argument;
    pthread_rwlock_rdlock(&me->wave->gate);
    pthread_rwlock_unlock(&me->wave->gate);
    if (!me->wave->error)
        me->wave->grid->entry(&me->thread, me->wave->grid->argument);
    return NULL;
}

static void set_up_block(wave *all, uint32_t block, worker *workers)
{
    const cb_cpu_grid *grid = all->grid;
    char *lds = memset(g_malloc(grid->lds_bytes + 1), UNWRITTEN, grid->lds_bytes);
    pthread_barrier_init(&workers->barrier, NULL, grid->threads);
    for (uint32_t i = 0; i < grid->threads; i++) {
        workers[i].wave = all;
        workers[i].tdm = (cb_cpu_tdm){lds, grid->lds_bytes, grid->device->ignored_tdm_wait};
        workers[i].thread = (cb_cpu_thread){
            i, block, lds, grid->threads > 1 ? &workers->barrier : NULL, &workers[i].tdm, grid->device->sdma};
    }
}

static void run_workers(wave *all, worker *workers, size_t count)
{
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, STACK_BYTES);
    pthread_rwlock_wrlock(&all->gate);
    size_t started = 0;
    while (started < count &&
           !(all->error = pthread_create(&workers[started].id, &attributes, work, &workers[started])))
        started++;
    pthread_rwlock_unlock(&all->gate);
    pthread_attr_destroy(&attributes);
    for (size_t i = 0; i < started; i++)
        pthread_join(workers[i].id, NULL);
}

static int run_wave(const cb_cpu_grid *grid, uint32_t first_block, uint32_t blocks)
{
    wave all = {grid, PTHREAD_RWLOCK_INITIALIZER, 0};
    size_t count = (size_t)blocks * grid->threads;
    g_autofree worker *workers = g_new0(worker, count);
    for (size_t block = 0; block < blocks; block++)
        set_up_block(&all, first_block + (uint32_t)block, &workers[block * grid->threads]);
    run_workers(&all, workers, count);
    for (worker *next = workers; next < workers + count; next++) {
        all.error = next->tdm.faulted ? EILSEQ : all.error;
        cb_cpu_tdm_clear(&next->tdm);
        if (next->thread.thread == 0) {
            pthread_barrier_destroy(&next->barrier);
            g_free(next->thread.lds);
        }
    }
    pthread_rwlock_destroy(&all.gate);
    return all.error;
}

int cb_cpu_grid_run(const cb_cpu_grid *grid)
{
    int error = 0;
    for (uint32_t first = 0; !error && first < grid->blocks; first += CB_CPU_RESIDENT_BLOCKS)
        error = run_wave(grid, first, MIN(grid->blocks - first, CB_CPU_RESIDENT_BLOCKS));
    if (error || !grid->device->sdma)
        return error;
    cb_cpu_sdma_demand(grid->device->sdma, 0);
    return cb_cpu_sdma_faulted(grid->device->sdma) ? EILSEQ : 0;
}

void cb_cpu_pause(cb_cpu_thread *thread, uint64_t counter, uint32_t polls)
{
    if (thread->sdma)
        cb_cpu_sdma_demand(thread->sdma, counter);
    if (polls < POLLS_BEFORE_SLEEP)
        sched_yield();
    else
        g_usleep(SLEEP_US);
}
