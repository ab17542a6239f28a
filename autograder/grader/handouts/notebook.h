/* A Python script as a Jupyter notebook. */
#ifndef LABKIT_NOTEBOOK_H
#define LABKIT_NOTEBOOK_H

#include "lib/text.h"

/* Adds a notebook of nbformat 4 that asks Colab for a GPU. In the script, the line "# %%" starts a
 * cell of code, and "# %% [markdown]" a cell whose lines are comments. */
void notebook_add(struct text *notebook, const char *script);

#endif
