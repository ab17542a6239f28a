/* What all pages share. */
#include "html.h"

#include <nettle/base64.h>
#include <nettle/sha2.h>
#include <string.h>

#define HTML_GENERATOR "<meta name=generator content=labkit>"

static const char style[] =
    ":root{color-scheme:light dark;--ok:#1a7f37;--bad:#cf222e;--idle:#8a5c00;--soft:#8882}\n"
    "@media(prefers-color-scheme:dark){:root{--ok:#3fb950;--bad:#ff7b72;--idle:#d29922}}\n"
    "body{font:15px/1.45 system-ui,sans-serif;max-width:66rem;margin:2rem auto;padding:0 1rem;"
    "overflow-wrap:anywhere}\n"
    "h1{font-size:1.6rem;line-height:1.2}h2{margin-top:2.2rem}h4{margin:1rem 0 .3rem}\n"
    "p,ul{margin:.5rem 0}ul{padding-left:1.2rem}table{border-collapse:collapse;width:100%}\n"
    "th,td{text-align:left;vertical-align:baseline;padding:.2rem .7rem .2rem 0;"
    "border-bottom:1px solid var(--soft)}\n"
    ".number,.outcome{white-space:nowrap;width:1%}\n"
    ".number{text-align:right;font-variant-numeric:tabular-nums}\n"
    ".bar{display:inline-block;width:6rem;height:.6rem;background:var(--soft);flex:none}\n"
    ".bar i{display:block;height:100%;background:var(--ok)}\n"
    "pre{background:var(--soft);padding:.6rem;margin:.3rem 0;overflow:auto;max-height:32rem}\n"
    "iframe{width:100%;height:36rem;border:1px solid var(--soft)}\n"
    ".passed{color:var(--ok)}.failed{color:var(--bad)}.ungraded{color:var(--idle)}\n"
    "@media(min-width:40rem){td>code{white-space:nowrap}}\n"
    "@media(max-width:40rem){.bar,.wide{display:none}}\n"
    "@media print{pre{max-height:none;white-space:pre-wrap}}\n";

static const char staff_style[] =
    ".look{border-left:.25rem solid var(--idle);padding-left:1rem}\n"
    ".spread{display:flex;gap:.2rem;max-width:40rem;text-align:center;font-size:.8rem}\n"
    ".spread>div{flex:1;display:flex;flex-direction:column;justify-content:end}\n"
    ".spread i{background:var(--ok)}.spread small{border-top:1px solid #888}\n"
    "details{border-bottom:1px solid var(--soft)}\n"
    "details>div{padding:0 0 1rem 1.3rem;scroll-margin-top:4rem}\n"
    "summary{display:flex;gap:.9rem;align-items:baseline;padding:.3rem 0;cursor:pointer}\n"
    "summary:before{content:'\\25B8'}details[open]>summary:before{content:'\\25BE'}\n"
    "summary>span:first-child{flex:0 0 30%}summary .number{flex:0 0 3rem}\n"
    "img{max-width:100%;max-height:30rem;background:#fff}\n";

bool html_is_ours(const char *page)
{
    return strstr(page, HTML_GENERATOR) != NULL;
}

char *html_allow_script(const char *allowed, const struct text *script)
{
    struct sha256_ctx context;
    uint8_t hash[SHA256_DIGEST_SIZE];
    char encoded[BASE64_ENCODE_RAW_LENGTH(SHA256_DIGEST_SIZE) + 1] = "";
    sha256_init(&context);
    sha256_update(&context, script->length, (const uint8_t *)text_string(script));
    sha256_digest(&context, sizeof hash, hash);
    base64_encode_raw(encoded, sizeof hash, hash);
    return text_format("%s; script-src 'sha256-%s'", allowed, encoded);
}

void html_add_head(struct text *page, const char *title, const char *allowed)
{
    text_printf(page,
                "<!doctype html>\n<html lang=en><meta charset=utf-8>" HTML_GENERATOR "\n"
                "<meta name=viewport content=\"width=device-width,initial-scale=1\">\n"
                "<meta http-equiv=Content-Security-Policy"
                " content=\"default-src 'none'; style-src 'unsafe-inline'%s\">\n",
                allowed);
    html_add(page, "<title>", title, "</title>\n");
}

void html_start(struct text *page, enum audience audience, const char *title, const char *allowed)
{
    html_add_head(page, title, allowed);
    text_printf(page, "<style>\n%s%s</style>\n", style, audience == FOR_STAFF ? staff_style : "");
    html_add(page, "<h1>", title, "</h1>\n");
}

void html_add(struct text *page, const char *before, const char *text, const char *after)
{
    text_add(page, before);
    while (*text) {
        const size_t plain = strcspn(text, "<>&\"'");
        text_add_printable(page, text, plain);
        text += plain;
        if (*text)
            text_printf(page, "&#%d;", *text++);
    }
    text_add(page, after);
}

void html_add_address(struct text *page, const char *before, const char *path, const char *after)
{
    text_add(page, before);
    for (; *path; path++) {
        if (strchr("abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789-._/", *path))
            text_add_bytes(page, path, 1);
        else
            text_printf(page, "%%%02X", (unsigned char)*path);
    }
    text_add(page, after);
}

void html_add_block(struct text *page, const char *label, const char *text, size_t max_lines)
{
    if (!*text)
        return;
    AUTO_TEXT lines = {0};
    text_add_lines(&lines, "", text, max_lines);
    text_add(page, label);
    html_add(page, "<pre>", text_string(&lines), "</pre>\n");
}

void html_add_bar(struct text *page, long part, long whole)
{
    text_printf(page, "<span class=bar><i style=\"width:%ld%%\"></i></span>",
                whole > 0 ? 100 * part / whole : 0);
}
