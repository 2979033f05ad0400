#include <stdio.h>

#include "hw/library/steering.h"
#include "plugin/tuner_abi.h"

/* The plugin interfaces pass nothing from the application, so this cannot but be global. */
CB_NCCL_EXPORT cb_steering cb_steering_v1;

static int start_tuner(size_t ranks, size_t nodes, cb_nccl_logger log, void **context)
{
    (void)ranks, (void)nodes, (void)log;
    cb_steering_v1.is_tuner = true;
    *context = &cb_steering_v1;
    return CB_NCCL_SUCCESS;
}

static int choose_v3(void *context, int collective, size_t bytes, int pipe_ops, float *costs, int algos, int protos,
                     int *channels)
{
    (void)collective, (void)bytes, (void)pipe_ops;
    cb_steering *steering = context;
    steering->seen.questions++;
    if (!steering->steers)
        return CB_NCCL_SUCCESS;
    int cell = steering->algo * protos + steering->proto;
    steering->seen.unavailable = steering->algo >= algos || steering->proto >= protos || !(costs[cell] >= 0);
    if (!steering->seen.unavailable) {
        costs[cell] = 0;
        *channels = steering->channels;
    }
    return CB_NCCL_SUCCESS;
}

static int choose_v4(void *context, int collective, size_t bytes, int pipe_ops, float *costs, int algos, int protos,
                     int reg_buff, int *channels)
{
    (void)reg_buff;
    return choose_v3(context, collective, bytes, pipe_ops, costs, algos, protos, channels);
}

static int ignore(void *anything)
{
    (void)anything;
    return CB_NCCL_SUCCESS;
}

/* Later releases still take version 4. */
CB_NCCL_EXPORT const cb_nccl_tuner_v3 ncclTunerPlugin_v3 = {"collbench-steering", start_tuner, choose_v3, ignore};
CB_NCCL_EXPORT const cb_nccl_tuner_v4 ncclTunerPlugin_v4 = {"collbench-steering", start_tuner, choose_v4, ignore};

/* ncclProfilerEventDescr_v4_t, as a collective fills it. */
typedef struct {
    uint8_t type;
    void *parent;
    int rank;
    uint64_t sequence;
    const char *function;
    const void *input, *output;
    size_t count;
    int root;
    const char *dtype;
    uint8_t channels, warps;
    const char *algo, *proto;
} event_v4;

static int start_profiler(void **context, int *event_mask, const char *name, uint64_t hash, int nodes, int ranks,
                          int rank, cb_nccl_logger log)
{
    (void)name, (void)hash, (void)nodes, (void)ranks, (void)rank, (void)log;
    cb_steering_v1.event_mask = event_mask;
    *context = &cb_steering_v1;
    return CB_NCCL_SUCCESS;
}

static int start_event(void *context, void **handle, const event_v4 *event)
{
    cb_sighting *seen = &((cb_steering *)context)->seen;
    *handle = NULL;
    if (event->type == CB_EVENT_SEND_RECV)
        seen->sends_and_receives++;
    if (event->type != CB_EVENT_COLLECTIVE)
        return CB_NCCL_SUCCESS;
    seen->collectives++;
    seen->count = event->count;
    seen->channels = event->channels;
    snprintf(seen->algo, sizeof seen->algo, "%s", event->algo ? event->algo : "");
    snprintf(seen->proto, sizeof seen->proto, "%s", event->proto ? event->proto : "");
    return CB_NCCL_SUCCESS;
}

static int ignore_state(void *handle, int state, void *arguments)
{
    (void)state, (void)arguments;
    return ignore(handle);
}

CB_NCCL_EXPORT const struct {
    const char *name;
    int (*init)(void **, int *, const char *, uint64_t, int, int, int, cb_nccl_logger);
    int (*start_event)(void *, void **, const event_v4 *);
    int (*stop_event)(void *);
    int (*record_state)(void *, int, void *);
    int (*finalize)(void *);
} ncclProfiler_v4 = {"collbench-steering", start_profiler, start_event, ignore, ignore_state, ignore};
