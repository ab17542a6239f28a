/* Says where the threads of a test were, in the student's own lines. */
#include "stacks.h"

#include "lib/places.h"

#include <stdlib.h>
#include <string.h>

enum {
    MAX_FRAMES = 64
};

static void describe(struct finding *finding, struct names *lines, const char *program,
                     const char *stack)
{
    const size_t name_length = strcspn(stack, "\n");
    uintptr_t addresses[MAX_FRAMES];
    size_t count = 0;
    for (const char *at = stack + name_length; count < MAX_FRAMES; count++) {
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
        names_add(lines, "%s\n", line.bytes);
        finding_add_site(finding, inner);
        finding_add_site(finding, outer);
    }
    places_free(places, count);
    text_free(&line);
}

bool stacks_describe(struct finding *finding, const char *program, char *const *stacks,
                     size_t count)
{
    struct names lines = {0};
    for (size_t i = 0; i < count; i++)
        describe(finding, &lines, program, stacks[i]);
    /* Threads answer in any order, and the same failure should read the same. */
    names_sort(&lines);
    names_join(&finding->text, &lines, "");
    const bool placed = lines.count > 0;
    names_free(&lines);
    return placed;
}
