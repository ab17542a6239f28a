/* From addresses in a program to lines of the student's files. */
#include "places.h"

#include "names.h"
#include "subprocess.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

struct place place_parse(const char *string, size_t length)
{
    const char *colon = memrchr(string, ':', length);
    const int line = colon ? (int)strtol(colon + 1, NULL, 10) : 0;
    return (struct place){text_format("%.*s", line > 0 ? (int)(colon - string) : 0, string), line};
}

static const char *after_line(const char *line)
{
    line += strcspn(line, "\n");
    return line + (*line == '\n');
}

static bool is_in_header_folder(const char *path)
{
    return text_starts_with(path, "/usr/") ? strstr(path, "/include/") != NULL
                                           : strstr(path, "/checkers/cuda/include/") != NULL;
}

/* addr2line gives an address, its place, then each place from which that was inlined. Code from a
 * library's header counts as its caller's. */
static struct place read_place(const char **line)
{
    *line = after_line(*line);
    struct place place = place_parse(*line, strcspn(*line, "\n"));
    for (*line = after_line(*line); **line && !text_starts_with(*line, "0x");
         *line = after_line(*line)) {
        if (is_in_header_folder(place.path)) {
            free(place.path);
            place = place_parse(*line, strcspn(*line, "\n"));
        }
    }
    return place;
}

struct place *places_find(const char *program, const uintptr_t *addresses, size_t count)
{
    struct names command = {0};
    names_split(&command, "addr2line -ai", " ");
    names_add(&command, "--exe=%s", program);
    for (size_t i = 0; i < count; i++)
        names_add(&command, "%" PRIxPTR, addresses[i]);
    struct text output = {0};
    if (count > 0)
        subprocess_run(command.items, &output, NULL);
    names_free(&command);

    struct place *places = resize_array(NULL, count, sizeof *places);
    const char *line = text_string(&output);
    for (size_t i = 0; i < count; i++)
        places[i] = read_place(&line);
    text_free(&output);
    return places;
}

struct place *places_find_own(const uintptr_t *addresses, size_t count)
{
    char *program = text_format("/proc/%d/exe", getpid());
    struct place *places = places_find(program, addresses, count);
    free(program);
    return places;
}

void places_free(struct place *places, size_t count)
{
    for (size_t i = 0; i < count; i++)
        free(places[i].path);
    free(places);
}

static const char *file_name(const struct place *place)
{
    const char *slash = strrchr(place->path, '/');
    return slash ? slash + 1 : place->path;
}

bool place_is_students(const struct place *place)
{
    static const char folder[] = "/student/";
    const char *name = file_name(place);
    return (size_t)(name - place->path) >= strlen(folder) &&
           text_starts_with(name - strlen(folder), folder);
}

/* program.mk builds the kit through a link called labkit-source. */
bool place_is_checked(const struct place *place, bool is_program)
{
    if (!is_program)
        return place_is_students(place);
    return place->line > 0 && !strstr(place->path, "/labkit-source/") &&
           !is_in_header_folder(place->path);
}

void place_add_name(struct text *text, const struct place *place)
{
    if (place->line > 0)
        text_printf(text, "%s:%d", file_name(place), place->line);
    else
        text_add(text, "an unknown line");
}

void place_add_source(struct text *text, const struct place *place, size_t most)
{
    struct text file = {0};
    text_add_file(&file, place->path);
    const char *line = text_string(&file);
    for (int number = 1; number < place->line && *line; number++) {
        line += strcspn(line, "\n");
        line += *line == '\n';
    }
    line += strspn(line, " \t");
    size_t length = strcspn(line, "\r\n");
    for (size_t at = 1; at < length; at++)
        if (text_starts_with(line + at, " /*") || text_starts_with(line + at, " //"))
            length = at;
    while (length > 0 && line[length - 1] == ' ')
        length--;
    text_add_printable(text, line, length > most ? most : length);
    text_add(text, length > most ? "..." : "");
    text_free(&file);
}

void place_add_line(struct text *text, const struct place *place)
{
    place_add_name(text, place);
    text_add(text, "   ");
    place_add_source(text, place, USUAL_SOURCE_LENGTH);
    text_add(text, "\n");
}
