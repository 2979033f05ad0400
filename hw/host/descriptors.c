#include "hw/host/descriptors.h"

#include <errno.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/un.h>
#include <unistd.h>

typedef struct {
    struct sockaddr_un address;
    socklen_t length;
} socket_name;

typedef struct {
    _Alignas(struct cmsghdr) char control[CMSG_SPACE(sizeof(int))];
    char byte;
    struct iovec data;
    struct msghdr header;
} message;

static void message_init(message *empty)
{
    *empty = (message){.data = {&empty->byte, 1}};
    empty->header = (struct msghdr){.msg_iov = &empty->data,
                                    .msg_iovlen = 1,
                                    .msg_control = empty->control,
                                    .msg_controllen = sizeof empty->control};
}

/* The kernel picks a name outside the file system, so that a killed worker leaves nothing behind. */
static bool bind_anywhere(int socket, socket_name *name)
{
    *name = (socket_name){{.sun_family = AF_UNIX}, sizeof name->address};
    return bind(socket, (struct sockaddr *)&name->address, sizeof(sa_family_t)) == 0 &&
           getsockname(socket, (struct sockaddr *)&name->address, &name->length) == 0;
}

static bool send_descriptor(int socket, socket_name *to, int descriptor)
{
    message sent;
    message_init(&sent);
    sent.header.msg_name = &to->address;
    sent.header.msg_namelen = to->length;
    struct cmsghdr *rights = (struct cmsghdr *)sent.control;
    *rights = (struct cmsghdr){.cmsg_len = CMSG_LEN(sizeof(int)), .cmsg_level = SOL_SOCKET, .cmsg_type = SCM_RIGHTS};
    memcpy(CMSG_DATA(rights), &descriptor, sizeof descriptor);
    return sendmsg(socket, &sent.header, MSG_DONTWAIT) == 1;
}

/* Anyone on the node can send to such a name, so the sender's is checked. */
static bool receive_descriptor(int socket, const socket_name *from, int *descriptor)
{
    message received;
    message_init(&received);
    struct sockaddr_un sender;
    received.header.msg_name = &sender;
    received.header.msg_namelen = sizeof sender;
    if (recvmsg(socket, &received.header, MSG_DONTWAIT | MSG_CMSG_CLOEXEC) != 1)
        return false;
    struct cmsghdr *rights = CMSG_FIRSTHDR(&received.header);
    if (rights && rights->cmsg_type == SCM_RIGHTS)
        memcpy(descriptor, CMSG_DATA(rights), sizeof *descriptor);
    errno = EPROTO;
    return *descriptor >= 0 && received.header.msg_namelen == from->length &&
           memcmp(&sender, &from->address, from->length) == 0;
}

static bool fail_with_errno(cb_error *err)
{
    return cb_fail(err, "cannot pass a file descriptor between workers: %s", g_strerror(errno));
}

/* In each round a socket holds one message, however short the system keeps its queue. */
static bool pass_round(const cb_peers *peers, int socket, int mine, int *all, cb_error *err)
{
    socket_name name;
    g_autofree socket_name *names = g_new0(socket_name, peers->processes);
    if (socket < 0 || !bind_anywhere(socket, &name))
        return fail_with_errno(err);
    if (!cb_peers_gather(peers, &name, sizeof name, names, err))
        return false;
    for (int distance = 1; distance < peers->processes; distance++) {
        int to = (peers->process + distance) % peers->processes;
        int from = (peers->process + peers->processes - distance) % peers->processes;
        if (!send_descriptor(socket, &names[to], mine))
            return fail_with_errno(err);
        if (!cb_peers_meet(peers, err))
            return false;
        if (!receive_descriptor(socket, &names[from], &all[from]))
            return fail_with_errno(err);
        if (!cb_peers_meet(peers, err))
            return false;
    }
    return true;
}

bool cb_descriptors_gather(const cb_peers *peers, int mine, int *all, cb_error *err)
{
    for (int process = 0; process < peers->processes; process++)
        all[process] = -1;
    int own = socket(AF_UNIX, SOCK_DGRAM | SOCK_CLOEXEC, 0);
    bool ok = pass_round(peers, own, mine, all, err);
    if (own >= 0)
        close(own);
    return ok;
}
