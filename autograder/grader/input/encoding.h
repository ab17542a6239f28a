/* Text files as editors save them. */
#ifndef LABKIT_ENCODING_H
#define LABKIT_ENCODING_H

#include "grader/base/io.h"

/* A file's text as UTF-8 without a byte-order mark, for the caller to free. It may have been saved
 * as UTF-8, or as UTF-16 with a mark. Anything else ends the program, with the line: guessing an
 * encoding would change names without a word. */
char *encoding_read_file(const char *path);

/* Adds source code as UTF-8 with plain line ends, line for line. What is neither UTF-8 nor UTF-16
 * is taken for Latin-1, which can change only comments and strings. Returns what it was converted
 * from, or NULL if there was no need. */
const char *encoding_add_source(struct text *clean, const struct text *raw);

/* A name from a zip as UTF-8, to free. One that is not UTF-8 already is in code page 437, as the
 * format has it. */
char *encoding_zip_name(const char *raw);

/* Turns each no-break space into a plain one. Pasted text brings them, and so do newer clocks. */
void encoding_plain_spaces(char *text);

/* A heading or a setting's name in lower case, with only its letters and digits. To free. */
char *encoding_fold(const char *words);

/* Whether the two are the same once folded, and not empty; and whether the first holds the second.
 */
bool encoding_same_words(const char *left, const char *right);
bool encoding_has_words(const char *whole, const char *part);

#endif
