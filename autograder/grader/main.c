/* labkit: the staff's program. */
#include "options.h"

#include <stddef.h>

int main(int argc, char **argv)
{
    static const struct command *const commands[] = {&grade_command, &handouts_command,
                                                     &check_command, NULL};
    struct options options;
    const struct command *command = options_read(argc, argv, commands, &options);
    return command->run(&options);
}
