#include "io/mesh/assimp_reader.h"
#include "io/text.h"

static void tidy(char *text) {
    const char *from = text + cml_io_bom_length(text);
    char *to = text;
    /* After a backslash, the indent may be what separates two numbers. */
    bool is_continued = false;
    while (*from) {
        from += is_continued ? 0 : cml_io_count_blanks(from);
        const size_t kept = strcspn(from, "#\r\n");
        is_continued = kept > 0 && from[kept - 1] == '\\';
        const char *line_end = from + strcspn(from, "\r\n");
        const size_t breaks = strspn(line_end, "\r\n");
        memmove(to, from, kept);
        memmove(to + kept, line_end, breaks);
        to += kept + breaks;
        from = line_end + breaks;
    }
    *to = '\0';
}

cumulus_result cml_io_read_obj_text(cml_io_file *file, char **text) {
    if (file->size > 0) { /* some exporters write their string's terminator */
        char last = '\0';
        CML_IO_TRY(cml_io_file_read(file, file->size - 1, &last, 1));
        file->size -= last == '\0';
    }
    CML_IO_TRY(cml_io_file_read_text(file, "an OBJ is saved as UTF-8", text));
    tidy(*text);
    return CUMULUS_OK;
}
