/* A stand-in for HIP with RCCL, and for CUDA with NCCL, over host memory. Its clock is made up, so times are exact.
 *
 *     MOCK_GPUS, MOCK_VERSION, MOCK_CHANNELS, MOCK_BUSY    4 GPUs, release 22803, 16 channels, 0% busy
 *     MOCK_FAULT, MOCK_FAULT_BYTES                         what happens to a tuned call of that size on rank 1: wrong,
 *                                                          error, crash, hang, wedge (all later calls hang too), or
 *                                                          kill (its supervisor)
 *     MOCK_DEAF                                            runs Simple whatever the tuner says
 *     MOCK_NO_DDA                                          a build without DDA
 *
 * Rank 0 appends a line to mock.log for each communicator, and for each call whose data it moves. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

extern double mock_clock_us;
extern bool mock_buffers_changed; /* data moves only then, which keeps repeats quick */
extern int mock_device;

int mock_setting(const char *name, int otherwise);
void mock_log(const char *format, ...) __attribute__((format(printf, 1, 2)));

enum { MOCK_BROADCAST, MOCK_REDUCE, MOCK_ALLGATHER, MOCK_REDUCESCATTER, MOCK_ALLREDUCE };

typedef struct {
    char text[48]; /* "ring ll 8", "dda" */
    double time_us;
    bool tuned;
} mock_choice;

void mock_load_plugins(int rank, int ranks, int nodes);
void mock_unload_plugins(void);
mock_choice mock_choose(int collective, size_t bytes, size_t count);
void mock_report_send_recv(void);
