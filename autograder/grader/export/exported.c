/* exports.json. */
#include "exported.h"

#include "grader/base/digest.h"
#include "grader/base/members.h"

#include <stdlib.h>
#include <unistd.h>

enum {
    EXPORTS_FORMAT = 1
};

/* files_insist_ours gives its callback no context. */
static json_t *exports;

static char *digest_of(const char *contents)
{
    struct digest digest = digest_start();
    digest_add_string(&digest, "", contents);
    return digest_text(digest);
}

static bool is_listed(const char *contents)
{
    char *digest = digest_of(contents);
    const bool listed = !*contents || json_object_get(json_object_get(exports, "files"), digest);
    free(digest);
    return listed;
}

void exported_write(const char *out, const char *to, const struct text *contents)
{
    char *path = text_format("%s/exports.json", out);
    exports = member_read_file(path, EXPORTS_FORMAT);
    exports = exports ? exports : json_pack("{s:i, s:{}}", "format", EXPORTS_FORMAT, "files");
    char *digest = digest_of(text_string(contents));
    member_set(json_object_get(exports, "files"), digest, to);
    files_insist_ours(to, is_listed, "--to");
    if (access(out, W_OK) == 0)
        member_write_file(path, exports);
    files_write_private(to, contents);
    free(digest);
    json_decref(exports);
    free(path);
}
