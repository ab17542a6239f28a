/* Says where the threads of a test were, in the student's own lines. */
#include "stacks.h"

#include "support/places.h"

#include <stdlib.h>
#include <string.h>

enum {
    MOST_FRAMES = 64
};

/* An empty string if the stack never enters student code. */
static char *describe(const char *program, const char *stack)
{
    const size_t name_length = strcspn(stack, "\n");
    uintptr_t addresses[MOST_FRAMES];
    size_t count = 0;
    for (const char *at = stack + name_length; count < MOST_FRAMES; count++) {
        char *end;
        addresses[count] = strtoull(at, &end, 16);
        if (end == at)
            break;
        at = end;
    }

    /* The innermost line may be in a helper, so the outermost is named too. */
    struct place *places = places_find(program, addresses, count);
    const struct place *inner = NULL;
    const struct place *outer = NULL;
    for (size_t i = 0; i < count; i++) {
        if (place_is_students(&places[i])) {
            inner = inner ? inner : &places[i];
            outer = &places[i];
        }
    }
    struct text line = {0};
    if (inner) {
        text_printf(&line, "  %-11.*s at ", (int)name_length, stack);
        place_add_name(&line, inner);
        if (outer->line != inner->line) {
            text_add(&line, ", called from ");
            place_add_name(&line, outer);
        }
        text_add(&line, "   ");
        place_add_source(&line, inner, USUAL_SOURCE_LENGTH);
        text_add(&line, "\n");
    }
    places_free(places, count);
    return text_release(&line);
}

static int compare_lines(const void *left, const void *right)
{
    return strcmp(*(char *const *)left, *(char *const *)right);
}

bool stacks_describe(struct text *text, const char *program, char *const *stacks, size_t count)
{
    /* Threads answer in any order, and the same failure should read the same. */
    char **lines = resize_array(NULL, count, sizeof *lines);
    for (size_t i = 0; i < count; i++)
        lines[i] = describe(program, stacks[i]);
    qsort(lines, count, sizeof *lines, compare_lines);

    const size_t length_before = text->length;
    for (size_t i = 0; i < count; i++) {
        text_add(text, lines[i]);
        free(lines[i]);
    }
    free(lines);
    return text->length > length_before;
}
