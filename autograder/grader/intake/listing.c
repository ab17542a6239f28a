/* The entries of SUBMISSIONS. */
#include "listing.h"

#include <err.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum {
    MOST_LISTED = 400000,
    MOST_SPOOLED_GIB = 16
};

static void add(struct listing *listing, const char *top, size_t length, struct part part,
                bool is_folder)
{
    struct text printable = {0};
    text_add_printable(&printable, top, length);
    for (size_t i = 0; i < printable.length; i++)
        printable.bytes[i] = (char)(strchr("\t\n", printable.bytes[i]) ? ' ' : printable.bytes[i]);
    if ((listing->count & (listing->count - 1)) == 0)
        listing->items =
            resize_array(listing->items, 2 * listing->count + 1, sizeof *listing->items);
    listing->items[listing->count++] = (struct listed){text_release(&printable), part, is_folder};
}

static void list_folder(struct listing *listing, const char *folder, const char *out)
{
    struct names entries = {0};
    if (!files_list(&entries, folder))
        err(2, "cannot read %s", folder);
    char *resolved_out = realpath(out, NULL);
    if (resolved_out && strcmp(resolved_out, folder) == 0)
        errx(2, "--out must not be the folder of hand-ins itself");
    for (size_t i = 0; i < entries.count; i++) {
        const char *name = entries.items[i];
        char *path = text_format("%s/%s", folder, name);
        if (strcmp(name, "__MACOSX") == 0 || (resolved_out && files_is_within(resolved_out, path)))
            free(path);
        else
            add(listing, name, strlen(name),
                (struct part){.name = text_format("%s", ""), .path = path}, files_is_folder(path));
    }
    free(resolved_out);
    names_free(&entries);
}

/* An entry that is too large is not unpacked. Its size alone gets its hand-in refused. */
static struct blob spool_entry(const struct listing *listing, struct archive *archive,
                               struct archive_entry *entry)
{
    const off_t most = (off_t)MOST_UNPACKED_MIB << 20;
    if (archive_entry_size(entry) > most)
        return (struct blob){listing->spool, 0, most + 1};
    return blob_spool(listing->spool, &(struct text){0}, archive, most);
}

static void list_archive(struct listing *listing, const char *submissions)
{
    const int file = open(submissions, O_RDONLY | O_NONBLOCK | O_CLOEXEC);
    struct stat status;
    if (file < 0 || fstat(file, &status) != 0)
        err(2, "cannot read %s", submissions);
    static struct unpacker unpacker;
    blob_open(&unpacker, (struct blob){file, 0, status.st_size});
    listing->spool = blob_new_file();
    struct text damage = {0};
    struct archive_entry *entry;
    long entries = 0;
    for (char *path; (path = blob_next(&unpacker, &entry, &damage)); free(path)) {
        const size_t top = strcspn(path, "/");
        if (++entries > MOST_LISTED || lseek(listing->spool, 0, SEEK_END) > (off_t)MOST_SPOOLED_GIB
                                                                                << 30)
            errx(2, "%s holds over %d files or %d GiB; unpack it yourself, and give the folder",
                 submissions, MOST_LISTED, MOST_SPOOLED_GIB);
        if (archive_entry_filetype(entry) != AE_IFREG || archive_entry_hardlink(entry) ||
            top == 0 || path[0] == '.' || text_starts_with(path, "__MACOSX/"))
            continue;
        const struct part part = {.name = text_format("%s", path + top + (path[top] == '/')),
                                  .blob = spool_entry(listing, unpacker.archive, entry)};
        add(listing, path, top, part, path[top] == '/');
    }
    if (damage.length > 0)
        errx(2, "%s is not a folder, nor an archive that can be read to its end: %s", submissions,
             damage.bytes);
    archive_read_free(unpacker.archive);
    close(file);
}

/* Zipping a class's folder puts everything under that folder's name. One student's has sources. */
static void unwrap(struct listing *listing)
{
    for (size_t i = 0; i < listing->count; i++) {
        const struct listed *item = &listing->items[i];
        const char *name = item->part.name;
        const bool is_source = !strchr(name, '/') && !strstr(name, "_") &&
                               (text_ends_with(name, ".c") || text_ends_with(name, ".cu"));
        if (!item->is_folder || strcmp(item->top, listing->items[0].top) != 0 || is_source ||
            text_starts_with(name, "labs/") || strstr(item->top, "_assignsubmission_"))
            return;
    }
    struct listing inner = {.spool = listing->spool};
    for (size_t i = 0; i < listing->count; i++) {
        const struct part *part = &listing->items[i].part;
        const size_t top = strcspn(part->name, "/");
        const bool is_folder = part->name[top] == '/';
        if (part->name[0] != '.')
            add(&inner, part->name, top,
                (struct part){.name = text_format("%s", part->name + top + is_folder),
                              .blob = part->blob},
                is_folder);
    }
    listing->spool = -1;
    listing_free(listing);
    *listing = inner;
}

struct listing listing_read(const char *submissions, const char *out)
{
    struct listing listing = {.spool = -1};
    if (files_is_folder(submissions)) {
        list_folder(&listing, submissions, out);
    } else {
        list_archive(&listing, submissions);
        unwrap(&listing);
    }
    return listing;
}

void listing_free(struct listing *listing)
{
    for (size_t i = 0; i < listing->count; i++) {
        free(listing->items[i].top);
        free(listing->items[i].part.name);
        free(listing->items[i].part.path);
    }
    free(listing->items);
    if (listing->spool >= 0)
        close(listing->spool);
}
