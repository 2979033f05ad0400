#include "hw/cpu/memory.h"

#include <errno.h>
#include <fcntl.h>
#include <glib.h>
#include <stdio.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

/* What lies before an allocation, and is also its IPC handle. */
typedef struct {
    pid_t owner;
    int descriptor;
    size_t bytes; /* with this header */
} header;

enum { HEADER_BYTES = 4096 };

static header *header_of(void *memory)
{
    return (header *)((char *)memory - HEADER_BYTES);
}

static cb_rt_status status_of(bool succeeded)
{
    return succeeded ? 0 : errno;
}

static size_t meminfo_bytes(const char *text, const char *key)
{
    const char *line = strstr(text, key);
    return line ? g_ascii_strtoull(line + strlen(key), NULL, 10) * 1024 : 0;
}

cb_rt_status cb_cpu_memory_info(size_t *free_bytes, size_t *total_bytes)
{
    g_autofree char *text = NULL;
    if (!g_file_get_contents("/proc/meminfo", &text, NULL, NULL))
        return ENOENT;
    *free_bytes = meminfo_bytes(text, "MemAvailable:");
    *total_bytes = meminfo_bytes(text, "MemTotal:");
    return 0;
}

static int make_file(size_t bytes)
{
    int descriptor = memfd_create("collbench", MFD_CLOEXEC);
    if (descriptor < 0 || ftruncate(descriptor, (off_t)bytes) == 0)
        return descriptor;
    close(descriptor);
    return -1;
}

static cb_rt_status map_after_header(void **memory, int descriptor, size_t bytes)
{
    char *mapped = descriptor < 0 ? MAP_FAILED : mmap(NULL, bytes, PROT_READ | PROT_WRITE, MAP_SHARED, descriptor, 0);
    *memory = mapped == MAP_FAILED ? NULL : mapped + HEADER_BYTES;
    return status_of(*memory);
}

cb_rt_status cb_cpu_allocate(void **memory, size_t bytes)
{
    header made = {getpid(), make_file(bytes + HEADER_BYTES), bytes + HEADER_BYTES};
    cb_rt_status status = map_after_header(memory, made.descriptor, made.bytes);
    if (*memory)
        *header_of(*memory) = made;
    else if (made.descriptor >= 0)
        close(made.descriptor);
    return status;
}

cb_rt_status cb_cpu_release(void *memory)
{
    close(header_of(memory)->descriptor);
    return cb_cpu_ipc_close(memory);
}

cb_rt_status cb_cpu_ipc_export(cb_rt_ipc_handle *handle, void *memory)
{
    memcpy(handle->bytes, header_of(memory), sizeof(header));
    return 0;
}

cb_rt_status cb_cpu_ipc_open(void **memory, cb_rt_ipc_handle handle, G_GNUC_UNUSED unsigned flags)
{
    header theirs;
    memcpy(&theirs, handle.bytes, sizeof theirs);
    char path[64];
    snprintf(path, sizeof path, "/proc/%d/fd/%d", (int)theirs.owner, theirs.descriptor);
    int descriptor = open(path, O_RDWR | O_CLOEXEC);
    cb_rt_status status = map_after_header(memory, descriptor, theirs.bytes);
    if (descriptor >= 0)
        close(descriptor);
    return status;
}

cb_rt_status cb_cpu_ipc_close(void *memory)
{
    return cb_cpu_vmm_unreserve(header_of(memory), header_of(memory)->bytes);
}

cb_rt_status cb_cpu_vmm_granularity(size_t *bytes, G_GNUC_UNUSED const cb_rt_vmm_request *request,
                                    G_GNUC_UNUSED cb_rt_granularity kind)
{
    *bytes = sysconf(_SC_PAGESIZE);
    return 0;
}

static cb_rt_status wrap_descriptor(cb_rt_vmm_handle *handle, int descriptor)
{
    *handle = descriptor < 0 ? NULL : g_memdup2(&descriptor, sizeof descriptor);
    return status_of(*handle);
}

cb_rt_status cb_cpu_vmm_create(cb_rt_vmm_handle *handle, size_t bytes, G_GNUC_UNUSED const cb_rt_vmm_request *request,
                               G_GNUC_UNUSED unsigned long long flags)
{
    return wrap_descriptor(handle, make_file(bytes));
}

cb_rt_status cb_cpu_vmm_release(cb_rt_vmm_handle handle)
{
    g_autofree int *descriptor = handle;
    return status_of(close(*descriptor) == 0);
}

cb_rt_status cb_cpu_vmm_export(void *descriptor, cb_rt_vmm_handle handle, G_GNUC_UNUSED cb_rt_handle_kind kind,
                               G_GNUC_UNUSED unsigned long long flags)
{
    *(int *)descriptor = fcntl(*(int *)handle, F_DUPFD_CLOEXEC, 0);
    return status_of(*(int *)descriptor >= 0);
}

cb_rt_status cb_cpu_vmm_import(cb_rt_vmm_handle *handle, void *descriptor, G_GNUC_UNUSED cb_rt_handle_kind kind)
{
    return wrap_descriptor(handle, fcntl(GPOINTER_TO_INT(descriptor), F_DUPFD_CLOEXEC, 0));
}

cb_rt_status cb_cpu_vmm_reserve(void **memory, size_t bytes, G_GNUC_UNUSED size_t alignment, void *hint,
                                G_GNUC_UNUSED unsigned long long flags)
{
    void *reserved = mmap(hint, bytes, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    *memory = reserved == MAP_FAILED ? NULL : reserved;
    return status_of(*memory);
}

cb_rt_status cb_cpu_vmm_unreserve(void *memory, size_t bytes)
{
    return status_of(munmap(memory, bytes) == 0);
}

cb_rt_status cb_cpu_vmm_map(void *memory, size_t bytes, size_t offset, cb_rt_vmm_handle handle,
                            G_GNUC_UNUSED unsigned long long flags)
{
    return status_of(mmap(memory, bytes, PROT_NONE, MAP_SHARED | MAP_FIXED, *(int *)handle, (off_t)offset) == memory);
}

cb_rt_status cb_cpu_vmm_unmap(void *memory, size_t bytes)
{
    return status_of(mmap(memory, bytes, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_FIXED, -1, 0) == memory);
}

cb_rt_status cb_cpu_vmm_allow(void *memory, size_t bytes, G_GNUC_UNUSED const cb_rt_vmm_access *access,
                              G_GNUC_UNUSED size_t count)
{
    return status_of(mprotect(memory, bytes, PROT_READ | PROT_WRITE) == 0);
}
