/* Text files as editors save them. */
#ifndef LABKIT_ENCODING_H
#define LABKIT_ENCODING_H

/* A file's text as UTF-8 without a byte-order mark, for the caller to free. It may have been saved
 * as UTF-8, or as UTF-16 with a mark. Anything else ends the program, with the line: guessing an
 * encoding would change names without a word. */
char *encoding_read_file(const char *path);

#endif
