/* Looking up the lines of many addresses at one go. */
#include "sites.h"

#include <stdlib.h>
#include <string.h>

static size_t index_of(const struct sites *sites, uintptr_t address)
{
    size_t index = 0;
    while (index < sites->count && sites->addresses[index] != address)
        index++;
    return index;
}

static void add_address(struct sites *sites, uintptr_t address)
{
    if (address == 0 || index_of(sites, address) < sites->count)
        return;
    sites->addresses = resize_array(sites->addresses, sites->count + 1, sizeof address);
    sites->addresses[sites->count++] = address;
}

void sites_add(struct sites *sites, struct site site)
{
    add_address(sites, site.address);
    add_address(sites, site.caller);
}

void sites_look_up(struct sites *sites)
{
    const char *program = sites->subject.program;
    sites->places = program ? places_find(program, sites->addresses, sites->count)
                            : places_find_own(sites->addresses, sites->count);
}

static const struct place *known_place(const struct sites *sites, uintptr_t address)
{
    const size_t index = index_of(sites, address);
    return index < sites->count && sites->places[index].line > 0 ? &sites->places[index] : NULL;
}

const struct place *sites_checked(const struct sites *sites, uintptr_t address)
{
    const struct place *place = known_place(sites, address);
    return place && place_is_checked(place, sites->subject.is_program) ? place : NULL;
}

const struct place *sites_named(const struct sites *sites, uintptr_t address)
{
    return (sites->subject.names_any_line ? known_place : sites_checked)(sites, address);
}

void sites_add_name(struct text *text, const struct sites *sites, struct site site)
{
    const struct place *place = sites_named(sites, site.address);
    const struct place *caller = sites_named(sites, site.caller);
    if (!place) {
        const bool hides_test = !sites->subject.is_program && !sites->subject.names_any_line;
        text_add(text, hides_test ? "a line of the test" : "an unknown line");
        return;
    }
    place_add_name(text, place);
    if (caller && strcmp(caller->path, place->path) == 0) {
        text_printf(text, " (from %d)", caller->line);
    } else if (caller && !sites->subject.is_program) {
        text_add(text, " (from ");
        place_add_name(text, caller);
        text_add(text, ")");
    }
}

void sites_free(struct sites *sites)
{
    places_free(sites->places, sites->count);
    free(sites->addresses);
}
