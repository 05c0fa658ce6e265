/* States that a host may leave behind, each of which would spoil a careless guest's picture. */
#ifndef TESTS_GL_HOSTILE_H
#define TESTS_GL_HOSTILE_H

#include <stdbool.h>

int hostile_count(void);
const char *hostile_name(int item);
int hostile_find(const char *name);
/* Whether the current context has that state at all. */
bool hostile_applies(int item);

/* Makes the GL objects that the states bind. They last until the test ends. */
void hostile_prepare(void);

/* Sets one state, or with `on` false, GL's default for it. */
void hostile_set(int item, bool on);

#endif
