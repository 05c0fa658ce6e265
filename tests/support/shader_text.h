/* Which file each part of an embedded shader came from. */
#ifndef TESTS_SHADER_TEXT_H
#define TESTS_SHADER_TEXT_H

enum { SHADER_NAME_SIZE = 64 };

/* The number in the last #line before `place`. Drivers disagree on what __FILE__ is. */
int shader_file_at(const char *text, const char *place);

/* The path under shaders/ of the file with that number. File 0 is the shader's own. */
const char *shader_file_name(const char *text, int file, char name[SHADER_NAME_SIZE]);

#endif
