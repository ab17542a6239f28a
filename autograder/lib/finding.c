/* Comparing, rendering and packing a finding. */
#include "finding.h"

#include <stdlib.h>
#include <string.h>

enum {
    FOLD_WIDTH = 96 /* After the indent. */
};

void finding_add_site(struct finding *finding, const struct place *place)
{
    struct text name = {0};
    place_add_name(&name, place);
    if (place->line > 0 && !names_hold(&finding->sites, name.bytes))
        names_add(&finding->sites, "%s", name.bytes);
    text_free(&name);
}

bool finding_same_cause(const struct finding *one, const struct finding *other)
{
    bool same_sites = one->sites.count > 0 && one->sites.count == other->sites.count;
    for (size_t i = 0; i < one->sites.count; i++)
        same_sites &= names_hold(&other->sites, one->sites.items[i]);
    return one->kind == other->kind &&
           (same_sites || strcmp(text_string(&one->text), text_string(&other->text)) == 0);
}

/* A compiler's carets point into the line above, and a remedy is a command to be copied. An
 * indented line is part of a table, a picture or a quotation if a test wrote it, or if it has a gap
 * between columns. All those stay whole. */
static bool may_fold(enum finding_kind kind, const char *line)
{
    if (kind == FINDING_BUILD || kind == FINDING_NOT_RUN)
        return false;
    return *line != ' ' || (kind != FINDING_CHECK && !strstr(line, "   "));
}

void finding_render(struct text *text, const struct finding *finding, const char *indent)
{
    struct text folded = {0};
    for (const char *at = text_string(&finding->text); *at; at += *at == '\n') {
        char *line = text_format("%.*s\n", (int)strcspn(at, "\n"), at);
        text_add_folded(&folded, line, may_fold(finding->kind, line) ? FOLD_WIDTH : SIZE_MAX);
        at += strcspn(at, "\n");
        free(line);
    }
    text_add_lines(text, indent, text_string(&folded), SIZE_MAX);
    text_free(&folded);
}

/* The first line has the kind, then each site behind a tab. */
void finding_pack(struct text *packed, const struct finding *finding)
{
    text_printf(packed, "%d\t", finding->kind);
    names_join(packed, &finding->sites, "\t");
    text_printf(packed, "\n%s", text_string(&finding->text));
}

struct finding finding_unpack(const char *packed)
{
    char *rest;
    struct finding finding = {.kind = (enum finding_kind)strtol(packed, &rest, 10)};
    const size_t length = strcspn(rest, "\n");
    char *sites = text_format("%.*s", (int)length, rest);
    names_split(&finding.sites, sites, "\t");
    text_add(&finding.text, rest + length + (rest[length] == '\n'));
    free(sites);
    return finding;
}

void finding_free(struct finding *finding)
{
    names_free(&finding->sites);
    text_free(&finding->text);
    finding->kind = FINDING_NONE;
}
