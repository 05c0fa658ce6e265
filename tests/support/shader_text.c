#include "shader_text.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

int shader_file_at(const char *text, const char *place) {
    static const char DIRECTIVE[] = "\n#line ";
    long file = 0;
    for (const char *at = text; (at = strstr(at + 1, DIRECTIVE)) != NULL && at < place;) {
        file = strtol(strchr(at + strlen(DIRECTIVE), ' '), NULL, 10);
    }
    return (int)file;
}

const char *shader_file_name(const char *text, int file, char name[SHADER_NAME_SIZE]) {
    char legend[32];
    const int length = snprintf(legend, sizeof legend, "// source %d: ", file);
    const char *found = strstr(text, legend);
    const char *start = found != NULL ? found + length : "unnamed";
    snprintf(name, SHADER_NAME_SIZE, "%.*s", (int)strcspn(start, "\n"), start);
    return name;
}
