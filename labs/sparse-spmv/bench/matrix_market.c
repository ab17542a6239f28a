/* Reads a sparse matrix in the Matrix Market format. */
#include "matrix_market.h"

#include <ctype.h>
#include <errno.h>
#include <limits.h>
#include <math.h>
#include <stdarg.h>
#include <stdbool.h>
#include <stdlib.h>
#include <string.h>

enum {
    LONGEST_LINE = 1024, /* The format's own limit. Comments may go beyond it. */
    MAX_WORDS = 5,
    LARGEST_SIZE = INT_MAX - 1 /* row_ptr has one more element than there are rows. */
};

enum field {
    REAL,
    INTEGER,
    PATTERN
};

enum symmetry {
    GENERAL,
    SYMMETRIC,
    SKEW_SYMMETRIC
};

struct reader {
    FILE *file;
    const char *name;
    unsigned char block[4096];
    size_t filled;
    size_t used;

    long line;
    char text[LONGEST_LINE + 1];
    const char *words[MAX_WORDS];
    int word_count; /* Of the whole line, so it may be over MAX_WORDS. */

    enum field field;
    enum symmetry symmetry;
    long line_on_side[2]; /* The latest with an entry below the diagonal, and above it. */
    struct coo matrix;
    size_t capacity;
};

__attribute__((noreturn, format(printf, 2, 3))) static void refuse(const struct reader *reader,
                                                                   const char *format, ...)
{
    fprintf(stderr, "%s:%ld: ", reader->name, reader->line > 0 ? reader->line : 1);
    va_list arguments;
    va_start(arguments, format);
    vfprintf(stderr, format, arguments);
    va_end(arguments);
    fputc('\n', stderr);
    free(reader->matrix.entries);
    exit(1);
}

static int peek(struct reader *reader)
{
    if (reader->used == reader->filled) {
        reader->used = 0;
        reader->filled = fread(reader->block, 1, sizeof reader->block, reader->file);
        if (ferror(reader->file))
            refuse(reader, "cannot read it: %s", strerror(errno));
    }
    return reader->used < reader->filled ? reader->block[reader->used] : EOF;
}

/* Any line ending comes as '\n', and so does the end of the file. */
static int take(struct reader *reader)
{
    const int byte = peek(reader);
    if (byte == EOF)
        return '\n';
    reader->used++;
    if (byte == '\r' && peek(reader) == '\n')
        reader->used++;
    return byte == '\r' ? '\n' : byte;
}

static bool has_mark(const struct reader *reader, size_t offset, const char *mark)
{
    return offset + strlen(mark) <= reader->filled &&
           memcmp(reader->block + offset, mark, strlen(mark)) == 0;
}

/* Collections publish their matrices packed, so that is the likeliest thing to be wrong. */
static void check_is_text(struct reader *reader)
{
    static const struct {
        size_t offset;
        const char *mark;
        const char *cause;
    } kinds[] = {
        {0, "\x1f\x8b", "compressed with gzip. Unpack it first: gunzip, or tar -xf for a .tar.gz"},
        {0, "BZh", "compressed with bzip2. Unpack it first: bunzip2"},
        {1, "7zXZ", "compressed with xz. Unpack it first: unxz"},
        {0, "\x28\xb5\x2f\xfd", "compressed with zstd. Unpack it first: unzstd"},
        {0, "PK\x03\x04", "a zip archive. Unpack it first: unzip"},
        {0, "MATLAB", "a MATLAB file. Get the matrix as Matrix Market (.mtx)"},
        {0, "\xff\xfe", "UTF-16 text. Save it as ASCII or UTF-8"},
        {0, "\xfe\xff", "UTF-16 text. Save it as ASCII or UTF-8"}};
    if (peek(reader) == EOF)
        refuse(reader, "the file is empty");
    /* A comment may have the word too, but no zero byte. */
    if (has_mark(reader, 257, "ustar") && memchr(reader->block, 0, 257))
        refuse(reader, "this is a tar archive. Unpack it first: tar -xf");
    for (size_t i = 0; i < sizeof kinds / sizeof *kinds; i++)
        if (has_mark(reader, kinds[i].offset, kinds[i].mark))
            refuse(reader, "this is %s", kinds[i].cause);
    if (has_mark(reader, 0, "\xef\xbb\xbf"))
        reader->used = 3;
}

/* Reads a line into words, in lower case. */
static void read_line(struct reader *reader, bool drop_comment)
{
    reader->line++;
    size_t length = 0;
    bool in_comment = false;
    for (int byte = take(reader); byte != '\n'; byte = take(reader)) {
        if (byte == 0)
            refuse(reader, "a zero byte: this is binary, damaged or UTF-16, not plain text");
        in_comment |= drop_comment && byte == '%';
        if (in_comment)
            continue;
        if (!isprint(byte) && !isspace(byte))
            refuse(reader, "byte 0x%02x, in column %zu, is not printable ASCII", byte, length + 1);
        if (length == LONGEST_LINE)
            refuse(reader, "the line is longer than %d characters", LONGEST_LINE);
        reader->text[length++] = (char)tolower(byte);
    }
    reader->text[length] = '\0';

    reader->word_count = 0;
    char *rest = reader->text;
    for (const char *word; (word = strsep(&rest, " \t\f\v"));)
        if (*word && reader->word_count++ < MAX_WORDS)
            reader->words[reader->word_count - 1] = word;
}

/* Moves to the next line that has words. Returns false if there is none. */
static bool next_line(struct reader *reader, bool drop_comments)
{
    while (peek(reader) != EOF) {
        read_line(reader, drop_comments);
        if (reader->word_count > 0)
            return true;
    }
    return false;
}

static bool word_is(const struct reader *reader, int index, const char *text)
{
    return strcmp(reader->words[index], text) == 0;
}

static void read_banner(struct reader *reader)
{
    /* Some programs pass the banner through printf, which leaves one percent sign. */
    if (!next_line(reader, false) ||
        !(word_is(reader, 0, "%%matrixmarket") || word_is(reader, 0, "%matrixmarket")))
        refuse(reader, "this is not a Matrix Market file, which starts with %%%%MatrixMarket");
    if (reader->word_count != 5)
        refuse(reader,
               "expected a banner like \"%%%%MatrixMarket matrix coordinate real general\"");
    if (!word_is(reader, 1, "matrix"))
        refuse(reader, "the file holds a \"%s\", not a matrix", reader->words[1]);
    if (word_is(reader, 2, "array"))
        refuse(reader, "this is a dense array, perhaps a right-hand side. Give a coordinate file");
    if (!word_is(reader, 2, "coordinate"))
        refuse(reader, "the format is \"%s\"; expected coordinate", reader->words[2]);

    if (word_is(reader, 3, "complex"))
        refuse(reader, "the matrix is complex, and this lab multiplies real numbers");
    if (word_is(reader, 3, "integer"))
        reader->field = INTEGER;
    else if (word_is(reader, 3, "pattern"))
        reader->field = PATTERN;
    else if (!word_is(reader, 3, "real") && !word_is(reader, 3, "double"))
        refuse(reader, "the field is \"%s\"; expected real, integer or pattern", reader->words[3]);

    if (word_is(reader, 4, "symmetric") || word_is(reader, 4, "hermitian"))
        reader->symmetry = SYMMETRIC;
    else if (word_is(reader, 4, "skew-symmetric"))
        reader->symmetry = SKEW_SYMMETRIC;
    else if (!word_is(reader, 4, "general"))
        refuse(reader, "the symmetry is \"%s\"; expected general, symmetric or skew-symmetric",
               reader->words[4]);
    if (reader->field == PATTERN && reader->symmetry == SKEW_SYMMETRIC)
        refuse(reader, "a pattern has no signs, so it cannot be skew-symmetric");
}

static int whole_number(const struct reader *reader, int index, const char *what, int least,
                        int most)
{
    const char *word = reader->words[index];
    char *end;
    /* On overflow it gives its largest or smallest value, which is out of range too. */
    const long long number = strtoll(word, &end, 10);
    if (*end)
        refuse(reader, "the %s is \"%s\", which is not written as a whole number", what, word);
    if (number < least || number > most)
        refuse(reader, "the %s is %s, outside %d to %d%s", what, word, least, most,
               number == 0 ? ". Matrix Market counts from 1" : "");
    return (int)number;
}

/* Returns the number of entries that the file promises. */
static int read_sizes(struct reader *reader)
{
    if (!next_line(reader, true))
        refuse(reader, "the file ends before the line with its sizes");
    if (reader->word_count != 3)
        refuse(reader, "expected 3 numbers (rows, columns, entries), found %d", reader->word_count);
    struct coo *matrix = &reader->matrix;
    matrix->rows = whole_number(reader, 0, "number of rows", 0, LARGEST_SIZE);
    matrix->columns = whole_number(reader, 1, "number of columns", 0, LARGEST_SIZE);
    if (reader->symmetry != GENERAL && matrix->rows != matrix->columns)
        refuse(reader, "a matrix with a symmetry is square, but this is %d by %d", matrix->rows,
               matrix->columns);
    return whole_number(reader, 2, "number of entries", 0, LARGEST_SIZE);
}

/* Fortran may print a blank for an exponent's plus sign, which makes two words of one value. */
static bool exponent_is_apart(const struct reader *reader)
{
    return reader->field != PATTERN && reader->word_count == 4 &&
           strchr("ed", reader->words[2][strlen(reader->words[2]) - 1]);
}

static double read_value(const struct reader *reader)
{
    const char *word = reader->words[2];
    /* Fortran writes D or Q for E, and no letter before an exponent of three digits. */
    const size_t sign = *word == '+' || *word == '-';
    const size_t digits = sign + strspn(word + sign, "0123456789.");
    const char *exponent = word + digits;
    const bool has_letter = *exponent && strchr("edq", *exponent);
    const bool has_exponent = has_letter || (*exponent && strchr("+-", *exponent) &&
                                             memchr(word, '.', digits) && strlen(exponent) == 4);
    char spelled[LONGEST_LINE + 2];
    snprintf(spelled, sizeof spelled, "%.*s%s%s%s", (int)digits, word, has_exponent ? "e" : "",
             exponent + has_letter, exponent_is_apart(reader) ? reader->words[3] : "");

    char *end;
    const double value = strtod(spelled, &end);
    if (*end)
        refuse(reader, "the value \"%s\" is not a number like -1.5 or 2.5e3", word);
    if (!isfinite(value))
        refuse(reader, "the value \"%s\" is not a finite double, so no product could be checked",
               word);
    if (reader->field == INTEGER && value != trunc(value))
        refuse(reader, "the value is %s, but the banner says integer", word);
    return value;
}

/* The list grows as entries come, so a false promise in the sizes costs no memory. */
static void append(struct reader *reader, struct entry entry)
{
    struct coo *matrix = &reader->matrix;
    if (matrix->count == LARGEST_SIZE)
        refuse(reader, "with both triangles, the matrix has over %d entries", LARGEST_SIZE);
    if ((size_t)matrix->count == reader->capacity) {
        reader->capacity = 2 * reader->capacity + 64;
        struct entry *larger = reallocarray(matrix->entries, reader->capacity, sizeof *larger);
        if (!larger)
            refuse(reader, "out of memory after %d entries", matrix->count);
        matrix->entries = larger;
    }
    matrix->entries[matrix->count++] = entry;
}

static void add_mirror_image(struct reader *reader, struct entry entry)
{
    const bool skew = reader->symmetry == SKEW_SYMMETRIC;
    if (entry.row == entry.column) {
        if (skew && entry.value != 0)
            refuse(reader, "a skew-symmetric matrix has only zeros on its diagonal");
        return;
    }
    const bool above = entry.column > entry.row;
    if (reader->line_on_side[!above])
        refuse(reader,
               "this entry and that on line %ld lie on opposite sides of the diagonal. "
               "List one triangle, or make the banner say general",
               reader->line_on_side[!above]);
    reader->line_on_side[above] = reader->line;
    append(reader, (struct entry){entry.column, entry.row, skew ? -entry.value : entry.value});
}

static void read_entry(struct reader *reader)
{
    const bool pattern = reader->field == PATTERN;
    if (reader->word_count != (pattern ? 2 : 3) && !exponent_is_apart(reader))
        refuse(reader, "expected %s, found %d",
               pattern ? "2 numbers (row, column) in a pattern" : "3 numbers (row, column, value)",
               reader->word_count);
    const int row = whole_number(reader, 0, "row", 1, reader->matrix.rows);
    const int column = whole_number(reader, 1, "column", 1, reader->matrix.columns);
    const struct entry entry = {row - 1, column - 1, pattern ? 1 : read_value(reader)};
    append(reader, entry);
    if (reader->symmetry != GENERAL)
        add_mirror_image(reader, entry);
}

struct coo matrix_market_read(FILE *file, const char *name)
{
    struct reader reader = {.file = file, .name = name};
    check_is_text(&reader);
    read_banner(&reader);
    const int promised = read_sizes(&reader);
    const long size_line = reader.line;
    for (int i = 0; i < promised; i++) {
        if (!next_line(&reader, true))
            refuse(&reader, "too few entries: line %ld promises %d, and the file ends after %d",
                   size_line, promised, i);
        read_entry(&reader);
    }
    if (next_line(&reader, true))
        refuse(&reader, "too many entries: line %ld promises only %d", size_line, promised);
    return reader.matrix;
}
