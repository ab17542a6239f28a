/* A program that gives up before its work is neither clean nor at fault. */
#include "program_exit.h"

#include "checkers/core/program.h"
#include "checkers/cuda/detectors/detectors.h"
#include "checkers/cuda/state/operations.h"
#include "checkers/cuda/state/registers.h"
#include "errors.h"

#include <signal.h>
#include <stdio.h>

static bool has_used_kernel;

/* Its latest count of the devices. */
static struct {
    code_t code; /* 0 if there has been none. */
    uint32_t operations;
    bool wants_more;
} device_count;

static struct text first_shift;

void program_exit_note_kernel(void)
{
    has_used_kernel = true;
}

void program_exit_note_count(bool wants_more, code_t code)
{
    device_count.code = code;
    device_count.operations = operations.count;
    device_count.wants_more = wants_more;
}

bool program_exit_has_shift(void)
{
    return first_shift.length > 0;
}

void program_exit_note_shift(const char *words)
{
    text_add(&first_shift, words);
}

static bool has_done_nothing(void)
{
    return !has_used_kernel && operations.count == 0;
}

static bool lacks_second_gpu(void)
{
    return device_count.wants_more && device_count.operations == operations.count &&
           failed_launch.length == 0;
}

static const char *describe_count(void)
{
    return phrase_format("It seems to need more than one GPU, and the cuda checker has one. It "
                         "counts them here, and then stops:\n%s",
                         mark_line(device_count.code));
}

static _Noreturn void raise_idle(int status)
{
    fault_raise(FINDING_LIMIT,
                "The program ended%s before it had launched a kernel or copied anything. If it "
                "needs arguments, give them %s.%s\n",
                status != 0 ? phrase_format(", with exit status %d,", status) : "",
                program_spelling(SETTING_ARGUMENTS),
                device_count.code ? " If it needs two GPUs: the cuda checker has one." : "");
}

static void print_warning(const char *words)
{
    struct finding warning = marks_resolve((struct subject){NULL, true, true}, FINDING_MEMORY,
                                           phrase_format("Warning: %s", words));
    struct text text = {0};
    finding_render(&text, &warning, "");
    printf("\n%s", text_string(&text));
    text_free(&text);
    finding_free(&warning);
}

static void print_warnings(void)
{
    if (*undefined_first_results())
        print_warning(
            phrase_format("a launch left undefined results, which the host was not seen to use. "
                          "That is harmless in a warm-up. They arise where %s",
                          undefined_first_results()));
    if (program_exit_has_shift())
        print_warning(phrase_format("the results may not be a GPU's. %s", first_shift.bytes));
}

static void check_launches(void)
{
    if (unnoticed_launch.length == 0)
        return;
    gpu.launch = NULL; /* One that was cut short is not the one at fault. */
    fault_raise(FINDING_MISUSE, "%s", unnoticed_launch.bytes);
}

void program_exit_check_stopped(void)
{
    check_launches();
    print_warnings();
}

void program_exit_check(int status)
{
    undefined_settle_host();
    check_launches();
    if (lacks_second_gpu())
        fault_raise(FINDING_LIMIT, "%s", describe_count());
    if (has_done_nothing() && (status != 0 || registers_kernel_count() > 0))
        raise_idle(status);
    undefined_end_program();
    const char *first_read = undefined_first_results();
    if (status != 0)
        fault_raise(FINDING_EXIT, "%sThe program ended with exit status %d.\n%s%s",
                    text_string(&failed_launch), status, *first_read ? "Earlier, " : "",
                    first_read);
    print_warnings();
}

static const struct fault *excuse(const struct fault *fault, const char *why)
{
    static struct fault excused = {.kind = FINDING_LIMIT};
    snprintf(excused.text, sizeof excused.text, "%.*s%s", MAX_FAULT_LENGTH / 2, fault->text, why);
    return &excused;
}

const struct fault *program_exit_excuse(const struct fault *fault)
{
    undefined_settle_host();
    const bool gives_up = fault->kind == FINDING_EXIT ||
                          (fault->kind == FINDING_CRASH && fault->signature == SIGABRT);
    if (gives_up && (lacks_second_gpu() || (device_count.code && has_done_nothing())))
        return excuse(fault, describe_count());
    if (program_exit_has_shift())
        return excuse(fault,
                      phrase_format("That may follow from an earlier line. %s", first_shift.bytes));
    return fault;
}
