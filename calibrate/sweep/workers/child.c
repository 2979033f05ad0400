#include "calibrate/sweep/workers/child.h"

#include <errno.h>
#include <signal.h>
#include <spawn.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

enum { EXIT_PATIENCE_US = 10 * G_USEC_PER_SEC, EXIT_POLL_US = 1000 };

static void fail_with(cb_child *child, const char *what, const char *detail)
{
    cb_report *report = g_new0(cb_report, 1);
    cb_error_set(&report->why, "%s: %s", what, detail);
    g_free(child->data);
    child->data = (char *)report;
    child->reply = (cb_reply){CB_REPLY_FAILED, sizeof *report};
}

/* Through /proc, so that it is this very program even if its file has been replaced. */
static int spawn(int socket, pid_t *pid)
{
    char program[] = "collbench", command[] = "sweep", option[] = "--worker";
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, socket, CB_WORKER_SOCKET);
    posix_spawn_file_actions_adddup2(&actions, STDERR_FILENO, STDOUT_FILENO);
    int status =
        posix_spawn(pid, "/proc/self/exe", &actions, NULL, (char *[]){program, command, option, NULL}, environ);
    posix_spawn_file_actions_destroy(&actions);
    return status;
}

void cb_child_start(cb_child *child)
{
    int sockets[2] = {-1, -1};
    *child = (cb_child){0};
    int status = socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, sockets) ? errno : spawn(sockets[1], &child->pid);
    child->socket = sockets[0];
    if (sockets[1] >= 0)
        close(sockets[1]);
    if (status)
        fail_with(child, "cannot start a worker", g_strerror(status));
}

static bool reap(cb_child *child, int64_t deadline_us, int *status)
{
    while (child->pid && waitpid(child->pid, status, WNOHANG) == 0) {
        if (g_get_monotonic_time() > deadline_us)
            return false;
        g_usleep(EXIT_POLL_US);
    }
    child->pid = 0;
    return true;
}

void cb_child_listen(cb_child *child)
{
    if (cb_wire_receive(child->socket, &child->reply, sizeof child->reply)) {
        child->data = g_malloc(child->reply.bytes);
        if (cb_wire_receive(child->socket, child->data, child->reply.bytes))
            return;
    }
    int status = 0;
    reap(child, g_get_monotonic_time() + EXIT_PATIENCE_US, &status);
    g_autofree char *exit_status = g_strdup_printf("exit status %d", WEXITSTATUS(status));
    fail_with(child, "the worker died", WIFSIGNALED(status) ? g_strsignal(WTERMSIG(status)) : exit_status);
}

void cb_child_reset(cb_child *child)
{
    g_clear_pointer(&child->data, g_free);
    child->reply = (cb_reply){CB_REPLY_NONE, 0};
}

void cb_children_end(cb_child *children, int count, bool by_force)
{
    for (cb_child *child = children; child < children + count; child++) {
        if (by_force && child->pid)
            kill(child->pid, SIGKILL);
        if (child->socket >= 0)
            close(child->socket);
        cb_child_reset(child);
    }
    int64_t deadline_us = g_get_monotonic_time() + EXIT_PATIENCE_US;
    for (cb_child *child = children; child < children + count; child++)
        if (!reap(child, deadline_us, NULL))
            kill(child->pid, SIGKILL);
}
