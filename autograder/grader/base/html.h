/* What all pages share. A page runs no script but one that its policy names, and any text that is
 * not our own goes through html_add or html_add_address. */
#ifndef LABKIT_HTML_H
#define LABKIT_HTML_H

#include "alloc.h"

enum audience {
    FOR_STAFF,
    FOR_STUDENT
};

/* Tells a page of ours from a file that someone has put beside it. */
bool html_is_ours(const char *page);

/* For `allowed` below. */
#define HTML_IMAGES "; img-src 'self' file:"

/* That policy, and this one script too. The caller frees it. */
char *html_allow_script(const char *allowed, const struct text *script);

/* Starts any page. It can load only what `allowed` adds to its security policy. */
void html_add_head(struct text *page, const char *title, const char *allowed);

/* Starts a report, with its style and its title. */
void html_start(struct text *page, enum audience audience, const char *title, const char *allowed);

/* Adds any bytes as text, between two pieces of markup. */
void html_add(struct text *page, const char *before, const char *text, const char *after);

/* The same for a relative path, as the value of an attribute. */
void html_add_address(struct text *page, const char *before, const char *path, const char *after);

/* Adds a label of ours and the first lines of the text as they are, unless there are none. */
void html_add_block(struct text *page, const char *label, const char *text, size_t max_lines);

void html_add_bar(struct text *page, long part, long whole);

#endif
