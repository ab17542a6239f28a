/* Reads a bipartite graph in KONECT's format. */
#include "konect.h"

#include <errno.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

static const char BLANKS[] = " \t";
static const char DIGITS[] = "0123456789";

__attribute__((format(printf, 2, 3))) static bool refuse(struct konect *graph, const char *format,
                                                         ...)
{
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(graph->cause, sizeof graph->cause, format, arguments);
    va_end(arguments);
    return false;
}

static bool starts_with(const char *text, const char *start)
{
    return strncmp(text, start, strlen(start)) == 0;
}

static bool read_line(FILE *file, struct konect *graph, char text[KONECT_MAX_LINE + 1])
{
    graph->line++;
    size_t length = 0;
    int byte = getc(file);
    for (; byte != EOF && byte != '\n' && byte != '\r' && length < KONECT_MAX_LINE;
         byte = getc(file))
        text[length++] = (char)byte;
    text[length] = '\0';
    if (byte == '\r') {
        const int next = getc(file);
        if (next != '\n')
            ungetc(next, file);
    }

    if (ferror(file))
        return refuse(graph, "cannot read it: %s", strerror(errno));
    if (graph->line == 1 && (starts_with(text, "BZh") || starts_with(text, "\x1f\x8b")))
        return refuse(graph, "this is compressed. Unpack it (tar -xf), and give the file out.NAME");
    if (strlen(text) < length)
        return refuse(graph, "a zero byte: this is an archive, binary or UTF-16, not plain text");
    if (byte != EOF && byte != '\n' && byte != '\r')
        return refuse(graph, "the line is longer than %d bytes", KONECT_MAX_LINE);
    return true;
}

/* Only the comments before the first edge mean anything. */
static bool read_heading(struct konect *graph, const char *text)
{
    char kind[32] = "";
    char weights[32] = "";
    char more[32] = "";
    const int words = sscanf(text, "%% %31s %31s %31s", kind, weights, more);
    if (strcmp(kind, "%MatrixMarket") == 0)
        return refuse(graph, "this is a Matrix Market file, not an edge list");
    if (strcmp(kind, "sym") == 0 || strcmp(kind, "asym") == 0)
        return refuse(graph, "the graph is \"%s\", with one set of vertices. Give a \"bip\" one",
                      kind);
    if (strcmp(kind, "bip") == 0 && strcmp(weights, "dynamic") == 0)
        return refuse(graph, "the graph is \"dynamic\", so some of its lines remove edges");
    if (graph->line == 2 && words == 3 && strspn(kind, DIGITS) == strlen(kind))
        graph->promised = strtol(kind, NULL, 10);
    return true;
}

/* Moves *text past the number. */
static bool read_vertex(struct konect *graph, const char **text, const char *side, int *vertex)
{
    const char *word = *text + strspn(*text, BLANKS);
    const size_t length = strcspn(word, BLANKS);
    const int shown = length < 40 ? (int)length : 40;
    *text = word + length;
    if (length == 0)
        return refuse(graph, "the %s vertex is missing. An edge has two numbers", side);
    for (size_t i = 0; i < length; i++)
        if (word[i] < '!' || word[i] > '~')
            return refuse(graph, "the %s vertex has the byte 0x%02x, which is not printable ASCII",
                          side, (unsigned char)word[i]);
    if (strspn(word, DIGITS) < length)
        return refuse(graph,
                      "the %s vertex is \"%.*s\". Write digits only, with tabs or spaces between "
                      "columns, and %% before a comment",
                      side, shown, word);
    /* On overflow it gives its largest value, which is out of range too. */
    const long number = strtol(word, NULL, 10);
    if (number > KONECT_MAX_VERTEX)
        return refuse(graph, "the %s vertex is %.*s, and the limit is %d", side, shown, word,
                      KONECT_MAX_VERTEX);
    *vertex = (int)number;
    return true;
}

static bool read_edge(struct konect *graph, const char *text)
{
    if (graph->count == KONECT_MAX_EDGES)
        return refuse(graph, "there are more than %d edges", KONECT_MAX_EDGES);
    /* The array is full whenever the count is 0 or a power of two. */
    if ((graph->count & (graph->count - 1)) == 0) {
        int(*larger)[2] = realloc(graph->edges, (2 * (size_t)graph->count + 1) * sizeof *larger);
        if (!larger)
            return refuse(graph, "out of memory after %d edges", graph->count);
        graph->edges = larger;
    }
    int *edge = graph->edges[graph->count];
    if (!read_vertex(graph, &text, "left", &edge[0]) ||
        !read_vertex(graph, &text, "right", &edge[1]))
        return false;
    graph->count++;
    return true;
}

bool konect_read(FILE *file, struct konect *graph)
{
    *graph = (struct konect){.promised = -1};
    char line[KONECT_MAX_LINE + 1];
    while (!feof(file)) {
        if (!read_line(file, graph, line))
            return false;
        const char *text = graph->line == 1 && starts_with(line, "\xef\xbb\xbf") ? line + 3 : line;
        text += strspn(text, BLANKS);
        if (*text == '%' && graph->count == 0 && !read_heading(graph, text))
            return false;
        if (*text != '\0' && *text != '%' && *text != '#' && !read_edge(graph, text))
            return false;
    }
    return graph->count > 0 || refuse(graph, "the file ends without any edge");
}
