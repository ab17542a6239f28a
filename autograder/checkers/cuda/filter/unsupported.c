/* Recognises, in what g++ made of a file, NVIDIA's headers and names that the checker lacks, and
 * says what to use in their place. */
#include "passes.h"

#include "lib/build_log.h"
#include "lib/pattern.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define MODELLED "What it does model is listed in autograder/checkers/cuda/README.md."
#define HEADER                                                                                     \
    "((cooperative_groups|cub/|cuda/|thrust/|mma\\.h|nccl|nv(tx|ml|rtc)|npp|sm_[0-9]|"             \
    "device_atomic|cuda_(fp|bf|pipeline|awbarrier|profiler|occupancy|gl|texture)|"                 \
    "(builtin|driver)_types|(math|vector)_functions|"                                              \
    "cu(blas|rand|fft|sparse|solver|dnn|Complex))[^:\"]*)"
#define NAME                                                                                       \
    "'((cuda[A-Z]|cu[A-Z][a-z]{2}|CU[a-z]{3}|CUDART_|__[a-z]|atomic[A-Z]|make_cuda|tex[123]D|"     \
    "surf[123]D|r?norm[34]d|erfc?inv|erfcx|normcdfinv|sincospi|rcbrt|rhypot|cyl_bessel)\\w*|"      \
    "clock64|half2?|texture|u?llm(in|ax)|um(in|ax)|\\w+4_(16|32)a)'"

void unsupported(const char *reason, const char *advice)
{
    printf("%s, which the cuda checker does not model.\n%s\n", reason, advice);
    exit(BUILD_REFUSED);
}

/* One that cannot be read counts as a mention. */
static bool mentions_side(const char *path)
{
    struct text code = {0};
    const bool mentions =
        !text_add_file(&code, path) ||
        memmem(text_string(&code), code.length, "__CUDA_ARCH__", strlen("__CUDA_ARCH__"));
    text_free(&code);
    return mentions;
}

bool unsupported_headers(const char *source, const char *preprocessed, const char *messages)
{
    static const char mark[] = "\n# 1 \"";
    bool mentions = mentions_side(source);
    struct text entered = {0};
    for (const char *at = preprocessed; (at = strstr(at, mark));) {
        at += strlen(mark);
        char *line = text_format("%.*s", (int)strcspn(at, "\n"), at);
        text_printf(&entered, "%s\n", line);
        if (text_ends_with(line, "\" 1")) {
            *strrchr(line, '"') = '\0';
            mentions |= mentions_side(line);
        }
        free(line);
    }
    /* It is missing, or else the toolkit has put it among the system's. */
    char *header = pattern_group("^/usr(/local)?/include/" HEADER "\" 1", text_string(&entered), 2);
    header = header ? header : pattern_group("fatal error: " HEADER ": No such file", messages, 1);
    if (header)
        unsupported(text_format("It includes <%s>", header), MODELLED);
    text_free(&entered);
    return mentions;
}

static const char *advice_for(const char *name)
{
    static const char *const advice[][2] = {
        {"cudaOccupancy*", "Size the grid from cudaDevAttrMultiProcessorCount."},
        {"cudaThreadSynchronize", "Use cudaDeviceSynchronize."},
        {"cudaMemcpy?*Async", "Use cudaMemcpyAsync."},
        {"cudaHostRegister cudaHostUnregister", "Allocate pinned memory with cudaMallocHost."},
        {"cudaMallocAsync", "Use cudaMalloc, outside the loop."},
        {"cudaFreeAsync", "Use cudaFree, outside the loop."}};
    for (size_t i = 0; i < sizeof advice / sizeof *advice; i++)
        if (pattern_lists(advice[i][0], name))
            return advice[i][1];
    if (pattern_lists("atomic*_block atomic*_system", name))
        return text_format("Use %.*s.", (int)(strrchr(name, '_') - name), name);
    if (pattern_lists("__shfl __shfl_up __shfl_down __shfl_xor __ballot __any __all", name))
        return text_format("Use %s_sync, with a mask.", name);
    return "Is it misspelt? " MODELLED;
}

void unsupported_names(const char *messages)
{
    char *error = pattern_group("^.*error: (" NAME " (was not declared|does not name|has not been)|"
                                "there are no arguments to " NAME " |"
                                "'[a-z ]*cudaDeviceProp' has no member named '\\w+')",
                                messages, 0);
    if (!error)
        return;
    const char *name = pattern_group("'(\\w+)'[^']*$", error, 1);
    const char *place = pattern_group("^(.*:[0-9]+):[0-9]+: error", error, 1);
    unsupported(text_format("%s: It uses %s", place ? place : "", name), advice_for(name));
}
