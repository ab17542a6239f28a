/* labkit grade, and the task that it gives to Slurm. */
#include "commands.h"
#include "grader/copies/copies.h"
#include "grader/intake/import.h"
#include "grader/marks/class_grades.h"
#include "grader/report/reports.h"
#include "grader/run/local.h"
#include "grader/run/scratch.h"
#include "grader/run/slurm.h"
#include "grader/store/folder.h"
#include "lib/interrupts.h"
#include "timing.h"

#include <err.h>
#include <stdlib.h>

enum {
    MAX_JOBS = 1024
};

struct grading {
    const struct options *options;
    long jobs;
    struct kit kit;
    struct course course;
    char *toolchain;
    char *submissions;
    char *out;
    struct listing listing;
};

static struct names choose_labs(const struct grading *grading)
{
    const struct options *options = grading->options;
    struct names labs = {0};
    if (options->week) {
        const long number = course_find_week(&grading->course, options->week);
        names_add_all(&labs, grading->course.weeks[number].labs.items);
    } else {
        kit_need_lab(&grading->kit, options->lab);
        names_add(&labs, "%s", options->lab);
    }
    return labs;
}

static void check_apart(const struct grading *grading, const struct names *labs)
{
    for (size_t i = 0; i < labs->count; i++) {
        AUTO_FREE char *kept = text_format("%s/handins/%s", grading->options->out, labs->items[i]);
        AUTO_FREE char *resolved = realpath(kept, NULL);
        if (resolved && files_is_within(grading->submissions, resolved))
            errx(2, "labkit keeps its own copies in %s; move the hand-ins, or give another --out",
                 kept);
    }
}

/* A class is graded against one set of tests, so a change brings back every stored hand-in. */
static void add_outdated(struct names *students, const struct plan *plan, const char *out)
{
    json_auto_t *given = json_object();
    for (size_t i = 0; i < students->count; i++)
        json_object_set_new_nocheck(given, students->items[i], json_true());
    AUTO_NAMES stored = store_students(out, plan->lab);
    const size_t before = students->count;
    for (size_t i = 0; i < stored.count; i++) {
        json_auto_t *record = json_object_get(given, stored.items[i])
                                  ? NULL
                                  : store_read(out, plan->lab, stored.items[i]);
        AUTO_FREE char *folder = text_format("%s/%s", out, json_get_text(record, "folder"));
        if (json_object_get(record, "run") && json_object_get(record, "folder") &&
            files_is_folder(folder) && plan_wants_tests(plan, record))
            names_add(students, "%s", stored.items[i]);
    }
    if (students->count > before)
        fprintf(stderr,
                "%s: %zu more are graded again, since their results are not from today's tests\n",
                plan->lab, students->count - before);
}

struct decision_lookup {
    const struct grading *grading;
    const char *lab;
    struct class_grades grades; /* Opened at the first question. */
};

static const struct decision *const *decisions_about(void *context, const char *student)
{
    struct decision_lookup *lookup = context;
    if (!lookup->grades.out)
        lookup->grades = class_grades_open(lookup->grading->out, &lookup->grading->course);
    const struct lab_grades *lab = class_grades_lab(&lookup->grades, lookup->lab);
    const long found = keys_find_strictly(lab->index, KEY_ID, student);
    return found >= 0 ? lab->entries[found].decided : NULL;
}

static enum batch_end grade_lab(const struct grading *grading, const char *lab)
{
    const struct options *options = grading->options;
    const struct policy *policy = &course_lab(&grading->course, lab)->policy;
    struct plan plan = plan_make(&grading->kit, lab, grading->toolchain, grading->course.seed,
                                 policy_runs_hidden(policy), policy->timed > 0);
    slurm_collect(&plan, grading->out);
    struct decision_lookup lookup = {grading, lab, {0}};
    AUTO_NAMES students = import_submissions(&(struct import_request){
        grading->out, &plan.manifest, &grading->listing, grading->submissions, options->roster,
        options->from, options->prefix, &options->students, options->force, options->week != NULL,
        decisions_about, &lookup, policy->teams});
    if (lookup.grades.out)
        class_grades_close(&lookup.grades);
    if (options->students.count == 0 && !interrupted())
        folder_note_collected(grading->out, lab);
    add_outdated(&students, &plan, grading->out);
    AUTO_NAMES pending = plan_select(&plan, grading->out, &students, plan_wants_anything);
    if (pending.count < students.count)
        fprintf(stderr, "%s: %zu of %zu hand-ins are up to date\n", lab,
                students.count - pending.count, students.count);

    enum batch_end end = interrupted() ? BATCH_STOPPED : BATCH_DONE;
    const struct batch batch = {.plan = &plan,
                                .submissions = grading->submissions,
                                .out = grading->out,
                                .store = grading->out,
                                .students = &pending,
                                .jobs = grading->jobs,
                                .allow_weak_isolation = options->allow_weak_isolation};
    if (end == BATCH_DONE && pending.count > 0)
        end = options->slurm ? slurm_run(&batch) : local_run(batch);
    if (end == BATCH_DONE)
        folder_keep_points(grading->out, &grading->kit, lab);
    plan_free(&plan);
    return end;
}

static int grade(const struct options *options)
{
    if (options->operand_count != 1 || !options->out || !options->lab == !options->week)
        errx(2, "give one folder or archive of hand-ins, --out, and either --lab or --week\n%s",
             grade_command.usage);
    static struct grading grading;
    grading = (struct grading){.options = options, .jobs = timing_cores()};
    if (options->jobs && !text_to_number(options->jobs, 1, MAX_JOBS, &grading.jobs))
        errx(2, "-j %s: give a whole number from 1 to %d", options->jobs, MAX_JOBS);
    if (options->jobs && options->slurm)
        errx(2, "-j is for grading on this machine; with --slurm, each task takes one student at a "
                "time");

    grading.kit = kit_open(options->kit);
    kit_need_solutions(&grading.kit);
    grading.course = folder_course(options->out, options->course, &grading.kit);
    AUTO_NAMES labs = choose_labs(&grading);
    grading.submissions = files_resolve(options->operands[0], "the hand-ins");
    grading.listing = listing_read(grading.submissions, options->out);
    check_apart(&grading, &labs);
    reports_check_replaceable(options->out);
    store_lock(options->out);
    grading.out = files_resolve(options->out, "--out");
    /* A mistake in the decisions, or a newer labkit's result, should show before the long wait. */
    struct class_grades grades = class_grades_open(options->out, &grading.course);
    class_grades_close(&grades);
    AUTO_FREE char *of_kit = kit_locate(&grading.kit, KIT_COURSE_FILE);
    if (options->course || !files_are_same(grading.course.path, of_kit))
        folder_keep_course(grading.out, grading.course.path);
    if (grading.course.seed == 0)
        grading.course.seed = folder_seed(grading.out);
    decisions_start(grading.out);

    grading.toolchain = plan_toolchain();
    interrupts_catch();
    enum batch_end worst = BATCH_DONE;
    for (size_t i = 0; i < labs.count && worst != BATCH_STOPPED; i++) {
        const enum batch_end end = grade_lab(&grading, labs.items[i]);
        worst = end > worst ? end : worst;
    }
    if (worst != BATCH_STOPPED)
        copies_update_if_able(&grading.kit, options->out, &labs);
    if (worst != BATCH_STOPPED && !reports_write(options->out, &grading.course))
        worst = BATCH_INCOMPLETE;
    scratch_remove_stale(); /* A killed grader's, even if it left nothing to run. */

    free(grading.toolchain);
    free(grading.out);
    listing_free(&grading.listing);
    free(grading.submissions);
    course_free(&grading.course);
    kit_free(&grading.kit);
    return (int)worst;
}

const struct command grade_command = {
    "grade", "grade a class",
    "Usage: labkit grade SUBMISSIONS (--lab NAME | --week N) --out DIR [OPTION]...\n"
    "\n"
    "SUBMISSIONS is a folder or an archive. It holds a folder or an archive for each student, or "
    "is a\n"
    "bulk download from Canvas, Moodle, Blackboard or Autolab. Writes DIR/grades.csv,\n"
    "DIR/index.html, and a page and a result file for each student. Run it again to resume, or to\n"
    "grade what has changed.\n"
    "\n"
    "  --roster FILE             a class list, as CSV; DIR adds it to this lab's earlier ones\n"
    "  --prefix TEXT             take only names that start so, as for clones of repositories\n"
    "  --from PLATFORM           folders, canvas, moodle, blackboard or autolab (default: by the "
    "names)\n"
    "  --student ID              take only this student; may be repeated\n"
    "  --force                   run the tests again even where nothing has changed\n"
    "  -j, --jobs N              grade N students at once (default: one for each core)\n"
    "  --slurm                   run as a job array; SBATCH_PARTITION and the like apply\n"
    "  --course PATH             the course file or folder (default: DIR's last, ./course.ini, the "
    "kit's)\n"
    "  --kit DIR                 the kit (default: the one that this program belongs to)\n"
    "  --allow-weak-isolation    go on if bubblewrap cannot start\n"
    "\n"
    "Exits 0 when done, 1 if this machine could not grade some hand-in, and 2 on an error.\n",
    " lab week out jobs kit course allow-weak-isolation roster prefix from student force slurm ",
    grade};

static int grade_task(const struct options *options)
{
    if (options->operand_count != 1)
        errx(2, "give one folder\n%s", grade_task_command.usage);
    interrupts_catch();
    return (int)slurm_task(options->operands[0]);
}

const struct command grade_task_command = {
    "grade-task", NULL,
    "Usage: labkit grade-task FOLDER\n\nWhat each task of `labkit grade --slurm` runs.\n", " ",
    grade_task};
