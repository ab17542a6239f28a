/* Student code with ordinary errors of C, and some that only looks so. Each CASE gives 0 if it must
 * pass, or else 1 and words of its failure. */
#include <alloca.h>
#include <setjmp.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define CASE(name, ...)                                                                            \
    void name(void);                                                                               \
    void name(void)

/* The compiler and the linters cannot see through these. */
int eight = 8;
long sink;
void *(*allocate)(size_t) = malloc;
void (*release)(void *) = free;
void *volatile kept;

static void fill(int *values, int count)
{
    for (int i = 0; i < count; i++)
        values[i] = i;
}

static int compare(const void *left, const void *right)
{
    return *(const int *)left - *(const int *)right;
}

CASE(index_past_local, 1, "Out of bounds", "index 8 in an array of type", "part[eight] = 1")
{
    long part[8] = {0};
    part[eight] = 1;
    sink = part[0];
}

CASE(pointer_past_local, 1, "writes up to byte 36 of the 32 in the local variable 'part'",
     "values[i] = i")
{
    int before[8], part[8], after[8];
    fill(before, eight);
    fill(after, eight);
    fill(part, eight + 1);
}

CASE(pointer_before_local, 1, "4 bytes before the start of the 32 in the local variable 'part'")
{
    int part[8];
    fill(part + 7 - eight, 1);
}

CASE(pointer_past_global, 1, "up to byte 32 of the 28 in the variable", "table", "values[i] = i")
{
    static int table[7];
    fill(table, eight);
}

CASE(pointer_past_variable_length, 1, "up to byte 36 of the 32 in a variable-length array")
{
    int part[eight];
    fill(part, eight + 1);
}

CASE(index_past_member, 1, "index 8", "ring.items[eight]")
{
    static struct {
        int items[8];
        int count;
    } ring;
    sink = ring.items[eight];
}

CASE(past_heap, 1, "Out of bounds", "values[i] = i")
{
    fill(kept = allocate(7 * sizeof(int)), eight);
}

CASE(copy_past_local, 1, "up to byte 9 of the 8 in the local variable 'name'", "memcpy(name")
{
    char name[8];
    memcpy(name, "a longer name", (size_t)eight + 1);
    sink = (unsigned char)name[0];
}

CASE(string_past_local, 1, "local variable 'name'", "sprintf(name")
{
    char name[8];
    sprintf(name, "%*d", eight, 1);
}

CASE(scan_past_local, 1, "up to byte 11 of the 8 in the local variable 'word'", "sscanf(")
{
    char letters[8], word[8], number[4];
    sink =
        sscanf("1% skip a]b 2 0123456789", "%3s %*s %7[]ab] %3s %s", number, letters, number, word);
}

CASE(sort_past_local, 1, "local variable 'times'", "qsort(times")
{
    int times[7] = {0};
    qsort(times, (size_t)eight, sizeof *times, compare);
}

CASE(after_free, 1, "Use after free", "values[i] = i")
{
    int *values = allocate(sizeof *values);
    release(values);
    release(allocate(sizeof *values));
    kept = allocate(sizeof *values);
    fill(values, 1);
}

CASE(free_twice, 1, "free", "release(again)")
{
    void *again = allocate(1);
    release(again);
    release(again);
}

CASE(unset_field, 1, "Uninitialised value", "values[1] > 0")
{
    int *values = kept = allocate(2 * sizeof *values);
    values[0] = 1;
    if (values[1] > 0)
        sink++;
}

CASE(unset_local, 1, "Uninitialised value", "values[7] < 3")
{
    int values[8];
    fill(values, eight - 1);
    /* NOLINTNEXTLINE(clang-analyzer-core.UndefinedBinaryOperatorResult) */
    if (values[7] < 3)
        sink++;
}

CASE(unset_pointer, 1, "Crashed", "had read an uninitialised value", "*nodes[0]")
{
    int **nodes = kept = allocate(sizeof *nodes);
    sink = *nodes[0];
}

CASE(overflow, 1, "Integer overflow", "1073741824", "(1 << 30) * eight")
{
    const int bytes = (1 << 30) * eight;
    sink = bytes;
}

CASE(stack_grows, 1, "Stack array too large", "390 KiB", "int scratch[")
{
    int scratch[eight * 12500];
    fill(scratch, 1);
}

CASE(leak, 1, "Leak. A block of 24 bytes", "allocate(24)")
{
    void **list = allocate(sizeof *list);
    *list = allocate(24);
    release(list);
}

CASE(leak_at_end_of_file, 1, "Leak", "getline(")
{
    char *line = NULL;
    size_t room = 0;
    FILE *nothing = fopen("/dev/null", "r");
    if (nothing && getline(&line, &room, nothing) >= 0)
        free(line);
    if (nothing)
        fclose(nothing);
}

CASE(leak_of_a_string, 1, "Leak. A block of 2 bytes", "asprintf(")
{
    char *text;
    sink = asprintf(&text, "%d", eight);
}

CASE(kept_for_later, 0)
{
    static char **cache;
    if (cache)
        return;
    cache = allocate(sizeof *cache);
    *cache = (char *)allocate(10) + 5;
}

CASE(unset_is_copied, 0)
{
    long *old = allocate(2 * sizeof *old);
    long copy[2];
    old[0] = 1;
    for (int i = 0; i < 2; i++)
        copy[i] = old[i];
    sink = copy[0];
    release(old);
}

CASE(all_within_bounds, 0)
{
    char text[8], word[3];
    int *values = realloc(strdup("abc"), 5 * sizeof *values);
    if (values)
        fill(values, 5);
    free(values);
    for (int round = 1; round < 40; round++)
        fill(alloca((size_t)round * sizeof(int)), round);
    sink = snprintf(text, sizeof text, "%*d", 3 * eight, 1) + sscanf("abcdef", "%2s", word);
    sink += (long)strlen(strncat(strncpy(text, word, sizeof text), &"12345678"[eight - 8], 5));
}

static jmp_buf escape;

static void jump_from(int depth)
{
    int part[3];
    fill(part, 3);
    if (depth == 0)
        longjmp(escape, 1);
    if (depth > 0)
        jump_from(depth - 1);
}

static void use_large_frame(void)
{
    int part[1000];
    fill(part, 1000);
}

CASE(frames_after_a_jump, 0)
{
    if (setjmp(escape) == 0)
        jump_from(eight);
    use_large_frame();
}
