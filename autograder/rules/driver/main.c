/* The compile driver, which makes every decision of a build. build.mk starts it in a lab's folder:
 *
 *   driver tests FILE...      lists each test as FILE:CHECKER.NAME
 *   driver own-files          lists the files that the student has added
 *   driver take BUILD         copies the student's files
 *   driver student|test|part|program TABLE OBJECT-LIST COMPILER ARGUMENT... -o OBJECT
 *   driver archive TABLE OBJECT-LIST ARCHIVE TEST-OBJECT... -- OBJECT...
 *   driver link LINKER ARGUMENT... -o PROGRAM
 *
 * OBJECT-LIST is a file that names the checker's objects, from its own folder. `student` and `link`
 * leave a log, as lib/build_log.h describes, and do not stop make. */
#include "archive.h"
#include "compile.h"
#include "lib/catalog.h"
#include "lib/files.h"
#include "link.h"
#include "step.h"
#include "take.h"

#include <err.h>
#include <stdlib.h>
#include <string.h>

/* For a checker that has none. */
static const struct compile_table empty_table = {.name = ""};
REGISTER_COMPILE_TABLE(empty_table);

extern const struct compile_table *const __start_compile_tables[];
extern const struct compile_table *const __stop_compile_tables[];

static const struct compile_table *find_table(const char *name)
{
    for (const struct compile_table *const *table = __start_compile_tables;
         table < __stop_compile_tables; table++)
        if (strcmp((*table)->name, name) == 0)
            return *table;
    return &empty_table;
}

static struct checker read_checker(const char *table, const char *list)
{
    struct text paths = {0};
    if (!text_add_file(&paths, list))
        err(2, "cannot read %s", list);
    struct names objects = {0};
    names_split(&objects, text_string(&paths), " \n");
    struct checker checker = {.table = find_table(table)};
    for (size_t i = 0; i < objects.count; i++) {
        char *path = text_format("%.*s%s", (int)(basename(list) - list), list, objects.items[i]);
        symbols_add(&checker.symbols, path);
        free(path);
    }
    names_free(&objects);
    text_free(&paths);
    return checker;
}

/* What is malformed is for the runner to report. */
static int list_tests(char *const *files)
{
    struct catalog catalog = catalog_read(files);
    for (const struct test *test = catalog.tests; test < catalog.tests + catalog.count; test++)
        printf("%s:%s.%s\n", test->file, test->checker, test->name);
    catalog_free(&catalog);
    return 0;
}

static int take_or_list(const char *build)
{
    struct sources sources = sources_find();
    if (build)
        take(&sources, build);
    for (size_t i = 0; i < sources.own.count && !build; i++)
        puts(sources.own.items[i]);
    sources_free(&sources);
    return 0;
}

static int compile_as(enum role role, char *const *words, const char *object)
{
    struct compilation compilation = {read_checker(words[0], words[1]), role, {0}};
    names_add_all(&compilation.command, words + 2);
    char *folder = text_format("%.*s", (int)(basename(object) - object), object);
    files_make_folder(folder);
    const int status =
        step_settle(&(struct step){object, role == ROLE_STUDENT, compile, &compilation});
    free(folder);
    names_free(&compilation.command);
    symbols_free(&compilation.checker.symbols);
    return status;
}

static int gather(char *const *words)
{
    struct checker checker = read_checker(words[0], words[1]);
    struct symbols tests = {0};
    char *const *word = words + 3;
    for (; strcmp(*word, "--") != 0; word++)
        symbols_add(&tests, *word);
    const int status = archive_make(words[2], word + 1, &checker, &tests);
    symbols_free(&tests);
    symbols_free(&checker.symbols);
    return status;
}

int main(int argc, char **argv)
{
    static const char *const roles[] = {"student", "test", "part", "program"};
    const char *command = argc > 1 ? argv[1] : "";
    setenv("LC_ALL", "C", 1); /* The tools' words are matched in English. */
    if (strcmp(command, "tests") == 0)
        return list_tests(argv + 2);
    if (strcmp(command, "own-files") == 0 || strcmp(command, "take") == 0)
        return take_or_list(argv[2]);
    if (strcmp(command, "link") == 0)
        return step_settle(&(struct step){argv[argc - 1], true, link_program, argv + 2});
    if (strcmp(command, "archive") == 0 && argc > 5)
        return gather(argv + 2);
    for (enum role role = ROLE_STUDENT; role <= ROLE_PROGRAM && argc > 5; role++)
        if (strcmp(command, roles[role]) == 0)
            return compile_as(role, argv + 2, argv[argc - 1]);
    errx(2, "this program is started by a lab's Makefile; try `make help` in a lab");
}
