// Preloaded by slow_disk.py, to hold up every sync of a process for SYNC_MS milliseconds.
#define _GNU_SOURCE
#include <dlfcn.h>
#include <time.h>

static int after_a_pause(const char *name, int descriptor) {
    int (*real_sync)(int) = dlsym(RTLD_NEXT, name);
    struct timespec left = {.tv_nsec = SYNC_MS * 1000000L};
    while (nanosleep(&left, &left) != 0) continue;
    return real_sync(descriptor);
}

int fsync(int descriptor) { return after_a_pause("fsync", descriptor); }

int fdatasync(int descriptor) { return after_a_pause("fdatasync", descriptor); }
