/* The cachegrind checker's launcher. Cachegrind writes its counts to a file in memory, from which
 * the test itself reads them.
 * Usage: launch-cachegrind PROGRAM TEST [SEED] */
#include "checkers/core/valgrind.h"
#include "checkers/memory/misses.h"
#include "lib/channel.h"
#include "profile.h"

#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

static char *geometry(const char *cache, int bytes)
{
    return text_format("--%s=%d,%d,%d", cache, bytes, SIMULATED_WAYS, SIMULATED_LINE_BYTES);
}

/* Neither the student's settings nor the number of cores may reach the counts. */
static void fix_openmp(void)
{
    setenv("OMP_NUM_THREADS", "1", 1);
    setenv("OMP_THREAD_LIMIT", "1", 1);
    setenv("OMP_SCHEDULE", "static", 1);
}

/* On x86, the C library would fill and copy a test's large arrays with `rep` instructions, which
 * Cachegrind simulates byte by byte. */
static void prefer_vector_copies(void)
{
    const char *earlier = getenv("GLIBC_TUNABLES");
    char *tunables = text_format("glibc.cpu.x86_rep_movsb_threshold=0x40000000:"
                                 "glibc.cpu.x86_rep_stosb_threshold=0x40000000:%s",
                                 earlier ? earlier : "");
    setenv("GLIBC_TUNABLES", tunables, 1);
    free(tunables);
}

int main(int argc, char **argv)
{
    if (argc < 3)
        return 0; /* As the control. */
    channel_open();
    char *path = text_format("/proc/self/fd/%d", memfd_create("cachegrind", 0));
    setenv(PROFILE_VARIABLE, path, 1);
    fix_openmp();
    prefer_vector_copies();

    /* Without the last flag, the address of a crash is stale and names no line. */
    const struct tool cachegrind = {
        "Cachegrind",
        " refs:",
        " refs:",
        {"--tool=cachegrind", "--cache-sim=yes", "--branch-sim=yes",
         geometry("I1", FIRST_CACHE_BYTES), geometry("D1", FIRST_CACHE_BYTES),
         geometry("LL", LAST_CACHE_BYTES), text_format("--cachegrind-out-file=%s", path),
         "--max-stackframe=4194304", "--px-file-backed=unwindregs-at-mem-access"}};

    struct run run = valgrind_run(&cachegrind, argv + 1);
    const bool unsupported = strstr(text_string(&run.log), "Unrecognised instruction") != NULL;
    if (!unsupported && strstr(text_string(&run.log), cachegrind.summary))
        return valgrind_end(&run);

    char *broken = valgrind_try(&cachegrind);
    if (broken)
        channel_report(FINDING_NOT_RUN, broken);
    else if (unsupported)
        channel_report(
            FINDING_LIMIT,
            "Your code has an instruction that Cachegrind cannot run, such as one of AVX-512.\n");
    else
        valgrind_explain_missing_report(&cachegrind, &run);
    free(broken);
    return valgrind_end(&run);
}
