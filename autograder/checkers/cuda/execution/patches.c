/* Overwrites a call with an instruction of the same length that does nothing. */
#include "patches.h"

#include "checkers/core/checked_code.h"

#include <sys/mman.h>
#include <unistd.h>

/* The bits of CALL_MASK tell a direct call by its byte at OPCODE_AT. */
#if defined(__x86_64__)
static const unsigned char no_operation[] = {0x0f, 0x1f, 0x44, 0x00, 0x00};
enum {
    OPCODE_AT = 0,
    CALL_MASK = 0xff,
    CALL_OPCODE = 0xe8
};
#elif defined(__aarch64__)
static const unsigned char no_operation[] = {0x1f, 0x20, 0x03, 0xd5};
enum {
    OPCODE_AT = 3,
    CALL_MASK = 0xfc,
    CALL_OPCODE = 0x94
};
#else /* Nothing is taken for a call. */
static const unsigned char no_operation[1];
enum {
    OPCODE_AT = 0,
    CALL_MASK = 0,
    CALL_OPCODE = 1
};
#endif

static struct patch {
    char *place;
    unsigned char call[sizeof no_operation];
} * patches;
static size_t patch_count;

/* The checked code lies after the checker's. */
static bool is_code_writable(void)
{
    static bool has_asked, is_allowed;
    if (!has_asked) {
        const uintptr_t start = (uintptr_t)is_code_writable & -(uintptr_t)getpagesize();
        is_allowed = mprotect((void *)start, (uintptr_t)etext - start,
                              PROT_READ | PROT_WRITE | PROT_EXEC) == 0;
        has_asked = true;
    }
    return is_allowed;
}

static void write_code(char *place, const unsigned char *instruction)
{
    memcpy(place, instruction, sizeof no_operation);
    __builtin___clear_cache(place, place + sizeof no_operation);
}

void patches_remove_call(code_t code)
{
    struct patch patch = {(char *)caller_at(code) - sizeof no_operation, {0}};
    memcpy(patch.call, patch.place, sizeof patch.call);
    if ((patch.call[OPCODE_AT] & CALL_MASK) != CALL_OPCODE || !is_checked_code(patch.place) ||
        !is_code_writable())
        return;
    patches = array_grow(patches, patch_count, sizeof patch);
    patches[patch_count++] = patch;
    write_code(patch.place, no_operation);
}

void patches_restore_calls(void)
{
    for (; patch_count > 0; patch_count--)
        write_code(patches[patch_count - 1].place, patches[patch_count - 1].call);
}
