/* Turns Markdown into HTML, with cmark-gfm. */
#include "markdown.h"

#include "grader/base/html.h"
#include "lib/pattern.h"

#include <cmark-gfm-core-extensions.h>
#include <cmark-gfm.h>
#include <err.h>
#include <nettle/base64.h>
#include <string.h>

/* On paper, a line of 100 columns of code fits across A4 and US Letter. */
static const char style[] =
    "@page{margin:16mm 18mm}\n"
    "body{font:16px/1.5 system-ui,sans-serif;max-width:52rem;margin:2rem auto;padding:0 1rem;"
    "color:#111;background:#fff}\n"
    "header{color:#555;border-bottom:1px solid #bbb;padding-bottom:.3em}\n"
    "h1{font-size:1.7em;line-height:1.2;margin:.6em 0}h2{font-size:1.2em;margin:1.4em 0 .4em}\n"
    "h1,h2,h3{break-after:avoid}p,ul,ol{margin:.6em 0;orphans:2;widows:2}\n"
    "code{font:.88em/1.35 ui-monospace,'DejaVu Sans Mono',Menlo,Consolas,monospace}\n"
    "pre{background:#f5f5f5;border-left:3px solid #bbb;padding:.5em .7em;margin:.6em 0;"
    "overflow-x:auto;line-height:1.2}pre code{font-size:.82em}\n"
    "table{border-collapse:collapse;margin:.7em 0}\n"
    "th,td{padding:.2em 1em .2em 0;border-bottom:1px solid #ccc;vertical-align:baseline}\n"
    "th:not([align]){text-align:left}td:first-child code{white-space:nowrap}\n"
    "img{display:block;max-width:100%;max-height:26em}pre,tr,img{break-inside:avoid}\n"
    "section pre{break-inside:auto}h3{margin:1.2em 0 .3em}\n"
    "@media "
    "print{section{break-before:page}body{font-size:10pt;line-height:1.35;max-width:none;margin:0;"
    "padding:0}"
    "pre{white-space:pre-wrap}pre code{font-size:7.8pt}img{max-height:7cm}"
    "a{color:inherit;text-decoration:none}}\n";

static cmark_parser *open_parser(void)
{
    cmark_gfm_core_extensions_ensure_registered();
    cmark_parser *parser = cmark_parser_new(CMARK_OPT_VALIDATE_UTF8);
    cmark_parser_attach_syntax_extension(parser, cmark_find_syntax_extension("table"));
    return parser;
}

static cmark_node *parse(cmark_parser *parser, const char *markdown)
{
    cmark_parser_feed(parser, markdown, strlen(markdown));
    return cmark_parser_finish(parser);
}

static const char *picture_type(const char *path)
{
    static const char *const types[][2] = {
        {".svg", "svg+xml"}, {".png", "png"}, {".jpg", "jpeg"}, {".jpeg", "jpeg"}};
    for (size_t i = 0; i < sizeof types / sizeof *types; i++)
        if (text_ends_with(path, types[i][0]))
            return types[i][1];
    return NULL;
}

static void embed_picture(cmark_node *node, const struct markdown_source *source)
{
    const char *address = cmark_node_get_url(node);
    AUTO_FREE char *path = text_format(
        "%s/%s", source->folder, address + (text_starts_with(address, "./") ? strlen("./") : 0));
    if (!names_hold(source->shipped, path) || !picture_type(path))
        errx(2,
             "a page in %s shows the picture %s, but only a lab's text can show one, and it must "
             "be an SVG, PNG or JPEG file that the lab ships: see ALSO_SHIPS in labs/README.md",
             source->folder, address);
    AUTO_TEXT bytes = {0};
    kit_read_shipped(&bytes, source->kit, path);
    const size_t length = BASE64_ENCODE_RAW_LENGTH(bytes.length);
    AUTO_FREE char *encoded = resize_array(NULL, length + 1, 1);
    base64_encode_raw(encoded, bytes.length, (const uint8_t *)text_string(&bytes));
    encoded[length] = '\0';
    AUTO_FREE char *embedded = text_format("data:image/%s;base64,%s", picture_type(path), encoded);
    cmark_node_set_url(node, embedded);
}

/* Whether a header of that name ships from the page's own folder. */
static bool is_header(const struct markdown_source *source, const char *name)
{
    AUTO_FREE char *path = text_format("%s/%s", source->folder, name);
    return !strchr(name, '/') && pattern_lists("*.h *.hpp *.cuh", name) &&
           names_hold(source->shipped, path);
}

static void link_to_header(cmark_node *link, const char *name, struct names *headers)
{
    if (!names_hold(headers, name))
        names_add(headers, "%s", name);
    AUTO_FREE char *address = text_format("#%s", name);
    cmark_node_set_url(link, address);
}

static bool is_in_link(cmark_node *node)
{
    while (node && cmark_node_get_type(node) != CMARK_NODE_LINK)
        node = cmark_node_parent(node);
    return node != NULL;
}

static void link_code(cmark_node *code, const struct markdown_source *source, struct names *headers)
{
    if (!is_header(source, cmark_node_get_literal(code)) || is_in_link(code))
        return;
    cmark_node *link = cmark_node_new(CMARK_NODE_LINK);
    link_to_header(link, cmark_node_get_literal(code), headers);
    cmark_node_replace(code, link);
    cmark_node_append_child(link, code);
}

static void adapt_link(cmark_node *node, const struct markdown_source *source,
                       struct names *headers)
{
    const char *address = cmark_node_get_url(node);
    if (is_header(source, address)) {
        link_to_header(node, address, headers);
        return;
    }
    if (!text_ends_with(address, "README.md") || strchr(address, ':'))
        return;
    AUTO_FREE char *page = text_format("%.*shtml", (int)(strlen(address) - strlen("md")), address);
    cmark_node_set_url(node, page);
}

/* What looks like a tag, as <stdio.h> nearly does, is shown as it was typed. */
static void show_as_typed(cmark_node *node, cmark_node_type type)
{
    cmark_node *shown = cmark_node_new(type);
    cmark_node_set_literal(shown, cmark_node_get_literal(node));
    cmark_node_replace(node, shown);
    cmark_node_free(node);
}

/* Adds the headers that the text names to `headers`, in its order. */
static void adapt(cmark_node *document, const struct markdown_source *source, struct names *headers)
{
    cmark_iter *walk = cmark_iter_new(document);
    for (cmark_event_type event; (event = cmark_iter_next(walk)) != CMARK_EVENT_DONE;) {
        cmark_node *node = cmark_iter_get_node(walk);
        const cmark_node_type type = cmark_node_get_type(node);
        if (type == CMARK_NODE_HTML_INLINE)
            show_as_typed(node, CMARK_NODE_TEXT);
        else if (type == CMARK_NODE_HTML_BLOCK)
            show_as_typed(node, CMARK_NODE_CODE_BLOCK);
        else if (type == CMARK_NODE_IMAGE && event == CMARK_EVENT_EXIT)
            embed_picture(node, source);
        else if (type == CMARK_NODE_LINK && event == CMARK_EVENT_EXIT)
            adapt_link(node, source, headers);
        else if (type == CMARK_NODE_CODE)
            link_code(node, source, headers);
    }
    cmark_iter_free(walk);
}

/* Those that the text does not name come last. */
static void add_headers(struct text *page, const struct markdown_source *source,
                        struct names *headers)
{
    for (size_t i = 0; i < source->shipped->count; i++) {
        const char *name = basename(source->shipped->items[i]);
        if (is_header(source, name) && !names_hold(headers, name))
            names_add(headers, "%s", name);
    }
    if (headers->count == 0)
        return;
    text_add(
        page,
        "<section><h2 id=headers>The headers</h2>\n"
        "<p>Their comments say what each function must do. The tests check those rules.</p>\n");
    for (size_t i = 0; i < headers->count; i++) {
        AUTO_FREE char *path = text_format("%s/%s", source->folder, headers->items[i]);
        AUTO_TEXT contents = {0};
        kit_read_shipped(&contents, source->kit, path);
        html_add(page, "<h3 id=\"", headers->items[i], "\">");
        html_add(page, "<code>", headers->items[i], "</code></h3>\n");
        text_add(page, "<pre><code>");
        AUTO_NAMES pieces = {0};
        names_split(&pieces, text_string(&contents), "\r"); /* It may have been saved on Windows. */
        for (size_t j = 0; j < pieces.count; j++)
            html_add(page, "", pieces.items[j], "");
        text_add(page, "</code></pre>\n");
    }
    text_add(page, "</section>\n");
}

void markdown_add_html(struct text *page, const struct markdown_source *source, const char *banner)
{
    cmark_parser *parser = open_parser();
    cmark_node *document = parse(parser, source->markdown);
    AUTO_NAMES headers = {0};
    adapt(document, source, &headers);
    /* No raw HTML is left. The safe mode would drop SVG pictures too. */
    AUTO_FREE char *body =
        cmark_render_html(document, CMARK_OPT_UNSAFE, cmark_parser_get_syntax_extensions(parser));
    AUTO_FREE char *title = markdown_title(source->markdown, banner);
    html_add_head(page, title, "; img-src data:");
    text_printf(page, "<style>\n%s</style>\n", style);
    html_add(page, "<header>", banner, "</header>\n");
    text_add(page, body);
    add_headers(page, source, &headers);
    cmark_node_free(document);
    cmark_parser_free(parser);
}

char *markdown_title(const char *markdown, const char *otherwise)
{
    cmark_node *document =
        cmark_parse_document(markdown, strlen(markdown), CMARK_OPT_VALIDATE_UTF8);
    cmark_node *heading = cmark_node_first_child(document);
    while (heading && cmark_node_get_type(heading) != CMARK_NODE_HEADING)
        heading = cmark_node_next(heading);
    char *words = heading ? cmark_render_plaintext(heading, CMARK_OPT_DEFAULT, 0)
                          : text_format("%s", otherwise);
    words[strcspn(words, "\n")] = '\0';
    cmark_node_free(document);
    return words;
}

void markdown_add_words(struct text *markdown, const char *words)
{
    for (const char *at = words; *at; at++) {
        const bool could_end_heading = *at == '#' && at[strspn(at, "#")] == '\0';
        text_printf(markdown, strchr("\\`*_[]<>&|~", *at) || could_end_heading ? "\\%c" : "%c",
                    *at);
    }
}
