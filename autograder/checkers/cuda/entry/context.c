/* Adds the model's state to a fault. */
#include "context.h"

#include "checkers/cuda/model/describe.h"
#include "checkers/cuda/model/undefined.h"

struct finding context_explain(const struct fault *fault, bool is_program)
{
    undefined_end_twin();
    struct text text = {0};
    text_add(&text, fault->text);
    if (gpu.launch)
        text_printf(&text, "The launch was %s.\n", describe_launch(gpu.launch));
    text_add(&text, undefined_note());
    const struct finding finding =
        marks_resolve((struct subject){NULL, is_program, true}, fault->kind, text.bytes);
    text_free(&text);
    return finding;
}
