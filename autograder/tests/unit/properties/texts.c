/* CSV files and sources are written here in the ways that people save them, and must read back. */
#include "properties.h"

#include "grader/input/csv_file.h"
#include "grader/input/encoding.h"

#include <uchar.h>

enum {
    COLUMNS = 3,
    ROWS = 5,
    SOURCE_LENGTH = 40
};

static const char *const line_ends[] = {"\n", "\r\n", "\r"};

static bool is_header(const struct csv_row *row)
{
    return csv_column(row, "first") == 0;
}

/* Returns how many lines it adds. */
static int write_cell(struct text *file, const char *cell, char separator, const char *line_end)
{
    const bool quoted = strchr(cell, separator) || strpbrk(cell, "\"\n") || below(4) == 0;
    int lines = 0;
    text_add(file, quoted ? "\"" : "");
    for (const char *at = cell; *at; at++) {
        lines += *at == '\n';
        if (*at == '\n' || *at == '"')
            text_add(file, *at == '"' ? "\"\"" : line_end);
        else
            text_add_bytes(file, at, 1);
    }
    text_add(file, quoted ? "\"" : "");
    return lines;
}

static char *any_cell(bool may_be_empty)
{
    static const char *const starts[] = {"a", "007", "é", ",", ";", "\"", "-", "@", "+"};
    static const char *const pieces[] = {"b",   "1",   " c", ",", ";", "\"",
                                         "\nd", "\te", "語", "'", "="};
    char *rest = jumble(pieces, COUNT(pieces), 0, 4);
    char *cell = may_be_empty && below(4) == 0 ? text_format("%s", "")
                                               : text_format("%s%s", ONE_OF(starts), rest);
    free(rest);
    return cell;
}

void csv_saved(void)
{
    const char separator = ",;\t"[below(3)];
    const char *line_end = ONE_OF(line_ends);
    const bool by_labkit = separator == ',' && below(2);
    struct text file = {0};
    text_printf(&file, "%sFirst%s F-irst%csecond%cthird%s", below(2) ? "\xef\xbb\xbf" : "",
                line_end, separator, separator, line_end);
    struct names cells = {0};
    int lines[ROWS];
    for (int row = 0, line = 3; row < ROWS; row++, line++) {
        for (; below(4) == 0; line++)
            text_printf(&file, "%c%s", below(2) ? separator : ' ', line_end);
        lines[row] = line;
        for (int column = 0; column < COLUMNS; column++) {
            char *cell = any_cell(column != 1);
            names_add(&cells, "%s", cell);
            struct text unused = {0};
            line += write_cell(by_labkit ? &unused : &file, cell, separator, line_end);
            if (by_labkit)
                csv_add_escaped(&file, cell);
            text_add_bytes(&file, &separator, column < COLUMNS - 1);
            text_free(&unused);
            free(cell);
        }
        text_add(&file, row < ROWS - 1 || below(2) ? line_end : "");
    }
    save("table.csv", &file);

    struct csv_file csv = csv_file_read("table.csv", is_header, "first");
    EXPECT(csv.separator == separator && csv.header == &csv.rows[1] && csv.count == 2 + ROWS, "%s",
           file.bytes);
    for (int i = 0; i < ROWS * COLUMNS; i++) {
        const struct csv_row *row = &csv.rows[2 + i / COLUMNS];
        EXPECT(strcmp(csv_cell(row, i % COLUMNS), cells.items[i]) == 0, "cell %d of %s", i,
               file.bytes);
        EXPECT(row->line == lines[i / COLUMNS], "cell %d of %s", i, file.bytes);
    }
    csv_file_free(&csv);
    names_free(&cells);
    text_free(&file);
}

enum form {
    UTF_8,
    LATIN_1,
    LITTLE_ENDIAN_16,
    BIG_ENDIAN_16,
    FORMS
};

static void add_unit(struct text *text, char32_t unit, enum form form)
{
    const char bytes[] = {(char)(unit >> 8), (char)unit, (char)(unit >> 8)};
    text_add_bytes(text, bytes + (form != BIG_ENDIAN_16), form == LATIN_1 ? 1 : 2);
}

static void add_character(struct text *text, char32_t code, const char *in_utf_8, enum form form)
{
    if (form == UTF_8) {
        text_add(text, in_utf_8);
    } else if (code > 0xffff) {
        add_unit(text, 0xd800 + ((code - 0x10000) >> 10), form);
        add_unit(text, 0xdc00 + (code & 0x3ff), form);
    } else {
        add_unit(text, code, form);
    }
}

void sources_encoded(void)
{
    static const char32_t codes[] = U"/x \\\néü語😀";
    static const char *const spellings[] = {"/", "x", " ", "\\", "\n", "é", "ü", "語", "😀"};
    const enum form form = (enum form)below(FORMS);
    const char *line_end = ONE_OF(line_ends);
    struct text raw = {0};
    struct text expected = {0};
    if (form != LATIN_1 && below(2))
        add_character(&raw, 0xfeff, "\xef\xbb\xbf", form);
    for (int i = 0, length = 1 + below(SOURCE_LENGTH); i < length; i++) {
        const int choice = i == 0 ? 0 : below(COUNT(spellings) - (form == LATIN_1 ? 2 : 0));
        text_add(&expected, spellings[choice]);
        if (codes[choice] != '\n')
            add_character(&raw, codes[choice], spellings[choice], form);
        for (const char *at = line_end; codes[choice] == '\n' && *at; at++)
            add_character(&raw, (unsigned char)*at, (char[]){*at, '\0'}, form);
    }
    struct text clean = {0};
    const bool converted = encoding_add_source(&clean, &raw);
    EXPECT(clean.length == expected.length &&
               strcmp(text_string(&clean), text_string(&expected)) == 0,
           "form %d of %s", form, expected.bytes);
    EXPECT(converted ==
               (raw.length != clean.length || strcmp(text_string(&raw), text_string(&clean)) != 0),
           "form %d of %s", form, expected.bytes);
    text_free(&clean);
    text_free(&expected);
    text_free(&raw);
}
