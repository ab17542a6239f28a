/* Runs a batch as a Slurm job array. */
#include "slurm.h"

#include "lib/interrupts.h"
#include "local.h"

#include <err.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

/* Each task builds the tests and runs the controls on its own node, so it takes several students.
 */
enum {
    TASK_FORMAT = 1,
    STUDENTS_IN_A_TASK = 10,
    MAX_TASKS = 200,
    LOG_LINES = 12,
    COMMAND_SECONDS = 60,
    MAX_PAUSE_SECONDS = 60
};

/* The number after the name in what `scontrol show config` printed, if that is less than `max`. */
static long within_setting(long max, const char *configuration, const char *name)
{
    const char *found = strstr(configuration, name);
    if (!found)
        return max;
    found += strlen(name);
    const long value = strtol(found + strspn(found, " ="), NULL, 10);
    return value < max ? value : max;
}

/* 0 if this cluster has no arrays. */
static long count_tasks(size_t students)
{
    AUTO_TEXT configuration = {0};
    if (!supervisor_run_with_environment((char *const[]){"scontrol", "show", "config", NULL},
                                         COMMAND_SECONDS, &configuration))
        errx(2,
             "--slurm: Slurm does not answer here, so nobody was graded. Leave that option out to "
             "grade on this machine.\n%s",
             text_string(&configuration));
    long tasks = (long)(students + STUDENTS_IN_A_TASK - 1) / STUDENTS_IN_A_TASK;
    tasks = within_setting(tasks < MAX_TASKS ? tasks : MAX_TASKS, text_string(&configuration),
                           "MaxArraySize");
    tasks = within_setting(tasks, text_string(&configuration), "max_array_tasks");
    return tasks;
}

/* scancel only asks. Until the job has left the queue, its tasks may still use the folder, so this
 * waits for that. False if the job may still be there. */
static bool cancel(const char *folder)
{
    AUTO_FREE char *name = text_format("--name=labkit-%s", basename(folder));
    AUTO_FREE char *user = text_format("--user=%u", getuid());
    char *const list[] = {"squeue", "--noheader", name, user, NULL};
    AUTO_TEXT output = {0};
    supervisor_run_with_environment((char *const[]){"scancel", name, user, NULL}, COMMAND_SECONDS,
                                    &output);
    bool is_gone = false;
    for (int second = 0; second < COMMAND_SECONDS && !is_gone; second++) {
        sleep(second > 0);
        text_free(&output);
        is_gone =
            !supervisor_run_with_environment(list, COMMAND_SECONDS, &output) || output.length == 0;
        if (interrupted())
            break;
    }
    return is_gone;
}

/* A task's result counts if the hand-in is still the same, and still needs it. */
static void take_back(const struct plan *plan, const char *out, const char *folder,
                      const char *student)
{
    json_auto_t *theirs = store_read(folder, plan->lab, student);
    json_auto_t *ours = store_read(out, plan->lab, student);
    const bool is_news =
        json_object_get(theirs, "graded_at")
            ? !plan_wants(plan, theirs, SUITE_SHIPPED) || !json_object_get(ours, "graded_at")
            : !json_object_get(ours, "graded_at");
    if (is_news && json_text_is(ours, "handin", json_get_text(theirs, "handin")) &&
        plan_wants_anything(plan, ours)) {
        if (!json_text_is(ours, "graded_at", json_get_text(theirs, "graded_at")))
            store_keep_earlier(out, ours);
        store_copy_results(ours, theirs);
        store_save(out, ours);
    }
}

static void collect(const struct plan *plan, const char *out, const char *folder)
{
    AUTO_NAMES students = store_students(folder, plan->lab);
    for (size_t i = 0; i < students.count; i++)
        take_back(plan, out, folder, students.items[i]);
}

/* And OUT/slurm/LAB and OUT/slurm, if that leaves them empty. */
static void remove_run(const char *folder)
{
    files_remove(folder);
    AUTO_FREE char *above = text_format("%s", folder);
    for (int level = 0; level < 2; level++) {
        *strrchr(above, '/') = '\0';
        rmdir(above);
    }
}

void slurm_collect(const struct plan *plan, const char *out)
{
    AUTO_FREE char *parent = text_format("%s/slurm/%s", out, plan->lab);
    AUTO_NAMES runs = {0};
    files_list(&runs, parent);
    for (size_t i = 0; i < runs.count; i++) {
        AUTO_FREE char *folder = text_format("%s/%s", parent, runs.items[i]);
        const bool is_over = cancel(folder);
        collect(plan, out, folder);
        if (is_over)
            remove_run(folder);
    }
}

/* Paths are stored as bytes, each in a file of its own, since JSON holds only UTF-8. */
static void write_path(const char *folder, const char *name, const char *path)
{
    AUTO_FREE char *file = text_format("%s/%s.path", folder, name);
    io_write_string(file, path);
}

static char *read_path(const char *folder, const char *name)
{
    AUTO_FREE char *file = text_format("%s/%s.path", folder, name);
    struct text path = {0};
    if (!text_add_file(&path, file))
        err(2, "cannot read %s; does every node see this folder?", file);
    return text_release(&path);
}

static void write_description(const struct batch *batch, const char *folder, long tasks)
{
    const struct plan *plan = batch->plan;
    for (size_t i = 0; i < batch->students->count; i++) {
        json_auto_t *record = store_read(batch->out, plan->lab, batch->students->items[i]);
        store_save(folder, record);
    }
    json_auto_t *description =
        json_pack("{s:i, s:o, s:o, s:I, s:I, s:b, s:o}", "format", TASK_FORMAT, "lab",
                  json_printable(plan->lab), "toolchain", json_printable(plan->toolchain), "seed",
                  (json_int_t)plan->seed, "tasks", (json_int_t)tasks, "allow_weak_isolation",
                  batch->allow_weak_isolation, "students", json_from_names(batch->students));
    for (enum suite suite = 0; suite < SUITE_COUNT; suite++)
        json_set_text(description, suite_member(suite), plan->digests[suite]);
    AUTO_FREE char *points = kit_points(plan->kit, plan->lab);
    if (points)
        json_set_text(description, "points", points);
    AUTO_FREE char *path = text_format("%s/orders.json", folder);
    json_write_file(path, description);
    write_path(folder, "kit", plan->kit->root);
    if (plan->kit->course_folder)
        write_path(folder, "course", plan->kit->course_folder);
    write_path(folder, "out", batch->out);
    write_path(folder, "submissions", batch->submissions);

    AUTO_FREE char *script = text_format("%s/task.sh", folder);
    io_write_string(script, "#!/bin/sh\nexec \"$1\" grade-task \"$2\"\n");
}

struct waiter {
    const char *lab;
    const char *marks; /* A folder in which each task leaves a file when it is done. */
    size_t tasks;
    size_t *done;
};

/* sbatch --wait shows no progress, and may take half a minute to notice the end. */
static bool all_are_done(const void *argument)
{
    const struct waiter *waiter = argument;
    AUTO_NAMES marks = {0};
    files_list(&marks, waiter->marks);
    if (marks.count > *waiter->done)
        fprintf(stderr, "%s: %zu of %zu tasks done\n", waiter->lab, marks.count, waiter->tasks);
    *waiter->done = marks.count;
    return *waiter->done >= waiter->tasks;
}

static void submit(const char *lab, const char *folder, long tasks, struct text *output)
{
    AUTO_FREE char *program = files_resolve("/proc/self/exe", "cannot follow");
    AUTO_NAMES command = {0};
    names_split(&command, "sbatch --wait --ntasks=1 --open-mode=append --output=task-%a.log", " ");
    names_add(&command, "--job-name=labkit-%s", basename(folder));
    names_add(&command, "--chdir=%s", folder);
    if (tasks > 0)
        names_add(&command, "--array=0-%ld", tasks - 1);
    names_add(&command, "%s/task.sh", folder);
    names_add(&command, "%s", program);
    names_add(&command, "%s", folder);
    AUTO_FREE char *marks = text_format("%s/done", folder);
    files_make_folder(marks);
    const struct waiter waiter = {lab, marks, tasks > 0 ? (size_t)tasks : 1, &(size_t){0}};
    supervisor_run(&(struct supervised){command.items, NULL, &waiter, LONG_MAX, all_are_done},
                   output);
}

/* Slurm says this for the submit limits of a QOS and of an association, and for other limits. */
static bool breaks_policy(const struct text *output)
{
    return strstr(text_string(output), "violates accounting/QOS policy") &&
           !strstr(text_string(output), "Submitted batch job");
}

/* The job that this runs in, if any, will not end while we wait. */
static bool has_other_jobs(void)
{
    AUTO_FREE char *user = text_format("--user=%u", getuid());
    const char *own = getenv("SLURM_JOB_ID");
    AUTO_TEXT output = {0};
    AUTO_NAMES ids = {0};
    if (supervisor_run_with_environment(
            (char *const[]){"squeue", "--noheader", "--format=%A", user, NULL}, COMMAND_SECONDS,
            &output))
        names_split(&ids, text_string(&output), "\n");
    return ids.count > (own && names_hold(&ids, own));
}

static void pause_for(long seconds)
{
    for (; seconds > 0 && !interrupted(); seconds--)
        sleep(1);
}

/* Each task of an array counts as a job. How many more a user may have depends on the partition's
 * QOS, the job's QOS, each association above the user, and all that is queued under those. Only
 * Slurm knows that, and it takes an array whole or not at all, so it is offered ever fewer tasks.
 */
static void submit_within_limits(const struct batch *batch, const char *folder, long tasks,
                                 struct text *output)
{
    const char *lab = batch->plan->lab;
    for (long pause = 1; !interrupted();) {
        text_free(output);
        /* Asked first, since a job that ends just after the refusal has made room. */
        const bool may_get_room = tasks <= 1 && has_other_jobs();
        submit(lab, folder, tasks, output);
        if (!breaks_policy(output))
            return;
        if (tasks > 1) {
            tasks /= 2;
            warnx("%s: that is over a limit of yours in Slurm; trying %ld task%s", lab, tasks,
                  tasks > 1 ? "s" : "");
            write_description(batch, folder, tasks);
        } else if (may_get_room && strstr(text_string(output), "SubmitJob")) {
            if (pause == 1)
                warnx("%s: you have as many jobs in Slurm as you may; waiting for one to end", lab);
            pause_for(pause);
            pause = 2 * pause < MAX_PAUSE_SECONDS ? 2 * pause : MAX_PAUSE_SECONDS;
        } else {
            return;
        }
    }
}

static void add_first_log(struct text *said, const char *folder)
{
    AUTO_NAMES files = {0};
    AUTO_TEXT log = {0};
    files_list(&files, folder);
    for (size_t i = 0; i < files.count && log.length == 0; i++) {
        AUTO_FREE char *path = text_format("%s/%s", folder, files.items[i]);
        if (text_ends_with(path, ".log") && text_add_file(&log, path) && log.length > 0) {
            text_printf(said, "%s says:\n", files.items[i]);
            text_add_lines(said, "  ", text_string(&log), LOG_LINES);
        }
    }
}

enum batch_end slurm_run(const struct batch *batch)
{
    const struct plan *plan = batch->plan;
    const long tasks = count_tasks(batch->students->count);
    AUTO_FREE char *folder = text_format("%s/slurm/%s/%s-%lld-%d", batch->out, plan->lab, plan->lab,
                                         (long long)time(NULL), getpid());
    write_description(batch, folder, tasks > 0 ? tasks : 1);
    fprintf(stderr, "%s: %zu hand-in%s to Slurm as %ld task%s; the logs are in %s\n", plan->lab,
            batch->students->count, batch->students->count > 1 ? "s go" : " goes",
            tasks > 0 ? tasks : 1, tasks > 1 ? "s" : "", folder);

    AUTO_TEXT output = {0};
    submit_within_limits(batch, folder, tasks, &output);
    if (interrupted())
        cancel(folder);
    add_first_log(&output, folder);
    collect(plan, batch->out, folder);
    AUTO_NAMES left = plan_select(plan, batch->out, batch->students, plan_wants_anything);
    if (left.count == 0)
        remove_run(folder);
    else
        warnx("%s: Slurm left %zu of %zu hand-ins undone; read the logs, and the same command does "
              "the rest\n%s",
              plan->lab, left.count, batch->students->count, text_string(&output));
    return interrupted() ? BATCH_STOPPED : left.count > 0 ? BATCH_INCOMPLETE : BATCH_DONE;
}

static long number_of_task(const json_t *description)
{
    const char *given = getenv("SLURM_ARRAY_TASK_ID");
    const long tasks = json_get_number(description, "tasks");
    long task = 0;
    if (tasks < 1 || (given && tasks > 1 && !text_to_number(given, 0, tasks - 1, &task)))
        errx(2, "this is not one of the %ld tasks that `labkit grade --slurm` submitted", tasks);
    return task;
}

static struct names share_of_task(const json_t *description)
{
    const long tasks = json_get_number(description, "tasks");
    const long task = number_of_task(description);
    AUTO_NAMES students = json_get_names(description, "students");
    struct names share = {0};
    for (size_t i = (size_t)task; i < students.count; i += (size_t)tasks)
        names_add(&share, "%s", students.items[i]);
    return share;
}

enum batch_end slurm_task(const char *folder)
{
    AUTO_FREE char *path = text_format("%s/orders.json", folder);
    json_auto_t *description = json_read_file(path, TASK_FORMAT);
    if (!description)
        errx(2, "there is no %s; does every node see this folder?", path);
    AUTO_FREE char *root = read_path(folder, "kit");
    AUTO_FREE char *out = read_path(folder, "out");
    AUTO_FREE char *submissions = read_path(folder, "submissions");
    struct kit kit = kit_open(root);
    if (io_exists(folder, "course.path")) {
        AUTO_FREE char *course = read_path(folder, "course");
        kit_use_course(&kit, course);
    }
    if (json_object_get(description, "points"))
        kit_set_points(&kit, json_get_text(description, "lab"),
                       json_get_text(description, "points"));
    struct plan plan =
        plan_make(&kit, json_get_text(description, "lab"), json_get_text(description, "toolchain"),
                  json_get_number(description, "seed"), json_object_get(description, "hidden_run"),
                  json_object_get(description, "timed_run"));
    for (enum suite suite = 0; suite < SUITE_COUNT; suite++)
        if (plan.digests[suite] &&
            !json_text_is(description, suite_member(suite), plan.digests[suite]))
            errx(2,
                 "the kit at %s has changed since this job was submitted, or the course's lab has; "
                 "grade again",
                 root);

    AUTO_NAMES share = share_of_task(description);
    AUTO_NAMES pending = plan_select(&plan, folder, &share, plan_wants_anything);
    const struct batch batch = {
        &plan,
        submissions,
        out,
        folder,
        &pending,
        .jobs = 1,
        .allow_weak_isolation = json_is_true(json_object_get(description, "allow_weak_isolation"))};
    const enum batch_end end = pending.count > 0 ? local_run(batch) : BATCH_DONE;
    AUTO_FREE char *mark = text_format("%s/done/%ld", folder, number_of_task(description));
    if (end != BATCH_STOPPED)
        io_write_string(mark, "");
    plan_free(&plan);
    kit_free(&kit);
    return end;
}
