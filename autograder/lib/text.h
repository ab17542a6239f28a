/* Growing strings, and making bytes from a stranger safe to show. Running out of memory ends the
 * program, so no caller checks for it. */
#ifndef LABKIT_TEXT_H
#define LABKIT_TEXT_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* Starts as {0}. Its owner ends it with text_free or text_release. */
struct text {
    char *bytes;
    size_t length;
    size_t room;
};

void text_add(struct text *text, const char *string);
void text_add_bytes(struct text *text, const char *bytes, size_t length);
void text_printf(struct text *text, const char *format, ...) __attribute__((format(printf, 2, 3)));

/* Adds bytes as valid UTF-8 with no control character but tab and newline. Others become \xNN. */
void text_add_printable(struct text *text, const char *bytes, size_t length);

/* Adds them so as a string of JSON, with its quotes. */
void text_add_json(struct text *text, const char *bytes, size_t length);

/* Adds the first `most` lines of string, each behind prefix, and says how many were left out. */
void text_add_lines(struct text *text, const char *prefix, const char *string, size_t most);

/* Breaks lines of over `width` columns at a space. What hangs over from an indented line is
 * indented further. */
void text_add_folded(struct text *text, const char *words, size_t width);

/* Adds word as a person would have to type it for a shell. */
void text_add_shell_word(struct text *text, const char *word);

/* Adds what is left to read from a descriptor, or a whole file. On failure errno says why. */
bool text_add_stream(struct text *text, int descriptor);
bool text_add_file(struct text *text, const char *path);

/* The string so far, never NULL. It is valid until the text next changes. */
const char *text_string(const struct text *text);

/* Hands the string to the caller, to free, and leaves the text empty. */
char *text_release(struct text *text);
void text_free(struct text *text);

/* A new string, for the caller to free. */
char *text_format(const char *format, ...) __attribute__((format(printf, 1, 2)));

bool text_starts_with(const char *string, const char *start);
bool text_ends_with(const char *string, const char *end);

/* The length of the C comment that starts there, without a newline that ends it; or 0. */
size_t text_comment_length(const char *start);

/* The ending of a noun that follows that count. */
static inline const char *text_plural(uint64_t count)
{
    return count == 1 ? "" : "s";
}

/* Reads a whole decimal number from least to most, with nothing before or after it. */
bool text_to_number(const char *string, long least, long most, long *number);

/* Gives an array room for count elements, as realloc does. */
void *resize_array(void *array, size_t count, size_t element_size);

/* Gives an array of `count` elements room for one more. The room doubles, so the array must never
 * have been resized otherwise. */
static inline void *array_grow(void *array, size_t count, size_t size)
{
    return (count & (count - 1)) == 0 ? resize_array(array, 2 * count + 1, size) : array;
}

#endif
