/* A Markdown page as one HTML file that needs nothing else and prints well. */
#ifndef LABKIT_MARKDOWN_H
#define LABKIT_MARKDOWN_H

#include "grader/base/kit.h"

struct markdown_source {
    const struct kit *kit;
    const char *folder;          /* From the kit's root. Pictures are named from here. */
    const struct names *shipped; /* The paths of the pictures and headers that may be shown. */
    const char *markdown;
};

/* Adds the page, with `banner` above its title and the folder's headers at its end. A picture that
 * does not ship ends the program. */
void markdown_add_html(struct text *page, const struct markdown_source *source, const char *banner);

/* The words of the first heading, or else `otherwise`, for the caller to free. */
char *markdown_title(const char *markdown, const char *otherwise);

/* Adds words so that Markdown takes none of them for markup. */
void markdown_add_words(struct text *markdown, const char *words);

#endif
