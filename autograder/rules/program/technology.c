/* Tells a program's technology from its source code. */
#include "technology.h"

#include "lib/cleanup.h"
#include "lib/files.h"
#include "lib/includes.h"
#include "lib/pattern.h"

#include <string.h>
#include <unistd.h>

#define INCLUDES(names) "#[ \t]*include[ \t]*[<\"](" names ")\\.h[>\"]"
#define CALLS(names) "(^|[^A-Za-z0-9_])(" names ")[[:space:]]*\\("

/* The length of the comment, string or character constant that starts there, or else 1. */
static size_t token_length(const char *start)
{
    const size_t comment = text_comment_length(start);
    if (comment > 0)
        return comment;
    if (*start != '"' && *start != '\'')
        return 1;
    size_t length = 1;
    while (start[length] && start[length] != *start && start[length] != '\n')
        length += start[length] == '\\' && start[length + 1] ? 2 : 1;
    return length + (start[length] == *start);
}

/* A file without its comments, and without any string but the name of a header. */
static struct text read_code(const char *path)
{
    AUTO_TEXT file = {0};
    text_add_file(&file, path);
    struct text code = {0};
    for (const char *at = text_string(&file); *at;) {
        const size_t length = token_length(at);
        const bool is_kept =
            length == 1 || (*at == '"' && length > 3 && text_starts_with(at + length - 3, ".h\""));
        text_add_bytes(&code, is_kept ? at : " ", is_kept ? length : 1);
        at += length;
    }
    return code;
}

static bool holds_file(const struct names *paths, const char *path)
{
    for (size_t i = 0; i < paths->count; i++)
        if (files_are_same(paths->items[i], path))
            return true;
    return false;
}

static void note_code(struct technology *found, const char *code)
{
    found->mpi |= pattern_found(INCLUDES("mpi"), code);
    found->openmp |= pattern_found("#[ \t]*pragma[ \t]+omp|" INCLUDES("omp"), code);
    found->pthreads |= pattern_found(INCLUDES("pthread|threads|semaphore"), code);
    found->starts_threads |= pattern_found(CALLS("pthread_create|thrd_create"), code);
    found->forks |= pattern_found(CALLS("fork") "[[:space:]]*\\)", code);
    found->mathematics |= pattern_found(INCLUDES("math|tgmath|complex"), code);
    found->vectors |= pattern_found(INCLUDES("immintrin|x86intrin"), code);
}

/* Adds the file of the lab that defines what this header declares. */
static void add_lab_file(struct names *sources, const char *header, const struct names *lab_files)
{
    for (size_t i = 0; i < lab_files->count; i++) {
        const char *file = lab_files->items[i];
        AUTO_FREE char *its_header = text_format("%.*s.h", (int)strcspn(file, "."), file);
        if (pattern_lists("*.c *.cu", file) && files_are_same(header, its_header) &&
            !holds_file(sources, file))
            names_add(sources, "%s", file);
    }
}

/* Reads a source and all that it includes. Returns the files that it has read. */
static struct names read_with_headers(struct technology *found, const char *source,
                                      const char *root)
{
    struct names files = {0};
    names_add(&files, "%s", source);
    for (size_t i = 0; i < files.count; i++) {
        const char *path = files.items[i];
        AUTO_TEXT code = read_code(path);
        note_code(found, text_string(&code));
        AUTO_NAMES includes = includes_of(&code);
        for (char **name = includes.items; name && *name; name++) {
            AUTO_FREE char *beside =
                text_format("%.*s%s", (int)(basename(path) - path), path, *name);
            AUTO_FREE char *common = text_format("%s/common/%s", root, *name);
            const bool is_common = access(beside, R_OK) != 0;
            const char *header = is_common ? common : beside;
            if (access(header, R_OK) == 0 && !holds_file(&files, header)) {
                found->common_headers |= is_common;
                names_add(&files, "%s", header);
            }
        }
    }
    return files;
}

struct technology technology_read(struct program_request *request, const struct names *lab_files)
{
    struct technology found = {0};
    bool has_main = false;
    for (size_t i = 0; i < request->sources.count; i++) {
        const char *source = request->sources.items[i];
        found.cuda |= text_ends_with(source, ".cu");
        AUTO_TEXT code = read_code(source);
        const bool defines_main = pattern_found(CALLS("main"), text_string(&code));
        if (defines_main && has_main)
            names_add(&request->spare_mains, "%s", source);
        has_main |= defines_main;

        AUTO_NAMES files = read_with_headers(&found, source, request->root);
        if (holds_file(lab_files, source)) {
            found.lab_file = true;
            for (size_t k = 0; k < files.count; k++)
                add_lab_file(&request->sources, files.items[k], lab_files);
        }
    }
    return found;
}

const char *technology_checker(const struct technology *technology)
{
    if (technology->cuda)
        return "cuda";
    if (technology->mpi)
        return "mpi";
    /* The threads checker does not model fork. */
    const bool has_threads = technology->openmp || technology->starts_threads;
    return has_threads && !technology->forks ? "threads" : "plain";
}
