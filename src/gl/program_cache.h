// The driver's binaries of our programs, as bytes that the host keeps between runs.
#ifndef CML_GL_PROGRAM_CACHE_H
#define CML_GL_PROGRAM_CACHE_H

#include "gl/device.h"

// With `bytes` NULL, it only counts them. Returns how many there are.
size_t cml_program_cache_export(const cml_gl *gl, unsigned char *bytes);

// Keeps a copy in place of the last, unless the bytes are of another driver or of other shaders.
cumulus_result cml_program_cache_import(cml_gl *gl, const unsigned char *bytes, size_t size);
// Frees that copy. It makes no GL call.
void cml_program_cache_forget(cml_gl *gl);

// Gives `program` its imported binary, and returns whether there was one.
bool cml_program_cache_load(const cml_gl *gl, const cml_kernel *kernel, unsigned constants,
                            GLuint program);

#endif
