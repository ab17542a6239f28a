# Builds a whole program for program/build.c, as $WORK/program, with the checker CHECKED_WITH. Its
# files are $SOURCE_1 and so on, for each number in PARTS. The main of each in SPARE_MAINS is not used.
# $WORK/flags and $WORK/libraries are response files for the compiler and the linker.
# It runs in a cache folder, where labkit-source leads to the
# kit, since make cannot take a path with a space in it. The checker's checker.mk gives it these:
#   NAME.program_sources   C files linked with the program; among them is entry/program.c
#   NAME.program_compile   the command that compiles a file, which PART_SOURCE names for a shell
#   NAME.program_table     its table for the driver, if not NAME
#   NAME.program_launcher  C files of a program that starts it, as check-NAME (optional)

MAKEFLAGS += --no-print-directory --no-builtin-rules
ROOT := labkit-source
BUILD := build
HARNESS := build
CHECKSUMS :=
export CC

include $(ROOT)/autograder/rules/build.mk

INNER_FLAGS += -f $(RULES_DIR)/program.mk
NAME := $(CHECKED_WITH)
PROGRAM_OBJECTS := $(call objects,$($(NAME).program_sources) $(TEST_LIB))
OBJECT_LIST := $(HARNESS)/$(NAME)-program.objects
LAUNCHER := $(if $($(NAME).program_launcher),$(HARNESS)/check-$(NAME))
$(OBJECT_LIST): $(PROGRAM_OBJECTS)
$(if $(LAUNCHER),$(call tool,$(LAUNCHER),$($(NAME).program_launcher) $(LIB)))

.PHONY: checker program
checker: toolchain
	$(call stop_if_absent,$(NAME))
	$(MAKE) $(INNER_FLAGS) $(OBJECT_LIST) $(LAUNCHER) $($(NAME).tools)

TABLE := $(or $($(NAME).program_table),$(NAME))
PART_SOURCE = "$$SOURCE_$*"
PART_IS_C = $(filter %.c,$(lastword $(value SOURCE_$*)))

# The program keeps its compiler's own dialect.
part-%:
	$(DRIVER) part $(TABLE) $(OBJECT_LIST) $($(NAME).program_compile) "@$$WORK/flags" \
	    $(if $(filter $*,$(SPARE_MAINS)),-Dmain=unused_main_$*) -w -c $(PART_SOURCE) -o "$$WORK/part-$*.o"

program: $(addprefix part-,$(PARTS))
	$(DRIVER) program $(TABLE) $(OBJECT_LIST) ld -r $(foreach part,$^,"$$WORK/$(part).o") -o "$$WORK/program.o"
	$(or $($(NAME).link),$(CC) $(TEST_LINK_FLAGS)) $(PROGRAM_OBJECTS) "$$WORK"/program*.o \
	    $($(NAME).libraries) "@$$WORK/libraries" -lm -o "$$WORK/program"
