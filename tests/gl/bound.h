/* What is bound for a program's resources, and whether it suits them. */
#ifndef TESTS_GL_BOUND_H
#define TESTS_GL_BOUND_H

#include "reflection.h"

/* On the active unit, for a texture's target; or for a buffer's. */
GLuint bound_to(GLenum target);
/* Whether that uniform or storage buffer is also at one of the first eight indexed points. */
bool bound_is_indexed(GLenum target);

/* The texture or the buffer that the program gets. 0 for a stand-in, which it never uses; and for
 * one that is missing or unsuitable, which is a finding. */
GLuint bound_for(const reflection *uses, const resource *used);

#endif
