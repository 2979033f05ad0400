#include "calibrate/sweep/workers/worker.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <unistd.h>

#include "calibrate/sweep/backends/backends.h"
#include "calibrate/sweep/workers/wire.h"
#include "db/import/observe.h"
#include "hw/gpu/busy.h"
#include "hw/gpu/code.h"
#include "model/base/intern.h"

typedef struct {
    cb_peers peers;
    cb_machine machine;
    cb_timer timer;
} worker;

static bool gather(const cb_peers *peers, const void *mine, size_t bytes, void *all, cb_error *err)
{
    cb_reply reply = {CB_REPLY_GATHER, (uint32_t)bytes};
    return (cb_wire_send(CB_WORKER_SOCKET, &reply, sizeof reply) && cb_wire_send(CB_WORKER_SOCKET, mine, bytes) &&
            cb_wire_receive(CB_WORKER_SOCKET, &reply, sizeof reply) &&
            cb_wire_receive(CB_WORKER_SOCKET, all, bytes * peers->processes)) ||
           cb_fail(err, "the supervisor is gone");
}

static void set_variables(const char *lines)
{
    g_auto(GStrv) settings = g_strsplit(lines, "\n", -1);
    for (char **setting = settings; *setting; setting++)
        if (strchr(*setting, '='))
            putenv((char *)cb_intern(*setting));
}

/* Sets the variable to the path of a file without a name, which is gone when the worker is. NULL if there is none. */
static const char *give_file(const char *variable, const char *text)
{
    int file = memfd_create(variable, 0);
    if (file < 0 || write(file, text, strlen(text)) != (ssize_t)strlen(text))
        return NULL;
    g_autofree char *path = g_strdup_printf("/proc/self/fd/%d", file);
    g_setenv(variable, path, TRUE);
    return cb_intern(path);
}

static const char *redirect_log(void)
{
    const char *path = give_file("NCCL_DEBUG_FILE", "");
    if (path)
        set_variables("NCCL_DEBUG=INFO\nNCCL_DEBUG_SUBSYS=INIT,ENV,TUNING,NET\n");
    return path;
}

static bool give_table(cb_error *err)
{
    g_autofree char *rows = g_strdup(g_getenv(CB_WORKER_ROWS));
    g_unsetenv(CB_WORKER_ROWS);
    return !rows || give_file("NCCL_TUNER_CONFIG_FILE", g_strdelimit(rows, ";", '\n')) ||
           cb_fail(err, "cannot make a file of the tuner table: %s", g_strerror(errno));
}

static void read_log(const char *path, const cb_order *order, cb_report *report)
{
    g_autofree char *text = NULL;
    int ranks = order->setup.ranks, nodes = order->setup.shares_gpus ? ranks : order->peers.nodes;
    if (g_file_get_contents(path, &text, NULL, NULL))
        g_strlcpy(report->observed, cb_debug_observed(text, nodes, ranks), sizeof report->observed);
}

static bool start(worker *self, const cb_order *order, const char *text, cb_report *report)
{
    cb_error *err = &report->why;
    const char *machine_text = text + strlen(text) + 1;
    set_variables(text);
    const char *log = order->logs && order->peers.process == 0 ? redirect_log() : NULL;
    if (!give_table(err) ||
        !cb_machine_parse("the supervisor's machine", machine_text, strlen(machine_text), &self->machine, err))
        return false;
    self->peers = order->peers;
    self->peers.gather = gather;
    cb_backend_setup setup = order->setup;
    setup.peers = &self->peers;
    setup.machine = &self->machine;
    cb_seat seat = {{0}};
    cb_timer *timer = &self->timer;
    *timer = (cb_timer){.backend = cb_backend_find(order->backend, err), .peers = &self->peers};
    timer->state = timer->backend->open(timer->backend->vendor, &setup, &seat, err);
    if (log)
        read_log(log, order, report);
    return timer->state && cb_peers_meet(&self->peers, err) &&
           (!order->wants_idle_gpu || cb_gpu_check_idle(CB_PCI_DEVICES, seat.bus_id, err)) &&
           (!setup.beside.count ||
            (timer->products = cb_products_open(timer->backend->gpu(timer->state), setup.beside, err)));
}

static bool measure(worker *self, const cb_order *order, const char *text, cb_report *report)
{
    size_t counts_bytes = strlen(text) + 1, file_bytes = order->text_bytes - counts_bytes;
    cb_task task = order->task;
    if ((task.call.counts && !(task.call.counts = cb_counts_parse(text, &report->why))) ||
        (file_bytes && !cb_algorithm_define(order->algorithm, text + counts_bytes, file_bytes, &report->why)))
        return false;
    task.choice.algorithm = *order->algorithm ? cb_algorithm_find(order->algorithm, NULL) : NULL;
    report->reading = cb_timer_measure(&self->timer, &task);
    const cb_algorithm *ran = report->reading.ran.choice.algorithm;
    g_strlcpy(report->algorithm, ran ? ran->name : "", sizeof report->algorithm);
    if (report->reading.why)
        cb_error_set(&report->why, "%s", report->reading.why);
    return report->reading.state != CB_TRIAL_FAILED;
}

static bool obey(worker *self, const cb_order *order, const char *text, cb_report *report)
{
    const cb_backend *backend = cb_backend_find(order->backend, NULL);
    if (backend && cb_backend_is_own(backend))
        cb_code_prepare_runtime();
    switch (order->kind) {
    case CB_ORDER_DETECT:
        g_strlcpy(report->host, g_get_host_name(), sizeof report->host);
        return backend && backend->detect(backend->vendor, &report->inventory, &report->why);
    case CB_ORDER_START:
        return start(self, order, text, report);
    case CB_ORDER_MEASURE:
        return measure(self, order, text, report);
    default:
        cb_products_close(g_steal_pointer(&self->timer.products));
        if (self->timer.state)
            self->timer.backend->close(g_steal_pointer(&self->timer.state));
        return true;
    }
}

bool cb_worker_serve(cb_error *err)
{
    int type;
    if (getsockopt(CB_WORKER_SOCKET, SOL_SOCKET, SO_TYPE, &type, &(socklen_t){sizeof type}) != 0)
        return cb_fail(err, "only a sweep starts a worker");
    prctl(PR_SET_PDEATHSIG, SIGKILL); /* a hung worker must not outlive the sweep and hold its GPU */
    fcntl(CB_WORKER_SOCKET, F_SETFD, FD_CLOEXEC);
    g_autofree worker *self = g_new0(worker, 1);
    for (cb_order order; cb_wire_receive(CB_WORKER_SOCKET, &order, sizeof order);) {
        g_autofree char *text = g_malloc0(order.text_bytes + 2);
        if (!cb_wire_receive(CB_WORKER_SOCKET, text, order.text_bytes))
            break;
        cb_report report = {0};
        cb_reply reply = {obey(self, &order, text, &report) ? CB_REPLY_DONE : CB_REPLY_FAILED, sizeof report};
        if (!cb_wire_send(CB_WORKER_SOCKET, &reply, sizeof reply) ||
            !cb_wire_send(CB_WORKER_SOCKET, &report, sizeof report))
            break;
    }
    return true;
}
