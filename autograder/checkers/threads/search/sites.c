/* The lines of all the sites in a record. */
#include "sites.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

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
    sites->places = places_find_own(sites->addresses, sites->count);
}

const struct place *sites_place(const struct sites *sites, uintptr_t address)
{
    const size_t index = index_of(sites, address);
    if (index == sites->count)
        return NULL;
    const struct place *place = &sites->places[index];
    /* program.mk builds the checker itself through a link of this name. */
    const bool in_program = place->line > 0 && !strstr(place->path, "/labkit-source/");
    return (sites->is_program ? in_program : place_is_students(place)) ? place : NULL;
}

const struct place *sites_outside_caller(const struct sites *sites, struct site site)
{
    const struct place *place = sites_place(sites, site.address);
    const struct place *caller = sites_place(sites, site.caller);
    return !sites->is_program && place && caller && strcmp(caller->path, place->path) != 0 ? caller
                                                                                           : NULL;
}

void sites_add_name(struct text *text, const struct sites *sites, struct site site)
{
    const struct place *place = sites_place(sites, site.address);
    const struct place *caller = sites_place(sites, site.caller);
    if (!place) {
        text_add(text, sites->is_program ? "an unknown line" : "a line of the test");
        return;
    }
    place_add_name(text, place);
    if (caller && strcmp(caller->path, place->path) == 0) {
        text_printf(text, " (from %d)", caller->line);
    } else if (caller && !sites->is_program) {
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
